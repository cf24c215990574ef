"""Putting a turn's messages on record, under their customer, device and case."""

from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from uuid import UUID

from graph.desk.access import RefusedError
from graph.desk.events import CustomerWrote, QuestionFolded
from graph.desk.lifecycle import GoneError, Lifecycle
from graph.desk.office import Office
from graph.language.asks import split_asks
from graph.language.catalogue import phrase
from graph.language.products import same_kind
from graph.memory import devices, withdrawal
from graph.state import (
    Ask,
    ColleaguesCase,
    Contact,
    KnownCase,
    Said,
    State,
    SupersededError,
    main_ask,
)
from graph.turn.unlinking import move_last_report
from kb.cases import cases, companies, customers, entries
from kb.cases.cases import Case
from kb.cases.entries import Entry
from kb.db import Connection
from kb.messaging import inbox, replies


async def settle_messages(conn: Connection, office: Office, state: State) -> None:
    """The first write of a turn's one transaction, and the reason that it happens only once."""
    contact, ask = state["contact"], main_ask(state)
    plan = ask["plan"]
    # A hazard waits for nothing. Any other reply is better for having heard the next message.
    may_refold = not (plan.silent or plan.alert or ask["subject"].reading.hold or plan.hold)
    settled = await inbox.settle(
        conn,
        contact.revisions,
        plan.action,
        fragment=ask["subject"].reading.intent == "fragment",
        doubtful=plan.doubtful,
        newest_seen=contact.newest_seen if may_refold else None,
    )
    if not settled:
        raise SupersededError
    if contact.edited:
        await _apply_edit(conn, office, contact)


async def _apply_edit(conn: Connection, office: Office, contact: Contact) -> None:
    """Where a message held several asks, each of their cases keeps the part most like its own."""
    text = contact.lead.text or phrase("no-words")
    case_ids = await cases.of_message(conn, *contact.thread, contact.lead.ts)
    parts = split_asks(text) if len(case_ids) > 1 else [text]
    for case_id in case_ids:
        dossier = (await Lifecycle.of_case(conn, office, case_id)).dossier
        for entry in dossier.said_in(contact.channel, contact.lead.ts):
            [words] = get_close_matches(entry.text, parts, 1, cutoff=0) if parts[1:] else parts
            if words != entry.text:
                await withdrawal.amend(conn, dossier, entry, words, wrong=entry.wrong)


async def file_messages(conn: Connection, office: Office, ask: Ask) -> tuple[Lifecycle, list[UUID]]:
    """Gives their case and their entries. A new case is a question until an event says more."""
    contact, subject = ask["contact"], ask["subject"]
    customer_id = await customers.ensure(conn, contact.user_id)
    if contact.origin:
        await companies.admit(conn, customer_id, contact.origin)
    if subject.case:
        life = await _continue_case(conn, office, ask, subject.case, customer_id)
    else:
        case = Case(
            customer_id=customer_id,
            device_id=await _device(conn, ask, customer_id),
            product=subject.reading.product
            or (subject.mistaken.product if subject.mistaken else None),
            category=subject.reading.category,
            priority=subject.priority,
            language=subject.language,
            channel=contact.place[0],
            thread_ts=contact.place[1],
            opened_at=contact.lead.at,
            updated_at=contact.lead.at,
        )
        life = await Lifecycle.begin(conn, office, case, contact.user_id)
    if subject.mistaken:
        await move_last_report(await lock(conn, office, subject.mistaken), life, subject)
    entry_ids = [await _file_message(life, ask, said) for said in contact.messages]
    await inbox.file_under(conn, [said.inbox_id for said in contact.messages], life.case.id)
    return life, entry_ids


