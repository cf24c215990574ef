"""Whole lists from Slack, for commands that can afford to wait out its rate limits."""

from typing import Any

from slack_sdk.http_retry.builtin_async_handlers import AsyncRateLimitErrorRetryHandler
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.settings import Settings
from bot.slack.client import slack_client

Json = dict[str, Any]
_PAGE = 200


def patient_client(settings: Settings) -> AsyncWebClient:
    client = slack_client(settings)
    client.retry_handlers.append(AsyncRateLimitErrorRetryHandler(max_retry_count=2))
    return client


async def joined_channels(client: AsyncWebClient) -> list[Json]:
    first = await client.users_conversations(
        types="public_channel,private_channel", exclude_archived=True, limit=_PAGE
    )
    return await _every(first, "channels")


async def channel_members(client: AsyncWebClient, channel: str) -> list[str]:
    return await _every(await client.conversations_members(channel=channel, limit=_PAGE), "members")


async def active_people(client: AsyncWebClient) -> list[Json]:
    users = await _every(await client.users_list(limit=_PAGE), "members")
    return [
        user
        for user in users
        if not (user.get("deleted") or user.get("is_bot") or user["id"] == "USLACKBOT")
    ]


async def _every(first: AsyncSlackResponse, key: str) -> list[Any]:
    return [item async for page in first for item in page[key]]
