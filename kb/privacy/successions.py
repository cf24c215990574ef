"""An open ticket that colleagues have joined outlives the erasure of whoever raised it."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from kb.db import Connection
from kb.messaging import outbox
from kb.messaging.outbox import Address, Kind

_JOINED_TICKETS = """
    SELECT * FROM (
        SELECT reference, priority, assignee, escalated, opened_at, responded_at,
            -- The wait for an answer or an approval goes with whoever it was asked of or for.
            CASE WHEN stage IN ('waiting_device', 'waiting_parts', 'ready') THEN stage END AS stage,
            (SELECT min(id) FROM cases WHERE joined_ticket = reference AND status = 'following'
                AND id <> ALL(%(cases)s)) AS heir,
            ARRAY(SELECT DISTINCT jsonb_build_array(
                    CASE WHEN recipient IS NULL THEN channel END, recipient)
                  FROM outbox WHERE kind = 'ticket_card' AND ref = tickets.id) AS cards,
            ARRAY(SELECT draft_id FROM reviews WHERE ticket_id = tickets.id) AS drafts
        FROM tickets WHERE case_id = ANY(%(cases)s) AND status = 'open') going
    WHERE heir IS NOT NULL
"""
_REISSUE = """
    WITH heir AS (
        UPDATE cases SET status = 'ticketed', joined_ticket = NULL WHERE id = %(heir)s
    ), unreviewed AS (
        UPDATE replies SET status = 'discarded' WHERE id = ANY(%(drafts)s) AND status = 'draft'
    ), ticket AS (
        INSERT INTO tickets (reference, case_id, priority, assignee, escalated, stage, opened_at,
            responded_at, grounds)
        VALUES (%(reference)s, %(heir)s, %(priority)s, %(assignee)s, %(escalated)s, %(stage)s,
            %(opened_at)s, %(responded_at)s,
            '{"why": "They had joined this ticket, and whoever raised it has been erased."}')
        RETURNING id
    ), filed AS (
        UPDATE entries SET ticket_id = (TABLE ticket) WHERE case_id = %(heir)s AND ticket_id IS NULL
    )
    TABLE ticket
"""


@asynccontextmanager
async def passing_on(conn: Connection, case_ids: Sequence[int]) -> AsyncIterator[None]:
    """Wraps these cases' deletion. A ticket's number, owner and state pass on, and no words."""
    going = await (await conn.execute(_JOINED_TICKETS, {"cases": list(case_ids)})).fetchall()
    yield
    for ticket in going:
        await _reissue(conn, ticket)


async def _reissue(conn: Connection, ticket: dict[str, Any]) -> None:
    [issued] = await (await conn.execute(_REISSUE, ticket)).fetchall()
    to = [Address(channel=channel, recipient=person) for channel, person in ticket["cards"]]
    await outbox.add(conn, Kind.TICKET_CARD, issued["id"], *to, case_id=ticket["heir"])
