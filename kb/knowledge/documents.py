"""Documents: one row for each file or page of a collection."""

from collections.abc import Iterable
from dataclasses import dataclass

from kb.db import Connection, fetch_all, fetch_value


@dataclass(frozen=True)
class Document:
    collection: str
    file: str
    title: str
    url: str | None
    fingerprint: str


@dataclass(frozen=True)
class Listed:
    file: str
    title: str
    source: str  # its collection's location
    internal: bool
    passages: int
    failure: str | None  # of its collection's last sync

    @property
    def audience(self) -> str:
        return "internal" if self.internal else "public"


async def list_all(conn: Connection) -> list[Listed]:
    query = """
        SELECT file, title, location AS source, internal, failure,
            (SELECT count(*) FROM passages WHERE document_id = documents.id) AS passages
        FROM documents JOIN collections ON location = collection ORDER BY location, file
    """
    return await fetch_all(conn, Listed, query)


async def fingerprints(conn: Connection, location: str) -> dict[str, str]:
    query = "SELECT file, fingerprint FROM documents WHERE collection = %s"
    return {row["file"]: row["fingerprint"] async for row in await conn.execute(query, [location])}


async def save(conn: Connection, document: Document) -> int | None:
    """Its id, or None if its collection was removed meanwhile."""
    query = """
        INSERT INTO documents (collection, file, title, url, fingerprint)
        SELECT location, %(file)s, %(title)s, %(url)s, %(fingerprint)s
        FROM collections WHERE location = %(collection)s FOR KEY SHARE
        ON CONFLICT (collection, file) DO UPDATE
        SET title = excluded.title, url = excluded.url, fingerprint = excluded.fingerprint
        RETURNING id
    """
    saved: int | None = await fetch_value(conn, query, vars(document))
    return saved


async def drop(conn: Connection, location: str, files: Iterable[str]) -> None:
    query = "DELETE FROM documents WHERE collection = %s AND file = ANY(%s)"
    await conn.execute(query, [location, list(files)])
