"""Messages that may have needed help and got none: staff see each once, and can take it up."""

from dataclasses import replace
from datetime import timedelta
from typing import Literal

from graph import wording
from graph.desk import notices, speaking
from graph.desk.office import Office, Team
from graph.desk.tickets import open_ticket
from kb import cases, inbox, listings, outbox, tickets
from kb.channels import Mode
from kb.db import Connection, Database
from kb.inbox import Item
from kb.listings import Doubt
from kb.replies import NewReply

LIST_AFTER = timedelta(hours=1)
LISTED_FOR = timedelta(days=7)

Why = Literal["unanswered", "question", "unsent"]


async def list_unanswered(db: Database, office: Office) -> None:
    now = office.now()
    async with db.transaction() as conn:
        await listings.dismiss_listed_before(conn, now - LISTED_FOR)
        for inbox_id in await listings.catch_up(conn):
            await outbox.refresh(conn, "doubtful", inbox_id)
        unlisted = await listings.unlisted(conn)
    for inbox_id, written_at in unlisted:
        if office.hours.after(written_at, LIST_AFTER) > now:
            break
        async with db.transaction() as conn:
            if doubt := await listings.claim(conn, inbox_id):
                await _list_or_dismiss(conn, office, doubt)


async def _list_or_dismiss(conn: Connection, office: Office, doubt: Doubt) -> None:
    if await listings.is_answered(conn, doubt):
        await listings.dismiss(conn, doubt.id)
    else:
        await listings.add(conn, doubt, office.now())
        await show(conn, office.team(), doubt, "unanswered")


async def show(conn: Connection, team: Team, message: Item, why: Why) -> None:
    to = notices.supervisors_addresses(team)
    await outbox.add(
        conn, "doubtful", message.id, *to, case_id=message.case_id, live=True, args={"why": why}
    )


async def take_up(conn: Connection, office: Office, doubt: Doubt, by: str, mode: Mode) -> bool:
    """Makes the message a case, or gives its case a ticket. False if it is past that."""
    if doubt.case_id:
        taken = await _open_ticket(conn, office, doubt, doubt.case_id, by, mode)
    else:
        problem = replace(doubt, stated_intent="problem")
        taken = doubt.doubtful and await inbox.insist(conn, problem, office.now())
    await outbox.refresh(conn, "doubtful", doubt.id)
    return taken


async def _open_ticket(
    conn: Connection, office: Office, doubt: Doubt, case_id: int, by: str, mode: Mode
) -> bool:
    case = await cases.lock(conn, case_id)
    if case is None or case.status not in ("asking", "advised"):
        return False
    why = "The conversation had stalled, and a member of staff asked for a ticket."
    ticket = await open_ticket(conn, office, case.id, case.category, case.priority, {"why": why})
    await tickets.log_event(conn, ticket.id, by, "opened", office.now())
    await outbox.refresh_cards(conn, case.id)
    news = NewReply(
        user_id=doubt.user_id,
        kind="ticket",
        text=wording.person_will_follow_up(ticket.reference),
        handler=ticket.assignee,
        afterword=wording.reopening(office.hours, office.now()),
        at=office.now(),
        case_id=case.id,
        channel=doubt.channel,
        thread_ts=doubt.thread_ts or doubt.ts,
    )
    await speaking.say(conn, office.team(), news, mode)
    return True
