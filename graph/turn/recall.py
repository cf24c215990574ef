"""Recall: Hindsight's hits, joined with the customer's latest cases."""

import re
from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from graph.language.catalogue import join
from graph.language.pointers import outside_references, whose_in
from graph.language.references import number_of, references_in
from graph.memory import frustration
from graph.memory.audience import Audience
from graph.memory.devices import Mention
from graph.memory.hindsight import MemoryDownError
from graph.metrics import FALLBACKS
from graph.services import Services
from graph.state import Contact, KnownCase, LastWords, Recollection, State
from graph.turn.sharing import colleagues_case
from kb.cases import cases, customers, devices, dossiers, fixes, shared_devices
from kb.cases.dossiers import Dossier
from kb.cases.tickets import WAITS_FOR_CUSTOMER
from kb.db import Connection
from kb.messaging import outbox, replies
from kb.text import excerpt

_HITS = 8
_REPLIES = 20
_LINES_A_CASE = 8
_ACCOUNT_CHARACTERS = 600
_NUMBER = re.compile(r"(?<![\w.,-])\d{4,}\b")  # of a docket, say, however it was introduced


async def recall_memory(state: State, services: Services) -> State:
    contact = state["contact"]
    async with services.db.connection() as conn:
        customer_id = await customers.find(conn, contact.user_id)
    if customer_id is None or not services.remember:
        return {"recollection": Recollection(memory_down=not services.memory.up)}
    try:
        hits, memory_down = await services.memory.recall(customer_id, contact.text), False
    except MemoryDownError:
        FALLBACKS.labels(part="memory").inc()
        hits, memory_down = [], True
    async with services.db.connection() as conn:
        recollection = await _join_with_cases(conn, contact, customer_id, hits[:_HITS])
    return {"recollection": replace(recollection, memory_down=memory_down)}


async def _join_with_cases(
    conn: Connection, contact: Contact, customer_id: UUID, hits: Sequence[UUID]
) -> Recollection:
    mention, owned = Mention.within(contact.text), await devices.of_customer(conn, customer_id)
    case_ids = await cases.worth_recalling(
        conn,
        customer_id,
        entry_ids=hits,
        references=references_in(contact.text),
        device_ids=[device.id for device in mention.candidates(owned)],
        product=mention.kind,
        channel=contact.channel,
        thread_ts=contact.lead.thread_ts,
    )
    root = await outbox.posted_at(conn, *contact.thread) if contact.in_thread else None
    begun_by_us = root.case_id if root and root.kind == outbox.Kind.REPLY else None
    found = await dossiers.get_many(
        conn, [*case_ids, *filter(None, [contact.case_id, begun_by_us])]
    )
    found = [dossier for dossier in found if dossier.user_id == contact.user_id]
    said = (entry for dossier in found for entry in dossier.entries)
    audience = await Audience.of(conn, contact.channel, contact.audience, said)
    known = [_known_case(each, contact, audience, hits, begun_by_us) for each in found]
    return Recollection(
        cases=await _with_joined_tickets(conn, contact, audience, known),
        devices=owned,
        device_names={device.id: audience.name_of(device) for device in owned},
        hits=hits,
        failed_articles=await fixes.failed_articles(conn, customer_id),
        frustration=frustration.carried(found, contact.lead.at),
        last_words=await _last_words(conn, contact, found),
    )


async def _with_joined_tickets(
    conn: Connection, contact: Contact, audience: Audience, known: list[KnownCase]
) -> list[KnownCase]:
    joined = [case.disclosed.reference or "" for case in known if case.status == "following"]
    holders = await shared_devices.holders_of(conn, joined) if joined else []
    theirs = {
        each.ticket.reference: colleagues_case(each, audience, contact.user_id)
        for each in holders
        if each.ticket
    }

    def as_it_stands(case: KnownCase) -> KnownCase:
        holder = theirs.get(case.disclosed.reference or "") if case.status == "following" else None
        if holder is None:
            return case
        heard = holder.disclosed
        told = replace(
            case.disclosed,
            is_ticketed=True,
            ticket=heard.ticket,
            in_review=heard.in_review,
            promises=[*case.disclosed.promises, *heard.promises],
        )
        return replace(
            case, status="ticketed", disclosed=told, follows=holder, in_review=holder.in_review
        )

    return list(map(as_it_stands, known))


