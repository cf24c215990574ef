"""Bringing a customer's bank into line with their entries. PostgreSQL has the last word."""

import asyncio
from collections.abc import Callable
from uuid import UUID

from graph.memory.hindsight import Memory, MemoryDownError
from kb.cases import customers, entries, memory_backlog
from kb.db import Database

_BATCH = 10
_BANKS_AT_ONCE = 2
# Longer than a worker's write may take.
_HANDOVER_SECONDS = 30


async def sync_some(db: Database, memory: Memory, customer_id: UUID) -> bool:
    """Does a batch of what is due. True if there was none. Raises MemoryDownError."""
    async with db.connection() as conn:
        erased = not await customers.exists(conn, customer_id)
        stale = await memory_backlog.stale(conn, customer_id)
        fresh = await memory_backlog.unretained(conn, customer_id, _BATCH)
    if erased:
        await memory.delete_bank(customer_id)
        async with db.connection() as conn:
            await memory_backlog.mark_bank_deleted(conn, customer_id)
        return True
    for entry_id in stale:
        await memory.delete_document(customer_id, entry_id)
        async with db.connection() as conn:
            await memory_backlog.mark_deleted(conn, entry_id)
    if fresh:
        await memory.open_bank(customer_id)
    for entry in fresh:
        await _sync_entry(db, memory, customer_id, entry)
    return not (stale or fresh)


async def sync_now(db: Database, memory: Memory, customer_id: UUID) -> bool:
    """For whoever must know that a deletion is done. False if it is left to the queued job."""
    if not await memory.answers():
        return False
    try:
        # A retain that is on its way would make the bank anew.
        async with asyncio.timeout(_HANDOVER_SECONDS):
            while await _is_being_written(db, customer_id):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        await _sync_all(db, memory, customer_id)
    except (MemoryDownError, TimeoutError):
        return False
    return True


async def rebuild(db: Database, memory: Memory, progress: Callable[[int, int], None]) -> int:
    """Retains every entry again, the latest customers' first. Raises MemoryDownError.

    `progress` is told how many entries are done, and of how many. That total is returned.
    """
    async with db.connection() as conn:
        due = await memory_backlog.mark_all_unretained(conn)
    waiting, done, total = iter(due), 0, sum(due.values())

    async def refill() -> None:
        nonlocal done
        for customer_id in waiting:
            await _sync_all(db, memory, customer_id)
            done += due[customer_id]
            progress(done, total)

    progress(done, total)
    try:
        async with asyncio.TaskGroup() as tasks:
            for _ in range(_BANKS_AT_ONCE):
                tasks.create_task(refill())
    except* MemoryDownError as errors:
        raise MemoryDownError from errors
    return total


async def _sync_all(db: Database, memory: Memory, customer_id: UUID) -> None:
    while not await sync_some(db, memory, customer_id):
        pass


async def _is_being_written(db: Database, customer_id: UUID) -> bool:
    async with db.connection() as conn:
        return await memory_backlog.is_being_written(conn, customer_id)


async def _sync_entry(
    db: Database, memory: Memory, customer_id: UUID, entry: entries.Entry
) -> None:
    if entry.wrong:
        await memory.delete_document(customer_id, entry.id)
    else:
        await memory.retain(customer_id, entry)
    async with db.connection() as conn:
        await memory_backlog.mark_retained(conn, customer_id, entry)
