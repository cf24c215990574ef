"""Known issues and their fixes. `graph.knowledge.publishing` stores and indexes them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from kb.db import Connection, columns, fetch_all, fetch_column, fetch_one


@dataclass(frozen=True)
class Article:
    id: str
    product: str  # as the author wrote it; blank for any
    title: str
    symptoms: str
    fix: str
    examples: list[str] = field(default_factory=list)  # customers' ways of reporting it
    retired: bool = False
    staff_only: bool = False  # it is suggested on cards, and sent to nobody
    internal: bool = False  # it is sent to colleagues, and never to outsiders


_SELECT = f"SELECT {columns(Article)} FROM articles"


async def get(conn: Connection, article_id: str) -> Article | None:
    """The article, retired or not."""
    return await fetch_one(conn, Article, f"{_SELECT} WHERE id = %s", [article_id])


async def get_many(conn: Connection, ids: Sequence[str]) -> list[Article]:
    """Those of the articles that exist, retired or not, in the order asked for."""
    query = f"{_SELECT} JOIN unnest(%s::text[]) WITH ORDINALITY AS asked (id, n) USING (id)"
    return await fetch_all(conn, Article, f"{query} ORDER BY n", [list(ids)])


async def list_all(conn: Connection) -> list[Article]:
    return await fetch_all(conn, Article, f"{_SELECT} ORDER BY id")


async def changed_since_export(conn: Connection, exported: Sequence[Article]) -> list[Article]:
    """Those that are new, or that their help centre gave otherwise the last time."""
    query = "SELECT exported_as FROM articles WHERE exported_as IS NOT NULL"
    known = set(await fetch_column(conn, query))
    return [article for article in exported if _fingerprint(article) not in known]


async def note_export(conn: Connection, exported: Sequence[Article]) -> None:
    query = """
        UPDATE articles SET exported_as = given.fingerprint
        FROM unnest(%s::text[], %s::text[]) given (id, fingerprint) WHERE articles.id = given.id
    """
    await conn.execute(query, [[each.id for each in exported], list(map(_fingerprint, exported))])


def _fingerprint(article: Article) -> str:
    words = article.id, article.title, article.fix, article.staff_only
    return hashlib.sha256(repr(words).encode()).hexdigest()


async def save(conn: Connection, articles: Sequence[Article]) -> None:
    async with conn.cursor() as cursor:
        await cursor.executemany(
            """
            INSERT INTO articles AS a
                (id, product, title, symptoms, fix, examples, retired, staff_only, internal)
            VALUES (%(id)s, %(product)s, %(title)s, %(symptoms)s, %(fix)s, %(examples)s,
                    %(retired)s, %(staff_only)s, %(internal)s)
            ON CONFLICT (id) DO UPDATE
            SET product = excluded.product, title = excluded.title, symptoms = excluded.symptoms,
                fix = excluded.fix, examples = excluded.examples, retired = excluded.retired,
                staff_only = excluded.staff_only, internal = excluded.internal
            WHERE to_jsonb(a) - 'exported_as' <> to_jsonb(excluded) - 'exported_as'
            """,
            map(vars, articles),
        )


async def retire(conn: Connection, ids: Sequence[str]) -> None:
    await conn.execute("UPDATE articles SET retired = true WHERE id = ANY(%s)", [list(ids)])
