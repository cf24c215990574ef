"""The search index over articles: full-text terms and pgvector embeddings."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from pgvector import HalfVector

from kb.db import Connection, Database, fetch_all, fetch_column

Vectors = NDArray[np.floating]

_WIDTH = 384
_WORDINGS_THAT_SHOW_SCOPE = 5  # a title and symptoms make three, which agree by construction

# Four short lists, each from an index and each bounded, so that the cost does not grow with the
# knowledge base. Only their union is scored in full.
_SHORTLIST = """
WITH asked AS MATERIALIZED (
    SELECT term, articles, CASE WHEN term = ANY(words) THEN weight END AS weight
    FROM article_terms, tsvector_to_array(to_tsvector('english', %(text)s)) AS words
    WHERE term = ANY(words || %(keys)s::text[])
),
with_every_code AS MATERIALIZED (
    SELECT article_id, centre FROM article_index
    WHERE terms @> (SELECT array_agg(term) FROM asked WHERE term = ANY(%(keys)s))
),
with_a_rare_term AS MATERIALIZED (
    SELECT article_id, centre FROM article_index
    WHERE terms && (SELECT array_agg(term) FROM asked WHERE articles <= 20)
),
shortlist AS (
    (SELECT article_id FROM article_index ORDER BY centre <#> %(vector)s::halfvec LIMIT 8)
    UNION
    (SELECT article_id FROM article_index WHERE kind = ANY(%(kinds)s)
     ORDER BY centre <#> %(vector)s::halfvec LIMIT 16)
    UNION
    (SELECT article_id FROM (SELECT * FROM with_every_code LIMIT 500) AS first
     ORDER BY centre <#> %(vector)s::halfvec LIMIT 4)
    UNION
    (SELECT article_id FROM with_a_rare_term ORDER BY centre <#> %(vector)s::halfvec LIMIT 4)
)
SELECT a.id, a.title, a.product, a.symptoms, a.fix, i.kind, i.codes,
    -(i.centre <#> %(vector)s::halfvec) AS overall,
    (SELECT -min(embedding <#> %(vector)s::halfvec) FROM article_passages WHERE article_id = a.id)
        AS closest,
    (SELECT count(*) FROM article_passages WHERE article_id = a.id) AS wordings,
    (SELECT coalesce(sum(weight) FILTER (WHERE term = ANY(i.terms)) / (sum(weight) + 1), 0)
     FROM asked) AS shared_words,
    outcomes.worked, outcomes.failed, a.internal, a.staff_only
FROM article_index AS i
JOIN articles AS a ON a.id = i.article_id
CROSS JOIN LATERAL (
    SELECT count(*) FILTER (WHERE result = 'worked') AS worked,
           count(*) FILTER (WHERE result = 'failed') AS failed
    FROM (SELECT result FROM fixes WHERE article_id = a.id AND NOT reworded AND result IS NOT NULL
          ORDER BY id DESC LIMIT 30) AS latest
) AS outcomes
WHERE i.article_id = ANY(ARRAY(SELECT article_id FROM shortlist)) AND NOT a.retired
    AND (%(internal)s OR NOT a.internal)
"""


@dataclass(frozen=True)
class Indexed:
    article_id: str
    fingerprint: str
    kind: str
    codes: list[str]
    keys: list[str]  # terms to be matched as they stand
    text: str
    centre: Vectors
    passages: Vectors


@dataclass(frozen=True)
class Match:
    """What the index knows of one article beside one message."""

    id: str
    title: str
    product: str
    symptoms: str
    fix: str
    kind: str
    codes: list[str]
    overall: float  # cosine to the article's centre
    closest: float  # cosine to its closest passage
    wordings: int  # its passages: the title, the symptoms, both, and each example
    shared_words: float  # from 0 to 1, rare words counting for more
    worked: int  # among its latest outcomes
    failed: int
    internal: bool = False
    staff_only: bool = False

    @property
    def has_examples(self) -> bool:
        return self.wordings >= _WORDINGS_THAT_SHOW_SCOPE


async def shortlist(
    conn: Connection,
    text: str,
    vector: Vectors,
    kinds: Sequence[str],
    keys: Sequence[str],
    internal: bool,
) -> list[Match]:
    """The articles worth scoring, in no order. Those for `kinds` get a list of their own."""
    params = {
        "text": text,
        "vector": HalfVector(vector),
        "kinds": list(kinds),
        "keys": list(keys),
        "internal": internal,
    }
    return await fetch_all(conn, Match, _SHORTLIST, params)


async def passages(conn: Connection, article_id: str) -> Vectors:
    query = "SELECT halfvec_send(embedding) FROM article_passages WHERE article_id = %s"
    rows = [HalfVector.from_binary(row) for row in await fetch_column(conn, query, [article_id])]
    return np.array([row.to_numpy() for row in rows], dtype=np.float32).reshape(-1, _WIDTH)


async def fingerprints(conn: Connection) -> dict[str, str]:
    cursor = await conn.execute("SELECT article_id, fingerprint FROM article_index")
    return {row["article_id"]: row["fingerprint"] async for row in cursor}


@asynccontextmanager
async def changing(db: Database) -> AsyncIterator[Connection]:
    """A transaction for changing articles, one writer at a time. Searches go on beside it."""
    async with db.transaction() as conn:
        await conn.execute("LOCK article_index IN EXCLUSIVE MODE")
        yield conn
        await conn.execute(
            "DELETE FROM article_index USING articles WHERE id = article_id AND retired"
        )
        await conn.execute("REFRESH MATERIALIZED VIEW CONCURRENTLY article_terms")
        # Or searches would be planned for the old size until autovacuum comes by.
        await conn.execute("ANALYZE articles, article_index, article_passages, article_terms")


async def save(conn: Connection, rows: Sequence[Indexed]) -> None:
    ids = [row.article_id for row in rows]
    await conn.execute("DELETE FROM article_index WHERE article_id = ANY(%s)", [ids])
    async with conn.cursor() as cursor:
        await cursor.executemany(
            """
            INSERT INTO article_index (article_id, fingerprint, kind, codes, terms, centre)
            VALUES (%(article_id)s, %(fingerprint)s, %(kind)s, %(codes)s,
                    tsvector_to_array(to_tsvector('english', %(text)s)) || %(keys)s::text[],
                    %(centre)s::halfvec)
            """,
            (vars(row) | {"centre": HalfVector(row.centre)} for row in rows),
        )
        async with cursor.copy("COPY article_passages FROM STDIN (FORMAT binary)") as copy:
            for row in rows:
                for passage in row.passages:
                    await copy.write_row((row.article_id, HalfVector(passage).to_binary()))
