"""What Hindsight has still to be told: entries to retain, and documents and banks to delete."""

from uuid import UUID

from kb import jobs
from kb.cases.entries import Entry
from kb.db import Connection, columns, fetch_all, fetch_column, fetch_value


async def unretained(conn: Connection, customer_id: UUID, limit: int) -> list[Entry]:
    query = f"""
        SELECT {columns(Entry)} FROM entries
        WHERE NOT retained AND kind <> 'note' AND retain_after <= now()
            AND case_id IN (SELECT id FROM cases WHERE customer_id = %s)
        ORDER BY at DESC LIMIT %s
    """
    return await fetch_all(conn, Entry, query, [customer_id, limit])


async def mark_retained(conn: Connection, customer_id: UUID, entry: Entry) -> None:
    """An entry that was changed on its way goes again, and one that was forgotten is taken out.

    Whoever changed it may have told Hindsight already, and this write may have landed after theirs.
    """
    await conn.execute(
        """
        WITH marked AS (
            UPDATE entries SET retained = (text, wrong) = (%(text)s, %(wrong)s)
                AND case_id IN (SELECT id FROM cases WHERE customer_id = %(customer)s)
            WHERE id = %(entry)s RETURNING id
        )
        INSERT INTO stale_documents
        SELECT %(entry)s, id FROM customers WHERE id = %(customer)s AND NOT EXISTS (TABLE marked)
        FOR KEY SHARE ON CONFLICT DO NOTHING
        """,
        {"customer": customer_id, "entry": entry.id, "text": entry.text, "wrong": entry.wrong},
    )


async def put_off(conn: Connection, entry_id: UUID) -> None:
    """Lets the other entries pass one that Hindsight refused. Its wait doubles, up to an hour."""
    await conn.execute(
        """
        UPDATE entries SET refusals = refusals + 1,
            retain_after = now() + interval '3.5 seconds' * 2 ^ least(refusals, 10)
        WHERE id = %s
        """,
        [entry_id],
    )


async def mark_all_unretained(conn: Connection) -> dict[UUID, int]:
    """Gives how many entries each customer now has to retain."""
    cursor = await conn.execute(
        """
        WITH marked AS (
            UPDATE entries SET retained = false, retain_after = DEFAULT FROM cases
            WHERE cases.id = case_id AND kind <> 'note' AND customer_id IS NOT NULL
            RETURNING customer_id, at
        )
        SELECT customer_id, count(*) FROM marked GROUP BY 1 ORDER BY max(at) DESC
        """
    )
    return {row["customer_id"]: row["count"] async for row in cursor}


async def stale(conn: Connection, customer_id: UUID) -> list[UUID]:
    query = "SELECT entry_id FROM stale_documents WHERE customer_id = %s"
    return await fetch_column(conn, query, [customer_id])


async def mark_deleted(conn: Connection, entry_id: UUID) -> None:
    await conn.execute("DELETE FROM stale_documents WHERE entry_id = %s", [entry_id])


async def is_behind(conn: Connection, customer_id: UUID) -> bool:
    query = """
        SELECT 1 FROM entries JOIN cases ON cases.id = case_id
        WHERE customer_id = %s AND NOT retained AND kind <> 'note' LIMIT 1
    """
    return bool(await fetch_value(conn, query, [customer_id]) or await stale(conn, customer_id))


async def stale_banks(conn: Connection) -> list[UUID]:
    return await fetch_column(conn, "SELECT bank FROM stale_banks")


async def mark_bank_deleted(conn: Connection, customer_id: UUID) -> None:
    await conn.execute("DELETE FROM stale_banks WHERE bank = %s", [customer_id])


async def is_being_written(conn: Connection, customer_id: UUID) -> bool:
    """Whether a living worker is at this customer's bank."""
    query = """
        SELECT 1 FROM procrastinate_jobs JOIN procrastinate_workers worker ON worker.id = worker_id
        WHERE lock = %s AND status = 'doing' AND last_heartbeat > now() - interval '10 seconds'
    """
    return bool(await fetch_value(conn, query, [f"{jobs.MEMORY}:{customer_id}"]))


async def overlooked_customers(conn: Connection) -> list[UUID]:
    """Those with work for Hindsight and no job for it: a crash came between the two."""
    return await fetch_column(
        conn,
        """
        SELECT customer_id FROM (
            SELECT customer_id FROM entries JOIN cases ON cases.id = case_id
            WHERE NOT retained AND kind <> 'note' AND customer_id IS NOT NULL
                AND retain_after <= now()
            UNION SELECT customer_id FROM stale_documents UNION SELECT bank FROM stale_banks
        ) behind
        WHERE NOT EXISTS (SELECT FROM procrastinate_jobs WHERE lock = %s || ':' || customer_id)
        """,
        [jobs.MEMORY],
    )
