"""A week of support in figures, without imported history. Only its gaps quote customers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from kb.db import Connection, fetch_all, fetch_one, fetch_value
from kb.knowledge import gaps
from kb.knowledge.gaps import Gap
from kb.reports import model_usage, promise_keeping, satisfaction
from kb.reports.promise_keeping import PromiseKeeping
from kb.reports.satisfaction import Satisfaction

_LISTED = 8

_NEW_CASES = """
    SELECT * FROM cases WHERE opened_at >= %(start)s AND opened_at < %(end)s
        AND NOT EXISTS (SELECT FROM tickets WHERE case_id = cases.id AND import_key IS NOT NULL)
"""

# A fix is given once a reply has carried it to the customer, which a draft has not.
_GIVEN = """(
    SELECT * FROM fixes WHERE EXISTS (
        SELECT FROM replies WHERE case_id = fixes.case_id AND fix_id = fixes.id
            AND status IN ('released', 'retracted'))
) given"""

# Only the customer's own word makes a fix a success, and a ticket outweighs that.
_DAYS = f"""
    WITH routed AS MATERIALIZED (
        SELECT (opened_at AT TIME ZONE %(zone)s)::date AS day, CASE
            WHEN EXISTS (SELECT FROM tickets WHERE case_id = new.id) THEN 'ticketed'
            WHEN joined_ticket IS NOT NULL THEN 'ticketed'
            WHEN EXISTS (SELECT FROM {_GIVEN} WHERE case_id = new.id AND result = 'worked')
                THEN 'confirmed'
            WHEN EXISTS (SELECT FROM {_GIVEN} WHERE case_id = new.id) THEN 'unconfirmed'
            ELSE 'other' END AS route
        FROM ({_NEW_CASES}) new
    )
    SELECT day,
        count(*) FILTER (WHERE route = 'confirmed') AS confirmed,
        count(*) FILTER (WHERE route = 'unconfirmed') AS unconfirmed,
        count(*) FILTER (WHERE route = 'ticketed') AS ticketed,
        count(*) FILTER (WHERE route = 'other') AS other
    FROM (SELECT %(first_day)s + n AS day FROM generate_series(0, 6) n) days
    LEFT JOIN routed USING (day) GROUP BY day ORDER BY day
"""

_REPORTS = """
    SELECT count(*) AS total, count(*) FILTER (WHERE EXISTS (
        SELECT FROM entries earlier WHERE case_id = report.case_id AND is_report AND NOT wrong
            AND (at, seq) < (report.at, report.seq)
    )) AS repeats
    FROM entries report
    WHERE is_report AND ts IS NOT NULL AND NOT wrong AND at >= %(start)s AND at < %(end)s
"""

# Both ends are Slack's own timestamps, so a reply that waited as a draft counts in full.
_FIRST_REPLIES = f"""
    SELECT to_timestamp(min(ts::float)) - opened_at FROM ({_NEW_CASES}) new
    JOIN outbox ON case_id = new.id AND kind = 'reply' AND ts IS NOT NULL GROUP BY new.id, opened_at
"""
_FIRST_RESPONSES = """
    SELECT responded_at - opened_at FROM tickets
    WHERE import_key IS NULL AND responded_at >= %(start)s AND responded_at < %(end)s
"""
_RESOLUTIONS = """
    SELECT closed_at - opened_at FROM tickets
    WHERE status = 'closed' AND import_key IS NULL AND closed_at >= %(start)s
        AND closed_at < %(end)s AND outcome NOT IN ('duplicate', 'not_a_case', 'withdrawn')
"""

_FAILING_ARTICLES = f"""
    SELECT article_id AS id, count(*) AS given,
        count(*) FILTER (WHERE result = 'failed') AS failed,
        coalesce(articles.title, documents.title || coalesce(': ' || nullif(
            nullif(heading, ''), documents.title), ''), article_id) AS title,
        file
    FROM {_GIVEN} LEFT JOIN articles ON articles.id = article_id
    LEFT JOIN passages ON passages.id = article_id LEFT JOIN documents ON documents.id = document_id
    WHERE offered_at >= %(start)s AND offered_at < %(end)s AND NOT reworded
    GROUP BY article_id, articles.title, documents.title, heading, file
    HAVING bool_or(result = 'failed') ORDER BY failed DESC, given, article_id LIMIT {_LISTED}
