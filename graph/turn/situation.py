"""What a model may be shown of a customer. It is built from disclosed facts alone."""

from collections.abc import Collection, Sequence
from datetime import datetime
from uuid import UUID

from graph.desk.replying import state_of
from graph.engines.consultation import CaseFile, Fact, Situation, Utterance
from graph.linking.nearness import nearby
from graph.memory.audience import Line
from graph.services import Judge
from graph.state import Contact, KnownCase, Recollection
from kb.messaging import replies
from kb.messaging.replies import Reply

_CASES = 6
_LINES_A_CASE = 6
_REPLIES_A_CASE = 6


async def situation_of(
    judge: Judge, contact: Contact, recollection: Recollection
) -> tuple[Situation, list[UUID]]:
    """With the entries that it holds, any of which a draft may repeat."""
    near = [case for case, _ in nearby(contact, recollection, judge.burst_seconds)]
    cases, last = _worth_showing(recollection, near), recollection.last_words if near else None
    heard = {line.id for case in recollection.cases for line in case.disclosed.lines}
    said = [line for case in near for line in case.disclosed.lines if line.kind == "reported"]
    answered = await _replies_here(judge, contact, near)
    thread = _in_order(said, answered, heard)
    if last and not answered:
        thread.append(Utterance("desk", last.text))
    situation = Situation(
        text=contact.text,
        today=_date(contact.lead.at, judge),
        product=contact.product,
        thread=thread,
        after_fix=bool(last and last.gave_a_fix),
        cases=[_file_of(case, judge) for case in cases],
        devices=sorted(filter(None, recollection.device_names.values())),
    )
    shown = [line.id for line in (*said, *(line for case in cases for line in _lines(case)))]
    repeated = [entry for reply in answered for entry in reply.quotes if entry in heard]
    return situation, list(dict.fromkeys([*shown, *repeated]))


def _worth_showing(recollection: Recollection, near: Sequence[KnownCase]) -> list[KnownCase]:
    """This conversation's cases, then those that memory found, the open ones and the latest."""

    def worth(case: KnownCase) -> tuple[bool, ...]:
        recalled = any(line.id in recollection.hits for line in case.disclosed.lines)
        return case in near, recalled, case.status != "closed"

    told = [case for case in recollection.cases if case.disclosed.problem]
    return sorted(sorted(told, key=worth)[-_CASES:], key=lambda case: case.id)


def _lines(case: KnownCase) -> list[Line]:
    told = case.disclosed
    return list(dict.fromkeys(filter(None, [told.problem, *told.lines[-_LINES_A_CASE:]])))


def _file_of(case: KnownCase, judge: Judge) -> CaseFile:
    told = case.disclosed
    facts = [
        Fact(e.kind, e.text, _date(e.at, judge) if e.at else None, e.ticket) for e in _lines(case)
    ]
    ticket = told.ticket
    state = state_of(ticket, in_review=told.in_review, is_own=told.is_own) if ticket else None
    return CaseFile(case.id, facts, told.product, told.reference, state)


async def _replies_here(judge: Judge, contact: Contact, near: Sequence[KnownCase]) -> list[Reply]:
    found: list[Reply] = []
    for case in near:
        async with judge.db.connection() as conn:
            found += await replies.released_in_case(conn, case.id, _REPLIES_A_CASE)
    here = (e for e in found if (e.channel, e.user_id) == (contact.channel, contact.user_id))
    return sorted(here, key=lambda reply: reply.id)


def _in_order(
    said: Sequence[Line], answered: Sequence[Reply], heard: Collection[UUID]
) -> list[Utterance]:
    """A reply bears the time of the message that it answers, and the stable sort puts it after."""
    timed = [(line.at, Utterance("customer", line.text)) for line in said]
    for reply in answered:
        wording = reply if all(entry in heard for entry in reply.quotes) else reply.unquoted()
        timed.append(
            (reply.at, Utterance("desk", f"{wording.whole} {reply.afterword or ''}".strip()))
        )
    return [words for _, words in sorted(timed, key=lambda e: e[0].timestamp() if e[0] else 0)]


def _date(moment: datetime, judge: Judge) -> str:
    local = moment.astimezone(judge.zone)
    return f"{local.day} {local:%b %Y}"
