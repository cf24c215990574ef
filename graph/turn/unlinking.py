"""Taking back a return: "No, it's a different problem" makes the last report a new case."""

from dataclasses import replace

from graph.desk.events import FixJudged, ReturnTakenBack, ReviewEnded, TicketOpened
from graph.desk.lifecycle import Lifecycle
from graph.memory.withdrawal import withdrawing
from graph.state import Subject
from kb.cases import cases, dossiers
from kb.cases.cases import Case
from kb.cases.dossiers import Dossier
from kb.messaging import outbox


async def separate(old: Lifecycle, subject: Subject) -> Lifecycle:
    """Gives the new case. A ticket that the mistaken return opened goes with it."""
    conn, was = old.conn, await dossiers.get(old.conn, old.case.id)
    assert was
    *_, before, report = was.reports
    case = Case(
        customer_id=was.case.customer_id,
        device_id=was.case.device_id,
        product=was.case.product,
        category=subject.reading.category,
        priority=subject.priority,
        channel=was.case.channel,
        thread_ts=was.case.thread_ts,
        opened_at=report.at,
        updated_at=was.case.updated_at,
    )
    new = await Lifecycle.begin(conn, old.office, case, was.user_id or "")
    if old.review and old.review.reason == "repeat":
        await old.apply(ReviewEnded("cancelled"))
    async with withdrawing(conn, [was], [entry for entry in was.entries if entry.at >= report.at]):
        await cases.split(conn, was.case.id, report.at, into=new.case.id)
    ticket = old.open_ticket if _opened_by_last_report(was) and not old.review else None
    had_only_a_fix = ticket is not None and len(was.tickets) == 1  # and it has not failed after all
    outcome: cases.Outcome | None = "unconfirmed" if had_only_a_fix else None
    await old.apply(ReturnTakenBack((before.channel, before.thread_ts), bool(ticket), outcome))
    if had_only_a_fix:
        await old.apply(FixJudged(None))
    if ticket:
        await outbox.move_ticket(conn, ticket.id, new.case.id)
        await new.apply(TicketOpened(replace(ticket, escalated=False, priority=subject.priority)))
    return new


def _opened_by_last_report(old: Dossier) -> bool:
    *earlier, last = old.reports
    under_it = [report for report in earlier if report.ticket_id == last.ticket_id]
    # A ticket opened after an article's fix also takes in the report that the fix answered.
    return len(under_it) <= (1 if old.fixes and len(old.tickets) == 1 else 0)
