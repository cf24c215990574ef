"""When each open ticket must next be looked at, and the facts that decide it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

from kb.db import Connection, fetch_column, fetch_one, fetch_value


@dataclass(frozen=True)
class Outlook:
    """What a tick knows that the database does not."""

    now: datetime
    staff: Sequence[str]
    rules: str  # the hours, targets and supervisors, so that a change sets every alarm afresh


@dataclass(frozen=True, kw_only=True)
class Watched:
    id: int
    case_id: int
    priority: str
    assignee: str | None
    stage: str | None
    hold: str | None
    opened_at: datetime
    responded_at: datetime | None
    attended_at: datetime | None  # when staff last acted on it, or wrote in one of its threads
    taken_at: datetime | None  # when someone last took it, decided its review or wrote there
    answered_at: datetime | None  # when the customer last ended our wait for them
    asked_at: list[datetime]  # when they asked something that awaits a person's answer
    hazards_at: list[datetime]
    review_id: int | None
    review_opened_at: datetime | None
    owner_absent: bool
    absent_on: date | None
    basis: str
    response_hours: dict[str, float] = field(default_factory=dict)  # its company's, by priority


_OPEN_TICKETS = """
    FROM tickets t JOIN cases c ON c.id = t.case_id
    LEFT JOIN reviews r ON r.ticket_id = t.id AND r.status = 'pending'
    LEFT JOIN customers ON customers.id = c.customer_id
    LEFT JOIN companies ON companies.id = customers.company_id
    LEFT JOIN roster ON roster.user_id = t.assignee
    LEFT JOIN ticket_alarms alarm ON alarm.ticket_id = t.id
    WHERE t.status = 'open'
        -- An imported one is chased only once it has been taken up here.
        AND (t.import_key IS NULL OR c.channel IS NOT NULL OR r.id IS NOT NULL)
"""
_OWNER_ABSENT = "coalesce(roster.away OR t.assignee <> ALL(%(staff)s::text[]), false)"
_HAZARDS = "ARRAY(SELECT at FROM replies WHERE case_id = c.id AND kind = 'safety')"
_STAFF_WROTE = """(
    SELECT to_timestamp(max(as_of_ts)) FROM entries JOIN takeovers USING (channel, thread_ts)
    WHERE case_id = c.id AND taken_by IS NOT NULL)"""
_BASIS = f"""
    md5(ROW(%(rules)s::text, t.priority, t.assignee, t.stage, t.responded_at, r.id, {_OWNER_ABSENT},
        (SELECT count(*) FROM ticket_events WHERE ticket_id = t.id), response_hours,
        CASE WHEN c.hold = 'safety' THEN cardinality({_HAZARDS}) END)::text)
"""
_IS_DUE = f"(alarm.due_at <= %(now)s OR alarm.basis IS DISTINCT FROM {_BASIS})"
_WATCHED = f"""
    SELECT t.id, t.case_id, t.priority, t.assignee, t.stage, c.hold, t.opened_at,
        t.responded_at, r.id AS review_id, r.opened_at AS review_opened_at, alarm.absent_on,
        ARRAY(SELECT at FROM ticket_events WHERE ticket_id = t.id AND action = 'asked') AS asked_at,
        coalesce(response_hours, '{{}}') AS response_hours,
        {_HAZARDS} AS hazards_at, {_OWNER_ABSENT} AS owner_absent, {_BASIS} AS basis,
        greatest(t.responded_at, {_STAFF_WROTE}, (
            SELECT max(at) FROM ticket_events WHERE ticket_id = t.id AND actor IS NOT NULL
                -- None of these is work on the ticket itself.
                AND action !~ '^(logged|draft_|retracted)|_entry'
        )) AS attended_at,
        greatest({_STAFF_WROTE}, (
            SELECT max(at) FROM ticket_events WHERE ticket_id = t.id
                AND (action = 'assigned' AND detail = actor
                    OR action IN ('approved', 'rejected', 'wrote'))
        )) AS taken_at,
        (SELECT max(at) FROM ticket_events
         WHERE ticket_id = t.id AND action = 'stage' AND actor IS NULL) AS answered_at
    {_OPEN_TICKETS} AND t.id = %(id)s
"""


async def due(conn: Connection, outlook: Outlook) -> list[int]:
    """Tickets that are new, changed or at their time, hazards first."""
    query = f"""
        SELECT t.id {_OPEN_TICKETS} AND {_IS_DUE} ORDER BY c.hold IS DISTINCT FROM 'safety', t.id
    """
    return await fetch_column(conn, query, vars(outlook))


async def claim(conn: Connection, ticket_id: int, outlook: Outlook) -> Watched | None:
    """Takes its case's lock. None if another has the lock, or has dealt with it meanwhile."""
    lock = """
        SELECT id FROM cases WHERE id = (SELECT case_id FROM tickets WHERE id = %s)
        FOR NO KEY UPDATE SKIP LOCKED
    """
    if not await fetch_value(conn, lock, [ticket_id]):
        return None
    query = f"{_WATCHED} AND {_IS_DUE}"
    return await fetch_one(conn, Watched, query, vars(outlook) | {"id": ticket_id})


async def get(conn: Connection, ticket_id: int) -> Watched | None:
    return await fetch_one(conn, Watched, _WATCHED, {"id": ticket_id, "staff": [], "rules": ""})


async def reset(conn: Connection, ticket: Watched, due_at: datetime | None) -> None:
    await conn.execute(
        """
        INSERT INTO ticket_alarms VALUES (%s, %s, %s, %s) ON CONFLICT (ticket_id) DO UPDATE
        SET basis = excluded.basis, due_at = excluded.due_at, absent_on = excluded.absent_on
        """,
        [ticket.id, ticket.basis, due_at, ticket.absent_on],
    )
