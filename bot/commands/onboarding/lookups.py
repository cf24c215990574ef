"""Whole lists from Slack, for commands that can afford to wait out its rate limits."""

from slack_sdk.http_retry.builtin_async_handlers import AsyncRateLimitErrorRetryHandler

from bot.settings import Settings
from bot.slack.client import SlackClient, slack_client
from bot.slack.inbound import Json


def patient_client(settings: Settings) -> SlackClient:
    client = slack_client(settings)
    client.retry_handlers.append(AsyncRateLimitErrorRetryHandler(max_retry_count=2))
    return client


async def joined_channels(client: SlackClient) -> list[Json]:
    types = "public_channel,private_channel"
    return await client.listed("users.conversations", "channels", types=types, exclude_archived=1)


async def channel_members(client: SlackClient, channel: str) -> list[str]:
    return await client.listed("conversations.members", "members", channel=channel)
