"""Known outages in a turn: which one an ask is part of, and telling its customer so."""

from collections.abc import Sequence
from dataclasses import replace

from graph.desk.events import OutageJoined
from graph.language.catalogue import join, phrase
from graph.memory.audience import Disclosure
from graph.services import Judge
from graph.state import Ask, Subject, SupersededError
from graph.turn.casework import Casework
from graph.turn.openings import Opening
from kb.desk import outages
from kb.desk.outages import Outage

_MAY_REPORT = ("problem", "not_fixed", "same_here", "question", "status")


async def with_outage(
    ask: Ask, subject: Subject, others: Sequence[Disclosure], judge: Judge
) -> Subject:
    contact, reading, case = ask["contact"], subject.reading, subject.case
    is_grave = reading.hold or ask["understanding"].urgent
    needs_a_person = contact.by_staff or contact.taken_by or contact.mode == "paused"
    if not contact.any_outage or is_grave or needs_a_person:
        return subject
    here = [e for e in ask["recollection"].cases if e.status == "joined" and e.in_this_thread]
    reply = ask["understanding"].reading.as_reply
    if here and reply and reply.intent == "other_problem":
        return replace(subject, reading=reply, case=here[-1], link="thread")
    async with judge.db.connection() as conn:
        ongoing = await outages.ongoing(conn)
    may_report = reading.intent in _MAY_REPORT or reading.doubtful
    named = await judge.outages.match(contact.text, ongoing) if may_report else None
    if case and case.status == "joined" and not named:
        if _is_another_fault(ask, subject):
            return replace(subject, case=None, link=None)
        return replace(subject, outage=_outage_of(case.id, ongoing))
    agrees = subject.others_case or (reading.intent == "status" and not case)
    if not named and agrees and contact.in_thread and others:
        named = _outage_of(others[0].case_id, ongoing)
    return _part_of(named, ask, subject) if named else subject


async def tell(work: Casework, _: Opening) -> None:
    outage = work.ask["subject"].outage
    if not (outage and await outages.keep_as_read(work.conn, outage)):
        raise SupersededError
    life = await work.file()
    lead = phrase("outage-ongoing" if life.case.status == "joined" else "outage-known")
    await life.apply(OutageJoined(outage.id))
    await outages.note_told(work.conn, outage, life.case.id)
    said = join(lead, phrase("outage-what", what=outage.what.rstrip(".")))
    work.say(work.reply("status", "\n\n".join([said, outage.advice, phrase("outage-will-tell")])))


def _part_of(outage: Outage, ask: Ask, subject: Subject) -> Subject:
    """A ticket goes on as it is. A closed case stays closed: an outage is no failed repair."""
    own = (e for e in ask["recollection"].cases if e.status == "joined" and e.id in outage.case_ids)
    case, link = subject.case, subject.link
    if (joined := next(own, None)) and joined is not case:
        case, link = joined, "memory"
    elif (case and case.status == "ticketed") or subject.reading.wants_person or subject.not_found:
        return subject
    elif case and not (case.status == "asking" or (case.status, link) == ("advised", "thread")):
        case, link = None, None
    return Subject(
        reading=subject.reading,
        case=case,
        link=link,
        others_case=subject.others_case,
        outage=outage,
        greeted=subject.greeted,
        priority=subject.priority,
        frustration=subject.frustration,
    )


def _is_another_fault(ask: Ask, subject: Subject) -> bool:
    """Any two services that are down read alike, so only a name ties a report to an outage."""
    reading = subject.reading
    leans = ask["contact"].in_thread or reading.manner & {"refers_back", "circumstance"}
    names_nothing = reading.vague and (reading.recurring or reading.wants_person)
    return reading.intent == "problem" and not (leans or names_nothing)


def _outage_of(case_id: int, ongoing: Sequence[Outage]) -> Outage | None:
    return next((outage for outage in ongoing if case_id in outage.case_ids), None)
