"""The last resort for a turn that keeps failing: to a person, by the shortest way."""

import structlog

from bot import metrics
from bot.context import Bot
from graph import wording
from graph.desk import notices, speaking
from graph.desk import reviews as desk
from graph.desk.tickets import open_ticket, raise_priority
from graph.engines.base import Hazard, Message
from graph.engines.local.engine import LocalEngine
from graph.state import SupersededError
from kb import cases, checkpoints, customers, entries, inbox, jobs, replies, reviews, tickets
from kb.db import Connection
from kb.inbox import Item
from kb.replies import NewReply
from kb.reviews import Review
from kb.tickets import Ticket

log = structlog.get_logger()

_WHY = "The bot failed repeatedly on this message, so a person must read it."


async def hand_over(bot: Bot, engine: LocalEngine | None, item: Item) -> None:
    """A ticket. With an engine to read the message, a hazard or a threat gets its review too."""
    hold = (await engine.read(Message(item.text or ""), []))["hold"] if engine else None
    async with bot.db.transaction() as conn:
        if not await inbox.settle(conn, [[item.id, item.revision]], "ticket"):
            raise SupersededError
        ticket = await _file(conn, bot, item, hold)
        words = wording.person_will_follow_up(ticket.reference)
        if hold == "safety":
            reply = _reply(item, ticket, "safety", wording.join(wording.SAFETY_ADVICE, words))
        else:
            reply = _reply(item, ticket, "ticket", words)
        await speaking.say(conn, bot.team, reply, await bot.directory.mode(conn, item.channel))
        if hold and not await reviews.pending_for(conn, ticket.case_id):
            await _open_review(conn, bot, item, ticket, hold)
    metrics.ROUTES.labels(route="handed_over").inc()
    log.error("turn handed to a person", inbox=item.id, ticket=ticket.id)


async def hand_over_review(bot: Bot, review: Review, *, barest: bool) -> None:
    """Takes a review through its next step without the graph. At `barest`, only says it failed."""
    async with bot.db.transaction() as conn:
        if review.status == "pending":
            await desk.announce_plainly(conn, bot.office, review)
        elif not barest:
            await desk.conclude(conn, bot.office, review)
        elif await reviews.reach(conn, review.id, "concluded"):
            to = notices.supervisors_addresses(bot.team)
            await notices.tell(conn, to, review.case_id, "unconcluded", str(review.id))
    log.error("review went on without its turn", review=review.id)


async def _file(conn: Connection, bot: Bot, item: Item, hold: Hazard | None) -> Ticket:
    """An edit or a click belongs to a case already, and continues its open ticket."""
    priority = "urgent" if hold == "safety" else "high"
    place = {"channel": item.channel, "thread_ts": item.thread_ts or item.ts}
    customer_id = await customers.ensure(conn, item.user_id)
    case = await cases.lock(conn, item.case_id) if item.case_id else None
    new = {"category": "unknown", "priority": priority, "status": "asking", "hold": hold}
    case_id = case.id if case else await cases.add(conn, customer_id, item.at, **new, **place)
    text = item.text or "(a file, with no words)"
    entry_id = await entries.add(
        conn,
        case_id,
        "reported",
        text,
        item.at,
        item.files,
        is_report=not case,
        ts=item.ts,
        **place,
    )
    await inbox.file_under(conn, [item.id], case_id)
    await jobs.queue_memory_sync(conn, [customer_id])
    ticket = await tickets.latest(conn, case_id)
    if ticket is None or ticket.status != "open":
        return await open_ticket(conn, bot.office, case_id, "unknown", priority, {"why": _WHY})
    owner = notices.owners_addresses(bot.team, ticket.assignee)
    await notices.tell(conn, owner, case_id, "unread", str(entry_id), entries=[str(entry_id)])
    return await raise_priority(conn, ticket, priority)


async def _open_review(
    conn: Connection, bot: Bot, item: Item, ticket: Ticket, hold: Hazard
) -> None:
    draft = _reply(item, ticket, "approved", wording.reviewed(ticket.reference))
    review_id = await reviews.add(
        conn,
        turn_id=checkpoints.new_turn_id(item.user_id),
        user_id=item.user_id,
        case_id=ticket.case_id,
        ticket_id=ticket.id,
        draft_id=await replies.draft(conn, draft),
        reason=hold,
        announced=True,
        opened_at=bot.now(),
    )
    await notices.show_to_supervisors(conn, bot.team, "review_card", review_id, ticket.case_id)


def _reply(item: Item, ticket: Ticket, kind: str, text: str) -> NewReply:
    return NewReply(
        user_id=item.user_id,
        kind=kind,
        text=text,
        at=item.at,
        case_id=ticket.case_id,
        channel=item.channel,
        thread_ts=item.thread_ts or item.ts,
        answers_ts=item.ts,
        handler=ticket.assignee,
        firm=kind != "ticket",
    )
