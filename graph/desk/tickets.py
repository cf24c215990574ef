"""Opening, escalating and assigning tickets. The caller holds the case's lock."""

from dataclasses import replace

from graph.desk import assignment, notices
from graph.desk.office import Office
from graph.priorities import highest
from kb import outbox, tickets
from kb.db import Connection
from kb.tickets import Grounds, Ticket


async def open_ticket(
    conn: Connection,
    office: Office,
    case_id: int,
    category: str,
    priority: str,
    grounds: Grounds,
    *,
    escalated: bool = False,
    owner: str | None = None,
    after: Ticket | None = None,
) -> Ticket:
    """`after` is the case's last ticket. If that ended as fixed, this one is a failed repair."""
    now, team = office.now(), office.team()
    # The number comes first: its lock is what keeps the count of each person's load exact.
    reference = await tickets.next_reference(conn, now.astimezone(office.hours.zone).year)
    if owner is None:
        members = await assignment.available(conn, team)
        chosen = assignment.choose(members, category, senior=escalated or after is not None)
        owner = chosen.user_id if chosen else None
    ticket = await tickets.add(
        conn,
        grounds,
        reference=reference,
        case_id=case_id,
        failed_repair_of=after.id if after and after.outcome == "fixed" else None,
        priority=highest(priority, "high") if escalated else priority,
        assignee=owner,
        escalated=escalated,
        opened_at=now,
    )
    await notices.show_ticket(conn, team, ticket)
    return ticket


async def raise_priority(conn: Connection, ticket: Ticket, at_least: str) -> Ticket:
    priority = highest(ticket.priority, at_least)
    if priority != ticket.priority:
        await tickets.update(conn, ticket.id, priority=priority)
    return replace(ticket, priority=priority)


async def escalate(
    conn: Connection, office: Office, ticket: Ticket, category: str, priority: str, by: str | None
) -> Ticket:
    """Raises it to at least this priority, and hands it to a senior if one is free."""
    ticket = replace(await raise_priority(conn, ticket, priority), escalated=True)
    await tickets.update(conn, ticket.id, escalated=True)
    await tickets.log_event(conn, ticket.id, by, "escalated", office.now())
    members = await assignment.available(conn, office.team())
    owner = next((member for member in members if member.user_id == ticket.assignee), None)
    best = assignment.choose(members, category, senior=True)
    needs_owner = ticket.assignee is None
    if best and (needs_owner or (best.senior and not (owner and owner.senior))):
        return await assign(conn, office, ticket, best.user_id, by)
    await outbox.refresh_cards(conn, ticket.case_id)
    return ticket


async def assign(
    conn: Connection, office: Office, ticket: Ticket, owner: str, by: str | None
) -> Ticket:
    if owner == ticket.assignee:
        return ticket
    await tickets.update(conn, ticket.id, assignee=owner)
    event_id = await tickets.log_event(conn, ticket.id, by, "assigned", office.now(), owner)
    await outbox.refresh_cards(conn, ticket.case_id)
    assigned = replace(ticket, assignee=owner)
    await notices.show_ticket(conn, office.team(), assigned, occasion=str(event_id))
    return assigned
