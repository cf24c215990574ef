"""A dry run of a turn: the same steps up to `decide`, on history that is given and not recalled."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from graph.engines.base import EarlierProblem, Message
from graph.nodes.classify import classify
from graph.nodes.decide import decide
from graph.nodes.recall import nothing_recalled
from graph.nodes.search import look_up, search_db
from graph.nodes.understand import understand
from graph.policy import is_complaint
from graph.priorities import highest
from graph.services import Judge
from graph.state import Contact, KnownCase, Said, State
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
    recollection = nothing_recalled()
    recollection["cases"] = await _as_cases(judge, [storable(each) for each in history])
    state: State = {"contact": _contact(storable(text), product), "recollection": recollection}
    for step in (understand, classify, search_db, decide):
        state |= await step(state, judge)
    reading, plan, articles = state["reading"], state["plan"], state["articles"]
    # A live turn searches only where it could answer; the best article is wanted regardless.
    if not articles["candidates"]:
        articles = await look_up({**state, "reading": {**reading, "engine": "local"}}, judge)
    action = plan["action"]
    same_as = state["subject"]["case_id"]
    return Verdict(
        is_complaint=is_complaint(reading),
        category=reading["category"],
        priority=highest(state["subject"]["priority"], "high" if plan["returning"] else "low"),
        hold=plan["hold"],
        route=action if action in ("clarify", "answer", "ticket", "review") else "ignore",
        article=articles["answer"] if action == "answer" else None,
        best_article=next(iter(articles["candidates"]), None),
        same_as=reading["same_as"] if same_as is None else same_as,
    )


def _contact(text: str, product: str | None) -> Contact:
    said = Said(inbox_id=0, ts="0", thread_ts="0", text=text, files=[])
    return Contact(
        turn_id="",
        user_id="",
        channel="",
        audience="public",
        messages=[said],
        lead=said,
        revisions=[],
        newest_seen=None,
        addressed=False,
        edited=False,
        flooding=False,
        stated_intent=None,
        case_id=None,
        product=storable(product) if product else None,
        mode="live",
        taken_by=None,
    )


async def _as_cases(judge: Judge, history: Sequence[str]) -> list[KnownCase]:
    """One closed case a report, numbered by its place, each counting all reports of its problem."""
    problems: list[EarlierProblem] = []
    first_report_of: list[int] = []
    for index, text in enumerate(history):
        reading = await judge.local.read(Message(text), problems)
        same_as = reading["same_as"]
        first_report_of.append(index if same_as is None else first_report_of[same_as])
        problems.append(EarlierProblem(text, reading["product"], reading["category"]))
    return [
        KnownCase(
            id=index,
            status="closed",
            product=problem.product,
            category=problem.category or "unknown",
            hold=None,
            device_id=None,
            account=problem.text,
            quotable=True,
            problem=None,
            lines=[],
            entry_ids=[],
            ticket=None,
            reports=first_report_of.count(first_report_of[index]),
            questions_asked=0,
            fix_given=False,
            in_review=False,
            in_this_channel=False,
            in_this_thread=False,
            silence_seconds=0,
        )
        for index, problem in enumerate(problems)
    ]
