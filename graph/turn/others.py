"""Other customers' cases in this thread or channel, and what they mean for an ask."""

from dataclasses import replace
from datetime import timedelta

from graph.engines.reading import Message, Reading
from graph.language.names import cannot_reach_the_same
from graph.language.products import same_kind
from graph.language.references import references_in
from graph.linking.evidence import Evidence
from graph.memory.audience import Audience, Disclosure, Line
from graph.priorities import highest
from graph.services import Judge
from graph.state import Ask, Contact, Subject
from graph.turn.read import urgent_topic
from kb.cases import cases, dossiers
from kb.db import Connection
from kb.messaging import replies

_A_STOPPAGE_LASTS = timedelta(hours=4)


async def as_urgent_as_theirs(ask: Ask, judge: Judge) -> Ask:
    """Whoever has a colleague's problem too needs the same advice, and a third needs a person."""
    contact, subject, theirs = ask["contact"], ask["subject"], ask["subject"].others_case
    if not (theirs and theirs.problem and subject.reading.is_complaint):
        return ask
    as_they_told_it = await _read_again(theirs.problem, judge)
    if as_they_told_it.hold == "safety":
        reading = replace(subject.reading, hold="safety")
        return {**ask, "subject": replace(subject, reading=reading, priority="urgent")}
    their_words = contact.only(theirs.problem.text, with_the_rest=False)
    topic = await urgent_topic(judge, their_words, as_they_told_it)
    if topic is None:
        return await _if_widespread(ask, judge)
    understanding = replace(ask["understanding"], urgent=topic)
    return {**ask, "understanding": understanding, "subject": replace(subject, priority="urgent")}


async def _if_widespread(ask: Ask, judge: Judge) -> Ask:
    contact, subject, theirs = ask["contact"], ask["subject"], ask["subject"].others_case
    is_a_stoppage = theirs and theirs.ticket and theirs.ticket.priority == "urgent"
    if not is_a_stoppage:
        async with judge.db.connection() as conn:
            if await cases.others_in_thread(conn, *contact.thread, contact.user_id) < 2:
                return ask
    priority = highest(subject.priority, "high")
    return {**ask, "subject": replace(subject, is_widespread=True, priority=priority)}


async def beside_a_stoppage(ask: Ask, subject: Subject, judge: Judge) -> Subject:
    """To report what a colleague has just reported as urgent is to say "same here"."""
    contact, reading = ask["contact"], subject.reading
    is_at_the_top = not (contact.in_thread or contact.audience == "dm" or contact.job)
    is_placed = subject.case or subject.which_case or subject.outage or subject.joins
    is_a_fault = reading.intent == "problem" and not ask["understanding"].stands_alone
    if is_placed or not (is_at_the_top and is_a_fault):
        return subject
    async with judge.db.connection() as conn:
        case_ids = await cases.urgent_in(conn, contact.channel, contact.lead.at - _A_STOPPAGE_LASTS)
        others = await _as_heard_here(conn, contact, case_ids) if case_ids else []
    same = (e for e in others if e.problem and cannot_reach_the_same(contact.text, e.problem.text))
    return replace(subject, others_case=next(same, None))


async def is_their_hazard(facts: Evidence, subject: Subject, judge: Judge) -> bool:
    """Whether a colleague tells more of the thread's hazard, and of nothing of their own."""
    reading, theirs = subject.reading, next(iter(facts.others_cases), None)
    is_own = subject.case or reading.manner & {"possessive", "me_too"}
    if reading.hold != "safety" or is_own or not facts.contact.in_thread:
        return False
    if not (theirs and theirs.in_review and theirs.ticket and theirs.problem):
        return False
    if facts.understanding.references or not same_kind(reading.product, theirs.product):
        return False
    return (await _read_again(theirs.problem, judge)).hold == "safety"


async def _read_again(report: Line, judge: Judge) -> Reading:
    """A colleague goes by its words, since why a case is held is not for them to hear."""
    return await judge.local.read(Message(report.text), [])


async def others_cases(conn: Connection, contact: Contact) -> list[Disclosure]:
    references = references_in(contact.text)
    if contact.in_thread and not references:
        case_ids = (await cases.in_thread(conn, *contact.thread))[:1]
        if not case_ids and contact.audience == "dm":
            case_ids = await replies.put_to_approver(conn, *contact.thread)
    else:
        case_ids = await cases.ticketed_in(conn, contact.channel, references)
    return await _as_heard_here(conn, contact, case_ids)


async def _as_heard_here(
    conn: Connection, contact: Contact, case_ids: list[int]
) -> list[Disclosure]:
    """Those of the cases that are other people's."""
    here = Audience(contact.channel, contact.audience)
    found = await dossiers.get_many(conn, case_ids)
    return [
        here.disclose(each, contact.user_id) for each in found if each.user_id != contact.user_id
    ]
