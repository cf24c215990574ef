"""What colleagues have told of the device that an ask is about, and whether it is one fault."""

from collections.abc import Sequence
from dataclasses import replace

from graph.engines.reading import EarlierProblem, Message
from graph.language.marks import marks_in, possible_marks_in, tell_apart, without_marks
from graph.language.products import same_kind
from graph.memory.audience import Audience
from graph.services import Judge
from graph.state import Ask, ColleaguesCase, SharedDevice, Subject, SupersededError
from kb.cases import dossiers, shared_devices
from kb.cases.dossiers import Dossier
from kb.cases.shared_devices import Enquiry
from kb.db import Connection

_ACCOUNT_CHARACTERS = 600


async def with_colleagues(ask: Ask, subject: Subject, judge: Judge) -> Subject:
    """Words that point to no particular device cost no look-up."""
    contact, reading = ask["contact"], subject.reading
    certain, possible = marks_in(contact.text, reading.serial), possible_marks_in(contact.text)
    if subject.others_case and reading.is_complaint:
        certain = certain or set(subject.others_case.marks)
    known = certain | set(subject.case.marks if subject.case else ())
    if not (known or possible) or not _may_concern_them(subject):
        return replace(subject, shared=SharedDevice(marks=certain))
    organisation = contact.origin.organisation if contact.origin else None
    enquiry = Enquiry(sorted(known | possible), contact.user_id, contact.channel, organisation)
    async with judge.db.connection() as conn:
        case_ids = await shared_devices.colleagues_cases(conn, enquiry)
        found = await dossiers.get_many(conn, case_ids) if case_ids else []
    recognised = possible & {mark for each in found for mark in each.marks}
    kind = reading.product or (subject.case.product if subject.case else None)
    on_it = [
        each
        for each in found
        if same_kind(kind, each.case.product) and not tell_apart(known | recognised, each.marks)
    ]
    same = await _with_the_same_fault(ask, subject, on_it, judge) if reading.is_complaint else []
    here = Audience(contact.channel, contact.audience)
    theirs = [colleagues_case(each, here, contact.user_id, each in same) for each in on_it]
    return replace(subject, shared=SharedDevice(certain | recognised, theirs, enquiry, case_ids))


async def take_turns(conn: Connection, asks: Sequence[Ask]) -> None:
    """Of two who report one device at once, the second starts afresh, and so finds the first."""
    devices = [ask["subject"].shared for ask in asks if ask["plan"].is_report]
    asked = [(each.enquiry, each.found) for each in devices if each.enquiry and each.marks]
    if asked:
        await shared_devices.lock(conn, [mark for each in devices for mark in each.marks])
    for enquiry, found in asked:
        if not set(await shared_devices.colleagues_cases(conn, enquiry)) <= set(found):
            raise SupersededError


def colleagues_case(
    dossier: Dossier, here: Audience, user_id: str, same_fault: bool = True
) -> ColleaguesCase:
    return ColleaguesCase(
        id=dossier.case.id,
        disclosed=here.disclose(dossier, user_id),
        same_fault=same_fault,
        reports=len(dossier.reports),
        in_review=dossier.pending_review is not None,
    )


def _may_concern_them(subject: Subject) -> bool:
    """A hazard or a threat is its writer's own matter, and waits for no look-up."""
    reading = subject.reading
    is_settled = reading.hold or reading.is_unread or subject.mistaken or subject.beside
    return not (is_settled or subject.outage) and (
        reading.is_complaint or reading.intent in ("status", "last_time")
    )


async def _with_the_same_fault(
    ask: Ask, subject: Subject, cases: list[Dossier], judge: Judge
) -> list[Dossier]:
    """Only the local engine compares them, since some were told in other places."""
    reading, own = subject.reading, subject.case
    if subject.others_case:
        same = [each for each in cases if each.case.id == subject.others_case.case_id]
    elif own and own.status != "asking":
        same = await _like(own.account, cases, judge, is_back=True)
    elif reading.intent in ("problem", "not_fixed"):
        words = reading.translation or ask["contact"].text
        same = await _like(words, cases, judge, is_back=reading.recurring)
    else:
        same = []
    # Whatever their words, those who shared a ticket had one fault.
    references = {reference for each in same for reference in each.references}
    references |= own.numbers if own else set()
    accounted = [each for each in cases if each in same or references & each.references]
    return [e for e in cases if e in accounted or (accounted and _only_says_it_is_back(e))]


async def _like(words: str, cases: list[Dossier], judge: Judge, *, is_back: bool) -> list[Dossier]:
    """Words that state no fault mean the open ticket, or the latest case if something is back."""
    message, alike = Message(without_marks(words)), []
    for each in cases:
        if problem := each.problem:
            account = without_marks(problem.translation or problem.text)[:_ACCOUNT_CHARACTERS]
            earlier = EarlierProblem(account, each.case.product, each.case.category)
            reading = await judge.local.read(message, [earlier])
            if reading.vague:
                still_open = [e for e in cases if e.case.status == "ticketed"]
                return still_open[-1:] or (cases[-1:] if is_back else [])
            is_reported = reading.is_complaint and reading.same_as is not None
            alike += [each] if is_reported else []
    return alike


def _only_says_it_is_back(dossier: Dossier) -> bool:
    is_escalated = any(ticket.escalated for ticket in dossier.tickets)
    return is_escalated and not (dossier.problem and dossier.problem.states_fault)
