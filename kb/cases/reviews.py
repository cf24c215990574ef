"""Reviews: turns that are paused until a supervisor decides."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from kb.db import Connection, columns, fetch_all, fetch_one, fetch_value

Reason = Literal["safety", "legal", "repeat"]
Status = Literal["pending", "approved", "rejected", "cancelled"]


@dataclass(frozen=True, kw_only=True)
class Review:
    id: int = 0  # until it is stored
    turn_id: str
    user_id: str
    case_id: int
    ticket_id: int
    draft_id: int
    reason: Reason
    status: Status = "pending"
    announced: bool = False
    concluded: bool = False
    failures: int = 0
    decided_by: str | None = None
    decided_at: datetime | None = None
    opened_at: datetime


_SELECT = f"SELECT {columns(Review)} FROM reviews"


async def get(conn: Connection, review_id: int) -> Review | None:
    return await fetch_one(conn, Review, f"{_SELECT} WHERE id = %s", [review_id])


async def needing_work(conn: Connection, user_id: str) -> list[Review]:
    """Those that are decided, or whose turn was interrupted on its way to the pause."""
    query = f"""
        {_SELECT} WHERE user_id = %s AND NOT concluded AND (status <> 'pending' OR NOT announced)
        ORDER BY id
    """
    return await fetch_all(conn, Review, query, [user_id])


async def reach(conn: Connection, review_id: int, step: Literal["announced", "concluded"]) -> bool:
    """True for the one caller that takes the review through this step."""
    query = f"""
        UPDATE reviews SET {step} = true, failures = 0 WHERE id = %s AND NOT {step} RETURNING id
    """
    return bool(await fetch_value(conn, query, [review_id]))


async def count_failure(conn: Connection, review_id: int) -> None:
    await conn.execute("UPDATE reviews SET failures = failures + 1 WHERE id = %s", [review_id])


async def count_pending(conn: Connection) -> int:
    count: int = await fetch_value(conn, "SELECT count(*) FROM reviews WHERE status = 'pending'")
    return count
