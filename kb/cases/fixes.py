"""Each time that an article's fix was given, and what came of it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from kb.db import Connection, columns, fetch_column, fetch_one

Result = Literal["worked", "failed"]


@dataclass(frozen=True)
class Fix:
    id: int
    case_id: int
    article_id: str
    result: Result | None
    offered_at: datetime
    reworded: bool = False  # by a supervisor, so that it is no longer the article's


async def get(conn: Connection, fix_id: int) -> Fix | None:
    return await fetch_one(conn, Fix, f"SELECT {columns(Fix)} FROM fixes WHERE id = %s", [fix_id])


async def failed_articles(conn: Connection, customer_id: UUID) -> list[str]:
    return await fetch_column(
        conn,
        """
        SELECT DISTINCT article_id FROM fixes JOIN cases ON cases.id = case_id
        WHERE customer_id = %s AND result = 'failed' AND NOT reworded
        """,
        [customer_id],
    )
