"""Changes to their own record that customers have asked for, and that need a supervisor."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from kb.db import Connection, columns, fetch_column, fetch_one, fetch_value

EntryChange = Literal["correct", "wrong", "forget"]
Change = EntryChange | Literal["erase"]
Status = Literal["pending", "approved", "rejected", "cancelled"]


@dataclass(frozen=True)
class ChangeRequest:
    id: int
    customer_id: UUID
    user_id: str
    case_id: int | None
    entry_id: UUID | None
    change: Change
    text: str | None
    status: Status
    decided_by: str | None
    decided_at: datetime | None
    last_case: int  # an erasure is of this case and their earlier ones


async def add(
    conn: Connection,
    customer_id: UUID,
    change: Change,
    at: datetime,
    *,
    case_id: int | None = None,
    entry_id: UUID | None = None,
    text: str | None = None,
    last_case: int = 0,
) -> int | None:
    """None if a request about the same thing is waiting already."""
    request_id: int | None = await fetch_value(
        conn,
        """
        INSERT INTO change_requests
            (customer_id, case_id, entry_id, change, text, asked_at, last_case)
        VALUES (%s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING RETURNING id
        """,
        [customer_id, case_id, entry_id, change, text, at, last_case],
    )
    return request_id


async def get(conn: Connection, request_id: int) -> ChangeRequest | None:
    query = f"""
        SELECT {columns(ChangeRequest)} FROM change_requests
        JOIN (SELECT id AS customer_id, user_id FROM customers) asker USING (customer_id)
        WHERE id = %s
    """
    return await fetch_one(conn, ChangeRequest, query, [request_id])


async def decide(conn: Connection, request_id: int, status: Status, by: str, at: datetime) -> bool:
    """Records the first decision. False for any later one."""
    query = """
        UPDATE change_requests SET status = %s, decided_by = %s, decided_at = %s, text = NULL
        WHERE id = %s AND status = 'pending' RETURNING id
    """
    return bool(await fetch_value(conn, query, [status, by, at, request_id]))


async def cancel_about(conn: Connection, entry_ids: list[UUID]) -> None:
    query = """
        UPDATE change_requests SET status = 'cancelled', text = NULL
        WHERE status = 'pending' AND entry_id = ANY(%s)
    """
    await conn.execute(query, [entry_ids])


async def cancel_narrower_erasure(conn: Connection, customer_id: UUID, last_case: int) -> list[int]:
    query = """
        UPDATE change_requests SET status = 'cancelled'
        WHERE customer_id = %s AND change = 'erase' AND status = 'pending' AND last_case < %s
        RETURNING id
    """
    return await fetch_column(conn, query, [customer_id, last_case])
