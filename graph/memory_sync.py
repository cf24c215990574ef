"""Bringing a customer's bank into line with their entries. PostgreSQL has the last word."""

from uuid import UUID

from graph.memory import Memory
from kb import customers, documents, entries
from kb.db import Database

_BATCH = 10


async def sync_some(db: Database, memory: Memory, customer_id: UUID) -> bool:
    """Does a batch of what is due. True if there was none. Raises MemoryDownError."""
    async with db.connection() as conn:
        erased = not await customers.exists(conn, customer_id)
        stale = await documents.stale(conn, customer_id)
        fresh = await documents.unretained(conn, customer_id, _BATCH)
    if erased:
        await memory.delete_bank(customer_id)
        return True
    for entry_id in stale:
        await memory.delete_document(customer_id, entry_id)
        async with db.connection() as conn:
            await documents.mark_deleted(conn, entry_id)
    if fresh:
        await memory.open_bank(customer_id)
    for entry in fresh:
        await _sync_entry(db, memory, customer_id, entry)
    return not (stale or fresh)


async def _sync_entry(
    db: Database, memory: Memory, customer_id: UUID, entry: entries.Entry
) -> None:
    if entry.wrong:
        await memory.delete_document(customer_id, entry.id)
    else:
        await memory.retain(customer_id, entry)
    async with db.connection() as conn:
        await documents.mark_retained(conn, entry)
