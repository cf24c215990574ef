"""Cases whose customer has not answered a fix or a question: one nudge, and then they close."""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from graph import wording
from graph.desk import speaking
from graph.desk.office import Office
from graph.reminders import doubts
from kb import case_alarms, cases, dossiers, inbox, outbox, replies, takeovers
from kb.case_alarms import QuietCase
from kb.channels import Mode
from kb.db import Connection, Database
from kb.replies import NewReply

CHECK_IN_AFTER = timedelta(days=1)
CLOSE_AFTER = timedelta(days=3)

ModeOf = Callable[[Connection, str], Awaitable[Mode]]


async def follow_up(db: Database, office: Office, mode_of: ModeOf) -> None:
    now = office.now()
    async with db.connection() as conn:
        due = await case_alarms.due(conn, now)
    for case_id in due:
        async with db.transaction() as conn:
            if case := await case_alarms.claim(conn, case_id, now):
                await _take_next_step(conn, office, case, mode_of, now)


async def _take_next_step(
    conn: Connection, office: Office, case: QuietCase, mode_of: ModeOf, now: datetime
) -> None:
    """Closing counts from the nudge, so that no outage closes a case on which nobody was asked."""
    quiet_since = max(case.updated_at, case.posted_at or case.updated_at)
    if case.nudged_at and case.nudged_at > quiet_since:
        closes_at = office.hours.next_open(case.nudged_at + CLOSE_AFTER)
        if closes_at > now:
            await case_alarms.reset(conn, case, closes_at, case.nudged_at)
        else:
            await _close(conn, case)
        return
    if case.fix_id:
        nudge_at = office.hours.next_open(max(now, quiet_since + CHECK_IN_AFTER))
    else:
        nudge_at = office.hours.after(quiet_since, doubts.LIST_AFTER)
    if nudge_at > now:
        await case_alarms.reset(conn, case, nudge_at, None)
        return
    if case.fix_id and case.posted_at:
        await _check_in(conn, office, case, mode_of)
    else:
        await _list_for_staff(conn, office, case)
    await case_alarms.reset(conn, case, now + CLOSE_AFTER, now)


async def _check_in(conn: Connection, office: Office, case: QuietCase, mode_of: ModeOf) -> None:
    fix = await replies.get(conn, case.reply_id or 0)
    if case.checked_in or not (fix and fix.channel and fix.thread_ts):
        return
    complaint = await inbox.get(conn, fix.channel, fix.answers_ts or fix.thread_ts)
    if (complaint and complaint.deleted) or await takeovers.taken_by(
        conn, fix.channel, fix.thread_ts
    ):
        return
    check_in = NewReply(
        user_id=case.user_id,
        kind="check_in",
        text=wording.CHECK_IN,
        afterword=wording.DID_IT_WORK,
        fix_id=case.fix_id,
        at=office.now(),
        case_id=case.id,
        channel=fix.channel,
        thread_ts=fix.thread_ts,
    )
    await speaking.say(conn, office.team(), check_in, await mode_of(conn, fix.channel))


async def _list_for_staff(conn: Connection, office: Office, case: QuietCase) -> None:
    dossier = await dossiers.get(conn, case.id)
    problem = dossier.problem if dossier else None
    if not (problem and problem.channel and problem.thread_ts and problem.ts):
        return
    message = await inbox.get(conn, problem.channel, problem.ts)
    if message and not await takeovers.taken_by(conn, problem.channel, problem.thread_ts):
        why: doubts.Why = "question" if case.posted_at else "unsent"
        await doubts.show(conn, office.team(), message, why)


async def _close(conn: Connection, case: QuietCase) -> None:
    # Unconfirmed says that a fix was given, so a case that got none closes with no outcome.
    outcome = "unconfirmed" if case.fix_id and case.posted_at else None
    await cases.update(conn, case.id, status="closed", outcome=outcome)
    await outbox.refresh_cards(conn, case.id)
