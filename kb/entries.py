"""Entries: the lines of a case. Each but a staff note is also one document in Hindsight."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from psycopg.types.json import Jsonb
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from kb import jobs
from kb.db import Connection, columns, fetch_all, fetch_column, insert_row

Kind = Literal["reported", "tried", "outcome", "note"]


class File(TypedDict):
    id: str
    link: str | None


@dataclass(frozen=True)
class Entry:
    id: UUID
    case_id: int
    ticket_id: int | None
    kind: Kind
    text: str
    at: datetime
    author: str | None
    is_report: bool
    states_fault: bool
    frustration: int | None
    files: list[File]
    channel: str | None
    thread_ts: str | None
    ts: str | None
    said_in_public: bool
    wrong: bool
    dated: bool = True


async def add(
    conn: Connection,
    case_id: int,
    kind: Kind,
    text: str,
    at: datetime,
    files: Sequence[File] = (),
    **values: object,
) -> UUID:
    entry_id: UUID = await insert_row(
        conn, "entries", case_id=case_id, kind=kind, text=text, at=at, files=Jsonb(files), **values
    )
    return entry_id


async def get_many(conn: Connection, entry_ids: Sequence[UUID | str]) -> list[Entry]:
    query = f"SELECT {columns(Entry)} FROM entries WHERE id = ANY(%s::uuid[]) ORDER BY at, seq"
    return await fetch_all(conn, Entry, query, [[str(entry_id) for entry_id in entry_ids]])


async def of_message(conn: Connection, case_id: int, channel: str, ts: str) -> list[Entry]:
    """The customer's own words in one Slack message."""
    query = f"""
        SELECT {columns(Entry)} FROM entries
        WHERE case_id = %s AND channel = %s AND ts = %s AND kind = 'reported'
    """
    return await fetch_all(conn, Entry, query, [case_id, channel, ts])


async def rewrite(conn: Connection, entry_id: UUID, text: str) -> None:
    query = "UPDATE entries SET text = %s, retained = false WHERE id = %s"
    await conn.execute(query, [text, entry_id])


async def amend(conn: Connection, entry_id: UUID, text: str, *, wrong: bool) -> None:
    query = """
        UPDATE entries SET text = %s, wrong = %s, retained = false, retain_after = DEFAULT
        WHERE id = %s
    """
    await conn.execute(query, [text, wrong, entry_id])


async def set_ticket(conn: Connection, case_id: int, ticket_id: int | None) -> None:
    await conn.execute("UPDATE entries SET ticket_id = %s WHERE case_id = %s", [ticket_id, case_id])


async def remove(conn: Connection, entry_id: UUID) -> None:
    """Deletes an entry here, and has it deleted from Hindsight."""
    owners = await fetch_column(
        conn,
        """
        WITH gone AS (DELETE FROM entries WHERE id = %s RETURNING id, case_id)
        INSERT INTO stale_documents
        SELECT gone.id, customer_id FROM gone JOIN cases ON cases.id = case_id
        WHERE customer_id IS NOT NULL
        ON CONFLICT (entry_id) DO UPDATE SET customer_id = excluded.customer_id
        RETURNING customer_id
        """,
        [entry_id],
    )
    await jobs.queue_memory_sync(conn, owners)