"""

_FAILED_REPAIRS = """
    SELECT case_id, reference, id FROM tickets
    WHERE failed_repair_of IS NOT NULL AND opened_at >= %(start)s AND opened_at < %(end)s
"""
_WITHOUT_ARTICLE = f"""
    SELECT case_id, reference, tickets.id FROM ({_NEW_CASES}) new
    JOIN tickets ON case_id = new.id AND failed_repair_of IS NULL
    WHERE hold IS DISTINCT FROM 'safety' AND category <> 'unknown'
        AND NOT EXISTS (SELECT FROM fixes WHERE case_id = new.id)
        AND coalesce(tickets.outcome, '') NOT IN ('duplicate', 'not_a_case', 'withdrawn')
"""


@dataclass(frozen=True)
class Week:
    """Seven days, as the shop's own clock counts them."""

    first_day: date
    zone: ZoneInfo

    @classmethod
    def around(cls, day: date, zone: ZoneInfo) -> Self:
        """From Monday to Sunday."""
        return cls(day - timedelta(days=day.weekday()), zone)

    @classmethod
    def up_to(cls, day: date, zone: ZoneInfo) -> Self:
        return cls(day - timedelta(days=6), zone)

    @property
    def last_day(self) -> date:
        return self.first_day + timedelta(days=6)

    @property
    def start(self) -> datetime:
        return datetime.combine(self.first_day, time(0), self.zone)

    @property
    def end(self) -> datetime:
        return self.start + timedelta(days=7)

    @property
    def previous(self) -> "Week":
        return Week(self.first_day - timedelta(days=7), self.zone)


@dataclass(frozen=True)
class Day:
    """New cases, by what has become of them."""

    day: date
    confirmed: int
    unconfirmed: int
    ticketed: int
    other: int  # still at a question or a draft, waiting on an outage, or withdrawn

    @property
    def cases(self) -> int:
        return self.confirmed + self.unconfirmed + self.ticketed + self.other


@dataclass(frozen=True)
class WithoutAPerson:
    """Shares of new cases."""

    confirmed: float
    unconfirmed: float

    @classmethod
    def of(cls, days: Sequence[Day]) -> Self | None:
        if not (cases := sum(day.cases for day in days)):
            return None
        confirmed, unconfirmed = sum(d.confirmed for d in days), sum(d.unconfirmed for d in days)
        return cls(confirmed / cases, unconfirmed / cases)


@dataclass(frozen=True)
class Reports:
    total: int
    repeats: int


@dataclass(frozen=True)
class Waits:
    count: int
    median: timedelta | None
    p90: timedelta | None


@dataclass(frozen=True)
class WaitingReviews:
    count: int
    longest: timedelta | None


@dataclass(frozen=True)
class FailingArticle:
    id: str
    title: str
    given: int
    failed: int
    file: str | None = None  # if it is a document's passage


@dataclass(frozen=True)
class Problem:
    product: str | None
    fault: str  # the name of the symptom that most of them have, or else their category
    cases: int
    tickets: list[str]  # the latest few


@dataclass(frozen=True)
class Figures:
    week: Week
    days: list[Day]
    cases_the_week_before: int
    reports: Reports
    first_reply: Waits
    first_response: Waits  # by a person, to a ticket
    resolution: Waits
    waiting_reviews: WaitingReviews  # now, whichever the week
    failing_articles: list[FailingArticle]
    failed_repairs: list[Problem]
    without_article: list[Problem]
    ratings: Satisfaction = field(default_factory=Satisfaction)
    unanswered_questions: list[Gap] = field(default_factory=list)
    promises: PromiseKeeping = field(default_factory=PromiseKeeping)
    model_use: Sequence[model_usage.Conversation] = ()

    def total(self, route: str) -> int:
        """The sum of one of Day's counts."""
        return sum(getattr(day, route) for day in self.days)

    @property
    def repeat_rate(self) -> float | None:
        return self.reports.repeats / self.reports.total if self.reports.total else None


