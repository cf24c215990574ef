"""Taking back a return: "No, it's a different problem" makes the last report a new case."""

from dataclasses import replace

from graph.desk import reviews
from graph.desk.office import Office
from graph.filing import Filed
from graph.state import State
from kb import cases, dossiers, entries, fixes, outbox, tickets
from kb.db import Connection
from kb.dossiers import Dossier
from kb.tickets import Ticket


async def separate(conn: Connection, office: Office, state: State, filed: Filed) -> Filed:
    """Gives the new case. A ticket that the mistaken return opened goes with it."""
    old = await dossiers.get(conn, filed.case_id)
    assert old
    *earlier_reports, report = old.reports
    reading = state["reading"]
    case_id = await cases.add(
        conn,
        filed.customer_id,
        report.at,
        device_id=old.case.device_id,
        product=old.case.product,
        category=reading["category"],
        priority=state["subject"]["priority"],
        status="asking",
        channel=old.case.channel,
        thread_ts=old.case.thread_ts,
    )
    if old.pending_review and old.pending_review.reason == "repeat":
        await reviews.cancel(conn, office, old.case.id)
    await cases.split(conn, old.case.id, report.at, into=case_id)
    before = earlier_reports[-1]
    await cases.update(conn, old.case.id, channel=before.channel, thread_ts=before.thread_ts)
    ticket = None
    still_held = old.pending_review is not None and old.pending_review.reason != "repeat"
    if filed.open_ticket and _opened_by_last_report(old) and not still_held:
        priority = state["subject"]["priority"]
        ticket = await _move_ticket(conn, old, filed.open_ticket, case_id, priority)
    await entries.set_ticket(conn, case_id, ticket.id if ticket else None)
    await outbox.refresh_cards(conn, old.case.id)
    return replace(filed, case_id=case_id, category=reading["category"], ticket=ticket)


def _opened_by_last_report(old: Dossier) -> bool:
    *earlier, last = old.reports
    under_it = [report for report in earlier if report.ticket_id == last.ticket_id]
    # A ticket opened after an article's fix also takes in the report that the fix answered.
    return len(under_it) <= (1 if old.fixes and len(old.tickets) == 1 else 0)


async def _move_ticket(
    conn: Connection, old: Dossier, ticket: Ticket, case_id: int, priority: str
) -> Ticket:
    changes = {
        "case_id": case_id,
        "failed_repair_of": None,
        "escalated": False,
        "priority": priority,
    }
    await tickets.update(conn, ticket.id, **changes)
    await outbox.move_to_case(conn, "ticket_card", ticket.id, case_id)
    await cases.update(conn, case_id, status="ticketed")
    if len(old.tickets) > 1:
        await cases.update(conn, old.case.id, status="closed")
    else:  # it had an article's fix, which has not failed after all
        await cases.update(conn, old.case.id, status="closed", outcome="unconfirmed")
        await entries.set_ticket(conn, old.case.id, None)
        await fixes.settle(conn, old.case.id, None)
    moved = await tickets.get(conn, ticket.id)
    assert moved
    return moved
