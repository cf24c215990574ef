"""Taking back a return: "No, the laptop" moves the last report to the case that it was about."""

from dataclasses import replace

from graph.desk.events import Closed, FixJudged, ReturnTakenBack, ReviewEnded, Split, TicketOpened
from graph.desk.lifecycle import Lifecycle
from graph.memory.withdrawal import withdrawing
from graph.state import Subject
from kb.cases import cases
from kb.cases.dossiers import Dossier
from kb.messaging import outbox


async def move_last_report(old: Lifecycle, new: Lifecycle, subject: Subject) -> None:
    """Undoes what it did to the old case. A ticket that it opened goes with it."""
    conn, was = old.conn, old.dossier
    *_, before, report = was.reports
    if old.review and old.review.reason == "repeat":
        await old.apply(ReviewEnded("cancelled"))
    ticket = old.open_ticket if _opened_by_last_report(was) and not old.review else None
    had_only_a_fix = ticket is not None and len(was.tickets) == 1  # and it has not failed after all
    outcome: cases.Outcome | None = "unconfirmed" if had_only_a_fix else None
    if ticket and new.open_ticket:
        await old.apply(Closed("duplicate"))
    split, thread = Split(report.at, into=new.case.id), (before.channel, before.thread_ts)
    async with withdrawing(conn, [was], [entry for entry in was.entries if entry.at >= report.at]):
        await old.apply(ReturnTakenBack(split, thread, bool(ticket), outcome))
    if had_only_a_fix:
        await old.apply(FixJudged(None))
    if ticket and not new.open_ticket:
        await outbox.move_ticket(conn, ticket.id, new.case.id)
        ticket = replace(ticket, escalated=False, priority=subject.priority, grounds={})
        await new.apply(TicketOpened(ticket))


def _opened_by_last_report(old: Dossier) -> bool:
    *earlier, last = old.reports
    under_it = [report for report in earlier if report.ticket_id == last.ticket_id]
    # A ticket opened after an article's fix also takes in the report that the fix answered.
    return len(under_it) <= (1 if old.fixes and len(old.tickets) == 1 else 0)
