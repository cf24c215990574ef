"""Each time that an article's fix was given, and what came of it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from kb.db import Connection, columns, fetch_all, fetch_column, fetch_one, fetch_value, insert_row

Result = Literal["worked", "failed"]


@dataclass(frozen=True)
class Fix:
    id: int
    case_id: int
    article_id: str
    result: Result | None
    offered_at: datetime


async def add(conn: Connection, case_id: int, article_id: str, at: datetime) -> int:
    fix_id: int = await insert_row(
        conn, "fixes", case_id=case_id, article_id=article_id, offered_at=at
    )
    return fix_id


async def get(conn: Connection, fix_id: int) -> Fix | None:
    return await fetch_one(conn, Fix, f"SELECT {columns(Fix)} FROM fixes WHERE id = %s", [fix_id])


async def mark_offered(conn: Connection, fix_id: int, at: datetime) -> Fix:
    query = f"UPDATE fixes SET offered_at = %s WHERE id = %s RETURNING {columns(Fix)}"
    [fix] = await fetch_all(conn, Fix, query, [at, fix_id])
    return fix


async def withdraw(conn: Connection, fix_id: int) -> bool:
    """As if it had never been given. False if the customer has said what came of it."""
    query = "DELETE FROM fixes WHERE id = %s AND result IS NULL RETURNING id"
    return bool(await fetch_value(conn, query, [fix_id]))


async def answer(conn: Connection, fix_id: int, result: Result) -> bool:
    """Records the first answer to a fix. False if it has had one."""
    query = "UPDATE fixes SET result = %s WHERE id = %s AND result IS NULL RETURNING id"
    return bool(await fetch_value(conn, query, [result, fix_id]))


async def settle(conn: Connection, case_id: int, result: Result | None) -> None:
    """Sets what came of the case's latest fix, even one that seemed at first to have worked."""
    await conn.execute(
        "UPDATE fixes SET result = %s WHERE id = (SELECT max(id) FROM fixes WHERE case_id = %s)",
        [result, case_id],
    )


async def failed_articles(conn: Connection, customer_id: UUID) -> list[str]:
    return await fetch_column(
        conn,
        """
        SELECT DISTINCT article_id FROM fixes JOIN cases ON cases.id = case_id
        WHERE customer_id = %s AND result = 'failed'
        """,
        [customer_id],
    )
