"""Storing what was written in Slack, whether it came as an event or was read from history."""

from dataclasses import replace

from bot.context import Bot
from bot.intake.uploads import brings_documents, offer_to_add
from bot.registry import Registry
from bot.slack.completion import nameless
from bot.slack.inbound import Json, audience_told, is_form, is_struck_out, read_message, words_of
from graph.desk.handling import staff_wrote
from graph.desk.promises import noticing
from kb.db import Connection
from kb.knowledge import staff_replies
from kb.messaging import channels, inbox, outbox
from kb.messaging.inbox import Arrival, time_of
from kb.messaging.outbox import Address


def register(app: Registry) -> None:
    app.events["message"] = _on_message


async def _on_message(bot: Bot, body: Json) -> None:
    event, audience = body["event"], audience_told(body)
    if not (channel := event.get("channel")):
        return
    with bot.acknowledgements.doing():
        async with bot.db.connection() as conn:
            match event.get("subtype"):
                case "message_deleted":
                    await inbox.mark_deleted(conn, channel, event["deleted_ts"], bot.now())
                    await staff_replies.mark_deleted(conn, channel, event["deleted_ts"])
                    await noticing.message_deleted(conn, bot.office, channel, event["deleted_ts"])
                case "message_changed":
                    await _take_in_edit(conn, bot, event, channel, audience)
                case _:
                    await take_in(conn, bot, event, channel, audience)


async def take_in(
    conn: Connection, bot: Bot, message: Json, channel: str, audience: str | None
) -> bool:
    """True if it was news: a customer's message or edit that the inbox did not hold."""
    if message.get("subtype") == "tombstone":  # a deleted message that had replies
        await inbox.mark_deleted(conn, channel, message["ts"], bot.now())
        return False
    if is_own_invitation(message, bot):
        async with conn.transaction():
            await note_invitation(conn, bot, channel, message["ts"])
        return False
    arrival = read_message(message, channel, audience, bot.identity.user_id)
    if arrival is None:
        return False
    if brings_documents(bot, message, arrival):
        await offer_to_add(conn, message, arrival)
        return False
    edited_ts = (message.get("edited") or {}).get("ts", "0")
    is_staff = bot.directory.is_named_as_staff(arrival.user_id)
    if is_staff and not await _asks_for_help(conn, arrival):
        if not is_form(message):  # to be named by a workflow is not to have answered
            async with conn.transaction():
                await staff_wrote(conn, bot.office, arrival, edited_ts)
                spoken = replace(arrival, text=nameless(arrival.text or ""))
                await noticing.read_message(conn, bot.office, spoken, edited_ts)
        return False
    if is_struck_out(message):
        if await inbox.get(conn, channel, arrival.ts):
            await inbox.mark_deleted(conn, channel, arrival.ts, bot.now())
        return False
    return await inbox.add(conn, arrival, bot.now(), edited_ts)


async def _take_in_edit(
    conn: Connection, bot: Bot, event: Json, channel: str, audience: str | None
) -> None:
    message = event.get("message") or {}
    if "ts" not in message:
        return
    if message.get("subtype") != "tombstone":
        # An unfurl or a new reply changes a message, but not its words. A late transcript does.
        if words_of(message) == words_of(event.get("previous_message") or {}):
            return
        unknown = await inbox.get(conn, channel, message["ts"]) is None
        if unknown and not await _written_since_joining(conn, bot, channel, message["ts"]):
            return
        message = {"edited": {"ts": event["ts"]}, **message}
    await take_in(conn, bot, message, channel, audience)


def is_own_invitation(message: Json, bot: Bot) -> bool:
    joins = message.get("subtype") in ("channel_join", "group_join")
    return joins and message.get("user") == bot.identity.user_id


async def note_invitation(conn: Connection, bot: Bot, channel: str, ts: str) -> None:
    await channels.note_invitation(conn, channel, ts)
    if channel != bot.settings.staff_channel:
        await outbox.add(conn, outbox.Kind.WELCOME, None, Address(channel=channel))


async def _written_since_joining(conn: Connection, bot: Bot, channel: str, ts: str) -> bool:
    """An edit can overtake its message, but it can also touch one from years ago."""
    known = await channels.get(conn, channel)
    invited = known is None or known.invited_ts is None or known.invited_ts < float(ts)
    return invited and time_of(ts) > max(bot.first_started_at, bot.now() - inbox.ROWS_KEPT_FOR)


async def _asks_for_help(conn: Connection, arrival: Arrival) -> bool:
    """Staff are customers in their DM, and in a thread that they began by mentioning the bot."""
    if arrival.thread_ts is None or arrival.audience == "dm":
        return arrival.addressed
    root = await inbox.get(conn, arrival.channel, arrival.thread_ts)
    return root is not None and root.user_id == arrival.user_id
