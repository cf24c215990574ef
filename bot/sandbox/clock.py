"""The local Slack's time, and waiting for something to happen in it."""

import asyncio
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import TypeVar

Found = TypeVar("Found")

_MICROSECONDS = 1_000_000


class Clock:
    """Runs with real time from `start`, and can be moved forward."""

    def __init__(self, start: datetime | None = None) -> None:
        self._offset = start.timestamp() - time.time() if start else 0.0
        self._last_stamp = 0

    def now(self) -> datetime:
        return datetime.fromtimestamp(time.time() + self._offset, UTC)

    def advance(self, by: timedelta) -> None:
        self._offset += by.total_seconds()

    def stamp(self) -> str:
        """A Slack `ts` for now, later than every one before it."""
        self._last_stamp = max(self._last_stamp + 1, int(self.now().timestamp() * _MICROSECONDS))
        seconds, fraction = divmod(self._last_stamp, _MICROSECONDS)
        return f"{seconds}.{fraction:06d}"


class Changes:
    """Wakes those who wait for a condition whenever anything changes."""

    def __init__(self) -> None:
        self.count = 0
        self._changed = asyncio.Event()

    def announce(self) -> None:
        self.count += 1
        self._changed.set()
        self._changed = asyncio.Event()

    async def until(self, condition: Callable[[], Found | None]) -> Found:
        while not (found := condition()):
            await self._changed.wait()
        return found
