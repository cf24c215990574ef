"""Every ticket, flat, for listing and export."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from kb.db import Connection, fetch_all, fetch_column, fetch_value

# What other programs are given of a ticket.
JSON_KEYS = (
    *("reference", "customer", "status", "category", "priority", "assignee"),
    *("email", "product", "outcome", "promises", "stage", "escalated"),
    *("opened_at", "closed_at", "text", "resolution"),
)

# Staff notes are left out. A text is cut to what a spreadsheet's cell can hold.
_EVERY_TICKET = """
SELECT t.reference, u.user_id AS customer, u.email, t.status, c.category, t.priority, t.assignee,
    c.product, t.outcome, t.stage, t.escalated, t.opened_at, t.closed_at,
    left(said.text, 32000) AS text, said.resolution,
    CASE WHEN t.import_key IS NOT NULL THEN said.channel END AS channel,
    ARRAY(
        SELECT json_build_object('text', p.text, 'due', to_char(
            p.due AT TIME ZONE p.utc_offset::interval, 'YYYY-MM-DD"T"HH24:MI:SS') || p.utc_offset,
            'state', p.state)
        FROM promises p JOIN entries e ON e.id = p.entry_id
        WHERE p.state <> 'dismissed' AND e.case_id = ANY(
                t.case_id || ARRAY(SELECT id FROM cases WHERE joined_ticket = t.reference))
            AND (e.ticket_id = t.id OR (e.ticket_id IS NULL AND e.case_id <> t.case_id))
        ORDER BY p.id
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
    stage: str | None
    escalated: bool
    opened_at: datetime
    closed_at: datetime | None
    text: str | None
    resolution: str | None
    channel: str | None  # the audience that an import named
    promises: list[ListedPromise]

    def as_json(self) -> dict[str, Any]:
        """The same for the command, the API and webhooks."""
        return {key: json_value(getattr(self, key)) for key in JSON_KEYS}


@dataclass(frozen=True)
class Filter:
    """None lets any through."""

    status: str | None
    customer: str | None  # a user id or an email address
    assignee: str | None
    priority: str | None
    category: str | None


def json_value(value: object) -> object:
    return f"{value.astimezone(UTC):%FT%TZ}" if isinstance(value, datetime) else value


async def list_all(conn: Connection) -> list[ListedTicket]:
    """Oldest first."""
    return await fetch_all(conn, ListedTicket, f"{_EVERY_TICKET} ORDER BY t.opened_at, t.id")


async def get_many(conn: Connection, ticket_ids: list[int]) -> list[ListedTicket]:
    query = f"{_EVERY_TICKET} WHERE t.id = ANY(%s) ORDER BY t.id"
    return await fetch_all(conn, ListedTicket, query, [ticket_ids])


async def id_of(conn: Connection, reference: str) -> int | None:
    query = "SELECT id FROM tickets WHERE reference = %s"
    found: int | None = await fetch_value(conn, query, [reference])
    return found


async def ids_after(conn: Connection, ticket_id: int, wanted: Filter, limit: int) -> list[int]:
    query = """
        SELECT t.id FROM tickets t
        JOIN cases c ON c.id = t.case_id
        LEFT JOIN customers u ON u.id = c.customer_id
        WHERE t.id > %(after)s
            AND (%(status)s::text IS NULL OR t.status = %(status)s)
            AND (%(assignee)s::text IS NULL OR t.assignee = %(assignee)s)
            AND (%(priority)s::text IS NULL OR t.priority = %(priority)s)
            AND (%(category)s::text IS NULL OR c.category = %(category)s)
            AND (%(customer)s::text IS NULL
                OR u.user_id = %(customer)s OR u.email = lower(%(customer)s))
        ORDER BY t.id LIMIT %(limit)s
    """
    return await fetch_column(conn, query, vars(wanted) | {"after": ticket_id, "limit": limit})
