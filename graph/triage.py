"""A dry run of a turn: the same steps up to `decide`, on history that is given and not recalled."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal, TypedDict
from uuid import uuid4

from graph.engines.reading import EarlierProblem, Message
from graph.memory.audience import Disclosure, Line
from graph.priorities import highest
from graph.services import Judge
from graph.state import Contact, KnownCase, Recollection, Said, State
from graph.turn.decide import decide
from graph.turn.link import link
from graph.turn.read import read
from graph.turn.search import look_up, search_db
from kb.text import storable

Route = Literal["ignore", "clarify", "answer", "ticket", "review"]


class Verdict(TypedDict):
    is_complaint: bool
    category: str
    priority: str
    hold: str | None
    route: Route
    article: str | None
    best_article: str | None
    same_as: int | None


async def triage(
    judge: Judge, text: str, product: str | None = None, history: Sequence[str] = ()
) -> Verdict:
    """Judges it as a top-level message in a channel. `history` is oldest first."""
    said = Said(0, "0", "0", datetime.now(UTC), storable(text))
    contact = Contact(
        turn_id="",
        user_id="",
        channel="",
        audience="public",
        messages=[said],
        lead=said,
        product=storable(product) if product else None,
    )
    cases = await _as_cases(judge, [storable(each) for each in history])
    state: State = {"contact": contact, "recollection": Recollection(cases=cases)}
    for step in (read, link, search_db, decide):
        state |= await step(state, judge)
    subject, plan, articles = state["subject"], state["plan"], state["articles"]
    # A live turn searches only where it could answer; the best article is wanted regardless.
    if not articles.candidates:
        articles = await look_up(state, judge, may_research=False)
    action = plan.action
    return Verdict(
        is_complaint=subject.reading.is_complaint,
        category=subject.reading.category,
        priority=highest(subject.priority, "high" if plan.returning else "low"),
        hold=plan.hold,
        route=action if action in ("clarify", "answer", "ticket", "review") else "ignore",
        article=articles.answer if action == "answer" else None,
        best_article=next(iter(articles.candidates), None),
        same_as=subject.case.id if subject.case else state["understanding"].returns_to,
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
        KnownCase(
            id=index,
            status="closed",
            disclosed=Disclosure(
                problem=Line(uuid4(), "reported", each.text, None, None), product=each.product
            ),
            account=each.text,
            product=each.product,
            category=each.category or "unknown",
            reports=first_report_of.count(first_report_of[index]),
        )
        for index, each in enumerate(problems)
    ]
