"""The Slack Web API client, and what is checked with it before the bot starts."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any

import aiohttp
import structlog
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.settings import Settings
from bot.slack.errors import refuses_token
from kb.errors import UserError

log = structlog.get_logger()

TIMEOUT_SECONDS = 10
SLACKS_OWN_USERS = ("USLACKBOT", "USLACK")
NO_SOCKET = (
    "Slack's WebSocket cannot be reached. Check the network, or unset SLACK_APP_TOKEN and use HTTP."
)
# One is made with the app's token, and the other's caller reports a refusal itself.
_JUDGED_ELSEWHERE = ("apps.connections.open", "auth.test")


class RateLimitedError(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


SLACK_FAILURES = (SlackApiError, RateLimitedError, aiohttp.ClientError, TimeoutError)


class SlackClient(AsyncWebClient):
    """It knows whether Slack accepts its token, and after a 429 waits as long as it was told."""

    def __init__(self, token: str, base_url: str, session: aiohttp.ClientSession | None) -> None:
        # The library's own retries would post twice after a dropped connection.
        super().__init__(token, base_url, TIMEOUT_SECONDS, session=session, retry_handlers=[])
        self.token_accepted = True
        self._closed_until: dict[tuple[str, str | None], float] = {}

    async def api_call(self, api_method: str, **kwargs: Any) -> AsyncSlackResponse:
        # Slack limits posting for each channel, and any other method as a whole.
        channel = kwargs["json"]["channel"] if api_method == "chat.postMessage" else None
        if (wait := self._closed_until.get((api_method, channel), -math.inf) - monotonic()) > 0:
            raise RateLimitedError(wait)
        try:
            return await super().api_call(api_method, **kwargs)
        except SlackApiError as error:
            if refuses_token(code := error_code(error)) and api_method not in _JUDGED_ELSEWHERE:
                self.note_token_refused(code)
            if code not in {"ratelimited", "rate_limited"}:
                raise
            headers = {name.lower(): value for name, value in error.response.headers.items()}
            wait = float(headers.get("retry-after", 1))
            self._closed_until[api_method, channel] = monotonic() + wait
            raise RateLimitedError(wait) from error

    def note_token_refused(self, cause: str) -> None:
        if self.token_accepted:
            log.error("Slack refuses the bot's token, so posts wait", error=cause)
        self.token_accepted = False

    async def probe_if_refused(self) -> None:
        if not self.token_accepted:
            with suppress(*SLACK_FAILURES):
                await self.auth_test()
                self.token_accepted = True
                log.info("Slack accepts the bot's token again")

    async def listed(
        self, method: str, key: str, *, patient: bool = False, **params: Any
    ) -> list[Any]:
        """Every item of a paged list. `patient` waits out a 429 rather than raising it."""
        items: list[Any] = []
        cursor = None
        while True:
            try:
                query = {**params, "limit": 200, "cursor": cursor}
                page = await self.api_call(method, http_verb="GET", params=query)
            except RateLimitedError as limit:
                if not patient:
                    raise
                await asyncio.sleep(limit.seconds)
                continue
            items += page[key]
            if not (cursor := (page.get("response_metadata") or {}).get("next_cursor")):
                return items


@dataclass(frozen=True)
class Identity:
    team_id: str
    enterprise_id: str | None
    bot_id: str
    user_id: str
    url: str

    def is_ours(self, user: dict[str, Any]) -> bool:
        """Whether they belong to our workspace, or to another of our organisation's."""
        organisation = user.get("enterprise_user", {}).get("enterprise_id")
        in_our_grid = organisation is not None and organisation == self.enterprise_id
        return in_our_grid or user.get("team_id") == self.team_id

    def link(self, channel: str, ts: str, thread_ts: str | None = None) -> str:
        """A message's permalink, in the form that chat.getPermalink documents."""
        thread = f"?thread_ts={thread_ts}&cid={channel}" if thread_ts not in (None, ts) else ""
        return f"{self.url.rstrip('/')}/archives/{channel}/p{ts.replace('.', '')}{thread}"

    def link_for_staff(
        self, channel: str | None, ts: str | None, thread_ts: str | None = None
    ) -> str | None:
        """None in a DM, which only its customer can open."""
        return self.link(channel, ts, thread_ts) if channel and ts and not is_dm(channel) else None


def is_dm(channel_id: str | None) -> bool:
    return (channel_id or "").startswith("D")


