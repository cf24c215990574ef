"""Cases whose customer has not answered a fix or a question: one nudge, and then they close."""

from datetime import datetime, timedelta

from graph.desk import replying
from graph.desk.events import Settled
from graph.desk.lifecycle import Lifecycle
from graph.desk.office import Office
from graph.desk.reminders import unanswered
from graph.language.catalogue import phrase
from graph.reply_language import replying_in
from kb.cases import dossiers
from kb.db import Connection, Database
from kb.desk import case_alarms
from kb.desk.case_alarms import QuietCase
from kb.messaging import inbox, replies, takeovers
from kb.messaging.replies import NewReply

CHECK_IN_AFTER = timedelta(days=1)
CLOSE_AFTER = timedelta(days=3)


async def follow_up(db: Database, office: Office) -> None:
    now = office.now()
    async with db.connection() as conn:
        due = await case_alarms.due(conn, now)
    for case_id in due:
        async with db.transaction() as conn:
            if case := await case_alarms.claim(conn, case_id, now):
                await _take_next_step(conn, office, case, now)


async def _take_next_step(conn: Connection, office: Office, case: QuietCase, now: datetime) -> None:
    """Closing counts from the nudge, so that no outage closes a case on which nobody was asked."""
    quiet_since = max(case.updated_at, case.posted_at or case.updated_at)
    if case.nudged_at and case.nudged_at > quiet_since:
        closes_at = office.hours.next_open(case.nudged_at + CLOSE_AFTER)
        if closes_at > now:
            await case_alarms.reset(conn, case, closes_at, case.nudged_at)
        else:
            # Unconfirmed says that a fix was given, so a case that got none has no outcome.
            life = await Lifecycle.of_case(conn, office, case.id)
            await life.apply(Settled("unconfirmed" if case.fix_id and case.posted_at else None))
        return
    if case.fix_id:
        nudge_at = office.hours.next_open(max(now, quiet_since + CHECK_IN_AFTER))
    else:
        nudge_at = office.hours.after(quiet_since, unanswered.LIST_AFTER)
    if nudge_at > now:
        await case_alarms.reset(conn, case, nudge_at, None)
        return
    if case.fix_id and case.posted_at:
        await _check_in(conn, office, case)
    else:
        await _list_for_staff(conn, office, case)
    await case_alarms.reset(conn, case, now + CLOSE_AFTER, now)


async def _check_in(conn: Connection, office: Office, case: QuietCase) -> None:
    fix = await replies.get(conn, case.reply_id or 0)
    if case.checked_in or not (fix and fix.channel and fix.thread_ts) or fix.kind == "answer":
        return
    complaint = await inbox.get(conn, fix.channel, fix.answers_ts or fix.thread_ts)
    if (complaint and complaint.deleted) or await takeovers.taken_by(
        conn, fix.channel, fix.thread_ts
    ):
        return
    with replying_in(fix.language):
        text, question = phrase("check-in"), phrase("did-it-work")
    check_in = NewReply(
        user_id=case.user_id,
        kind="check_in",
        text=text,
        afterword=question,
        language=fix.language,
        fix_id=case.fix_id,
        at=office.now(),
        case_id=case.id,
        channel=fix.channel,
        thread_ts=fix.thread_ts,
    )
    await replying.say(conn, office, check_in)


async def _list_for_staff(conn: Connection, office: Office, case: QuietCase) -> None:
    dossier = await dossiers.get(conn, case.id)
    problem = dossier.problem if dossier else None
    if not (problem and problem.channel and problem.thread_ts and problem.ts):
        return
    message = await inbox.get(conn, problem.channel, problem.ts)
    if message and not await takeovers.taken_by(conn, problem.channel, problem.thread_ts):
        why: unanswered.Why = "question" if case.posted_at else "unsent"
        await unanswered.show(conn, office.team(), message, why)