async def _last_words(conn: Connection, contact: Contact, known: list[Dossier]) -> LastWords | None:
    """In a channel's main window, people answer nothing but a fix."""
    has_a_fix = any((e.case.status, e.case.channel) == ("advised", contact.channel) for e in known)
    if contact.stated_intent or not (contact.in_thread or contact.audience == "dm" or has_a_fix):
        return None
    thread_ts = contact.lead.thread_ts if contact.in_thread else None
    if (last := await replies.latest(conn, contact.user_id, contact.channel, thread_ts)) is None:
        return None
    # The bare wording, since what it quoted may no longer be for this audience.
    text = join(last.bare_text or last.text, last.passage, last.afterword)
    said = await replies.released_in_case(conn, last.case_id, _REPLIES) if last.case_id else []
    all_said = join(*(join(each.text, each.passage) for each in said))
    gave_a_fix, kinds = bool(last.fix_id and last.case_id), {each.kind for each in said}
    return LastWords(
        text, last.kind, gave_a_fix, last.passage if gave_a_fix else None, kinds, all_said
    )


def _known_case(
    dossier: Dossier,
    contact: Contact,
    audience: Audience,
    hits: Sequence[UUID],
    begun_by_us: int | None,
) -> KnownCase:
    """`begun_by_us` is the case of the bot's own message, if that is the root of this thread."""
    case, problem, story = dossier.case, dossier.problem, dossier.story
    latest = story[-_LINES_A_CASE:]
    shown = [e for e in story if e in latest or e is problem or e.kind == "outcome" or e.id in hits]
    said = [entry for entry in dossier.entries if entry.kind == "reported"]
    threads = {(case.channel, case.thread_ts), *((each.channel, each.thread_ts) for each in said)}
    last_heard = max((e.at for e in said if e.ts == e.thread_ts), default=case.opened_at)
    account = excerpt(problem.text, _ACCOUNT_CHARACTERS) if problem else ""
    references = list(dossier.references)
    references += outside_references(problem.text[:_ACCOUNT_CHARACTERS]) if problem else []
    return KnownCase(
        id=case.id,
        status=case.status,
        disclosed=audience.disclose(dossier, contact.user_id),
        account=account,
        product=case.product,
        category=case.category,
        language=case.language,
        hold=case.hold,
        device_id=case.device_id,
        entry_ids=[entry.id for entry in shown],
        whose=whose_in(problem.text) if problem else None,
        repaired=case.status == "closed"
        and (
            case.outcome == "confirmed" or any(each.outcome == "fixed" for each in dossier.tickets)
        ),
        days=[each.at.date() for each in story if each.is_report or each.kind == "outcome"],
        numbers=frozenset([*references, *map(number_of, references), *_NUMBER.findall(account)]),
        marks=dossier.marks,
        reports=len(dossier.reports),
        questions_asked=case.questions_asked,
        fix_given=bool(dossier.fixes) and not dossier.references,
        was_answered=dossier.answered,
        in_review=dossier.pending_review is not None,
        awaits_them_here=contact.audience == "dm"
        and case.channel in (None, contact.channel)
        and any(each.stage in WAITS_FOR_CUSTOMER for each in dossier.tickets),
        in_this_channel=case.channel == contact.channel,
        in_this_thread=contact.thread in threads or case.id == begun_by_us,
        silence_seconds=abs((contact.lead.at - last_heard).total_seconds()),
        idle_seconds=abs((contact.lead.at - case.updated_at).total_seconds()),
    )
