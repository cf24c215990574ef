"""The figures in words, the same in the terminal, on the page and in Slack."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from statistics import fmean

from graph.language.products import product_in
from kb.reports.figures import Day, Figures, Problem, Waits, Week, WithoutAPerson
from kb.reports.model_usage import Conversation
from kb.reports.promise_keeping import PromiseKeeping
from kb.reports.satisfaction import Tally
from kb.text import counted, excerpt, times

_UNITS = (("days", 86400, 2), ("h", 3600, 1), ("min", 60, 1))
_NOTHING = "–"
_COSTLIEST = 8
GAPS = "Questions that nothing answered"


@dataclass(frozen=True)
class Headline:
    name: str
    value: str
    note: str


@dataclass(frozen=True)
class Row:
    name: str
    count: int
    note: str  # says the count in words
    tickets: Sequence[str] = ()


def title(week: Week) -> str:
    first, last = week.first_day, week.last_day
    return f"Support from {first.day} {first:%b} to {last.day} {last:%b %Y}"


def headlines(figures: Figures) -> list[Headline]:
    cases, reports, reviews = figures.total("cases"), figures.reports, figures.waiting_reviews
    confirmed, unconfirmed = figures.total("confirmed"), figures.total("unconfirmed")
    ticketed, before = figures.total("ticketed"), figures.cases_the_week_before
    return [
        Headline("New cases", f"{cases:,}", f"{before:,} the week before"),
        Headline("Needed a ticket", f"{ticketed:,}", _of_cases(ticketed, cases)),
        without_a_person(figures.days),
        Headline("Self-service, confirmed", f"{confirmed:,}", _of_cases(confirmed, cases)),
        Headline("Self-service, unconfirmed", f"{unconfirmed:,}", "no word from the customer"),
        _rated("Rated good: the bot", figures.ratings.bot),
        _rated("Rated good: people", figures.ratings.people),
        Headline(
            "Repeat rate",
            _NOTHING if figures.repeat_rate is None else f"{figures.repeat_rate:.0%}",
            f"{reports.repeats:,} of {counted(reports.total, 'report')}",
        ),
        Headline(
            "Waiting reviews",
            f"{reviews.count:,}",
            f"now; the oldest for {duration(reviews.longest)}" if reviews.count else "now",
        ),
        _wait("Time to first reply", figures.first_reply),
        _wait("Time to a person", figures.first_response),
        _wait("Time to resolution", figures.resolution),
        _promises(figures.promises),
        *_model_use(figures.model_use),
    ]


def without_a_person(days: Sequence[Day]) -> Headline:
    name, shares = "Ended without a person", WithoutAPerson.of(days)
    if shares is None:
        return Headline(name, _NOTHING, "no new cases")
    apart = f"{shares.confirmed:.0%} confirmed, {shares.unconfirmed:.0%} unconfirmed"
    return Headline(name, f"{shares.confirmed + shares.unconfirmed:.0%}", apart)


def lists(figures: Figures) -> dict[str, list[Row]]:
    articles = [
        Row(
            f"{each.title} ({each.file or each.id})",
            each.failed,
            f"failed {times(each.failed)}, of {each.given:,} given",
        )
        for each in figures.failing_articles
    ]
    repairs = [_row(each, "came back after a repair") for each in figures.failed_repairs]
    costliest = [_cost(each) for each in figures.model_use[:_COSTLIEST]]
    return {
        "Fixes that did not hold": articles + repairs,
        "Frequent problems with no article": [
            _row(each, "went to a person") for each in figures.without_article
        ],
        GAPS: [
            Row(excerpt(gap.question, 120), gap.asked, f"asked {times(gap.asked)}", gap.tickets)
            for gap in figures.unanswered_questions
        ],
        **({"Conversations that used the model most": costliest} if costliest else {}),
    }


def duration(span: timedelta | None) -> str:
    if span is None:
        return _NOTHING
    seconds = max(span.total_seconds(), 0)
    for unit, size, least in _UNITS:
        if seconds >= least * size:
            return f"{round(seconds / size, 1):g} {unit}"
    return f"{round(seconds, 1):g} s" if seconds >= 0.1 else "under 0.1 s"


def _wait(name: str, waits: Waits) -> Headline:
    note = f"median of {waits.count:,}; 90% within {duration(waits.p90)}"
    return Headline(name, duration(waits.median), note if waits.count else "none this week")


def _rated(name: str, tally: Tally) -> Headline:
    if not (given := tally.good + tally.bad):
        return Headline(name, _NOTHING, "no ratings")
    return Headline(
        name, f"{tally.good / given:.0%}", f"{tally.good:,} of {counted(given, 'rating')}"
    )


def _promises(promises: PromiseKeeping) -> Headline:
    share = _NOTHING if promises.share_kept is None else f"{promises.share_kept:.0%}"
    note = f"{promises.kept:,} kept, {promises.missed:,} missed, {promises.moved:,} moved in time"
    return Headline("Promises kept", share, note)


def _model_use(used: Sequence[Conversation]) -> list[Headline]:
    if not used:
        return []
    calls, tokens = sum(each.calls for each in used), sum(each.tokens for each in used)
    note = f"{tokens:,} tokens"
    if cases := [each for each in used if each.case_id]:
        note += (
            f"; {fmean(each.calls for each in cases):.1f} calls and "
            f"{fmean(each.tokens for each in cases):,.0f} tokens a conversation"
        )
    return [Headline("Model calls", f"{calls:,}", note)]


def _cost(used: Conversation) -> Row:
    name = used.ticket or (f"Case {used.case_id}" if used.case_id else "Outside any case")
    return Row(name, used.tokens, f"{used.tokens:,} tokens in {counted(used.calls, 'call')}")


def _row(problem: Problem, fate: str) -> Row:
    """A product that we do not know by name may be in the customer's words, and is left out."""
    name = ": ".join(filter(None, [product_in(problem.product or ""), problem.fault]))
    note = f"{fate} {times(problem.cases)}"
    return Row(name[:1].upper() + name[1:], problem.cases, note, problem.tickets)


def _of_cases(part: int, cases: int) -> str:
    return f"{part / cases:.0%} of new cases" if cases else "no new cases"
