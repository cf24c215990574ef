"""The last resort for a message whose turn keeps failing: a ticket, by the shortest way."""

import structlog

from bot import metrics
from bot.context import Bot
from graph import wording
from graph.desk import speaking
from graph.desk.tickets import open_ticket
from graph.engines.base import Hazard, Message
from graph.engines.local.engine import LocalEngine
from graph.state import SupersededError
from kb import cases, customers, entries, inbox, jobs
from kb.db import Connection
from kb.inbox import Item
from kb.replies import NewReply
from kb.tickets import Ticket

log = structlog.get_logger()


async def hand_over(bot: Bot, engine: LocalEngine, item: Item) -> None:
    hold = await _hold_if_readable(engine, item)
    async with bot.db.transaction() as conn:
        if not await inbox.settle(conn, [[item.id, item.revision]], "ticket"):
            raise SupersededError
        ticket = await _open(conn, bot, item, hold)
        await _tell_customer(conn, bot, item, ticket, hold)
    metrics.ROUTES.labels(route="handed_over").inc()
    log.error("turn handed to a person", inbox=item.id, ticket=ticket.id)


async def _hold_if_readable(engine: LocalEngine, item: Item) -> Hazard | None:
    try:
        return (await engine.read(Message(item.text or ""), []))["hold"]
    except Exception:  # reading may be the very thing that fails
        return None


async def _open(conn: Connection, bot: Bot, item: Item, hold: Hazard | None) -> Ticket:
    priority = "urgent" if hold == "safety" else "high"
    place = {"channel": item.channel, "thread_ts": item.thread_ts or item.ts}
    customer_id = await customers.ensure(conn, item.user_id)
    case_id = await cases.add(
        conn,
        customer_id,
        item.at,
        category="unknown",
        priority=priority,
        status="asking",
        hold=hold,
        **place,
    )
    text = item.text or "(a file, with no words)"
    await entries.add(
        conn, case_id, "reported", text, item.at, item.files, is_report=True, ts=item.ts, **place
    )
    await inbox.file_under(conn, [item.id], case_id)
    await jobs.queue_memory_sync(conn, [customer_id])
    why = "The bot failed repeatedly on this message, so a person must read it."
    return await open_ticket(conn, bot.office, case_id, "unknown", priority, {"why": why})


async def _tell_customer(
    conn: Connection, bot: Bot, item: Item, ticket: Ticket, hold: Hazard | None
) -> None:
    advice = wording.SAFETY_ADVICE if hold == "safety" else None
    reply = NewReply(
        user_id=item.user_id,
        kind="safety" if advice else "ticket",
        text=wording.join(advice, wording.person_will_follow_up(ticket.reference)),
        at=item.at,
        case_id=ticket.case_id,
        channel=item.channel,
        thread_ts=item.thread_ts or item.ts,
        answers_ts=item.ts,
        handler=ticket.assignee,
        firm=advice is not None,
    )
    mode = await bot.directory.mode(conn, item.channel)
    await speaking.say(conn, bot.team, reply, mode)
