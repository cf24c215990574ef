"""File locks. The kernel drops one with its last holder, so none outlives a `kill -9`."""

import asyncio
import fcntl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TextIO

POLL_SECONDS = 0.02


@asynccontextmanager
async def locked(path: Path, *, shared: bool = False) -> AsyncIterator[TextIO]:
    """Wait for the lock. A child process that inherits the file goes on holding it."""
    with path.open("a") as file:
        await until(lambda: _try_lock(file, shared))
        yield file


async def until(condition: Callable[[], bool]) -> None:
    while not condition():  # noqa: ASYNC110 - another process makes it true, so there is no event
        await asyncio.sleep(POLL_SECONDS)


def is_free(path: Path, *, shared: bool = False) -> bool:
    with path.open("a") as file:
        return _try_lock(file, shared)


def _try_lock(file: TextIO, shared: bool) -> bool:
    try:
        fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
