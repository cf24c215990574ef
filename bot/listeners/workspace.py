"""Changes to the workspace: invitations, sharing, user groups."""

from slack_bolt.async_app import AsyncApp

from bot import intake
from bot.context import Bot
from bot.inbound import Json


def register(app: AsyncApp, bot: Bot) -> None:
    @app.event("member_joined_channel")
    async def on_join(body: Json, event: Json) -> None:
        if event.get("user") == bot.identity.user_id:
            ts = str(event.get("event_ts") or body.get("event_time") or bot.now().timestamp())
            async with bot.db.transaction() as conn:
                await intake.note_invitation(conn, bot, event["channel"], ts)

    @app.event("channel_shared")
    @app.event("channel_unshared")
    async def on_sharing(event: Json) -> None:
        told = "shared" if event["type"] == "channel_shared" else None
        await bot.directory.audience(event["channel"], told, fresh=True)
        if event["channel"] == bot.settings.staff_channel:
            await bot.directory.refresh_team()

    @app.event("subteam_members_changed")
    async def on_group_change(event: Json) -> None:
        if event.get("subteam_id") in (*bot.settings.supervisors, *bot.settings.staff):
            await bot.directory.refresh_team()
