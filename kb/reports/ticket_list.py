"""Every ticket, flat, for listing and export."""

from dataclasses import dataclass
from datetime import datetime
from typing import TypedDict

from kb.db import Connection, fetch_all

# Staff notes are left out. A text is cut to what a spreadsheet's cell can hold.
_EVERY_TICKET = """
SELECT t.reference, u.user_id AS customer, u.email, t.status, c.category, t.priority, t.assignee,
    c.product, t.outcome, t.opened_at, t.closed_at, left(said.text, 32000) AS text, said.resolution,
    CASE WHEN t.import_key IS NOT NULL THEN said.channel END AS channel,
    ARRAY(
        SELECT json_build_object('text', p.text, 'due', to_char(
            p.due AT TIME ZONE p.utc_offset::interval, 'YYYY-MM-DD"T"HH24:MI:SS') || p.utc_offset,
            'state', p.state)
        FROM promises p JOIN entries e ON e.id = p.entry_id
        WHERE e.ticket_id = t.id AND p.state <> 'dismissed' ORDER BY p.id
    ) AS promises
FROM tickets t
JOIN cases c ON c.id = t.case_id
LEFT JOIN customers u ON u.id = c.customer_id
CROSS JOIN LATERAL (
    SELECT string_agg(text, E'\\n' ORDER BY at, seq) FILTER (WHERE kind = 'reported') AS text,
        (array_agg(text ORDER BY at DESC, seq DESC)
            FILTER (WHERE kind = 'outcome' AND ticket_id = t.id))[1] AS resolution,
        (array_agg(channel ORDER BY seq))[1] AS channel
    FROM entries
    WHERE case_id = t.case_id AND NOT wrong
        AND (ticket_id = t.id OR ticket_id IS NULL AND t.import_key IS NULL)
) said
ORDER BY t.opened_at, t.id
"""


class ListedPromise(TypedDict):
    text: str
    due: str  # ISO 8601, in the desk's time
    state: str


@dataclass(frozen=True)
class ListedTicket:
    reference: str
    customer: str | None  # their user id
    email: str | None
    status: str
    category: str
    priority: str
    assignee: str | None
    product: str | None
    outcome: str | None
    opened_at: datetime
    closed_at: datetime | None
    text: str | None
    resolution: str | None
    channel: str | None  # the audience that an import named
    promises: list[ListedPromise]


async def list_all(conn: Connection) -> list[ListedTicket]:
    """Oldest first."""
    return await fetch_all(conn, ListedTicket, _EVERY_TICKET)
