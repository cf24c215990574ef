"""The job that tells Hindsight what has changed for one customer."""

import asyncio
from time import monotonic
from uuid import UUID

import structlog

from bot.context import Bot
from graph.memory import RefusedError
from graph.memory_sync import sync_some
from kb import documents, inbox

log = structlog.get_logger()

_LOOK_AGAIN_SECONDS = 0.2
_LONGEST_COURTESY_SECONDS = 10


async def sync_memory(bot: Bot, customer_id: str) -> None:
    """Raises MemoryDownError if Hindsight fails, and the queue then runs it again."""
    done = False
    while not done:
        await _wait_for_our_turn(bot)
        try:
            done = await sync_some(bot.db, bot.memory, UUID(customer_id))
        except RefusedError as refusal:
            log.warning("entry not retained", entry=str(refusal.entry_id))
            async with bot.db.connection() as conn:
                await documents.put_off(conn, refusal.entry_id)


async def _wait_for_our_turn(bot: Bot) -> None:
    """Retains wait out an outage. They give way to replies too, but not for ever."""
    courteous_until = monotonic() + _LONGEST_COURTESY_SECONDS
    while True:
        async with bot.db.connection() as conn:
            busy = monotonic() < courteous_until and await inbox.oldest_waiting(conn)
        if bot.memory.up and not busy:
            return
        await asyncio.sleep(_LOOK_AGAIN_SECONDS)
