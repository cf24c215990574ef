"""The shortcuts in a message's menu: making it a case, and retracting a reply."""

from dataclasses import replace

from slack_bolt.async_app import AsyncApp

from bot.context import Bot
from bot.inbound import read_message
from bot.listeners.desk import at_the_desk
from bot.listeners.interaction import Interaction, on_shortcut
from graph.desk import drafts
from graph.desk.access import RefusedError, require_staff, require_supervisor
from kb import inbox, outbox, tickets
from kb.db import Connection
from kb.inbox import Arrival


def register(app: AsyncApp, bot: Bot) -> None:
    on_shortcut(app, bot, "make_case", at_the_desk(_make_case))
    on_shortcut(app, bot, "retract_reply", at_the_desk(_retract))


async def _make_case(shortcut: Interaction) -> None:
    bot, channel = shortcut.bot, shortcut.body["channel"]["id"]
    require_staff(bot.team, shortcut.user)
    arrival = read_message(shortcut.body["message"], channel, None, bot.identity.user_id)
    if arrival is None:
        raise RefusedError("Only a message that a person wrote can be a case.")
    if not await bot.directory.has_joined(channel):
        raise RefusedError("I'm not in this conversation. Invite me, or log a job from my Home.")
    async with bot.db.transaction() as conn:
        if not await inbox.insist(conn, replace(arrival, stated_intent="problem"), bot.now()):
            raise RefusedError(await _why_not(conn, arrival))
    await shortcut.whisper("I'm taking it up as a case.")


async def _why_not(conn: Connection, arrival: Arrival) -> str:
    item = await inbox.get(conn, arrival.channel, arrival.ts)
    if item is None or item.case_id is None:
        return "That message has been deleted or erased, so it cannot be a case."
    ticket = await tickets.latest(conn, item.case_id)
    return f"That is a case already{f': {ticket.reference}' if ticket else ', with no ticket'}."


async def _retract(shortcut: Interaction) -> None:
    bot, body = shortcut.bot, shortcut.body
    require_supervisor(bot.team, shortcut.user)
    async with bot.db.transaction() as conn:
        post = await outbox.posted_at(conn, body["channel"]["id"], body["message"]["ts"])
        if post is None or post.kind != "reply" or post.ref is None:
            raise RefusedError("Only one of my replies to a customer can be retracted.")
        await drafts.retract(conn, bot.office, post.ref, shortcut.user)
    await shortcut.whisper("That reply is retracted.")
