"""Collections: what documents were added in, such as a folder or a site."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from kb.db import Connection, Database, columns, fetch_all, fetch_one

Kind = Literal["path", "site", "upload"]


@dataclass(frozen=True)
class Collection:
    location: str
    kind: Kind
    internal: bool
    removed: list[str]  # addresses within it that a sync must not bring back


async def add(
    conn: Connection, location: str, kind: Kind, internal: bool, now: datetime
) -> Collection:
    """Adding one again brings back what was removed from it. An internal one stays internal."""
    query = f"""
        INSERT INTO collections AS old (location, kind, internal, tried_at) VALUES (%s, %s, %s, %s)
        ON CONFLICT (location) DO UPDATE
        SET internal = old.internal OR excluded.internal, removed = DEFAULT
        RETURNING {columns(Collection)}
    """
    [added] = await fetch_all(conn, Collection, query, [location, kind, internal, now])
    return added


async def list_all(conn: Connection) -> list[Collection]:
    query = f"SELECT {columns(Collection)} FROM collections ORDER BY location"
    return await fetch_all(conn, Collection, query)


async def claim_site(conn: Connection, untried_since: datetime, now: datetime) -> Collection | None:
    """A site that is due, marked as tried so that no other worker takes it."""
    query = f"""
        UPDATE collections SET tried_at = %s WHERE location = (
            SELECT location FROM collections WHERE kind = 'site' AND tried_at <= %s
            ORDER BY tried_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
        ) RETURNING {columns(Collection)}
    """
    return await fetch_one(conn, Collection, query, [now, untried_since])


@asynccontextmanager
async def reading(db: Database, location: str) -> AsyncIterator[None]:
    """One process at a time reads a collection. Another waits here."""
    key = "hashtext('tellonce.collection'), hashtext(%s)"
    async with db.connection() as conn:
        await conn.execute(f"SELECT pg_advisory_lock({key})", [location])
        try:
            yield
        finally:
            await conn.execute(f"SELECT pg_advisory_unlock({key})", [location])


async def record_try(conn: Connection, location: str, at: datetime, failure: str | None) -> None:
    query = "UPDATE collections SET tried_at = %s, failure = %s WHERE location = %s"
    await conn.execute(query, [at, failure, location])


async def keep_out(conn: Connection, location: str, address: str) -> None:
    query = "UPDATE collections SET removed = array_append(removed, %s) WHERE location = %s"
    await conn.execute(query, [address, location])


async def remove(conn: Connection, location: str) -> None:
    await conn.execute("DELETE FROM collections WHERE location = %s", [location])
