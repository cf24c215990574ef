"""Storing a case and what belongs to it. Only the lifecycle may import this."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import TypeVar

from psycopg.types.json import Jsonb

from kb.cases.cases import Case
from kb.cases.fixes import Fix
from kb.cases.go_aheads import GoAhead
from kb.cases.promises import Promise
from kb.cases.reviews import Review
from kb.cases.tickets import Ticket
from kb.db import Connection, insert_row

Row = TypeVar("Row", Case, Ticket, Review, Fix, GoAhead, Promise)

_TABLES = {
    Case: "cases", Ticket: "tickets", Review: "reviews", Fix: "fixes", GoAhead: "go_aheads",
    Promise: "promises",
}  # fmt: skip


async def store(conn: Connection, row: Row, was: Row | None = None) -> Row:
    """Adds a row that has no id yet, or else writes the columns that differ from `was`."""
    table, old = _TABLES[type(row)], vars(was) if was and was.id == row.id else {}
    values = {
        name: Jsonb(value) if isinstance(value, dict) else value
        for name, value in vars(row).items()
        if name != "id" and (name, value) not in old.items()
    }
    if not row.id:
        return replace(row, id=await insert_row(conn, table, values))
    assignments = ", ".join(f"{name} = %({name})s" for name in values)
    query = f"UPDATE {table} SET {assignments} WHERE id = %(id)s"
    await conn.execute(query, values | {"id": row.id})
    return row


async def merge(conn: Connection, case_id: int, into: int) -> None:
    """Folds a case that was only a question into the earlier one that it turned out to be."""
    for table in ("entries", "inbox", "replies", "outbox"):
        await conn.execute(f"UPDATE {table} SET case_id = %s WHERE case_id = %s", [into, case_id])
    await conn.execute("DELETE FROM cases WHERE id = %s", [case_id])


async def split(conn: Connection, case_id: int, since: datetime, into: int) -> None:
    """Moves what was said from a given time on to another case, with the posts that show it."""
    await conn.execute(
        """
        WITH said AS (
            UPDATE entries SET case_id = %(into)s, ticket_id = NULL
            WHERE case_id = %(case)s AND at >= %(since)s RETURNING id
        ), messages AS (
            UPDATE inbox SET case_id = %(into)s WHERE case_id = %(case)s AND at >= %(since)s
        ), answers AS (
            UPDATE replies SET case_id = %(into)s
            WHERE case_id = %(case)s AND at >= %(since)s RETURNING id
        )
        UPDATE outbox SET case_id = %(into)s WHERE case_id = %(case)s AND (
            quotes && ARRAY(TABLE said)
            OR kind IN ('reply', 'draft_card') AND ref IN (TABLE answers))
        """,
        {"case": case_id, "since": since, "into": into},
    )


async def remove_fix(conn: Connection, fix_id: int) -> None:
    await conn.execute("DELETE FROM fixes WHERE id = %s", [fix_id])


async def remove_cases(conn: Connection, case_ids: Sequence[int]) -> None:
    """With all that hangs from them."""
    await conn.execute("DELETE FROM cases WHERE id = ANY(%s)", [list(case_ids)])


async def log(
    conn: Connection,
    ticket_id: int,
    actor: str | None,
    action: str,
    detail: str | None,
    at: datetime,
) -> int:
    event = {"ticket_id": ticket_id, "actor": actor, "action": action, "detail": detail, "at": at}
    event_id: int = await insert_row(conn, "ticket_events", event)
    return event_id