def slack_client(settings: Settings, session: aiohttp.ClientSession | None = None) -> SlackClient:
    if settings.slack_bot_token is None:
        raise UserError(
            "SLACK_BOT_TOKEN is not set. Run `tellonce setup`, or put the xoxb- token in .env."
        )
    tokens = {"BOT": settings.slack_bot_token, "APP": settings.slack_app_token}
    for name, token in tokens.items():
        if token and not token.get_secret_value().isprintable():
            raise UserError(f"SLACK_{name}_TOKEN holds a line break or the like. Copy it again.")
    return SlackClient(settings.slack_bot_token.get_secret_value(), settings.slack_api_url, session)


def error_code(error: Exception) -> str:
    """A short name for any of SLACK_FAILURES, fit for a log or a message."""
    if isinstance(error, RateLimitedError):
        return "ratelimited"
    if not isinstance(error, SlackApiError):
        return "no_answer"
    # The SDK hands over aiohttp's own response when the body is not the JSON that it claims.
    status = getattr(error.response, "status_code", None)
    if status == 429:
        return "ratelimited"
    if status is None or status >= 500 or not isinstance(error.response.data, dict):
        return "no_answer"
    return str(error.response.get("error") or "no_answer")


@asynccontextmanager
async def if_slack_answers(otherwise: str, seconds: float | None = 2) -> AsyncIterator[None]:
    """For calls that we can do without: a failure or a long wait is logged, and ends the block."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except SLACK_FAILURES as error:
        log.warning(otherwise, error=error_code(error))


async def identify(client: AsyncWebClient) -> Identity:
    try:
        me = await client.auth_test()
    except SLACK_FAILURES as error:
        if (code := error_code(error)) in {"no_answer", "ratelimited"}:
            raise UserError(
                f"Slack does not answer at {client.base_url}. Check the network and SLACK_API_URL."
            ) from error
        raise UserError(
            f"Slack refused SLACK_BOT_TOKEN ({code}). "
            "Copy the xoxb- token from OAuth & Permissions."
        ) from error
    if not me.get("bot_id"):
        raise UserError("SLACK_BOT_TOKEN is not a bot's token. Use the one that starts with xoxb-.")
    return Identity(
        me["team_id"],
        me.get("enterprise_id"),
        me["bot_id"],
        me["user_id"],
        me.get("url", "https://slack.com/"),
    )


def require_transport(settings: Settings) -> None:
    if not (settings.slack_app_token or settings.slack_signing_secret):
        raise UserError(
            "Neither SLACK_APP_TOKEN nor SLACK_SIGNING_SECRET is set. "
            "Set the first for Socket Mode, or the second for HTTP."
        )


async def socket_url(slack: SlackClient, app_token: str) -> str:
    try:
        url: str = (await slack.apps_connections_open(app_token=app_token))["url"]
    except SLACK_FAILURES as error:
        if error_code(error) in ("no_answer", "ratelimited"):
            raise UserError(NO_SOCKET) from error
        raise UserError(
            f"Slack refused SLACK_APP_TOKEN ({error_code(error)}). Make an xapp- token with the "
            "scope connections:write under Basic Information."
        ) from error
    return url


def is_active_person(user: dict[str, Any]) -> bool:
    return not (user.get("is_bot") or user.get("deleted") or user.get("id") in SLACKS_OWN_USERS)


def audience_of(conversation: dict[str, Any]) -> str:
    if conversation.get("is_im"):
        return "dm"
    if conversation.get("is_ext_shared") or conversation.get("is_pending_ext_shared"):
        return "shared"
    return "private" if conversation.get("is_private") else "public"


async def check_staff_channel(client: AsyncWebClient, channel_id: str) -> None:
    try:
        conversation = (await client.conversations_info(channel=channel_id))["channel"]
    except SLACK_FAILURES as error:
        raise UserError(
            f"TELLONCE_STAFF_CHANNEL {channel_id} cannot be read ({error_code(error)}). "
            "Give the id of a private channel, and invite the bot to it."
        ) from error
    if (audience := audience_of(conversation)) != "private":
        raise UserError(
            f"TELLONCE_STAFF_CHANNEL {channel_id} is {audience}, so outsiders could read it. "
            "Choose a private channel that is shared with no other organisation."
        )
    if conversation.get("is_member") is False:
        raise UserError(f"The bot is not in TELLONCE_STAFF_CHANNEL {channel_id}. Invite it there.")
