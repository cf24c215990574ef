"""When each case that waits on its customer must next be looked at."""

from dataclasses import dataclass
from datetime import datetime

from kb.cases import cases
from kb.db import Connection, fetch_column, fetch_one


@dataclass(frozen=True)
class QuietCase:
    id: int
    user_id: str
    updated_at: datetime
    nudged_at: datetime | None
    # Of the bot's latest fix or question:
    reply_id: int | None
    fix_id: int | None
    posted_at: datetime | None  # None unless it stands in Slack
    checked_in: bool


# A customer with a message waiting may have answered already.
_DUE = """
    FROM cases c JOIN customers ON customers.id = c.customer_id
    LEFT JOIN case_alarms alarm ON alarm.case_id = c.id
    WHERE c.status IN ('asking', 'advised')
        AND (alarm.due_at <= %(now)s OR alarm.case_updated_at IS DISTINCT FROM c.updated_at)
        AND NOT EXISTS (SELECT FROM inbox WHERE user_id = customers.user_id AND waiting)
"""


async def due(conn: Connection, now: datetime) -> list[int]:
    return await fetch_column(conn, f"SELECT c.id {_DUE} ORDER BY c.id", {"now": now})


async def claim(conn: Connection, case_id: int, now: datetime) -> QuietCase | None:
    """Takes its lock. None if another has the lock, or has dealt with it meanwhile."""
    if not await cases.lock(conn, case_id, wait=False):
        return None
    query = f"""
        SELECT quiet.*, said.id AS reply_id, said.fix_id,
            (SELECT to_timestamp(max(ts::numeric)) FROM outbox
             WHERE kind = 'reply' AND ref = said.id AND said.status = 'released') AS posted_at,
            EXISTS (SELECT FROM replies WHERE fix_id = said.fix_id AND kind = 'check_in')
                AS checked_in
        FROM (SELECT c.id, user_id, updated_at, nudged_at {_DUE} AND c.id = %(id)s) quiet
        LEFT JOIN replies said ON said.id = (
            SELECT max(id) FROM replies WHERE case_id = %(id)s
                AND kind IN ('fix', 'answer', 'next_steps', 'question'))
    """
    return await fetch_one(conn, QuietCase, query, {"id": case_id, "now": now})


async def reset(
    conn: Connection, case: QuietCase, due_at: datetime, nudged_at: datetime | None
) -> None:
    await conn.execute(
        """
        INSERT INTO case_alarms VALUES (%s, %s, %s, %s) ON CONFLICT (case_id) DO UPDATE
        SET case_updated_at = excluded.case_updated_at, due_at = excluded.due_at,
            nudged_at = excluded.nudged_at
        """,
        [case.id, case.updated_at, due_at, nudged_at],
    )
