"""The job that tells Hindsight what has changed for one customer."""

import asyncio
from uuid import UUID

import structlog

from bot.context import Bot
from graph.memory.hindsight import RefusedError
from graph.memory.retaining import sync_some
from kb.cases import memory_backlog

log = structlog.get_logger()

_LOOK_AGAIN_SECONDS = 0.2


async def sync_memory(bot: Bot, customer_id: str) -> None:
    """Raises MemoryDownError if Hindsight fails, and the queue then runs it again."""
    done = False
    while not done:
        while not bot.memory.up:  # noqa: ASYNC110 (a probe elsewhere sets it)
            await asyncio.sleep(_LOOK_AGAIN_SECONDS)
        await bot.turns.let_pass()
        try:
            done = await sync_some(bot.db, bot.memory, UUID(customer_id))
        except RefusedError as refusal:
            log.warning("entry not retained", entry=str(refusal.entry_id))
            async with bot.db.connection() as conn:
                await memory_backlog.put_off(conn, refusal.entry_id)
