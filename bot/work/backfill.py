"""Reading history for what no event brought: Slack keeps no queue for a bot that is away."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal
from typing import Any

import psycopg
import structlog

from bot import intake, metrics
from bot.context import Bot
from bot.inbound import Json
from bot.slack import SLACK_FAILURES, audience_of, error_code
from kb import cases, channels, inbox

log = structlog.get_logger()

_SHORTEST_REST_SECONDS = 30
# Slack allows 50 of these calls a minute, and looking for a lost post needs some too.
_REST_SECONDS_A_CALL = 2
_AFTER_A_FAILURE_SECONDS = 10
_THREADS_WATCHED_AFTER_CLOSING = timedelta(days=3)
_ON_ITS_WAY = timedelta(seconds=10)


class Backfill:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._woken = asyncio.Event()
        self._calls = 0
        self._missed = 0
        self._failed = False

    def wake(self) -> None:
        self._woken.set()

    async def run(self, on_missed: Callable[[], Awaitable[None]] | None = None) -> None:
        """`on_missed` is called when messages went astray while the bot was listening."""
        listening = False
        while True:
            missed = await self.catch_up()
            if missed and listening and on_missed:
                await on_missed()
            rest = max(_SHORTEST_REST_SECONDS, _REST_SECONDS_A_CALL * self._calls)
            with suppress(TimeoutError):
                async with asyncio.timeout(_AFTER_A_FAILURE_SECONDS if self._failed else rest):
                    await self._woken.wait()
            listening = not (self._woken.is_set() or self._failed)
            self._woken.clear()

    async def catch_up(self) -> int:
        """Gives the number of messages that the inbox should have had, and had not."""
        self._calls, self._missed, self._failed = 0, 0, False
        await self._attempt(self._read_everything())
        metrics.MISSED_MESSAGES.inc(self._missed)
        return self._missed

    async def _read_everything(self) -> None:
        types = "public_channel,private_channel,im"
        joined = await self._list(
            "users.conversations", "channels", types=types, exclude_archived=True
        )
        audiences = {each["id"]: audience_of(each) for each in joined}
        for channel, audience in audiences.items():
            await self._attempt(self._read_channel(channel, audience))
        async with self._bot.db.connection() as conn:
            threads = await cases.live_threads(
                conn, self._bot.now() - _THREADS_WATCHED_AFTER_CLOSING
            )
        for channel, thread_ts in threads:
            if channel in audiences:
                await self._attempt(self._read_thread(channel, audiences[channel], thread_ts))

    async def _attempt(self, reading: Awaitable[None]) -> None:
        try:
            await reading
        except SLACK_FAILURES as error:
            self._failed |= error_code(error) in ("no_answer", "internal_error", "fatal_error")
            log.warning("history not read", error=error_code(error))
        except psycopg.Error:
            self._failed = True

    async def _read_channel(self, channel: str, audience: str) -> None:
        async with self._bot.db.connection() as conn:
            await channels.set_audience(conn, channel, audience)
        floor, read_until = await self._bounds(channel)
        oldest = f"{max(floor, read_until):.6f}"
        found = await self._list(
            "conversations.history", "messages", channel=channel, oldest=oldest
        )
        joins = [Decimal(each["ts"]) for each in found if intake.is_own_invitation(each, self._bot)]
        since = max([floor, *joins])
        found = [each for each in found if Decimal(each["ts"]) >= since]
        # Staff may have answered meanwhile, which must be known before the bot does.
        replies = []
        for message in found:
            if message.get("reply_count") and await self._is_new(channel, message["ts"]):
                replies += await self._replies(channel, message["ts"], since)
        await self._store(channel, audience, found + replies)
        if found:
            async with self._bot.db.connection() as conn:
                await channels.mark_read(conn, channel, max(Decimal(each["ts"]) for each in found))

    async def _read_thread(self, channel: str, audience: str, thread_ts: str) -> None:
        floor, _ = await self._bounds(channel)
        await self._store(channel, audience, await self._replies(channel, thread_ts, floor))

    async def _bounds(self, channel: str) -> tuple[Decimal, Decimal]:
        """The earliest ts that may be answered, and how far the channel has been read."""
        bot = self._bot
        async with bot.db.connection() as conn:
            known = await channels.get(conn, channel)
        assert known
        earliest = Decimal(max(bot.first_started_at, bot.now() - inbox.ROWS_KEPT_FOR).timestamp())
        return max(earliest, known.invited_ts or earliest), known.read_until_ts or earliest

    async def _is_new(self, channel: str, ts: str) -> bool:
        async with self._bot.db.connection() as conn:
            return await inbox.get(conn, channel, ts) is None

    async def _replies(self, channel: str, thread_ts: str, since: Decimal) -> list[Json]:
        found = await self._list("conversations.replies", "messages", channel=channel, ts=thread_ts)
        return [each for each in found if Decimal(each["ts"]) >= since]

    async def _list(self, method: str, key: str, **params: Any) -> list[Json]:
        self._calls += 1
        return [each async for each in self._bot.slack.pages(method, key, patient=True, **params)]

    async def _store(self, channel: str, audience: str, messages: list[Json]) -> None:
        bot = self._bot
        async with bot.db.transaction() as conn:
            for message in sorted(messages, key=lambda each: Decimal(each["ts"])):
                is_news = await intake.take_in(conn, bot, message, channel, audience)
                self._missed += is_news and inbox.time_of(message["ts"]) < bot.now() - _ON_ITS_WAY
