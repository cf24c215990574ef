"""Who is who, and who can read a channel. Slack is asked; if it fails, the last answer stands."""

import asyncio
import random
from collections.abc import Sequence
from typing import Any

import structlog
from cachetools import LRUCache, TTLCache

from bot.settings import Settings
from bot.slack.client import (
    SLACK_FAILURES,
    Identity,
    SlackClient,
    audience_of,
    error_code,
    if_slack_answers,
    is_active_person,
)
from bot.slack.completion import completed
from bot.slack.files import images
from graph.desk.office import Team
from graph.engines.reading import Image
from kb.cases import customers
from kb.cases.companies import OURS, Origin
from kb.cases.entries import File
from kb.db import Database
from kb.errors import UserError
from kb.messaging import channels

log = structlog.get_logger()

# A reply must not wait long for a look-up that it can do without.
_PATIENCE_SECONDS = 2
_CACHED = 5000
_STAFF_A_REFRESH = 25  # Slack describes 100 people a minute, and turns need some of those


class Directory:
    def __init__(
        self, settings: Settings, slack: SlackClient, identity: Identity, db: Database
    ) -> None:
        self._settings = settings
        self._slack = slack
        self._identity = identity
        self._db = db
        self._named = self._team = Team((), (), None)  # with and without the deactivated
        self._audiences: TTLCache[str, str] = TTLCache(_CACHED, ttl=60)
        self._users: TTLCache[str, dict[str, Any]] = TTLCache(_CACHED, ttl=3600)
        self._dms: LRUCache[str, str] = LRUCache(_CACHED)

    def team(self) -> Team:
        return self._team

    async def refresh_team(self) -> None:
        """Raises UserError if a user group cannot be read, and then changes nothing."""
        settings, channel = self._settings, self._settings.staff_channel
        supervisors = await self._expand(settings.supervisors)
        technicians = await self._expand(settings.staff)
        if channel and await self.audience(channel, fresh=True) != "private":
            log.error("outsiders can read the staff channel, so DMs are used", channel=channel)
            channel = None
        if channel and not await self.has_joined(channel):
            log.error("the staff channel takes no posts, so DMs are used", channel=channel)
            channel = None
        staff = list({*supervisors, *technicians})
        afresh = random.sample(staff, min(len(staff), _STAFF_A_REFRESH))
        await asyncio.gather(*(self._user(each, fresh=each in afresh) for each in staff))
        self._named = Team(supervisors, technicians, channel)
        self._leave_out_deactivated()

    def note_change(self, user: dict[str, Any]) -> None:
        """Takes in a person as an event describes them, if they are staff."""
        if self.is_named_as_staff(user["id"]):
            self._users[user["id"]] = user
            self._leave_out_deactivated()

    def is_named_as_staff(self, user_id: str) -> bool:
        """Even if they have been deactivated: what they once wrote is still no customer's."""
        return self._named.is_staff(user_id)

    async def audience(self, channel: str, told: str | None = None, *, fresh: bool = False) -> str:
        """`told` is what an event said. In doubt a channel is shared, where least is repeated."""
        audience = None if fresh else self._audiences.get(channel)
        if audience and told in (None, audience):
            return audience
        audience = told if told in ("dm", "shared") else await self._ask_audience(channel) or told
        async with self._db.connection() as conn:
            if audience is None:
                known = await channels.get(conn, channel)
                return known.audience if known else "shared"
            await channels.set_audience(conn, channel, audience)
        self._audiences[channel] = audience
        return audience

    async def is_colleague(self, user_id: str) -> bool:
        """A full member of our own workspace. Someone whom Slack won't describe is a customer."""
        user = await self._user(user_id)
        is_guest = user.get("is_restricted") or user.get("is_ultra_restricted")
        return self._identity.is_ours(user) and not is_guest

    async def origin(self, user_id: str, shared_channel: str | None) -> Origin | None:
        """None if nothing ties them to others: a guest outside a shared channel, or an e-mail."""
        if not (user := await self._user(user_id)):
            return None
        if await self.is_colleague(user_id):
            return Origin(OURS)
        theirs = user.get("enterprise_user", {}).get("enterprise_id") or user.get("team_id")
        organisation = None if self._identity.is_ours(user) else theirs
        if shared_channel is None:
            return Origin(organisation) if organisation else None
        described = await self._channel(shared_channel) or {}
        return Origin(organisation, shared_channel, described.get("name"))

    async def is_person(self, user_id: str) -> bool:
        """No app, and not deactivated. Someone whom Slack won't describe is taken for one."""
        return is_active_person({"id": user_id} | await self._user(user_id))

    async def has_joined(self, channel: str) -> bool:
        """Whether the bot can post there. If Slack won't say, it is taken that it can."""
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                info = (await self._slack.conversations_info(channel=channel))["channel"]
        except SLACK_FAILURES as error:
            return error_code(error) not in ("channel_not_found", "missing_scope")
        return bool(info.get("is_member") or info.get("is_im")) and not info.get("is_archived")

    async def claim_imported_history(self, user_id: str) -> None:
        """Gives them what was imported under their email address."""
        async with self._db.connection() as conn:
            if not await customers.any_unclaimed(conn):
                return
        profile = (await self._user(user_id)).get("profile", {})
        if email := user_id if customers.writes_by_email(user_id) else profile.get("email"):
            async with self._db.transaction() as conn:
                await customers.claim_history(conn, user_id, email)

    async def completed(self, text: str, files: Sequence[File]) -> str:
        return await completed(self._slack, self._name, text, files)

    async def images(self, files: Sequence[File]) -> list[Image]:
        return await images(self._slack, files)

    async def names(self, user_id: str) -> list[str]:
        """Every name that someone goes by in Slack. Empty if Slack will not say."""
        user = await self._user(user_id)
        given = [user.get("name"), user.get("real_name")]
        given += [user.get("profile", {}).get(key) for key in ("real_name", "display_name")]
        return [name for name in given if name]

    async def dm_channel(self, user_id: str) -> str:
        """Raises any of SLACK_FAILURES."""
        if user_id not in self._dms:
            opened = await self._slack.conversations_open(users=user_id)
            self._dms[user_id] = opened["channel"]["id"]
        return self._dms[user_id]

    async def supervisors_can_read(self, channel: str) -> bool:
        """Whether one is a member. Even in a public channel, a mention notifies nobody else."""
        async with if_slack_answers("members not listed"):
            members = await self._slack.listed("conversations.members", "members", channel=channel)
            return not set(members).isdisjoint(self._team.supervisors)
        return False

    def _leave_out_deactivated(self) -> None:
        def active(people: Sequence[str]) -> tuple[str, ...]:
            return tuple(each for each in people if not self._users.get(each, {}).get("deleted"))

        named = self._named
        # With no supervisor left, posts to them fail where an operator can see and retry them.
        supervisors = active(named.supervisors) or named.supervisors
        self._team = Team(supervisors, active(named.technicians), named.channel)

    async def _name(self, id_: str) -> str | None:
        """A person's, or a public channel's: a private one's name is not for every reader."""
        if id_.startswith(("U", "W")):
            user = await self._user(id_)
            profile = user.get("profile", {})
            return profile.get("real_name") or user.get("real_name") or user.get("name") or None
        channel = await self._channel(id_)
        return channel.get("name") if channel and audience_of(channel) == "public" else None

    async def _expand(self, ids: Sequence[str]) -> tuple[str, ...]:
        people: list[str] = []
        for each in ids:
            people += await self._group(each) if each.startswith("S") else [each]
        return tuple(dict.fromkeys(people))

    async def _group(self, group_id: str) -> list[str]:
        try:
            group = await self._slack.usergroups_users_list(usergroup=group_id)
        except SLACK_FAILURES as error:
            raise UserError(
                f"The user group {group_id} cannot be read ({error_code(error)}). "
                "Check its id in TELLONCE_SUPERVISORS or TELLONCE_STAFF."
            ) from error
        return list(group["users"])

    async def _ask_audience(self, channel: str) -> str | None:
        described = await self._channel(channel)
        return audience_of(described) if described else None

    async def _channel(self, channel: str) -> dict[str, Any] | None:
        async with if_slack_answers("channel not described"):
            return dict((await self._slack.conversations_info(channel=channel))["channel"])
        return None

    async def _user(self, user_id: str, *, fresh: bool = False) -> dict[str, Any]:
        if (fresh or user_id not in self._users) and not customers.writes_by_email(user_id):
            async with if_slack_answers("user not described"):
                self._users[user_id] = (await self._slack.users_info(user=user_id))["user"]
        return self._users.get(user_id, {})
