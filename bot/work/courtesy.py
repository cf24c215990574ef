"""Work that nobody is waiting for lets customers' replies go first, but not for ever."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic

from kb import inbox
from kb.db import Database

_LOOK_AGAIN_SECONDS = 0.25
# Short enough that an outbreak is still raised within a minute.
_LONGEST_SECONDS = 20


async def let_replies_pass(db: Database, *, more_than: int = 0) -> None:
    """Waits while more than so many messages wait for their turns."""
    until = monotonic() + _LONGEST_SECONDS
    while monotonic() < until:
        async with db.connection() as conn:
            if not await inbox.more_waiting_than(conn, more_than):
                return
        await asyncio.sleep(_LOOK_AGAIN_SECONDS)


async def after_any_rush(db: Database, work: Callable[[], Awaitable[object]]) -> None:
    await let_replies_pass(db, more_than=inbox.RUSH)
    await work()
