"""Storing a case and what belongs to it. Only the lifecycle may import this."""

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
    await conn.execute(f"UPDATE {table} SET {assignments} WHERE id = {row.id}", values)
    return row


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
