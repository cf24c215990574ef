"""How well promises were kept."""

from dataclasses import dataclass
from datetime import datetime

from kb.db import Connection, fetch_all


@dataclass(frozen=True)
class PromiseKeeping:
    kept: int = 0
    missed: int = 0
    moved: int = 0  # given a new date in time, which is then judged in its place
    share_kept: float | None = None


async def between(conn: Connection, start: datetime, end: datetime) -> PromiseKeeping:
    """Each counts when it was kept, missed or moved."""
    query = """
        SELECT *, kept::float / nullif(kept + missed, 0) AS share_kept FROM (
            SELECT count(*) FILTER (WHERE state = 'kept') AS kept,
                count(*) FILTER (WHERE state = 'missed') AS missed,
                count(*) FILTER (WHERE state = 'moved') AS moved
            FROM promises WHERE tstzrange(%s, %s) @> least(ended_at, missed_at)
        ) counts
    """
    [keeping] = await fetch_all(conn, PromiseKeeping, query, [start, end])
    return keeping
