"""Articles as the SQL agent sees them."""

from collections.abc import Sequence
from dataclasses import dataclass

from kb.db import Connection, fetch_all


@dataclass(frozen=True)
class LiveArticle:
    id: str
    product: str
    title: str
    symptoms: str
    fix: str


async def among(conn: Connection, ids: Sequence[str]) -> list[LiveArticle]:
    """Those of the articles that exist and are not retired, in the order asked for."""
    return await fetch_all(
        conn,
        LiveArticle,
        """
        SELECT id, product, title, symptoms, fix FROM article_views.articles
        WHERE id = ANY(%(ids)s::text[]) ORDER BY array_position(%(ids)s::text[], id)
        """,
        {"ids": list(ids)},
    )
