"""What other systems are owed when an event has changed a ticket."""

from graph.desk.events import CustomerWrote, Event, Standing, TicketOpened
from graph.desk.office import Office
from kb.cases.cases import Case
from kb.cases.tickets import Ticket
from kb.db import Connection
from kb.desk import issue_links
from kb.messaging import dispatches
from kb.reports.ticket_list import json_value


async def announce(
    conn: Connection, office: Office, event: Event, was: Standing, now: Standing
) -> None:
    """It touches the database only for a system that is set up."""
    if (ticket := now.ticket) is None:
        return
    is_new = isinstance(event, TicketOpened) and not event.ticket.id
    turned = was.ticket is not None and was.ticket.status != ticket.status
    facts = _facts(now.case, ticket)
    has_changed = was.ticket is None or _facts(was.case, was.ticket) != facts
    if office.webhooks and (is_new or has_changed or _promised(was) != _promised(now)):
        what = "opened" if is_new else "closed" if turned and not now.open_ticket else "updated"
        args = {"type": f"ticket.{what}", "timestamp": now.at.isoformat(), "facts": facts}
        await dispatches.add(conn, "webhook", ticket.id, args)
    if office.tracking == "always" and is_new:
        await issue_links.add(conn, ticket.id)
    elif office.tracking and (turned or (now.open_ticket and isinstance(event, CustomerWrote))):
        await issue_links.sync(conn, ticket.id)


def _facts(case: Case, ticket: Ticket) -> dict[str, object]:
    """All that an event can change. None of it is anybody's words, so it can wait in a queue."""
    own = ("status", "priority", "assignee", "outcome", "stage", "escalated", "closed_at")
    return {name: json_value(getattr(ticket, name)) for name in own} | {
        "category": case.category,
        "product": case.product,
    }


def _promised(standing: Standing) -> dict[int, str]:
    return {each.id: each.state for each in standing.promises}
