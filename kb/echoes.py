"""The places outside an entry that repeat its words, for when they are taken back."""

from collections.abc import Collection
from uuid import UUID

from kb import outbox
from kb.db import Connection, fetch_column
from kb.entries import Entry


async def restart_turns(conn: Connection, user_ids: Collection[str]) -> None:
    """A turn that is under way may have recalled the words, so it must not commit."""
    query = "UPDATE inbox SET revision = revision + 1 WHERE user_id = ANY(%s) AND waiting"
    await conn.execute(query, [list(user_ids)])


async def drop_message_text(conn: Connection, entry: Entry) -> None:
    query = (
        "UPDATE inbox SET text = NULL, files = '[]' WHERE channel = %s AND ts = %s AND NOT waiting"
    )
    await conn.execute(query, [entry.channel, entry.ts])


async def quoted_to(conn: Connection, user_id: str) -> set[UUID]:
    query = "SELECT unnest(quotes) FROM replies WHERE user_id = %s"
    return set(await fetch_column(conn, query, [user_id]))


async def count_as_quoting(conn: Connection, entry: Entry) -> None:
    """A model that answers a message may repeat it, before it is an entry that could be named."""
    await conn.execute(
        """
        UPDATE replies SET quotes = quotes || %s
        WHERE case_id = %s AND channel = %s AND answers_ts = %s AND bare_text IS NOT NULL
        """,
        [entry.id, entry.case_id, entry.channel, entry.ts],
    )


async def refresh_overviews(conn: Connection, user_id: str) -> None:
    """The posts that show more than one of a customer's cases."""
    await outbox.refresh_customers_cards(conn, user_id)
    query = """
        SELECT id FROM outbox WHERE (kind = 'history' AND recipient = %(user)s)
            OR (kind = 'briefing' AND case_id IN (
                SELECT cases.id FROM cases JOIN customers ON customers.id = customer_id
                WHERE user_id = %(user)s))
    """
    await outbox.refresh_posts(conn, await fetch_column(conn, query, {"user": user_id}))
