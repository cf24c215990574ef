"""Who has been erased, kept in a form that names nobody."""

from collections.abc import Iterable
from datetime import datetime

from kb.db import Connection


async def record(conn: Connection, identifiers: Iterable[str], at: datetime) -> None:
    await conn.execute(
        """
        INSERT INTO erased_people
        SELECT DISTINCT fingerprint_of(identifier), %s FROM unnest(%s::text[]) identifier
        ON CONFLICT (fingerprint) DO UPDATE
        SET erased_at = greatest(erased_people.erased_at, excluded.erased_at)
        """,
        [at, list(identifiers)],
    )


async def erased_at(conn: Connection, identifiers: Iterable[str]) -> dict[str, datetime]:
    """When each of these user ids or email addresses was erased, for those that were."""
    cursor = await conn.execute(
        """
        SELECT identifier, erased_at FROM unnest(%s::text[]) identifier
        JOIN erased_people ON fingerprint = fingerprint_of(identifier)
        """,
        [list(identifiers)],
    )
    return {row["identifier"]: row["erased_at"] async for row in cursor}
