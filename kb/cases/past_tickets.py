"""Tickets from before the bot, stored in bulk as cases with their entries."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from kb.cases.tickets import Outcome
from kb.db import Connection, fetch_all, fetch_column

_STAGE = """
CREATE TEMPORARY TABLE given (
    line int, reference text, system text, customer text, product text, category text,
    priority text, at timestamptz, text text, status text, outcome text, closed_at timestamptz,
    channel text, parts text[]
) ON COMMIT DROP;
CREATE TEMPORARY TABLE given_entries (
    line int, place int, part text, kind text, text text, at timestamptz
) ON COMMIT DROP
"""

_ADD_CUSTOMERS = """
ANALYZE given, given_entries;
INSERT INTO customers (user_id)
SELECT DISTINCT customer FROM given WHERE customer NOT LIKE '%@%' ON CONFLICT DO NOTHING;
INSERT INTO customers (email)
SELECT DISTINCT customer FROM given WHERE customer LIKE '%@%' ON CONFLICT DO NOTHING;

CREATE TEMPORARY TABLE owned ON COMMIT DROP AS
SELECT given.*, coalesce(by_id.id, by_email.id) AS customer_id
FROM given
LEFT JOIN customers by_id ON by_id.user_id = customer
LEFT JOIN customers by_email ON by_email.email = customer;
ANALYZE owned;

INSERT INTO devices (customer_id, kind)
SELECT customer_id, product FROM owned WHERE customer_id IS NOT NULL AND product IS NOT NULL
EXCEPT SELECT customer_id, kind FROM devices;
"""

# What has been done here since the last import is no longer the file's to change.
_SEE_WHAT_WAS_DONE = """
SELECT FROM cases WHERE id IN (
    SELECT case_id FROM tickets JOIN owned ON import_key = owned.reference
    WHERE tickets.status = 'open')
ORDER BY id FOR NO KEY UPDATE;

CREATE TEMPORARY TABLE earlier ON COMMIT DROP AS
SELECT t.id, t.case_id, c.customer_id, t.imported_parts AS had, owned.parts, owned.system,
    c.customer_id IS DISTINCT FROM owned.customer_id AND NOT done.handled AS moved,
    done.handled OR c.channel IS NOT NULL
        OR EXISTS (SELECT FROM tickets WHERE case_id = c.id AND id <> t.id) AS taken_up,
    done.categorised, done.corrected
FROM owned JOIN tickets t ON t.import_key = owned.reference JOIN cases c ON c.id = t.case_id
CROSS JOIN LATERAL (
    SELECT bool_or(action !~ '^(note|category|asked)$|_entry') IS TRUE AS handled,
        bool_or(action = 'category') IS TRUE AS categorised,
        bool_or(action = 'corrected_entry') IS TRUE AS corrected
    FROM ticket_events WHERE ticket_id = t.id
) done;
ANALYZE earlier;
"""

# An imported entry's id follows from its ticket and part, which tells it from anything said since.
# A ticket that now names another customer is taken out whole, and then stored as a new one.
_REMOVE_WHAT_IS_GONE = """
WITH gone AS (
    DELETE FROM entries USING earlier, unnest(had) AS part
    WHERE entries.id = md5(earlier.id || part)::uuid
        AND (moved OR part <> ALL(parts) AND NOT amended
            AND (kind <> 'note' OR system IS NOT NULL))  -- our own export leaves notes out
    RETURNING entries.id, kind, customer_id, earlier.id AS ticket_id, part
), given_no_more AS (
    UPDATE tickets
    SET imported_parts = ARRAY(SELECT unnest(imported_parts) EXCEPT SELECT unnest(went))
    FROM (SELECT ticket_id, array_agg(part) AS went FROM gone GROUP BY 1) of_each
    WHERE tickets.id = ticket_id
)
INSERT INTO stale_documents
SELECT id, customer_id FROM gone WHERE customer_id IS NOT NULL AND kind <> 'note'
ON CONFLICT DO NOTHING;
DELETE FROM tickets USING earlier WHERE tickets.id = earlier.id AND moved;
UPDATE cases SET status = 'closed' FROM earlier
WHERE cases.id = earlier.case_id AND moved AND status = 'ticketed'
    AND NOT EXISTS (SELECT FROM tickets WHERE case_id = cases.id AND status = 'open');
DELETE FROM cases USING earlier
WHERE cases.id = earlier.case_id AND moved
    AND NOT EXISTS (SELECT FROM entries WHERE case_id = cases.id)
    AND NOT EXISTS (SELECT FROM tickets WHERE case_id = cases.id);
