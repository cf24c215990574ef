"""Work that nobody is waiting for lets customers' replies go first, but not for ever."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic

from kb import inbox
from kb.db import Database

_LOOK_AGAIN_SECONDS = 0.25
# Short enough that an outbreak is still raised within a minute.
_LONGEST_SECONDS = 20


async def let_replies_pass(db: Database) -> None:
    until = monotonic() + _LONGEST_SECONDS
    while monotonic() < until and await _more_waiting_than(db, 0):  # noqa: ASYNC110
        await asyncio.sleep(_LOOK_AGAIN_SECONDS)


async def after_any_rush(db: Database, work: Callable[[], Awaitable[object]]) -> None:
    if await _more_waiting_than(db, inbox.RUSH):
        await let_replies_pass(db)
    await work()


async def _more_waiting_than(db: Database, count: int) -> bool:
    async with db.connection() as conn:
        return await inbox.more_waiting_than(conn, count)
