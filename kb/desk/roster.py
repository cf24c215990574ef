"""What each member of staff takes on, and how much they have."""

from collections.abc import Sequence
from dataclasses import dataclass

from kb.db import Connection, fetch_all


@dataclass(frozen=True)
class Member:
    user_id: str
    categories: list[str]
    senior: bool
    away: bool
    open_tickets: int


async def members(
    conn: Connection, technicians: Sequence[str], supervisors: Sequence[str]
) -> list[Member]:
    """Every technician, and the supervisors who have been put on the roster."""
    return await fetch_all(
        conn,
        Member,
        """
        SELECT user_id, coalesce(categories, '{}') AS categories,
            coalesce(senior, false) AS senior, coalesce(away, false) AS away,
            (SELECT count(*) FROM tickets WHERE status = 'open' AND assignee = user_id)
                AS open_tickets
        FROM (SELECT unnest(%s::text[]) AS user_id
              UNION SELECT user_id FROM roster WHERE user_id = ANY(%s)) people
        LEFT JOIN roster USING (user_id) ORDER BY user_id
        """,
        [list(technicians), list(supervisors)],
    )


async def save(
    conn: Connection, user_id: str, categories: Sequence[str], *, senior: bool, away: bool
) -> None:
    await conn.execute(
        """
        INSERT INTO roster VALUES (%s, %s, %s, %s)
        ON CONFLICT (user_id) DO UPDATE
        SET categories = excluded.categories, senior = excluded.senior, away = excluded.away
        """,
        [user_id, list(categories), senior, away],
    )


async def remove(conn: Connection, user_id: str) -> None:
    await conn.execute("DELETE FROM roster WHERE user_id = %s", [user_id])
