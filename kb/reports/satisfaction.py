"""The ratings given in a span of time, for the bot's answers and for people's work apart."""

from dataclasses import dataclass
from datetime import datetime

from kb.db import Connection, fetch_all


@dataclass(frozen=True)
class Tally:
    good: int = 0
    bad: int = 0


@dataclass(frozen=True)
class Satisfaction:
    bot: Tally = Tally()
    people: Tally = Tally()


async def between(conn: Connection, start: datetime, end: datetime) -> Satisfaction:
    query = """
        SELECT count(*) FILTER (WHERE verdict = 'good') AS good,
            count(*) FILTER (WHERE verdict = 'bad') AS bad
        FROM (VALUES (false), (true)) sides (ticketed) LEFT JOIN ratings
            ON ticketed = (ticket_id IS NOT NULL) AND rated_at >= %s AND rated_at < %s
        GROUP BY ticketed ORDER BY ticketed
    """
    return Satisfaction(*await fetch_all(conn, Tally, query, [start, end]))
