"""Messages that the bot left unanswered, perhaps wrongly, and which are listed for staff."""

from dataclasses import dataclass
from datetime import datetime

from kb.db import Connection, columns, fetch_column, fetch_one, fetch_value
from kb.messaging.inbox import Item


@dataclass(frozen=True, kw_only=True)
class Unanswered(Item):
    doubtful: bool


_SELECT = f"SELECT {columns(Unanswered)} FROM inbox"
_UNLISTED = (
    "doubtful AND NOT waiting AND NOT EXISTS (SELECT FROM listings WHERE inbox_id = inbox.id)"
)


async def get(conn: Connection, inbox_id: int) -> Unanswered | None:
    return await fetch_one(conn, Unanswered, f"{_SELECT} WHERE id = %s", [inbox_id])


async def unlisted(conn: Connection) -> list[tuple[int, datetime]]:
    """Each one's id and time, the oldest first."""
    cursor = await conn.execute(f"SELECT id, at FROM inbox WHERE {_UNLISTED} ORDER BY at")
    return [(row["id"], row["at"]) async for row in cursor]


async def claim(conn: Connection, inbox_id: int) -> Unanswered | None:
    query = f"{_SELECT} WHERE id = %s AND {_UNLISTED} FOR UPDATE SKIP LOCKED"
    return await fetch_one(conn, Unanswered, query, [inbox_id])


async def is_answered(conn: Connection, message: Unanswered) -> bool:
    """Somebody else has written in its thread, or its author has had help there since."""
    query = """
        SELECT EXISTS (
            SELECT FROM inbox WHERE channel = %(channel)s AND ts > %(ts)s
                AND thread_ts = %(thread)s AND user_id <> %(user_id)s AND NOT (deleted OR relayed)
        ) OR EXISTS (
            SELECT FROM takeovers WHERE channel = %(channel)s AND thread_ts = %(thread)s
                AND (taken_by IS NOT NULL OR as_of_ts > %(ts)s::text::numeric)
        ) OR EXISTS (
            SELECT FROM cases JOIN customers ON customers.id = customer_id
            WHERE user_id = %(user_id)s AND (
                (channel = %(channel)s AND opened_at > %(at)s)
                OR (cases.id = %(case_id)s AND status IN ('ticketed', 'closed')))
        ) OR EXISTS (
            SELECT FROM replies WHERE user_id = %(user_id)s AND channel = %(channel)s
                AND case_id IS NOT NULL AND answers_ts > %(ts)s
        )
    """
    thread = {"thread": message.thread_ts or message.ts}
    return bool(await fetch_value(conn, query, vars(message) | thread))


async def add(conn: Connection, message: Unanswered, now: datetime) -> None:
    query = "INSERT INTO listings VALUES (%s, %s, %s) ON CONFLICT DO NOTHING"
    await conn.execute(query, [message.id, message.revision, now])


async def dismiss(conn: Connection, inbox_id: int) -> None:
    """No longer doubtful, its text expires like any other."""
    await conn.execute("UPDATE inbox SET doubtful = false WHERE id = %s", [inbox_id])


async def dismiss_listed_before(conn: Connection, moment: datetime) -> None:
    await conn.execute(
        """
        UPDATE inbox SET doubtful = false WHERE id IN (
            SELECT id FROM inbox JOIN listings ON inbox_id = id
            WHERE doubtful AND listed_at < %s FOR UPDATE OF inbox SKIP LOCKED)
        """,
        [moment],
    )


async def catch_up(conn: Connection) -> list[int]:
    """Ends the listings that are over and notes the edits. Gives the messages of both."""
    return await fetch_column(
        conn,
        """
        WITH changed AS (
            SELECT inbox_id AS id, inbox.revision, doubtful IS TRUE AS stands
            FROM listings LEFT JOIN inbox ON inbox.id = inbox_id
            WHERE waiting IS NOT TRUE
                AND (doubtful IS NOT TRUE OR inbox.revision <> listings.revision)
            FOR UPDATE OF listings SKIP LOCKED
        ), ended AS (
            DELETE FROM listings USING changed WHERE inbox_id = id AND NOT stands
        ), edited AS (
            UPDATE listings SET revision = changed.revision
            FROM changed WHERE inbox_id = id AND stands
        )
        SELECT id FROM changed
        """,
    )