async def of_week(conn: Connection, week: Week, now: datetime) -> Figures:
    span = _span(week)
    reports = await fetch_one(conn, Reports, _REPORTS, span)
    assert reports
    return Figures(
        week=week,
        days=await days_of(conn, week),
        cases_the_week_before=await fetch_value(
            conn, f"SELECT count(*) FROM ({_NEW_CASES}) new", _span(week.previous)
        ),
        reports=reports,
        first_reply=await _waits(conn, _FIRST_REPLIES, week),
        first_response=await _waits(conn, _FIRST_RESPONSES, week),
        resolution=await _waits(conn, _RESOLUTIONS, week),
        waiting_reviews=await _waiting_reviews(conn, now),
        failing_articles=await fetch_all(conn, FailingArticle, _FAILING_ARTICLES, span),
        failed_repairs=await _problems(conn, _FAILED_REPAIRS, week, at_least=1),
        without_article=await _problems(conn, _WITHOUT_ARTICLE, week, at_least=2),
        ratings=await satisfaction.between(conn, week.start, week.end),
        unanswered_questions=await gaps_of(conn, week),
        promises=await promise_keeping.between(conn, week.start, week.end),
        model_use=await model_usage.between(conn, week.start, week.end),
    )


async def days_of(conn: Connection, week: Week) -> list[Day]:
    return await fetch_all(conn, Day, _DAYS, _span(week))


async def gaps_of(conn: Connection, week: Week) -> list[Gap]:
    return await gaps.most_asked(conn, week.start, week.end, _LISTED)


async def claim_post(conn: Connection, week: Week) -> bool:
    """True the first time that it is asked of a week."""
    query = "INSERT INTO weekly_posts VALUES (%s) ON CONFLICT DO NOTHING RETURNING first_day"
    return bool(await fetch_value(conn, query, [week.first_day]))


def _span(week: Week) -> dict[str, object]:
    return vars(week) | {"start": week.start, "end": week.end, "zone": week.zone.key}


async def _waits(conn: Connection, durations: str, week: Week) -> Waits:
    query = f"""
        SELECT count(*), percentile_cont(0.5) WITHIN GROUP (ORDER BY wait) AS median,
            percentile_disc(0.9) WITHIN GROUP (ORDER BY wait) AS p90
        FROM ({durations}) waits (wait)
    """
    [waits] = await fetch_all(conn, Waits, query, _span(week))
    return waits


async def _waiting_reviews(conn: Connection, now: datetime) -> WaitingReviews:
    query = "SELECT count(*), %s - min(opened_at) AS longest FROM reviews WHERE status = 'pending'"
    [waiting] = await fetch_all(conn, WaitingReviews, query, [now])
    return waiting


async def _problems(conn: Connection, tickets: str, week: Week, at_least: int) -> list[Problem]:
    query = f"""
        WITH named AS (
            SELECT case_id, min(symptom) AS symptom FROM fault_signatures
            JOIN sightings ON signed_id = fault_signatures.entry_id
            JOIN entries ON entries.id = sightings.entry_id
            WHERE at >= %(start)s AND at < %(end)s GROUP BY case_id
        ),
        listed AS (
            SELECT ticket.*, product, category, symptom,
                count(symptom) OVER (PARTITION BY product, category, symptom) AS alike
            FROM ({tickets}) ticket JOIN cases ON cases.id = case_id LEFT JOIN named USING (case_id)
        )
        SELECT product, count(DISTINCT case_id) AS cases,
            CASE WHEN 2 * max(alike) > count(*) THEN mode() WITHIN GROUP (ORDER BY symptom)
                ELSE replace(category, '_', ' ') END AS fault,
            (array_agg(reference ORDER BY id DESC))[:3] AS tickets
        FROM listed GROUP BY product, category HAVING count(DISTINCT case_id) >= %(at_least)s
        ORDER BY cases DESC, product, category LIMIT {_LISTED}
    """
    return await fetch_all(conn, Problem, query, _span(week) | {"at_least": at_least})
