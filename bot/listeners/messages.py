"""Messages, edits and deletions go to the inbox."""

from slack_bolt.async_app import AsyncApp

from bot import intake
from bot.context import Bot
from bot.inbound import Json, audience_told
from kb import inbox


def register(app: AsyncApp, bot: Bot) -> None:
    @app.event("message")
    async def on_message(body: Json, event: Json) -> None:
        if channel := event.get("channel"):
            with bot.acknowledging.taken():
                await _store(bot, event, channel, audience_told(body))


async def _store(bot: Bot, event: Json, channel: str, audience: str | None) -> None:
    async with bot.db.connection() as conn:
        match event.get("subtype"):
            case "message_deleted":
                await inbox.mark_deleted(conn, channel, event["deleted_ts"], bot.now())
            case "message_changed":
                await intake.take_in_edit(conn, bot, event, channel, audience)
            case _:
                await intake.take_in(conn, bot, event, channel, audience)
