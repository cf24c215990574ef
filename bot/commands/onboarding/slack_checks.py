"""Checks of the Slack app, and of the people and channels that the settings name."""

from slack_sdk.errors import SlackApiError

from bot.commands.onboarding.live_checks import check_live
from bot.commands.onboarding.lookups import channel_members, joined_channels, patient_client
from bot.commands.onboarding.report import NotCheckedError, Report
from bot.settings import Settings
from bot.slack.client import (
    SlackClient,
    check_staff_channel,
    error_code,
    identify,
    is_active_person,
    require_transport,
    socket_url,
)
from bot.slack.manifest import OPTIONAL_EVENTS, OPTIONAL_SCOPES, SCOPES
from kb.errors import UserError

_UPDATE = "Update the app from `tellonce manifest`, and install it again."
_NEED_THE_TOKEN = ("Transport", "Scopes", "Channels", "Supervisors", "Staff", "Staff channel")


async def check_slack(report: Report, settings: Settings, live_channel: str | None) -> None:
    if not await report.check("Bot token", _bot_token(settings)):
        for name in _NEED_THE_TOKEN + (("Live checks",) if live_channel else ()):
            report.skip(name, "Needs the bot token.")
        return
    client = patient_client(settings)
    await report.check("Transport", _transport(client, settings))
    await report.check("Scopes", _scopes(client))
    await report.check("Channels", _channels(client, settings))
    await report.check("Supervisors", _supervisors(client, settings))
    await report.check("Staff", _staff(client, settings))
    await report.check("Staff channel", _staff_channel(client, settings))
    if live_channel:
        await check_live(report, client, settings, live_channel)


async def _bot_token(settings: Settings) -> str:
    me = await identify(patient_client(settings))
    return f"Bot user {me.user_id} at {me.url}"


async def _transport(client: SlackClient, settings: Settings) -> str:
    require_transport(settings)
    if settings.slack_app_token:
        # This only asks for an address. Connecting would take events from a running bot.
        await socket_url(client, settings.slack_app_token.get_secret_value())
        return "Socket Mode. Slack accepts the app token."
    return f"HTTP on port {settings.port}. Only a real event can prove the signing secret."


async def _scopes(client: SlackClient) -> str:
    headers = {name.lower(): value for name, value in (await client.auth_test()).headers.items()}
    if "x-oauth-scopes" not in headers:
        raise NotCheckedError("Slack did not list the token's scopes.")
    granted = {scope.strip() for scope in headers["x-oauth-scopes"].split(",")}
    missing = [scope for scope in SCOPES if scope not in granted]
    if needed := [scope for scope in missing if scope not in OPTIONAL_SCOPES]:
        raise UserError(f"The token lacks {', '.join(needed)}. {_UPDATE}")
    events = f"Slack lists no events, so see that the app has {', '.join(OPTIONAL_EVENTS)}."
    if missing:
        optional = f"Optional, and missing: {', '.join(missing)}."
        return f"All that are needed are granted. {optional} {_UPDATE} {events}"
    return f"All {len(SCOPES)} are granted. {events}"


async def _channels(client: SlackClient, settings: Settings) -> str:
    joined = {channel["id"] for channel in await joined_channels(client)}
    served = joined - {settings.staff_channel}
    if not served:
        raise UserError("The bot is in no customers' channel. Invite it to one with /invite.")
    named = [channel for channel in settings.draft_channels if channel.startswith(("C", "G"))]
    if absent := [channel for channel in named if channel not in joined]:
        raise UserError(
            f"The bot is not in {', '.join(absent)}. Invite it, or correct TELLONCE_DRAFT_CHANNELS."
        )
    return f"The bot serves {len(served)}."


async def _supervisors(client: SlackClient, settings: Settings) -> str:
    people = await _people(client, settings.supervisors, "TELLONCE_SUPERVISORS")
    if not people:
        raise UserError("Nobody could decide a review. Name someone in TELLONCE_SUPERVISORS.")
    return f"{len(people)} can decide reviews."


async def _staff(client: SlackClient, settings: Settings) -> str:
    if not settings.staff:
        raise NotCheckedError("TELLONCE_STAFF is not set, so the supervisors handle every ticket.")
    people = await _people(client, settings.staff, "TELLONCE_STAFF")
    return f"{len(people)} can take tickets."


async def _staff_channel(client: SlackClient, settings: Settings) -> str:
    if not settings.staff_channel:
        raise NotCheckedError(
            "TELLONCE_STAFF_CHANNEL is not set. Set it if customers are outsiders."
        )
    await check_staff_channel(client, settings.staff_channel)
    described = await client.conversations_info(channel=settings.staff_channel)
    if described["channel"].get("is_archived"):
        raise UserError("It is archived, so supervisors get its posts by DM. Unarchive it.")
    members = await channel_members(client, settings.staff_channel)
    supervisors = await _people(client, settings.supervisors, "TELLONCE_SUPERVISORS")
    if supervisors.isdisjoint(members):
        raise UserError("No supervisor is in it, so nobody could decide a review. Invite one.")
    return "It is private and unshared, and a supervisor and the bot are in it."


async def _people(client: SlackClient, ids: list[str], variable: str) -> set[str]:
    people: set[str] = set()
    for id_ in ids:
        if not (found := await _active_users(client, id_)):
            raise UserError(f"{id_} is no active person, nor a group with one. Correct {variable}.")
        people.update(found)
    return people


async def _active_users(client: SlackClient, id_: str) -> list[str]:
    try:
        if id_.startswith("S"):
            return list((await client.usergroups_users_list(usergroup=id_))["users"])
        user = (await client.users_info(user=id_))["user"]
    except SlackApiError as error:
        if error_code(error) in {"user_not_found", "no_such_subteam"}:
            return []
        raise
    return [id_] if is_active_person(user) else []
