"""Tickets, and the record of who did what to each."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from kb.db import (
    Connection,
    columns,
    fetch_all,
    fetch_one,
    fetch_value,
)

Stage = Literal[
    "waiting_device", "waiting_parts", "waiting_customer", "waiting_acceptance", "waiting_approval",
    "ready",
]  # fmt: skip
WAITS_FOR_CUSTOMER: tuple[Stage, ...] = ("waiting_customer", "waiting_acceptance")
Outcome = Literal["fixed", "no_fault", "declined", "duplicate", "not_a_case", "withdrawn"]


class Grounds(TypedDict, total=False):
    why: str
    recalled: list[str]  # entry ids
    candidates: list[str]  # article ids
    memory_down: bool
    incident: str  # the name of the urgent topic, if one was raised
    mishap: str  # the damage that use would worsen
    unanswered: bool  # there only for a question that nothing on file answered
    before: tuple[str, bool, str | None]  # its priority, escalation and owner, before this report


@dataclass(frozen=True, kw_only=True)
class Ticket:
    id: int = 0  # until it is stored
    reference: str
    case_id: int
    failed_repair_of: int | None = None
    status: Literal["open", "closed"] = "open"
    priority: str
    assignee: str | None
    escalated: bool = False
    stage: Stage | None = None
    outcome: Outcome | None = None
    grounds: Grounds
    import_key: str | None = None
    opened_at: datetime
    responded_at: datetime | None = None
    closed_at: datetime | None = None


@dataclass(frozen=True)
class Event:
    id: int
    actor: str | None
    action: str
    detail: str | None
    at: datetime


async def next_reference(conn: Connection, year: int) -> str:
    """It holds the year's counter until the transaction ends, so tickets open one at a time."""
    number = await fetch_value(
        conn,
        """
        INSERT INTO ticket_numbers VALUES (%s, 1)
        ON CONFLICT (year) DO UPDATE SET last = ticket_numbers.last + 1 RETURNING last
        """,
        [year],
    )
    return f"TKT-{year}-{number:05}"


async def get(conn: Connection, ticket_id: int) -> Ticket | None:
    query = f"SELECT {columns(Ticket)} FROM tickets WHERE id = %s"
    return await fetch_one(conn, Ticket, query, [ticket_id])


async def get_many(conn: Connection, ticket_ids: list[int]) -> list[Ticket]:
    """In the order asked for."""
    query = f"""
        SELECT {columns(Ticket)} FROM tickets
        JOIN unnest(%s::bigint[]) WITH ORDINALITY asked (id, place) USING (id) ORDER BY place
    """
    return await fetch_all(conn, Ticket, query, [ticket_ids])


async def find(conn: Connection, typed: str) -> Ticket | None:
    """By its reference, with or without the letters, or else the latest whose number this is."""
    query = f"""
        SELECT {columns(Ticket)} FROM tickets
        WHERE upper(reference) IN (upper(%(typed)s), 'TKT-' || %(typed)s) OR (
            starts_with(reference, 'TKT-') AND ltrim(split_part(reference, '-', 3), '0')
                = ltrim(%(typed)s, '#0'))
        ORDER BY upper(reference) = upper(%(typed)s) DESC, id DESC LIMIT 1
    """
    return await fetch_one(conn, Ticket, query, {"typed": typed})


async def open_with_words(conn: Connection, customer_id: UUID, text: str) -> Ticket | None:
    query = f"""
        SELECT {columns(Ticket)} FROM tickets WHERE status = 'open' AND case_id IN (
            SELECT case_id FROM entries JOIN cases ON cases.id = case_id
            WHERE customer_id = %s AND kind = 'reported' AND text = %s)
    """
    return await fetch_one(conn, Ticket, query, [customer_id, text])


async def latest(conn: Connection, case_id: int) -> Ticket | None:
    """The case's open ticket, or else its last."""
    query = f"""
        SELECT {columns(Ticket)} FROM tickets WHERE case_id = %s
        ORDER BY status = 'open' DESC, id DESC LIMIT 1
    """
    return await fetch_one(conn, Ticket, query, [case_id])


async def owner_in_thread(conn: Connection, channel: str, thread_ts: str) -> str | None:
    """Of the first ticket that was spoken of there, an open one before a closed one."""
    query = """
        SELECT assignee FROM tickets WHERE case_id IN (
            SELECT case_id FROM entries WHERE channel = %s AND thread_ts = %s)
        ORDER BY status <> 'open', id LIMIT 1
    """
    owner: str | None = await fetch_value(conn, query, [channel, thread_ts])
    return owner


async def events(conn: Connection, ticket_id: int) -> list[Event]:
    query = f"SELECT {columns(Event)} FROM ticket_events WHERE ticket_id = %s ORDER BY id"
    return await fetch_all(conn, Event, query, [ticket_id])
