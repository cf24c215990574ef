"""When to read history for what no event brought: Slack keeps no queue for a bot that is away."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot import metrics
from bot.context import Bot
from bot.intake.sweep import Sweep

_SHORTEST_REST_SECONDS = 30
# Slack allows 50 calls a minute to each method, and looking for a lost post needs some too.
_REST_SECONDS_A_CALL = 2
_AFTER_A_FAILURE_SECONDS = 5

Reading = Callable[[Sweep], Awaitable[None]]


class Backfill:
    """Channels and threads go at their own pace, so that many open threads delay no new message."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._channels_due = asyncio.Event()
        self._threads_due = asyncio.Event()
        self.on_missed: Callable[[], None] = lambda: None

    def wake(self) -> None:
        self._channels_due.set()
        self._threads_due.set()

    async def catch_up(self) -> None:
        """Makes a pass now, without waiting for its time."""
        await self._sweep(Sweep.channels)
        await self._sweep(Sweep.threads)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._repeat(Sweep.channels, self._channels_due))
            tasks.create_task(self._repeat(Sweep.threads, self._threads_due))

    async def _repeat(self, read: Reading, due: asyncio.Event) -> None:
        was_interrupted = False
        while True:
            sweep = await self._sweep(read)
            if sweep.missed:
                self.on_missed()
            recovered = was_interrupted and not sweep.interrupted
            if due is self._channels_due and (sweep.missed or recovered):
                self._threads_due.set()  # whatever befell the channels' events befell theirs too
            was_interrupted = sweep.interrupted
            shortest = _AFTER_A_FAILURE_SECONDS if sweep.interrupted else _SHORTEST_REST_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout(max(shortest, _REST_SECONDS_A_CALL * sweep.calls)):
                    await due.wait()
            due.clear()

    async def _sweep(self, read: Reading) -> Sweep:
        sweep = Sweep(self._bot)
        await read(sweep)
        metrics.MISSED_MESSAGES.inc(sweep.missed)
        return sweep
