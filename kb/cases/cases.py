"""Cases: one problem of one customer."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from kb.db import Connection, fetch_column, fetch_value

Status = Literal["asking", "advised", "joined", "following", "ticketed", "closed"]
Outcome = Literal["confirmed", "unconfirmed", "withdrawn"]


@dataclass(frozen=True, kw_only=True)
class Case:
    id: int = 0  # until it is stored
    customer_id: UUID | None
    device_id: int | None = None
    product: str | None = None
    category: str = "unknown"
    priority: str
    language: str = "en"  # the one that its customer last wrote in
    status: Status = "asking"
    outcome: Outcome | None = None  # of one that closed without a ticket
    hold: str | None = None
    outage_id: int | None = None  # the known outage that it joined
    joined_ticket: str | None = None  # the reference of a colleague's, which it is or was following
    questions_asked: int = 0
    channel: str | None = None
    thread_ts: str | None = None
    opened_at: datetime
    updated_at: datetime


async def lock(conn: Connection, case_id: int, *, wait: bool = True) -> bool:
    """Taken before any change to a case or to what hangs from it, so that locks never cross."""
    query = f"SELECT id FROM cases WHERE id = %s FOR NO KEY UPDATE {'' if wait else 'SKIP LOCKED'}"
    return bool(await fetch_column(conn, query, [case_id]))


async def worth_recalling(
    conn: Connection,
    customer_id: UUID,
    *,
    entry_ids: Sequence[UUID],
    references: Sequence[str],
    device_ids: Sequence[int],
    product: str | None,
    channel: str,
    thread_ts: str,
) -> list[int]:
    """The customer's latest cases, and the older ones that a message may point to."""
    return await fetch_column(
        conn,
        """
        WITH own AS (SELECT * FROM cases WHERE customer_id = %(customer)s)
        (SELECT id FROM own ORDER BY updated_at DESC LIMIT 10)
        UNION (SELECT id FROM own WHERE product = %(product)s ORDER BY updated_at DESC LIMIT 4)
        UNION (SELECT id FROM own WHERE device_id = ANY(%(devices)s)
               ORDER BY updated_at DESC LIMIT 4)
        UNION (SELECT id FROM own WHERE status IN ('ticketed', 'following')
               ORDER BY updated_at DESC LIMIT 20)
        UNION SELECT id FROM own WHERE channel = %(channel)s AND thread_ts = %(thread)s
        UNION SELECT case_id FROM entries WHERE case_id IN (SELECT id FROM own)
            AND (id = ANY(%(entries)s) OR (channel = %(channel)s AND thread_ts = %(thread)s))
        UNION SELECT case_id FROM tickets WHERE case_id IN (SELECT id FROM own)
            AND reference = ANY(%(references)s)
        UNION SELECT id FROM own WHERE joined_ticket = ANY(%(references)s)
        """,
        {
            "customer": customer_id,
            "entries": list(entry_ids),
            "references": list(references),
            "devices": list(device_ids),
            "product": product,
            "channel": channel,
            "thread": thread_ts,
        },
    )


async def around(conn: Connection, ticket_id: int, limit: int) -> list[int]:
    """A ticket's case, and the latest of its customer's and of its device's."""
    return await fetch_column(
        conn,
        """
        WITH own AS (SELECT cases.* FROM cases JOIN tickets ON case_id = cases.id
                     WHERE tickets.id = %(ticket)s)
        SELECT id FROM own
        UNION (SELECT cases.id FROM cases JOIN own USING (customer_id)
               ORDER BY cases.updated_at DESC LIMIT %(limit)s)
        UNION (SELECT cases.id FROM cases JOIN own USING (device_id)
               ORDER BY cases.updated_at DESC LIMIT %(limit)s)
        """,
        {"ticket": ticket_id, "limit": limit},
    )


async def others_in_thread(conn: Connection, channel: str, thread_ts: str, user_id: str) -> int:
    """How many other customers have reported something there."""
    query = """
        SELECT count(DISTINCT customer_id) FROM entries
        JOIN cases ON cases.id = case_id JOIN customers ON customers.id = customer_id
        WHERE entries.channel = %s AND entries.thread_ts = %s AND is_report AND user_id <> %s
    """
    return int(await fetch_value(conn, query, [channel, thread_ts, user_id]))


async def in_thread(conn: Connection, channel: str, thread_ts: str) -> list[int]:
    """Every customer's cases that were spoken of in a thread, the earliest first.

    One whose ticket they have joined counts as spoken of there.
    """
    return await fetch_column(
        conn,
        """
        WITH said AS (SELECT case_id, seq FROM entries WHERE channel = %s AND thread_ts = %s)
        SELECT case_id FROM (
            TABLE said UNION ALL
            SELECT tickets.case_id, 0 FROM said JOIN cases ON cases.id = said.case_id
            JOIN tickets ON reference = joined_ticket WHERE cases.status = 'following') spoken
        GROUP BY case_id ORDER BY min(seq)
        """,
        [channel, thread_ts],
    )


async def ticketed_in(
    conn: Connection, channel: str, references: Sequence[str], limit: int = 20
) -> list[int]:
    """The named tickets' cases if they were spoken of in this channel, or else its open ones."""
    return await fetch_column(
        conn,
        """
        SELECT case_id FROM tickets
        WHERE CASE WHEN cardinality(%(references)s::text[]) > 0
                THEN reference = ANY(%(references)s) ELSE status = 'open' END
            AND case_id IN (SELECT case_id FROM entries WHERE channel = %(channel)s)
        ORDER BY id DESC LIMIT %(limit)s
        """,
        {"channel": channel, "references": list(references), "limit": limit},
    )


async def urgent_in(conn: Connection, channel: str, since: datetime) -> list[int]:
    """The unheld cases of this channel with an urgent ticket that is open and recent."""
    return await fetch_column(
        conn,
        """
        SELECT case_id FROM tickets JOIN cases ON cases.id = case_id
        WHERE tickets.status = 'open' AND tickets.priority = 'urgent' AND tickets.opened_at > %s
            AND channel = %s AND hold IS NULL AND NOT grounds ? 'incident'
        ORDER BY tickets.id LIMIT 20
        """,
        [since, channel],
    )


async def live_threads(conn: Connection, closed_since: datetime) -> list[tuple[str, str]]:
    """The threads of open and lately closed cases, the most recently active first."""
    cursor = await conn.execute(
        """
        SELECT entries.channel, entries.thread_ts FROM cases JOIN entries ON case_id = cases.id
        WHERE (status <> 'closed' OR updated_at > %s) AND entries.thread_ts IS NOT NULL
        GROUP BY 1, 2 ORDER BY max(updated_at) DESC
        """,
        [closed_since],
    )
    return [(row["channel"], row["thread_ts"]) async for row in cursor]


async def of_message(conn: Connection, channel: str, thread_ts: str, ts: str) -> list[int]:
    """One message can hold several asks, each with a case of its own."""
    query = """
        SELECT DISTINCT case_id FROM entries WHERE (channel, thread_ts, ts) = (%s, %s, %s)
        ORDER BY case_id
    """
    return await fetch_column(conn, query, [channel, thread_ts, ts])


async def added_to_by(conn: Connection, user_id: str | None) -> list[int]:
    """Other people's cases, in whose threads this person has written."""
    query = "SELECT DISTINCT case_id FROM entries WHERE author = %s AND ts IS NOT NULL ORDER BY 1"
    return await fetch_column(conn, query, [user_id])
