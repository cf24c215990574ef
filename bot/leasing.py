"""The loop that empties an outbox: lease what there is room for, and work on each by itself."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Coroutine
from contextlib import suppress

import psycopg

Work = Coroutine[None, None, None]


class Leasing(ABC):
    def __init__(self, at_once: int, poll_seconds: float) -> None:
        self._at_once = at_once
        self._poll_seconds = poll_seconds
        self._woken = asyncio.Event()
        self._running: set[asyncio.Task[None]] = set()
        self._draining = False

    @abstractmethod
    async def lease(self, room: int) -> list[Work]:
        """Takes up to this many rows, and gives the work that each needs."""

    def wake(self) -> None:
        self._woken.set()

    def drain(self) -> None:
        """Has `run` return once nothing is due or on its way."""
        self._draining = True
        self.wake()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._woken.clear()
                is_last_look = self._draining and not self._running
                with suppress(psycopg.Error):  # the next look may find the database back
                    for work in await self.lease(self._at_once - len(self._running)):
                        task = tasks.create_task(work)
                        self._running.add(task)
                        task.add_done_callback(self._ended)
                if is_last_look and not self._running:
                    return
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._poll_seconds):
                        await self._woken.wait()

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        self.wake()
