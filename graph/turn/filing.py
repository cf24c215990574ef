"""Putting a turn's messages on record, under their customer, device and case."""

from uuid import UUID

from graph.desk.events import CustomerWrote
from graph.desk.lifecycle import GoneError, Lifecycle
from graph.desk.office import Office
from graph.language.catalogue import phrase
from graph.memory import devices, withdrawal
from graph.state import KnownCase, Said, State, SupersededError
from kb.cases import cases, customers, entries
from kb.cases.cases import Case
from kb.cases.entries import Entry
from kb.db import Connection
from kb.messaging import inbox


async def settle_messages(conn: Connection, state: State) -> None:
    """The first write of a turn's one transaction, and the reason that it happens only once."""
    contact, plan = state["contact"], state["plan"]
    # A hazard waits for nothing. Any other reply is better for having heard the next message.
    may_refold = not plan.silent and not plan.hold
    settled = await inbox.settle(
        conn,
        contact.revisions,
        plan.action,
        fragment=state["subject"].reading.intent == "fragment",
        doubtful=plan.doubtful,
        newest_seen=contact.newest_seen if may_refold else None,
    )
    if not settled:
        raise SupersededError


async def file_messages(
    conn: Connection, office: Office, state: State
) -> tuple[Lifecycle, list[UUID]]:
    """Gives their case and their entries. A new case is a question until an event says more."""
    contact, subject = state["contact"], state["subject"]
    customer_id = await customers.ensure(conn, contact.user_id)
    if subject.case:
        life = await _continue_case(conn, office, state, subject.case, customer_id)
    else:
        case = Case(
            customer_id=customer_id,
            device_id=await _device(conn, state, customer_id),
            product=subject.reading.product,
            category=subject.reading.category,
            priority=subject.priority,
            channel=contact.channel,
            thread_ts=contact.lead.thread_ts,
            opened_at=contact.lead.at,
            updated_at=contact.lead.at,
        )
        life = await Lifecycle.begin(conn, office, case, contact.user_id)
    entry_ids = [await _file_message(life, state, said) for said in contact.messages]
    await inbox.file_under(conn, [said.inbox_id for said in contact.messages], life.case.id)
    return life, entry_ids


async def _continue_case(
    conn: Connection, office: Office, state: State, known: KnownCase, customer_id: UUID
) -> Lifecycle:
    contact, subject, plan = state["contact"], state["subject"], state["plan"]
    try:
        life = await Lifecycle.of_case(conn, office, known.id)
    except GoneError:
        raise SupersededError from None
    case, reading = life.case, subject.reading
    if (case.status, life.review is not None) != (known.status, known.in_review):
        raise SupersededError
    if subject.question_case:
        await cases.merge(conn, subject.question_case.id, into=case.id)
    moves = plan.is_report or plan.action in ("clarify", "answer", "ticket", "review")
    names_device = reading.model or reading.serial or case.device_id is None
    learns = (case.status == "asking" or case.category == "unknown") and _states_fault(state)
    news = CustomerWrote(
        contact.lead.at,
        thread=contact.thread if moves else None,
        device_id=await _device(conn, state, customer_id) if names_device else None,
        product=reading.product,
        category=reading.category if learns else None,
    )
    await life.apply(news)
    return life


async def _device(conn: Connection, state: State, customer_id: UUID) -> int | None:
    subject, reading = state["subject"], state["subject"].reading
    kind = reading.product or (subject.case.product if subject.case else None)
    owns_one = any(each.kind == kind for each in state["recollection"].devices)
    is_new = reading.model or reading.serial or (kind and not owns_one)
    if not subject.device_id and (
        subject.which_device or not is_new or reading.intent == "request"
    ):
        return None
    mention = devices.Mention("", kind, reading.model, reading.serial)
    return await devices.record(
        conn, customer_id, subject.device_id, mention, state["contact"].channel
    )


def _states_fault(state: State) -> bool:
    reading, action = state["subject"].reading, state["plan"].action
    if action == "unlink":
        return reading.category != "unknown"
    stated = reading.intent in ("problem", "request") and not reading.vague
    return stated and not state["subject"].others_case and action != "attach"


async def _file_message(life: Lifecycle, state: State, said: Said) -> UUID:
    contact, subject = state["contact"], state["subject"]
    text, leads = said.text or phrase("no-words"), said == contact.lead
    for earlier in life.dossier.said_in(contact.channel, said.ts):
        await withdrawal.amend(life.conn, life.dossier, earlier, text, wrong=earlier.wrong)
        return earlier.id
    entry = Entry(
        case_id=life.case.id,
        ticket_id=life.open_ticket.id if life.open_ticket else None,
        kind="reported",
        text=text,
        at=said.at,
        files=said.files,
        # The question that this answers was the report, and has been counted.
        is_report=leads and state["plan"].is_report and not subject.question_case,
        states_fault=leads and _states_fault(state),
        frustration=subject.reading.frustration if leads and subject.reading.is_complaint else None,
        channel=contact.channel,
        thread_ts=said.thread_ts,
        ts=said.ts,
        said_in_public=contact.audience == "public",
    )
    return await entries.add(life.conn, entry)
