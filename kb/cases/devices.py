"""The devices that a customer's cases gather under."""

from dataclasses import dataclass
from uuid import UUID

from kb.db import Connection, columns, fetch_all, fetch_value


@dataclass(frozen=True)
class Device:
    id: int
    kind: str
    model: str | None
    serial: str | None
    named_in: str | None

    @property
    def name(self) -> str:
        name = self.model or self.kind
        return f"{name} ({self.serial})" if self.serial else name


async def of_customer(conn: Connection, customer_id: UUID) -> list[Device]:
    query = f"SELECT {columns(Device)} FROM devices WHERE customer_id = %s ORDER BY id"
    return await fetch_all(conn, Device, query, [customer_id])


async def add(conn: Connection, customer_id: UUID, kind: str) -> int:
    """One of that kind which has no name yet will serve: nothing tells the two apart."""
    query = """
        WITH known AS (
            SELECT id FROM devices
            WHERE (customer_id, kind) = (%(owner)s, %(kind)s) AND model IS NULL AND serial IS NULL
        ), added AS (
            INSERT INTO devices (customer_id, kind)
            SELECT %(owner)s, %(kind)s WHERE NOT EXISTS (TABLE known) RETURNING id
        )
        TABLE known UNION ALL TABLE added
    """
    device_id: int = await fetch_value(conn, query, {"owner": customer_id, "kind": kind})
    return device_id


async def name(
    conn: Connection, device_id: int, model: str | None, serial: str | None, channel: str | None
) -> None:
    """Adds what is newly known. A name pieced together from two channels belongs to neither."""
    await conn.execute(
        """
        UPDATE devices SET
            named_in = CASE WHEN named_in = %(channel)s OR (model IS NULL AND serial IS NULL)
                THEN %(channel)s END,
            model = CASE WHEN length(%(model)s::text) > length(coalesce(model, ''))
                THEN %(model)s ELSE model END,
            serial = coalesce(serial, %(serial)s)
        WHERE id = %(id)s AND (
            length(%(model)s::text) > length(coalesce(model, ''))
            OR (serial IS NULL AND %(serial)s::text IS NOT NULL))
        """,
        {"id": device_id, "model": model, "serial": serial, "channel": channel},
    )


async def unname(conn: Connection, device_id: int, words: str) -> None:
    """Drops a model or serial number that came from words which are no longer on record."""
    await conn.execute(
        """
        WITH kept AS (
            SELECT lower(coalesce(string_agg(text, ' '), '')) AS words
            FROM entries JOIN cases ON cases.id = case_id WHERE device_id = %(id)s AND NOT wrong
        )
        UPDATE devices SET
            model = CASE WHEN strpos(lower(%(words)s), lower(model)) = 0
                OR strpos(kept.words, lower(model)) > 0 THEN model END,
            serial = CASE WHEN strpos(lower(%(words)s), lower(serial)) = 0
                OR strpos(kept.words, lower(serial)) > 0 THEN serial END
        FROM kept WHERE id = %(id)s
        """,
        {"id": device_id, "words": words},
    )


async def repair_count(conn: Connection, device_id: int, case_id: int) -> int:
    """With the repairs that colleagues have had to that case's device."""
    count: int = await fetch_value(
        conn,
        """
        SELECT count(*) FROM tickets WHERE outcome = 'fixed' AND case_id = ANY(ARRAY(
            SELECT id FROM cases WHERE device_id = %s UNION SELECT colleagues_cases(%s)))
        """,
        [device_id, case_id],
    )
    return count
