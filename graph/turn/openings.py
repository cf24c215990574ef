"""A reply's opening: the template that the records give, reworded by the engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from graph.engines.reading import Brief, Memory
from graph.hours import BusinessHours
from graph.language.catalogue import join, phrase
from graph.memory.audience import Line
from graph.memory.frustration import FRUSTRATED
from graph.services import Services
from graph.state import KnownCase, State, Subject
from kb.text import excerpt

_LINES_IN_A_PROMPT = 12
_QUOTE_CHARACTERS = 240
_DEVICES_NAMED = 4


@dataclass(frozen=True)
class Opening:
    text: str
    bare: str  # the same with nothing quoted, for when what it quotes may no longer be said
    quotes: Sequence[UUID] = ()
    by_model: bool = False  # so it may also repeat the message that it answers


def template(state: State, hours: BusinessHours) -> Opening:
    subject, plan, case = state["subject"], state["plan"], state["subject"].case
    if case and plan.returning:
        return _return_of(case, subject.frustration, hours)
    asked = case.questions_asked if case else 0
    text = phrase("thanks-for-answering") if asked else sympathy(subject)
    if plan.action == "clarify":
        text = join(text, _question(subject, asked))
    return Opening(text, text)


async def compose(
    state: State, services: Services, route: Literal["clarify", "answer", "ticket", "review"]
) -> Opening:
    hours, subject = services.office.hours, state["subject"]
    opening, lines = template(state, hours), _recalled_lines(state)
    # A question that names devices is exact, and a flood must not cost a model call a message.
    if state["contact"].flooding or subject.which_device:
        return opening
    references = {e.ticket for e in lines} | {
        subject.case.disclosed.reference if subject.case else None
    }
    brief = Brief(
        route=route,
        text=state["contact"].text,
        template=opening.text,
        frustration=subject.frustration,
        recurring=state["plan"].returning,
        memories=[Memory(e.kind, e.text, _date(e, hours), e.ticket) for e in lines],
        tickets=sorted(filter(None, references)),
    )
    text = await services.judge.engine.write(brief)
    if text == opening.text:
        return opening
    # A model may have used any line that it was shown.
    return Opening(text, opening.bare, [*opening.quotes, *(e.id for e in lines)], by_model=True)


def sympathy(subject: Subject) -> str:
    reading = subject.reading
    if subject.frustration >= FRUSTRATED:
        return phrase("sorry-frustrated")
    if reading.intent == "request":
        return phrase("thanks-for-asking")
    if reading.wants_person and reading.vague:
        return phrase("of-course")
    return phrase("sorry", product=reading.product)


def _return_of(case: KnownCase, frustration: int, hours: BusinessHours) -> Opening:
    told, still_open = case.disclosed, case.status in ("ticketed", "advised")
    sorry = phrase("sorry-again", open=still_open, frustrated=frustration >= FRUSTRATED)
    on_file = phrase("on-file", reference=told.reference)
    kinds = ("tried",) if case.fix_given else ("tried", "outcome")
    quoted = [*filter(None, [told.problem]), *[e for e in told.lines if e.kind in kinds][-2:]]
    sentences = [_recalled(line, told.problem, hours) for line in quoted]
    text = join(sorry, None if told.problem else on_file, *sentences)
    return Opening(text, join(sorry, on_file), [line.id for line in quoted])


def _recalled(line: Line, problem: Line | None, hours: BusinessHours) -> str:
    is_named_already = problem and line is not problem and line.ticket == problem.ticket
    return phrase(
        f"recalled-{line.kind}",
        words=excerpt(line.text, _QUOTE_CHARACTERS).rstrip("."),
        date=_date(line, hours),
        ticket=None if is_named_already else line.ticket,
    )


def _date(line: Line, hours: BusinessHours) -> str | None:
    return hours.date_of(line.at) if line.at else None


def _question(subject: Subject, asked: int) -> str:
    product = subject.reading.product
    if subject.which_device:
        names = [phrase("the-device", name=name) for name in subject.which_device if name]
        product = product or phrase("any-device")
        if len(names) < len(subject.which_device) or len(names) > _DEVICES_NAMED:
            return phrase("ask-which-device", product=product)
        return phrase("ask-which-of", product=product, others=", ".join(names[:-1]), last=names[-1])
    return phrase(
        "ask-fault-again" if asked else "ask-fault" if product else "ask-device-and-fault"
    )


def _recalled_lines(state: State) -> list[Line]:
    case, recollection = state["subject"].case, state["recollection"]
    lines = {line.id: line for each in recollection.cases for line in each.disclosed.lines}
    wanted = [*(case.entry_ids if case else []), *recollection.hits]
    return [lines[each] for each in dict.fromkeys(wanted) if each in lines][:_LINES_IN_A_PROMPT]
