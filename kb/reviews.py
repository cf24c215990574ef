"""Reviews: turns that are paused until a supervisor decides."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from kb import jobs
from kb.db import Connection, columns, fetch_all, fetch_one, fetch_value, insert_row, update_row

Reason = Literal["safety", "legal", "repeat"]
Status = Literal["pending", "approved", "rejected", "cancelled"]


@dataclass(frozen=True)
class Review:
    id: int
    turn_id: str
    user_id: str
    case_id: int
    ticket_id: int
    draft_id: int
    reason: Reason
    status: Status
    announced: bool
    concluded: bool
    failures: int
    decided_by: str | None
    decided_at: datetime | None
    opened_at: datetime


_SELECT = f"SELECT {columns(Review)} FROM reviews"


async def add(conn: Connection, **values: object) -> int:
    review_id: int = await insert_row(conn, "reviews", **values)
    return review_id


async def get(conn: Connection, review_id: int) -> Review | None:
    return await fetch_one(conn, Review, f"{_SELECT} WHERE id = %s", [review_id])


async def of_turn(conn: Connection, turn_id: str) -> Review | None:
    return await fetch_one(conn, Review, f"{_SELECT} WHERE turn_id = %s", [turn_id])


async def pending_for(conn: Connection, case_id: int) -> Review | None:
    query = f"{_SELECT} WHERE case_id = %s AND status = 'pending'"
    return await fetch_one(conn, Review, query, [case_id])


async def needing_work(conn: Connection, user_id: str) -> list[Review]:
    """Those that are decided, or whose turn was interrupted on its way to the pause."""
    query = f"""
        {_SELECT} WHERE user_id = %s AND NOT concluded AND (status <> 'pending' OR NOT announced)
        ORDER BY id
    """
    return await fetch_all(conn, Review, query, [user_id])


async def update(conn: Connection, review_id: int, **changes: object) -> None:
    await update_row(conn, "reviews", review_id, **changes)


async def reach(conn: Connection, review_id: int, step: Literal["announced", "concluded"]) -> bool:
    """True for the one caller that takes the review through this step."""
    query = f"""
        UPDATE reviews SET {step} = true, failures = 0 WHERE id = %s AND NOT {step} RETURNING id
    """
    return bool(await fetch_value(conn, query, [review_id]))


async def count_failure(conn: Connection, review_id: int) -> None:
    await conn.execute("UPDATE reviews SET failures = failures + 1 WHERE id = %s", [review_id])


async def decide(
    conn: Connection, review_id: int, status: Status, by: str | None, at: datetime
) -> bool:
    """Records the first decision and queues the turn's resumption. False for any later one."""
    user_id = await fetch_value(
        conn,
        """
        UPDATE reviews SET status = %s, decided_by = %s, decided_at = %s
        WHERE id = %s AND status = 'pending' RETURNING user_id
        """,
        [status, by, at, review_id],
    )
    if user_id:
        await jobs.queue_turns(conn, [user_id])
    return bool(user_id)


async def count_pending(conn: Connection) -> int:
    count: int = await fetch_value(conn, "SELECT count(*) FROM reviews WHERE status = 'pending'")
    return count