async def _continue_case(
    conn: Connection, office: Office, ask: Ask, known: KnownCase, customer_id: UUID
) -> Lifecycle:
    contact, subject, plan = ask["contact"], ask["subject"], ask["plan"]
    life = await lock(conn, office, known)
    case, reading = life.case, subject.reading
    if question := subject.question_case or (known if known.status == "asking" else None):
        await replies.close_choices(conn, question.id)
    if subject.question_case:
        with suppress(RefusedError):  # it has since been erased, or become a case of its own
            asked = await Lifecycle.of_case(conn, office, subject.question_case.id)
            await life.apply(QuestionFolded(asked.case))
    moves = plan.is_report or plan.action in ("clarify", "answer", "ticket", "review")
    names_device = reading.model or reading.serial or case.device_id is None
    # A device named in passing is not the case's own.
    is_its_own = subject.corrects_device or same_kind(reading.product, case.product)
    learns = (case.status == "asking" or case.category == "unknown") and _states_fault(ask)
    is_chosen = contact.job and contact.job["category"] != "unknown"
    news = CustomerWrote(
        contact.lead.at,
        thread=contact.place if moves and not contact.job else None,
        device_id=await _device(conn, ask, customer_id)
        if (names_device and is_its_own) or subject.corrects_device
        else None,
        product=reading.product if subject.corrects_device or not case.product else None,
        category=reading.category if learns or is_chosen else None,
        language=subject.language,
    )
    await life.apply(news)
    return life


async def lock(conn: Connection, office: Office, known: KnownCase) -> Lifecycle:
    """The case, if it still stands as the turn read it."""
    with suppress(GoneError):
        life = await Lifecycle.of_case(conn, office, known.id)
        was = ("following", False) if known.follows else (known.status, known.in_review)
        if (life.case.status, life.review is not None) == was:
            return life
    raise SupersededError


async def lock_colleagues(conn: Connection, office: Office, known: ColleaguesCase) -> Lifecycle:
    """Their case, if its ticket still stands as the turn read it."""
    return await lock(
        conn, office, KnownCase(id=known.id, status="ticketed", in_review=known.in_review)
    )


async def _device(conn: Connection, ask: Ask, customer_id: UUID) -> int | None:
    subject, reading = ask["subject"], ask["subject"].reading
    known = subject.case or subject.mistaken
    kind = reading.product or (known.product if known else None)
    owns_one = any(each.kind == kind for each in ask["recollection"].devices)
    is_new = reading.model or reading.serial or (kind and not owns_one)
    if not subject.device_id and (
        subject.which_device or not is_new or reading.intent in ("request", "question")
    ):
        return None
    mention = devices.Mention("", kind, reading.model, reading.serial)
    return await devices.record(
        conn, customer_id, subject.device_id, mention, ask["contact"].place[0]
    )


def _states_fault(ask: Ask) -> bool:
    subject, reading, action = ask["subject"], ask["subject"].reading, ask["plan"].action
    if action == "unlink":
        return reading.category != "unknown"
    is_second_hand = (
        subject.others_case or subject.mistaken or ask["contact"].stated_intent == "this_one"
    )
    stated = reading.intent in ("problem", "request", "question") and not reading.vague
    is_follow_up = subject.case and subject.case.status == "advised" and not ask["plan"].is_report
    return stated and not (is_second_hand or is_follow_up) and action not in ("attach", "relay")


async def _file_message(life: Lifecycle, ask: Ask, said: Said) -> UUID:
    contact, subject = ask["contact"], ask["subject"]
    text, leads = said.text or phrase("no-words"), said == contact.lead
    for earlier in life.dossier.said_in(contact.channel, said.ts):
        return earlier.id  # an edit, which is on record already
    is_counted = subject.question_case or subject.mistaken  # an earlier message was the report
    entry = Entry(
        case_id=life.case.id,
        ticket_id=life.open_ticket.id if life.open_ticket else None,
        kind="reported",
        text=text,
        translation=subject.reading.translation if leads else None,
        at=said.at,
        files=said.files,
        is_report=leads and ask["plan"].is_report and not is_counted,
        states_fault=leads and _states_fault(ask),
        frustration=subject.reading.frustration if leads and subject.reading.is_complaint else None,
        marks=sorted(subject.shared.marks) if leads else [],
        said_in_public=contact.audience == "public",
    )
    if contact.job:
        entry = replace(entry, author=contact.job["by"])
    else:
        entry = replace(entry, channel=contact.channel, thread_ts=said.thread_ts, ts=said.ts)
    return await entries.add(life.conn, entry)
