"""Work that a listener starts and does not wait for, since Slack allows it three seconds."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager

import structlog

log = structlog.get_logger()

_GRACE_SECONDS = 4


class Background:
    """Only for what may be lost with the process, such as a private answer to a command."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)

    async def close(self) -> None:
        if not self._tasks:
            return
        _, late = await asyncio.wait(self._tasks, timeout=_GRACE_SECONDS)
        for task in late:
            task.cancel()
        await asyncio.gather(*late, return_exceptions=True)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("background work failed", exc_info=error)


@asynccontextmanager
async def in_background(watcher: Coroutine[None, None, None]) -> AsyncIterator[None]:
    task = asyncio.create_task(watcher)
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
