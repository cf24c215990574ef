"""Entries: the lines of a case. Each but a staff note is also one document in Hindsight."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NotRequired
from uuid import UUID, uuid4

from psycopg.types.json import Jsonb
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from kb.cases.tickets import Ticket
from kb.db import Connection, columns, fetch_all, insert_row

Kind = Literal["reported", "tried", "outcome", "note", "promised"]


class File(TypedDict):
    id: str
    link: str | None
    unread: NotRequired[bool]  # in the inbox only: it may have words that are yet to be fetched


@dataclass(frozen=True, kw_only=True)
class Entry:
    id: UUID = field(default_factory=uuid4)
    case_id: int
    ticket_id: int | None = None
    kind: Kind
    text: str
    translation: str | None = None  # a model's English, for staff
    at: datetime
    author: str | None = None
    is_report: bool = False
    states_fault: bool = True
    frustration: int | None = None
    files: list[File] = field(default_factory=list)
    channel: str | None = None
    thread_ts: str | None = None
    ts: str | None = None
    said_in_public: bool = False
    wrong: bool = False
    dated: bool = True
    held: bool = False  # its words are grounds for a review
    marks: list[str] = field(default_factory=list)  # the numbers and shared names of its device


async def add(conn: Connection, entry: Entry) -> UUID:
    await insert_row(conn, "entries", vars(entry) | {"files": Jsonb(entry.files)})
    return entry.id


async def get_many(conn: Connection, entry_ids: Sequence[UUID | str]) -> list[Entry]:
    query = f"SELECT {columns(Entry)} FROM entries WHERE id = ANY(%s::uuid[]) ORDER BY at, seq"
    return await fetch_all(conn, Entry, query, [[str(entry_id) for entry_id in entry_ids]])


async def amend(
    conn: Connection, entry_id: UUID, text: str, marks: list[str], *, wrong: bool
) -> None:
    query = """
        UPDATE entries SET text = %(text)s, marks = %(marks)s, wrong = %(wrong)s, amended = true,
            retained = false,
            retain_after = DEFAULT, translation = CASE text WHEN %(text)s THEN translation END
        WHERE id = %(id)s
    """
    await conn.execute(query, {"text": text, "marks": marks, "wrong": wrong, "id": entry_id})


async def mark_held(conn: Connection, entry_ids: Sequence[UUID]) -> None:
    await conn.execute("UPDATE entries SET held = true WHERE id = ANY(%s)", [list(entry_ids)])


async def file_under(conn: Connection, ticket: Ticket) -> None:
    """Gives a ticket what was said in its case outside any ticket, and nothing from elsewhere."""
    query = """
        UPDATE entries SET ticket_id = CASE case_id WHEN %(case_id)s THEN %(id)s END
        WHERE case_id = %(case_id)s AND ticket_id IS NULL
            OR case_id <> %(case_id)s AND ticket_id = %(id)s
    """
    await conn.execute(query, {"id": ticket.id, "case_id": ticket.case_id})


async def remove(conn: Connection, entry_id: UUID) -> None:
    """Deletes an entry here, and notes it for deletion from Hindsight."""
    query = """
        WITH gone AS (DELETE FROM entries WHERE id = %s RETURNING id, case_id)
        INSERT INTO stale_documents
        SELECT gone.id, customer_id FROM gone JOIN cases ON cases.id = case_id
        WHERE customer_id IS NOT NULL ON CONFLICT DO NOTHING
    """
    await conn.execute(query, [entry_id])
