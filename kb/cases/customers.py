"""Customers. Imported history may know one by email address before Slack has shown them."""

from uuid import UUID

from kb import jobs
from kb.db import Connection, fetch_column, fetch_value


def writes_by_email(user_id: str) -> bool:
    """Whoever e-mails a channel goes by their address, and reads nothing that is posted there."""
    return "@" in user_id


async def find(conn: Connection, user_id: str) -> UUID | None:
    found: UUID | None = await fetch_value(
        conn, "SELECT id FROM customers WHERE user_id = %s", [user_id]
    )
    return found


async def exists(conn: Connection, customer_id: UUID) -> bool:
    return bool(await fetch_value(conn, "SELECT 1 FROM customers WHERE id = %s", [customer_id]))


async def ensure(conn: Connection, user_id: str) -> UUID:
    """The customer's id, with their row locked until the transaction ends."""
    customer_id: UUID = await fetch_value(
        conn,
        """
        INSERT INTO customers (user_id) VALUES (%s)
        ON CONFLICT (user_id) DO UPDATE SET email = customers.email
        RETURNING id
        """,
        [user_id],
    )
    return customer_id


async def any_unclaimed(conn: Connection) -> bool:
    """Whether some imported history waits for the owner of an email address."""
    return bool(await fetch_value(conn, "SELECT 1 FROM customers WHERE user_id IS NULL LIMIT 1"))


async def count_unclaimed(conn: Connection) -> int:
    count: int = await fetch_value(conn, "SELECT count(*) FROM customers WHERE user_id IS NULL")
    return count


async def unclaimed_among(conn: Connection, emails: list[str]) -> list[str]:
    query = "SELECT email FROM customers WHERE user_id IS NULL AND email = ANY(%s)"
    return await fetch_column(conn, query, [emails])


async def claim_history(conn: Connection, user_id: str, email: str) -> None:
    """Gives a Slack user the history that was imported under their email address."""
    imported = await fetch_value(
        conn,
        "SELECT id FROM customers WHERE email = lower(%s) AND user_id IS NULL FOR UPDATE",
        [email],
    )
    if imported is None:
        return
    own = await find(conn, user_id)
    if own is None:
        await conn.execute("UPDATE customers SET user_id = %s WHERE id = %s", [user_id, imported])
        return
    await conn.execute(
        """
        WITH moved AS (
            UPDATE cases SET customer_id = %(own)s WHERE customer_id = %(imported)s RETURNING id
        ), moved_devices AS (
            UPDATE devices SET customer_id = %(own)s WHERE customer_id = %(imported)s
        )
        UPDATE entries SET retained = false WHERE case_id IN (SELECT id FROM moved)
        """,
        {"own": own, "imported": imported},
    )
    await conn.execute("DELETE FROM customers WHERE id = %s", [imported])
    await conn.execute("UPDATE customers SET email = lower(%s) WHERE id = %s", [email, own])
    await jobs.queue_memory_sync(conn, own, imported)
