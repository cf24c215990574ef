"""Changes to the workspace: invitations, sharing, user groups, deactivated staff, uninstalling."""

from bot.context import Bot
from bot.intake import messages
from bot.registry import Registry
from bot.slack.inbound import Json
from kb.messaging import channel_moves
from kb.messaging.channels import Mode


def register(app: Registry) -> None:
    app.events["member_joined_channel"] = _on_join
    app.events["channel_shared"] = app.events["channel_unshared"] = _on_sharing
    app.events["subteam_members_changed"] = _on_group_change
    app.events["user_change"] = _on_user_change
    app.events["channel_id_changed"] = _on_new_id
    app.events["tokens_revoked"] = app.events["app_uninstalled"] = _on_revocation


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


async def _on_new_id(bot: Bot, body: Json) -> None:
    await follow_channel(bot, body["event"]["old_channel_id"], body["event"]["new_channel_id"])


async def follow_channel(bot: Bot, old_id: str, new_id: str) -> None:
    # The settings still name the old id, and its draft mode must not end with it.
    mode: Mode | None = "draft" if old_id in bot.settings.draft_channels else None
    async with bot.db.transaction() as conn:
        await channel_moves.move(conn, old_id, new_id, mode)
    await bot.directory.audience(new_id, fresh=True)


async def _on_revocation(bot: Bot, body: Json) -> None:
    """Should it be about an earlier token, the next probe finds that out."""
    event = body["event"]
    if event["type"] == "app_uninstalled" or event["tokens"].get("bot"):
        bot.slack.note_token_refused(event["type"])


async def _on_user_change(bot: Bot, body: Json) -> None:
    bot.directory.note_change(body["event"]["user"])


async def _on_group_change(bot: Bot, body: Json) -> None:
    if body["event"].get("subteam_id") in (*bot.settings.supervisors, *bot.settings.staff):
        await bot.directory.refresh_team()
