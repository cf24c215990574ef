"""Promises: what a member of staff undertook to do for a customer, and by when."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from kb.db import Connection, fetch_column, fetch_value

# Moved: it got a new date in time. Dropped: its work was called off. Dismissed: it never was one.
State = Literal["open", "kept", "missed", "moved", "dropped", "dismissed"]

_WITH_CASES = "promises JOIN entries ON entries.id = entry_id"


@dataclass(frozen=True, kw_only=True)
class Promise:
    id: int = 0  # until it is stored
    entry_id: UUID
    promiser: str
    text: str
    due: datetime
    timed: bool  # a time was given, and not only a day
    utc_offset: str
    state: State = "open"
    told: bool  # the customer has been sent this date
    replaces: int | None = None
    made_at: datetime
    remind_at: datetime | None
    missed_at: datetime
    ended_at: datetime | None = None

    @property
    def is_owed(self) -> bool:
        """A missed one is too, until it ends."""
        return self.ended_at is None


async def cases_of(conn: Connection, promise_ids: Sequence[int]) -> list[int]:
    query = f"SELECT DISTINCT case_id FROM {_WITH_CASES} WHERE promises.id = ANY(%s)"
    return await fetch_column(conn, query, [list(promise_ids)])


async def cases_to_chase(conn: Connection, now: datetime) -> list[int]:
    """Those with a promise whose reminder is due, or that has just been missed."""
    query = f"""
        SELECT DISTINCT case_id FROM {_WITH_CASES}
        WHERE ended_at IS NULL AND state = 'open' AND least(remind_at, missed_at) <= %s
    """
    return await fetch_column(conn, query, [now])


async def cases_promised_in(conn: Connection, channel: str, ts: str) -> list[int]:
    query = """
        SELECT DISTINCT case_id FROM entries
        WHERE kind = 'promised' AND channel = %s AND ts = %s ORDER BY 1
    """
    return await fetch_column(conn, query, [channel, ts])


async def note_reading(
    conn: Connection, case_id: int, channel: str, ts: str, edited_ts: str, dues: Sequence[datetime]
) -> list[datetime] | None:
    """Gives the dates that a message named before. None if this wording of it is old news."""
    query = """
        WITH before AS (SELECT dues FROM promise_readings WHERE case_id = %(case)s AND ts = %(ts)s)
        INSERT INTO promise_readings AS known
        SELECT %(case)s, %(ts)s, %(version)s::numeric, %(dues)s::timestamptz[]
        WHERE NOT EXISTS (SELECT FROM inbox WHERE channel = %(channel)s AND ts = %(ts)s AND deleted)
        ON CONFLICT (case_id, ts) DO UPDATE SET version = excluded.version, dues = excluded.dues
        WHERE known.version < excluded.version RETURNING coalesce((TABLE before), '{}')
    """
    message = {"case": case_id, "channel": channel, "ts": ts, "version": edited_ts}
    before: list[datetime] | None = await fetch_value(conn, query, message | {"dues": list(dues)})
    return before