"""

_STORE_CASES = """
CREATE TEMPORARY TABLE placed ON COMMIT DROP AS
SELECT owned.*, opened.at AS opened_at, greatest(opened.at, owned.closed_at) AS ended_at,
    coalesce(t.case_id, nextval(pg_get_serial_sequence('cases', 'id'))) AS case_id,
    CASE WHEN corrected THEN c.device_id ELSE device.id END AS device_id,
    CASE WHEN corrected THEN c.product ELSE owned.product END AS kept_product,
    CASE WHEN categorised THEN c.category ELSE owned.category END AS kept_category,
    coalesce(t.imported_parts, '{}') AS had, taken_up IS TRUE AS taken_up
FROM owned
LEFT JOIN tickets t ON t.import_key = owned.reference
LEFT JOIN earlier ON earlier.id = t.id
LEFT JOIN cases c ON c.id = t.case_id
LEFT JOIN (SELECT customer_id, kind, min(id) AS id FROM devices GROUP BY 1, 2) device
    ON device.customer_id = owned.customer_id AND device.kind = owned.product
CROSS JOIN LATERAL (SELECT coalesce(owned.at, t.opened_at, now()) AS at) opened;
ANALYZE placed;

INSERT INTO cases (id, customer_id, device_id, product, category, status, opened_at, updated_at)
OVERRIDING SYSTEM VALUE
SELECT case_id, customer_id, device_id, kept_product, coalesce(kept_category, 'unknown'),
    CASE status WHEN 'open' THEN 'ticketed' ELSE 'closed' END, opened_at, ended_at
FROM placed WHERE NOT taken_up
ON CONFLICT (id) DO UPDATE SET
    device_id = excluded.device_id, product = excluded.product, category = excluded.category,
    status = excluded.status, opened_at = excluded.opened_at, updated_at = excluded.updated_at;

INSERT INTO tickets (reference, import_key, imported_from, imported_parts, case_id, status,
    priority, outcome, opened_at, closed_at)
SELECT reference, reference, system, ARRAY(SELECT DISTINCT unnest(had || parts)), case_id, status,
    priority, outcome, opened_at, CASE status WHEN 'closed' THEN ended_at END
FROM placed WHERE NOT taken_up ORDER BY line
ON CONFLICT (import_key) DO UPDATE SET
    imported_from = coalesce(excluded.imported_from, tickets.imported_from),
    imported_parts = excluded.imported_parts, status = excluded.status,
    priority = excluded.priority, outcome = excluded.outcome, opened_at = excluded.opened_at,
    closed_at = excluded.closed_at;
ANALYZE customers, devices, cases, tickets;
"""

# An entry that was imported before and is gone has been forgotten on request, and stays gone.
_STORE_ENTRIES = """
INSERT INTO entries
    (id, case_id, ticket_id, kind, text, at, dated, is_report, channel, said_in_public)
SELECT md5(t.id || part)::uuid, t.case_id, t.id, said.kind, said.text,
    CASE said.kind WHEN 'reported' THEN placed.opened_at
        ELSE greatest(placed.opened_at, coalesce(said.at, ended_at)) END,
    placed.at IS NOT NULL, said.kind = 'reported', heard.channel, heard.channel IS NOT NULL
FROM placed
JOIN tickets t ON t.import_key = placed.reference
JOIN given_entries said USING (line)
CROSS JOIN LATERAL (SELECT CASE WHEN said.kind <> 'note' THEN placed.channel END AS channel) heard
LEFT JOIN entries kept ON kept.id = md5(t.id || part)::uuid
WHERE NOT taken_up AND (kept.id IS NOT NULL OR part <> ALL(had))
ORDER BY line, place
ON CONFLICT (id) DO UPDATE SET
    text = excluded.text, at = excluded.at, channel = excluded.channel,
    dated = entries.dated OR excluded.dated,
    said_in_public = excluded.said_in_public, retained = false
WHERE NOT entries.amended AND (entries.text, entries.at, entries.channel)
    IS DISTINCT FROM (excluded.text, excluded.at, excluded.channel);
ANALYZE entries;

