"""Ratings: a customer's one-click word on how a case was closed."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from kb.db import Connection, columns, fetch_one, fetch_value, insert_row

Verdict = Literal["good", "bad"]


@dataclass(frozen=True)
class Rating:
    id: int
    case_id: int
    ticket_id: int | None  # None: it is of the bot's own answer
    verdict: Verdict | None  # None: it has only been asked for
    rated_at: datetime | None


async def ask(conn: Connection, case_id: int, ticket_id: int | None) -> int:
    """Gives the id for the closing message to carry."""
    rating_id: int = await insert_row(conn, "ratings", {"case_id": case_id, "ticket_id": ticket_id})
    return rating_id


async def get(conn: Connection, rating_id: int) -> Rating | None:
    query = f"SELECT {columns(Rating)} FROM ratings WHERE id = %s"
    return await fetch_one(conn, Rating, query, [rating_id])


async def give(conn: Connection, rating_id: int, verdict: Verdict, at: datetime) -> bool:
    """False if it has been given already."""
    query = """
        UPDATE ratings SET verdict = %s, rated_at = %s
        WHERE id = %s AND verdict IS NULL RETURNING id
    """
    return bool(await fetch_value(conn, query, [verdict, at, rating_id]))


async def stop_asking(conn: Connection, ticket_id: int) -> None:
    await conn.execute("DELETE FROM ratings WHERE ticket_id = %s AND verdict IS NULL", [ticket_id])
