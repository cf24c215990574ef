"""The channels that the bot has heard from: who can read each, and how far it has been read."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from kb.db import Connection, columns, fetch_column, fetch_one

Mode = Literal["live", "draft", "paused"]


@dataclass(frozen=True)
class Channel:
    id: str
    audience: str
    mode: Mode | None
    mode_set_by: str | None
    invited_ts: Decimal | None
    read_until_ts: Decimal | None


async def get(conn: Connection, channel_id: str) -> Channel | None:
    query = f"SELECT {columns(Channel)} FROM channels WHERE id = %s"
    return await fetch_one(conn, Channel, query, [channel_id])


async def public_among(conn: Connection, channel_ids: Iterable[str]) -> list[str]:
    query = "SELECT id FROM channels WHERE id = ANY(%s) AND audience = 'public'"
    return await fetch_column(conn, query, [list(channel_ids)])


async def set_audience(conn: Connection, channel_id: str, audience: str) -> None:
    await conn.execute(
        """
        INSERT INTO channels (id, audience) VALUES (%s, %s)
        ON CONFLICT (id) DO UPDATE SET audience = excluded.audience
        WHERE channels.audience <> excluded.audience
        """,
        [channel_id, audience],
    )


async def set_mode(conn: Connection, channel_id: str, mode: Mode, by: str) -> None:
    await conn.execute(
        "UPDATE channels SET mode = %s, mode_set_by = %s WHERE id = %s", [mode, by, channel_id]
    )


async def note_invitation(conn: Connection, channel_id: str, ts: str) -> None:
    # Private is the careful guess until Slack has been asked.
    await conn.execute(
        """
        INSERT INTO channels (id, audience, invited_ts) VALUES (%s, 'private', %s::numeric)
        ON CONFLICT (id) DO UPDATE
        SET invited_ts = greatest(channels.invited_ts, excluded.invited_ts)
        """,
        [channel_id, ts],
    )


async def mark_read(conn: Connection, channel_id: str, until_ts: Decimal) -> None:
    await conn.execute(
        "UPDATE channels SET read_until_ts = greatest(read_until_ts, %s) WHERE id = %s",
        [until_ts, channel_id],
    )


async def note_sweep(conn: Connection, channel_id: str) -> None:
    await conn.execute("UPDATE channels SET swept_at = now() WHERE id = %s", [channel_id])


async def latest_active_first(conn: Connection, channel_ids: list[str]) -> list[str]:
    query = """
        SELECT id FROM unnest(%s::text[]) given (id)
        ORDER BY (SELECT max(ts) FROM inbox WHERE channel = given.id) DESC NULLS LAST
    """
    return await fetch_column(conn, query, [channel_ids])


async def longest_unswept_first(conn: Connection, channel_ids: list[str]) -> list[str]:
    query = """
        SELECT id FROM unnest(%s::text[]) WITH ORDINALITY given (id, place)
        LEFT JOIN channels USING (id) ORDER BY swept_at NULLS FIRST, place
    """
    return await fetch_column(conn, query, [channel_ids])
