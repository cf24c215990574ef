"""A dry run of a turn: the same steps up to `decide`, on history that is given and not recalled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Literal, TypedDict
from uuid import uuid4

from graph.engines.reading import EarlierProblem, Message, Verdict
from graph.memory.audience import Disclosure, Line
from graph.priorities import highest
from graph.reply_language import replying_in
from graph.services import Judge
from graph.state import Contact, KnownCase, LastWords, Recollection, Said, State, main_ask
from graph.turn.citing import cited, tailored
from graph.turn.decide import decide
from graph.turn.link import link
from graph.turn.lookup import look_up
from graph.turn.read import read
from graph.turn.search import search_db
from kb.text import storable

Route = Literal["ignore", "clarify", "answer", "ticket", "review"]


@dataclass(frozen=True)
class Advice:
    """The thread that a message is in: what the customer said, and the bot's fix or answer."""

    said: Sequence[str]  # oldest first
    fix: str


class Judgement(TypedDict):
    is_complaint: bool
    category: str
    priority: str
    hold: str | None
    route: Route
    article: str | None
    best_article: str | None
    same_as: int | None
    verdict: Verdict | None  # never "unclear", which is no verdict yet
    sources: list[dict[str, str | None]]
    reply: str | None
    language: str


async def triage(
    judge: Judge,
    text: str,
    product: str | None = None,
    history: Sequence[str] = (),
    advice: Advice | None = None,
) -> Judgement:
    """Judges it as a message in a channel: in the thread of `advice`, or else at the top level.

    `history` is oldest first.
    """
    cases = await _as_cases(judge, [storable(each) for each in history])
    if advice:
        cases.append(
            await _advised_case(judge, len(cases), [storable(each) for each in advice.said])
        )
    contact = _contact(text, product, in_thread=advice is not None)
    last_words = LastWords(storable(advice.fix), gave_a_fix=True) if advice else None
    recollection = Recollection(cases=cases, last_words=last_words)
    state: State = {"contact": contact, "recollection": recollection}
    for step in (read, link, search_db, decide):
        state |= await step(state, judge)
    ask = main_ask(state)
    subject, plan, found = ask["subject"], ask["plan"], ask["knowledge"]
    # A live turn searches only where it could answer; the best sources are wanted regardless.
    candidates = found.candidates or (await look_up(ask, judge)).candidates
    answer = found.answer if plan.action == "answer" else None
    pages = [each for each in candidates if each.file]
    pages.sort(key=lambda each: answer is None or each.id != answer.id)
    action = "clarify" if plan.action in ("ask_which", "check") else plan.action
    understanding = ask["understanding"]
    same_as = subject.case.id if subject.case else understanding.returns_to
    readings = (each["understanding"].reading for each in state["asks"])
    verdict = next(filter(None, ((e.as_reply or e).verdict for e in readings)), None)
    with replying_in(subject.language):
        reply = tailored(found) or cited(found) if answer else None
    return Judgement(
        is_complaint=subject.reading.is_complaint or answer is not None,
        category=subject.reading.category,
        priority=highest(subject.priority, "high" if plan.returning else "low"),
        hold=plan.hold,
        route=action if action in ("clarify", "answer", "ticket", "review") else "ignore",
        article=answer.id if answer and not answer.file else None,
        best_article=next((each.id for each in candidates if not each.file), None),
        same_as=same_as if same_as in range(len(history)) else None,
        verdict=None if verdict == "unclear" else verdict,
        sources=[{"file": each.file, "heading": each.heading} for each in pages[:3]],
        reply=reply,
        language=subject.language,
    )


def _contact(text: str, product: str | None, *, in_thread: bool) -> Contact:
    said = Said(0, "1", "0" if in_thread else "1", datetime.now(UTC), storable(text))
    return Contact(
        turn_id="",
        user_id="",
        channel="",
        audience="public",
        messages=[said],
        lead=said,
        product=storable(product) if product else None,
    )


async def _as_cases(judge: Judge, history: Sequence[str]) -> list[KnownCase]:
    """One closed case a report, numbered by its place, each counting all reports of its problem."""
    problems: list[EarlierProblem] = []
    first_report_of: list[int] = []
    for index, text in enumerate(history):
        reading = await judge.local.read(Message(text), problems)
        same_as = reading.same_as
        first_report_of.append(index if same_as is None else first_report_of[same_as])
        problems.append(EarlierProblem(text, reading.product, reading.category))
    return [
        replace(_case(index, each), reports=first_report_of.count(first_report_of[index]))
        for index, each in enumerate(problems)
    ]


async def _advised_case(judge: Judge, case_id: int, said: Sequence[str]) -> KnownCase:
    text = "\n".join(said)
    reading = await judge.local.read(Message(text), [])
    case = _case(case_id, EarlierProblem(text, reading.product, reading.category))
    lines = [Line(uuid4(), "reported", each, None, None) for each in said]
    case = replace(case, disclosed=replace(case.disclosed, lines=lines))
    return replace(
        case,
        language=reading.language,
        status="advised",
        fix_given=True,
        in_this_channel=True,
        in_this_thread=True,
    )


def _case(case_id: int, problem: EarlierProblem) -> KnownCase:
    report = Line(uuid4(), "reported", problem.text, None, None)
    return KnownCase(
        id=case_id,
        status="closed",
        disclosed=Disclosure(problem=report, product=problem.product),
        account=problem.text,
        product=problem.product,
        category=problem.category or "unknown",
    )
