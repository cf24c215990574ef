"""Reading Slack's history into the inbox, which ignores what it holds already."""

from collections.abc import Awaitable
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any

import structlog

from bot.context import Bot
from bot.intake.messages import is_own_invitation, take_in
from bot.intake.workspace import follow_channel
from bot.slack.client import SLACK_FAILURES, audience_of, error_code
from bot.slack.errors import will_pass
from bot.slack.inbound import Json
from kb.cases import cases
from kb.db import is_outage
from kb.messaging import channel_moves, channels, inbox

log = structlog.get_logger()

_THREADS_WATCHED_AFTER_CLOSING = timedelta(days=3)
_ON_ITS_WAY = timedelta(seconds=3)  # a younger message's event may yet come
# A pass reads so many DMs at most, which leaves posts some of Slack's 50 calls a minute.
_ACTIVE_DMS = 10
_QUIET_DMS = 20


@dataclass
class Sweep:
    """One pass. A channel or thread that cannot be read never keeps it from the others."""

    bot: Bot
    calls: int = 0  # that Slack answered
    missed: int = 0  # messages that the inbox should have held, and did not
    interrupted: bool = False  # by a failure that will pass

    async def channels(self) -> None:
        await self._attempt(self._read_channels())

    async def threads(self) -> None:
        await self._attempt(self._read_threads())

    async def _read_channels(self) -> None:
        audiences = await self._audiences()
        dms = [channel for channel, audience in audiences.items() if audience == "dm"]
        others = [channel for channel, audience in audiences.items() if audience != "dm"]
        for channel in [*others, *await self._dms_due(dms)]:
            await self._attempt(self._read_channel(channel, audiences))

    async def _dms_due(self, dms: list[str]) -> list[str]:
        async with self.bot.db.connection() as conn:
            dms = await channels.latest_active_first(conn, dms)
            quiet = await channels.longest_unswept_first(conn, dms[_ACTIVE_DMS:])
        return dms[:_ACTIVE_DMS] + quiet[:_QUIET_DMS]

    async def _read_threads(self) -> None:
        closed_since = self.bot.now() - _THREADS_WATCHED_AFTER_CLOSING
        async with self.bot.db.connection() as conn:
            threads = await cases.live_threads(conn, closed_since)
        audiences = await self._audiences() if threads else {}
        for channel, thread_ts in threads:
            if channel in audiences:
                await self._attempt(self._read_thread(channel, audiences[channel], thread_ts))

    async def _attempt(self, reading: Awaitable[None]) -> None:
        try:
            await reading
        except SLACK_FAILURES as error:
            self.interrupted |= will_pass(error_code(error))
            log.warning("history not read", error=error_code(error))
        except Exception as error:
            if is_outage(error):
                self.interrupted = True
            else:
                log.exception("history not read")

    async def _audiences(self) -> dict[str, str]:
        types = "public_channel,private_channel,im"
        joined = await self._list(
            "users.conversations", "channels", types=types, exclude_archived=True
        )
        return {each["id"]: audience_of(each) for each in joined}

    async def _read_channel(self, channel: str, audiences: dict[str, str]) -> None:
        audience = audiences[channel]
        async with self.bot.db.connection() as conn:
            await channels.set_audience(conn, channel, audience)
            await channels.note_sweep(conn, channel)
        floor, read_until = await self._bounds(channel)
        oldest = f"{max(floor, read_until):.6f}"
        found = await self._list(
            "conversations.history", "messages", channel=channel, oldest=oldest
        )
        if (former := await self._former_id(channel, found)) and former not in audiences:
            await follow_channel(self.bot, former, channel)
            floor, _ = await self._bounds(channel)
        joins = [_time(each) for each in found if is_own_invitation(each, self.bot)]
        since = max([floor, *joins])
        found = [each for each in found if _time(each) >= since]
        # Staff may have answered meanwhile, which must be known before the bot does.
        replies = []
        for message in found:
            if message.get("reply_count") and not await self._is_a_case(channel, message["ts"]):
                replies += await self._replies(channel, message["ts"], since)
        await self._store(channel, audience, found + replies)
        if found:
            async with self.bot.db.connection() as conn:
                await channels.mark_read(conn, channel, max(map(_time, found)))

    async def _former_id(self, channel: str, found: list[Json]) -> str | None:
        """For when no event told of a new id: the whole channel would be answered again."""
        authors = {each["ts"]: each["user"] for each in found if "user" in each}
        async with self.bot.db.connection() as conn:
            return await channel_moves.former_id(conn, channel, authors) if authors else None

    async def _read_thread(self, channel: str, audience: str, thread_ts: str) -> None:
        floor, _ = await self._bounds(channel)
        await self._store(channel, audience, await self._replies(channel, thread_ts, floor))

    async def _bounds(self, channel: str) -> tuple[Decimal, Decimal]:
        """The earliest ts that may be answered, and how far the channel has been read."""
        bot = self.bot
        async with bot.db.connection() as conn:
            known = await channels.get(conn, channel)
        earliest = Decimal(max(bot.first_started_at, bot.now() - inbox.ROWS_KEPT_FOR).timestamp())
        if known is None:
            return earliest, earliest
        return max(earliest, known.invited_ts or earliest), known.read_until_ts or earliest

    async def _is_a_case(self, channel: str, ts: str) -> bool:
        async with self.bot.db.connection() as conn:
            item = await inbox.get(conn, channel, ts)
        return item is not None and item.case_id is not None

    async def _replies(self, channel: str, thread_ts: str, since: Decimal) -> list[Json]:
        try:
            found = await self._list(
                "conversations.replies", "messages", channel=channel, ts=thread_ts
            )
        except SLACK_FAILURES as error:
            if will_pass(error_code(error)):
                raise
            log.warning("thread not read", error=error_code(error))
            return []
        return [each for each in found if _time(each) >= since]

    async def _list(self, method: str, key: str, **params: Any) -> list[Json]:
        await self.bot.turns.let_pass()
        found = await self.bot.slack.listed(method, key, patient=True, **params)
        self.calls += 1
        return found

    async def _store(self, channel: str, audience: str, messages: list[Json]) -> None:
        async with self.bot.db.transaction() as conn:
            for message in sorted(messages, key=_time):
                if await take_in(conn, self.bot, message, channel, audience):
                    self.missed += inbox.time_of(message["ts"]) < self.bot.now() - _ON_ITS_WAY


def _time(message: Json) -> Decimal:
    return Decimal(message["ts"])
