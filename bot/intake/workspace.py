"""Changes to the workspace: invitations, sharing, user groups, deactivated staff."""

from bot.context import Bot
from bot.intake import messages
from bot.registry import Registry
from bot.slack.inbound import Json


def register(app: Registry) -> None:
    app.events["member_joined_channel"] = _on_join
    app.events["channel_shared"] = app.events["channel_unshared"] = _on_sharing
    app.events["subteam_members_changed"] = _on_group_change
    app.events["user_change"] = _on_user_change


async def _on_join(bot: Bot, body: Json) -> None:
    event = body["event"]
    if event.get("user") == bot.identity.user_id:
        ts = str(event.get("event_ts") or body.get("event_time") or bot.now().timestamp())
        async with bot.db.transaction() as conn:
            await messages.note_invitation(conn, bot, event["channel"], ts)


async def _on_sharing(bot: Bot, body: Json) -> None:
    event = body["event"]
    told = "shared" if event["type"] == "channel_shared" else None
    await bot.directory.audience(event["channel"], told, fresh=True)
    if event["channel"] == bot.settings.staff_channel:
        await bot.directory.refresh_team()


async def _on_user_change(bot: Bot, body: Json) -> None:
    bot.directory.note_change(body["event"]["user"])


async def _on_group_change(bot: Bot, body: Json) -> None:
    if body["event"].get("subteam_id") in (*bot.settings.supervisors, *bot.settings.staff):
        await bot.directory.refresh_team()
