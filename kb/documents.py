"""What Hindsight has still to be told: entries to retain, and documents to delete."""

from uuid import UUID

from kb import jobs
from kb.db import Connection, columns, fetch_all, fetch_column
from kb.entries import Entry


async def unretained(conn: Connection, customer_id: UUID, limit: int) -> list[Entry]:
    query = f"""
        SELECT {columns(Entry)} FROM entries
        WHERE NOT retained AND kind <> 'note'
            AND case_id IN (SELECT id FROM cases WHERE customer_id = %s)
        ORDER BY at DESC LIMIT %s
    """
    return await fetch_all(conn, Entry, query, [customer_id, limit])


async def mark_retained(conn: Connection, entry: Entry) -> None:
    """Unless it was changed while on its way, in which case it goes again."""
    query = "UPDATE entries SET retained = true WHERE id = %s AND text = %s AND wrong = %s"
    await conn.execute(query, [entry.id, entry.text, entry.wrong])


async def stale(conn: Connection, customer_id: UUID) -> list[UUID]:
    query = "SELECT entry_id FROM stale_documents WHERE customer_id = %s"
    return await fetch_column(conn, query, [customer_id])


async def mark_deleted(conn: Connection, entry_id: UUID) -> None:
    await conn.execute("DELETE FROM stale_documents WHERE entry_id = %s", [entry_id])


async def overlooked_customers(conn: Connection) -> list[UUID]:
    """Those with entries to retain and no job for it: a crash came between the two."""
    return await fetch_column(
        conn,
        """
        SELECT DISTINCT customer_id FROM entries JOIN cases ON cases.id = case_id
        WHERE NOT retained AND kind <> 'note' AND customer_id IS NOT NULL
            AND NOT EXISTS (SELECT FROM procrastinate_jobs WHERE lock = %s || ':' || customer_id)
        """,
        [jobs.MEMORY],
    )
