"""What each member of staff takes on, and how much they have."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from kb.db import Connection, fetch_all


@dataclass(frozen=True)
class Member:
    user_id: str
    categories: list[str]
    senior: bool
    away: bool
    open_tickets: int
    owns_account: bool = False  # of the customer in question


async def members(
    conn: Connection,
    technicians: Sequence[str],
    supervisors: Sequence[str],
    customer_id: UUID | None = None,
) -> list[Member]:
    """Every technician, and the supervisors who are on the roster or own the customer's account."""
    return await fetch_all(
        conn,
        Member,
        """
        WITH account AS (
            SELECT account_owner FROM companies JOIN customers ON company_id = companies.id
            WHERE customers.id = %(customer)s AND account_owner IS NOT NULL)
        SELECT user_id, user_id IN (TABLE account) AS owns_account,
            coalesce(categories, '{}') AS categories,
            coalesce(senior, false) AS senior, coalesce(away, false) AS away,
            (SELECT count(*) FROM tickets WHERE status = 'open' AND assignee = user_id)
                AS open_tickets
        FROM (SELECT unnest(%(technicians)s::text[]) AS user_id
              UNION SELECT user_id FROM (SELECT user_id FROM roster UNION TABLE account) chosen
              WHERE user_id = ANY(%(supervisors)s)) people
        LEFT JOIN roster USING (user_id) ORDER BY user_id
        """,
        {
            "technicians": list(technicians),
            "supervisors": list(supervisors),
            "customer": customer_id,
        },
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
