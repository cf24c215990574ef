"""Messages that may have needed help and got none: staff see each once, and can take it up."""

from dataclasses import replace
from datetime import timedelta
from typing import Literal

from graph.desk import notices, replying
from graph.desk.access import RefusedError
from graph.desk.events import Logged
from graph.desk.lifecycle import Lifecycle
from graph.desk.office import Office, Team
from graph.desk.tickets import open_ticket
from graph.language.catalogue import phrase
from graph.reply_language import replying_in
from kb.db import Connection, Database
from kb.desk import unanswered_messages
from kb.desk.unanswered_messages import Unanswered
from kb.messaging import inbox, outbox
from kb.messaging.inbox import Item

LIST_AFTER = timedelta(hours=1)
LISTED_FOR = timedelta(days=7)

Why = Literal["unanswered", "question", "unsent", "not_found"]


async def list_unanswered(db: Database, office: Office) -> None:
    now = office.now()
    async with db.transaction() as conn:
        await unanswered_messages.dismiss_listed_before(conn, now - LISTED_FOR)
        for inbox_id in await unanswered_messages.catch_up(conn):
            await outbox.refresh(conn, outbox.Kind.UNANSWERED, inbox_id)
        unlisted = await unanswered_messages.unlisted(conn)
    for inbox_id, written_at in unlisted:
        if office.hours.after(written_at, LIST_AFTER) > now:
            break
        async with db.transaction() as conn:
            if message := await unanswered_messages.claim(conn, inbox_id):
                await _list_or_dismiss(conn, office, message)


async def _list_or_dismiss(conn: Connection, office: Office, message: Unanswered) -> None:
    if await unanswered_messages.is_answered(conn, message):
        await unanswered_messages.dismiss(conn, message.id)
    else:
        await unanswered_messages.add(conn, message, office.now())
        await show(conn, office.team(), message, "unanswered")


async def show(conn: Connection, team: Team, message: Item, why: Why) -> None:
    to = notices.supervisors_addresses(team)
    await outbox.add(
        conn, outbox.Kind.UNANSWERED, message.id, *to, case_id=message.case_id, args={"why": why}
    )


async def take_up(conn: Connection, office: Office, inbox_id: int, by: str) -> None:
    """Makes a listed message a case, or gives its case a ticket."""
    message = await unanswered_messages.get(conn, inbox_id)
    if message is None or message.deleted:
        taken = False
    elif message.case_id:
        taken = await give_ticket(
            await Lifecycle.of_case(conn, office, message.case_id, by), message
        )
    else:
        problem = replace(message, stated_intent="problem")
        taken = message.doubtful and await inbox.insist(conn, problem, office.now())
    if not taken:
        raise RefusedError("This message is no longer listed. Nothing has changed.")
    await outbox.refresh(conn, outbox.Kind.UNANSWERED, inbox_id)


async def give_ticket(life: Lifecycle, message: Item) -> bool:
    """False if the case has one, or is closed."""
    if life.case.status in ("ticketed", "closed"):
        return False
    why = "A member of staff asked for a ticket."
    ticket = await open_ticket(life, life.case.priority, {"why": why})
    await life.apply(Logged("opened"))
    with replying_in(life.case.language):
        words = phrase("person-will-follow-up", reference=ticket.reference)
        closed = life.office.closed_notice()
    news = replying.reply_in(
        life, (message.channel, message.thread_ts or message.ts), "ticket", words
    )
    news = replace(news, firm=True, handler=ticket.assignee, afterword=closed)
    await replying.say(life.conn, life.office, news)
    return True


async def list_now(conn: Connection, office: Office, inbox_id: int) -> None:
    """For a message whose author has been told that it is passed on."""
    if message := await unanswered_messages.claim(conn, inbox_id):
        await unanswered_messages.add(conn, message, office.now())
        await show(conn, office.team(), message, "not_found")
