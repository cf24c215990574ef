"""Tickets from before the bot, stored in bulk as closed cases with their entries."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from kb.db import Connection, fetch_all, fetch_column

_STAGE = """
CREATE TEMPORARY TABLE given (
    line int, reference text, customer text, product text, category text, at timestamptz,
    text text, resolution text, channel text
) ON COMMIT DROP
"""

_ADD_CUSTOMERS = """
ANALYZE given;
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

# An imported entry's id follows from its ticket and kind, which tells it from anything said since.
# A ticket that now names another customer is taken out whole, and then stored as a new one.
_REMOVE_WHAT_IS_GONE = """
CREATE TEMPORARY TABLE earlier ON COMMIT DROP AS
SELECT t.id, t.case_id, c.customer_id, resolution IS NULL AS unresolved,
    c.customer_id IS DISTINCT FROM owned.customer_id AS moved
FROM owned JOIN tickets t ON t.import_key = owned.reference JOIN cases c ON c.id = t.case_id;
ANALYZE earlier;

WITH gone AS (
    DELETE FROM entries USING earlier, unnest(ARRAY['reported', 'outcome']) AS imported (kind)
    WHERE entries.id = md5(earlier.id || imported.kind)::uuid
        AND (moved OR unresolved AND imported.kind = 'outcome')
    RETURNING entries.id, customer_id
)
INSERT INTO stale_documents SELECT * FROM gone WHERE customer_id IS NOT NULL ON CONFLICT DO NOTHING;
DELETE FROM tickets USING earlier WHERE tickets.id = earlier.id AND moved;
DELETE FROM cases USING earlier
WHERE cases.id = earlier.case_id AND moved
    AND NOT EXISTS (SELECT FROM entries WHERE case_id = cases.id)
    AND NOT EXISTS (SELECT FROM tickets WHERE case_id = cases.id);
"""

# A case that its customer has since taken up in Slack is no longer the file's to change.
_STORE_CASES = """
CREATE TEMPORARY TABLE placed ON COMMIT DROP AS
SELECT owned.*, device.id AS device_id,
    coalesce(t.case_id, nextval(pg_get_serial_sequence('cases', 'id'))) AS case_id,
    coalesce(at, t.opened_at, now()) AS opened_at,
    t.id IS NOT NULL AS had_report, t.outcome IS NOT NULL AS had_outcome
FROM owned
LEFT JOIN tickets t ON t.import_key = owned.reference
LEFT JOIN (SELECT customer_id, kind, min(id) AS id FROM devices GROUP BY 1, 2) device
    ON device.customer_id = owned.customer_id AND device.kind = product;
ANALYZE placed;

INSERT INTO cases (id, customer_id, device_id, product, category, status, opened_at, updated_at)
OVERRIDING SYSTEM VALUE
SELECT case_id, customer_id, device_id, product, coalesce(category, 'unknown'), 'closed',
    opened_at, opened_at
FROM placed
ON CONFLICT (id) DO UPDATE SET
    device_id = excluded.device_id, product = excluded.product, category = excluded.category,
    opened_at = excluded.opened_at, updated_at = excluded.updated_at
WHERE cases.status = 'closed' AND cases.channel IS NULL;

INSERT INTO tickets
    (reference, import_key, case_id, status, priority, outcome, opened_at, closed_at)
SELECT reference, reference, case_id, 'closed', 'normal',
    CASE WHEN resolution IS NOT NULL THEN 'fixed' END, opened_at, opened_at
FROM placed ORDER BY line
ON CONFLICT (import_key) DO UPDATE SET
    outcome = excluded.outcome, opened_at = excluded.opened_at, closed_at = excluded.closed_at
WHERE tickets.status = 'closed' AND tickets.responded_at IS NULL;
ANALYZE customers, devices, cases, tickets;
"""

# An entry that was imported before and is gone has been forgotten on request, and stays gone.
_STORE_ENTRIES = """
INSERT INTO entries
    (id, case_id, ticket_id, kind, text, at, dated, is_report, channel, said_in_public)
SELECT md5(t.id || said.kind)::uuid, t.case_id, t.id, said.kind, said.text, placed.opened_at,
    placed.at IS NOT NULL, said.kind = 'reported', placed.channel, placed.channel IS NOT NULL
FROM placed
JOIN tickets t ON t.import_key = placed.reference
CROSS JOIN LATERAL (
    VALUES ('reported', placed.text, had_report), ('outcome', resolution, had_outcome)
) AS said (kind, text, had)
LEFT JOIN entries kept ON kept.id = md5(t.id || said.kind)::uuid
WHERE said.text IS NOT NULL AND (NOT had OR kept.id IS NOT NULL)
ORDER BY line, said.kind DESC
ON CONFLICT (id) DO UPDATE SET
    text = excluded.text, at = excluded.at, channel = excluded.channel,
    dated = entries.dated OR excluded.dated,
    said_in_public = excluded.said_in_public, retained = false
WHERE (entries.text, entries.at, entries.channel)
    IS DISTINCT FROM (excluded.text, excluded.at, excluded.channel);
ANALYZE entries;

DELETE FROM stale_documents USING entries JOIN placed USING (case_id) WHERE entry_id = entries.id;
"""

_CASES_WITH_A_REPORT = """
SELECT reference, case_id FROM placed JOIN entries USING (case_id, text) WHERE NOT wrong
"""

_BEHIND_IN_MEMORY = """
SELECT customer_id FROM placed JOIN entries USING (case_id)
WHERE customer_id IS NOT NULL AND NOT retained
UNION SELECT customer_id FROM earlier JOIN stale_documents USING (customer_id)
"""


@dataclass(frozen=True, slots=True)
class PastTicket:
    line: int
    reference: str  # the shop's own, or one that is the same at every import
    customer: str | None  # a user id, or an email address in lower case
    product: str | None
    category: str | None
    at: datetime | None
    text: str
    resolution: str | None
    channel: str | None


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


async def store(conn: Connection, tickets: Sequence[PastTicket]) -> Stored:
    """Add or update by reference. Call it once in a transaction."""
    await conn.execute("SELECT pg_advisory_xact_lock(hashtext('past_tickets'))")
    await _stage(conn, tickets)
    for step in (_ADD_CUSTOMERS, _REMOVE_WHAT_IS_GONE, _STORE_CASES, _STORE_ENTRIES):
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
    async with conn.cursor() as cursor, cursor.copy("COPY given FROM STDIN") as copy:
        for ticket in tickets:
            await copy.write_row([getattr(ticket, name) for name in PastTicket.__slots__])