DELETE FROM stale_documents USING entries JOIN placed USING (case_id) WHERE entry_id = entries.id;
"""

_CASES_WITH_A_REPORT = """
SELECT reference, case_id FROM placed JOIN entries USING (case_id, text) WHERE NOT wrong
"""

_BEHIND_IN_MEMORY = """
SELECT customer_id FROM placed JOIN entries USING (case_id)
WHERE customer_id IS NOT NULL AND NOT retained AND kind <> 'note'
UNION SELECT customer_id FROM earlier JOIN stale_documents USING (customer_id)
"""


@dataclass(frozen=True, slots=True)
class PastNote:
    part: str  # its name within its ticket, which is the same at every import
    text: str
    at: datetime | None


@dataclass(frozen=True, slots=True)
class PastTicket:
    line: int
    reference: str  # the shop's own, or one that is the same at every import
    system: str | None  # the help desk that exported it
    customer: str | None  # a user id, or an email address in lower case
    product: str | None
    category: str | None
    priority: str
    at: datetime | None
    text: str
    status: Literal["open", "closed"]
    outcome: Outcome | None
    closed_at: datetime | None
    channel: str | None
    resolution: str | None  # words that the customer may hear
    notes: Sequence[PastNote]  # for staff alone


@dataclass(frozen=True)
class LiveTicket:
    reference: str
    customer: str | None
    opened_at: datetime


@dataclass(frozen=True)
class Stored:
    case_ids: dict[str, int]  # by reference, less those whose report is forgotten or wrong
    updated: int  # how many had been imported before
    behind_in_memory: list[UUID]  # customers whose banks now differ from their entries


async def reserve_numbers(conn: Connection, references: Sequence[str]) -> None:
    """Move our own numbering past any of these references that look like ours."""
    await conn.execute(
        r"""
        INSERT INTO ticket_numbers (year, last)
        SELECT part[1]::int, max(part[2]::int)
        FROM unnest(%s::text[]) reference,
            regexp_match(reference, '^TKT-([0-9]{4})-([0-9]{5,9})$', 'i') part
        WHERE part IS NOT NULL GROUP BY 1
        ON CONFLICT (year) DO UPDATE SET last = greatest(ticket_numbers.last, excluded.last)
        """,
        [list(references)],
    )


async def live_tickets(conn: Connection, references: Sequence[str]) -> list[LiveTicket]:
    """Tickets that the bot itself opened under any of these references."""
    query = """
        SELECT reference, user_id AS customer, tickets.opened_at
        FROM unnest(%s::text[]) asked (reference)
        JOIN tickets USING (reference)
        JOIN cases ON cases.id = case_id
        LEFT JOIN customers ON customers.id = customer_id
        WHERE import_key IS NULL
    """
    return await fetch_all(conn, LiveTicket, query, [list(references)])


async def exporters(conn: Connection, references: Sequence[str]) -> dict[str, str]:
    """The help desk that each of these came from, if it was imported from one."""
    query = """
        SELECT reference, imported_from FROM tickets
        WHERE import_key = ANY(%s) AND imported_from IS NOT NULL
    """
    found = await conn.execute(query, [list(references)])
    return {row["reference"]: row["imported_from"] async for row in found}


async def store(conn: Connection, tickets: Sequence[PastTicket]) -> Stored:
    """Add or update by reference. Call it once in a transaction."""
    await conn.execute("SELECT pg_advisory_xact_lock(hashtext('past_tickets'))")
    await _stage(conn, tickets)
    steps = _ADD_CUSTOMERS, _SEE_WHAT_WAS_DONE, _REMOVE_WHAT_IS_GONE, _STORE_CASES, _STORE_ENTRIES
    for step in steps:
        await conn.execute(step)
    placed = await conn.execute(_CASES_WITH_A_REPORT)
    [updated] = await fetch_column(conn, "SELECT count(*) FROM earlier")
    return Stored(
        case_ids={row["reference"]: row["case_id"] for row in await placed.fetchall()},
        updated=updated,
        behind_in_memory=await fetch_column(conn, _BEHIND_IN_MEMORY),
    )


async def _stage(conn: Connection, tickets: Sequence[PastTicket]) -> None:
    await conn.execute(_STAGE)
    columns = [name for name in PastTicket.__slots__ if name not in ("resolution", "notes")]
    async with conn.cursor() as cursor:
        async with cursor.copy(f"COPY given ({', '.join(columns)}, parts) FROM STDIN") as copy:
            for ticket in tickets:
                parts = [part for part, *_ in _entries_of(ticket)]
                await copy.write_row([*(getattr(ticket, name) for name in columns), parts])
        async with cursor.copy("COPY given_entries FROM STDIN") as copy:
            for ticket in tickets:
                for place, entry in enumerate(_entries_of(ticket)):
                    await copy.write_row([ticket.line, place, *entry])


def _entries_of(ticket: PastTicket) -> Iterator[tuple[str, str, str, datetime | None]]:
    """The part, kind, text and time of each."""
    yield "reported", "reported", ticket.text, ticket.at
    for note in ticket.notes:
        yield note.part, "note", note.text, note.at
    if ticket.resolution:
        yield "outcome", "outcome", ticket.resolution, ticket.closed_at
