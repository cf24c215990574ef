"""What an answer rests on, whether an article or a document's passage."""

from collections.abc import Sequence
from dataclasses import dataclass

from kb.db import Connection, fetch_all

_SOURCES = """
WITH asked AS (SELECT * FROM unnest(%s::text[]) WITH ORDINALITY AS asked (id, place))
SELECT id, title, file, heading, url, page, internal FROM (
    SELECT place, id, title, NULL AS file, NULL AS heading, NULL AS url, NULL::integer AS page,
        internal
    FROM asked JOIN articles USING (id)
    UNION ALL
    SELECT place, asked.id, title, file, heading, url, page, internal
    FROM asked JOIN passages USING (id)
    JOIN documents ON documents.id = document_id JOIN collections ON location = collection
) AS found ORDER BY place
"""


@dataclass(frozen=True, kw_only=True)
class Source:
    """An article has no file, heading, address or page."""

    id: str
    title: str
    file: str | None = None  # the document's path within its collection, or its URL
    heading: str | None = None
    url: str | None = None
    page: int | None = None
    internal: bool = False

    @property
    def name(self) -> str:
        return ": ".join(dict.fromkeys(filter(None, [self.title, self.heading])))


@dataclass(frozen=True)
class Stock:
    articles: bool
    passages: bool


async def stock(conn: Connection) -> Stock:
    """Which kinds there are to search."""
    query = """
        SELECT EXISTS (SELECT FROM article_index) AS articles,
               EXISTS (SELECT FROM documents) AS passages
    """
    [found] = await fetch_all(conn, Stock, query)
    return found


async def get_many(conn: Connection, ids: Sequence[str]) -> list[Source]:
    """In the order asked for. A passage that has since changed or gone is left out."""
    return await fetch_all(conn, Source, _SOURCES, [list(ids)])
