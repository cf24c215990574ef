"""Files that supervisors sent to the bot, on their way into its documents."""

from dataclasses import dataclass

from kb.db import Connection, columns, fetch_one, fetch_value


@dataclass(frozen=True)
class Upload:
    id: int
    file_id: str
    name: str
    internal: bool | None  # None until they choose
    result: str | None


async def add(conn: Connection, file_id: str, name: str) -> int | None:
    """None if it is known."""
    query = (
        "INSERT INTO uploads (file_id, name) VALUES (%s, %s) ON CONFLICT DO NOTHING RETURNING id"
    )
    added: int | None = await fetch_value(conn, query, [file_id, name])
    return added


async def get(conn: Connection, upload_id: int) -> Upload | None:
    query = f"SELECT {columns(Upload)} FROM uploads WHERE id = %s"
    return await fetch_one(conn, Upload, query, [upload_id])


async def choose(conn: Connection, upload_id: int, internal: bool) -> bool:
    """False if the choice has been made."""
    query = "UPDATE uploads SET internal = %s WHERE id = %s AND internal IS NULL RETURNING id"
    return bool(await fetch_value(conn, query, [internal, upload_id]))


async def lease(conn: Connection) -> Upload | None:
    """The next to read. It is another worker's if this one has not finished in time."""
    query = f"""
        UPDATE uploads SET leased_until = now() + interval '15 minutes' WHERE id = (
            SELECT id FROM uploads
            WHERE internal IS NOT NULL AND result IS NULL AND leased_until < now()
            ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED
        ) RETURNING {columns(Upload)}
    """
    return await fetch_one(conn, Upload, query)


async def finish(conn: Connection, upload_id: int, result: str) -> None:
    await conn.execute("UPDATE uploads SET result = %s WHERE id = %s", [result, upload_id])
