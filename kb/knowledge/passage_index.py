"""The search index over documents' passages: BM25 terms and pgvector embeddings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from pgvector import HalfVector

from kb.db import Connection, Database, fetch_all, fetch_column
from kb.knowledge.sources import Source

Vectors = NDArray[np.floating]

# BM25's usual k1 and b. The mean length is fixed, so that no weight depends on another passage.
_ADD = """
WITH added AS (
    INSERT INTO passages (id, document_id, heading, page, text, answer, embedding)
    VALUES (%(id)s, %(document_id)s, %(heading)s, %(page)s, %(text)s, %(answer)s,
            %(embedding)s::halfvec)
    RETURNING key
)
INSERT INTO passage_terms (passage, term, weight)
SELECT key, lexeme, uses / (uses + 1.2 * (0.25 + 0.75 * sum(uses) OVER () / 50))
FROM added, unnest(terms_of(%(text)s)), cardinality(positions) AS uses
"""

_ADMITTED = """
(SELECT %(internal)s OR NOT internal FROM documents JOIN collections ON location = collection
 WHERE documents.id = document_id)
"""

# Two short lists, each from an index and each bounded, so that the cost does not grow with the
# library. Only their union is scored in full.
_SHORTLIST = f"""
WITH rated AS (
    SELECT wording, emphasis, lexeme AS term, coalesce(
        (SELECT rarity FROM term_rarities WHERE term = lexeme),
        (SELECT rarity FROM term_rarities WHERE term = '')
    ) AS rarity
    FROM unnest(%(wordings)s::text[], %(emphases)s::float[]) AS asked (wording, emphasis),
         unnest(terms_of(wording))
),
asked AS MATERIALIZED (
    SELECT term, sum(share) AS share
    FROM (SELECT term, emphasis * rarity / sum(rarity) OVER (PARTITION BY wording) AS share
          FROM rated) AS shares
    GROUP BY term
),
by_words AS (
    SELECT passage, sum(share * weight) AS score
    FROM (SELECT * FROM asked ORDER BY share DESC LIMIT 16) AS telling,
    LATERAL (SELECT passage, weight FROM passage_terms WHERE term = telling.term
             ORDER BY weight DESC LIMIT 200) AS best
    GROUP BY passage ORDER BY score DESC, passage
),
shortlist AS (
    (SELECT key FROM passages WHERE {_ADMITTED}
     ORDER BY embedding <#> %(vector)s::halfvec LIMIT 20)
    UNION
    (SELECT passage FROM by_words
     WHERE (SELECT {_ADMITTED} FROM passages WHERE key = passage) LIMIT 20)
)
SELECT passages.id, title, file, heading, url, page, internal, document_id, text, answer,
    -(embedding <#> %(vector)s::halfvec) AS likeness,
    (SELECT coalesce(sum(share * weight), 0)
     FROM (SELECT term, weight FROM passage_terms WHERE passage = key OFFSET 0) AS own
     JOIN asked USING (term)) AS shared_words
FROM passages
CROSS JOIN LATERAL (
    SELECT title, file, url, internal FROM documents JOIN collections ON location = collection
    WHERE documents.id = document_id OFFSET 0
) AS document
WHERE key = ANY(ARRAY(SELECT key FROM shortlist))
"""


@dataclass(frozen=True)
class Passage:
    id: str
    heading: str
    page: int | None
    text: str  # as search reads it
    answer: str  # as it is quoted, in Markdown


@dataclass(frozen=True, kw_only=True)
class Match(Source):
    """What the index knows of one passage beside one message."""

    document_id: int
    text: str
    answer: str
    likeness: float  # cosine
    shared_words: float  # BM25, as a share of the most that the message could score


async def shortlist(
    conn: Connection, wordings: dict[str, float], vector: Vectors, internal: bool
) -> list[Match]:
    """The passages worth scoring, in no order. The wordings' emphases add up to 1."""
    params = {
        "wordings": list(wordings),
        "emphases": list(wordings.values()),
        "vector": HalfVector(vector),
        "internal": internal,
    }
    return await fetch_all(conn, Match, _SHORTLIST, params)


async def ids_in(conn: Connection, location: str, file: str) -> set[str]:
    query = """
        SELECT id FROM passages
        WHERE document_id = (SELECT id FROM documents WHERE collection = %s AND file = %s)
    """
    return set(await fetch_column(conn, query, [location, file]))


async def add(
    conn: Connection, document_id: int, passages: Sequence[Passage], vectors: Vectors
) -> None:
    rows = (
        vars(passage) | {"document_id": document_id, "embedding": HalfVector(vector)}
        for passage, vector in zip(passages, vectors, strict=True)
    )
    async with conn.cursor() as cursor:
        await cursor.executemany(_ADD, rows)


async def keep_only(conn: Connection, document_id: int, passages: Sequence[Passage]) -> None:
    """Those that stay may have moved to another page."""
    ids, pages = [each.id for each in passages], [each.page for each in passages]
    await conn.execute(
        "DELETE FROM passages WHERE document_id = %s AND id NOT IN (SELECT unnest(%s::text[]))",
        [document_id, ids],
    )
    await conn.execute(
        """
        UPDATE passages SET page = now.page
        FROM unnest(%s::text[], %s::integer[]) AS now (id, page)
        WHERE document_id = %s AND passages.id = now.id AND passages.page <> now.page
        """,
        [ids, pages, document_id],
    )


async def recount_terms(db: Database) -> None:
    """After a batch of changes. Until then search works, but takes new words for rare ones."""
    async with db.connection() as conn:
        # Or searches would be planned for the old size until autovacuum comes by.
        await conn.execute("VACUUM (ANALYZE, SKIP_LOCKED) passage_terms")
        await conn.execute("REFRESH MATERIALIZED VIEW CONCURRENTLY term_rarities")
        await conn.execute("ANALYZE (SKIP_LOCKED) documents, passages, term_rarities")
