"""File locks. The kernel drops one with its last holder, so none outlives a `kill -9`."""

import asyncio
import fcntl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TextIO

POLL_SECONDS = 0.02


@asynccontextmanager
async def locked(path: Path, *, shared: bool = False) -> AsyncIterator[TextIO]:
    """Wait for the lock. A child process that inherits the file goes on holding it."""
    with path.open("a") as file:
        while not _try_lock(file, shared):  # noqa: ASYNC110
            await asyncio.sleep(POLL_SECONDS)
        yield file


def is_free(path: Path, *, shared: bool = False) -> bool:
    with path.open("a") as file:
        return _try_lock(file, shared)


def _try_lock(file: TextIO, shared: bool) -> bool:
    try:
        fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
