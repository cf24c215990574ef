"""The categories of problem, and the examples that teach them to the local engine."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from kb.db import Connection, fetch_all, fetch_column, fetch_value
from kb.text import excerpt, storable

# Training takes memory by the square of this.
EXAMPLES_KEPT = 2500
_EXAMPLE_CHARACTERS = 600


@dataclass(frozen=True)
class Example:
    case_id: int
    text: str
    product: str | None
    category: str


@dataclass(frozen=True)
class StoredExample(Example):
    corrected: bool
    embedding: bytes | None
    revision: int


async def names(conn: Connection) -> list[str]:
    """The defaults, then the shop's own in the order that they came."""
    return await fetch_column(conn, "SELECT name FROM categories ORDER BY position")


async def add(conn: Connection, new_names: Iterable[str]) -> None:
    await conn.execute(
        "INSERT INTO categories (name) SELECT unnest(%s::text[]) ON CONFLICT DO NOTHING",
        [sorted(set(new_names))],
    )


async def correct(conn: Connection, example: Example) -> None:
    """Keep a category that staff chose for a case. Engines learn it at their next refresh."""
    await add(conn, [example.category])
    await store_examples(conn, [example], corrected=True)


async def store_examples(conn: Connection, examples: Sequence[Example], corrected: bool) -> None:
    """One example a case. An import never overrules what staff have corrected."""
    async with conn.cursor() as cursor:
        await cursor.executemany(
            """
            INSERT INTO category_examples AS kept (case_id, text, product, category, corrected)
            VALUES (%s, %s, %s, %s, %s)
            ON CONFLICT (case_id) DO UPDATE SET
                text = excluded.text, product = excluded.product, category = excluded.category,
                corrected = excluded.corrected, revision = DEFAULT,
                embedding = CASE WHEN kept.text = excluded.text THEN kept.embedding END
            WHERE excluded.corrected OR NOT kept.corrected
            """,
            [(e.case_id, _shortened(e.text), e.product, e.category, corrected) for e in examples],
        )
    await _drop_surplus(conn)


async def examples(conn: Connection) -> list[StoredExample]:
    """Oldest first."""
    return await fetch_all(conn, StoredExample, "SELECT * FROM category_examples ORDER BY revision")


async def store_embeddings(conn: Connection, by_revision: Mapping[int, bytes]) -> None:
    """Rows that somebody else is changing are left for the next time."""
    await conn.execute(
        """
        UPDATE category_examples SET embedding = computed.embedding
        FROM unnest(%(revisions)s::bigint[], %(embeddings)s::bytea[]) computed (revision, embedding)
        WHERE category_examples.revision = computed.revision AND case_id IN (
            SELECT case_id FROM category_examples WHERE revision = ANY(%(revisions)s::bigint[])
            FOR UPDATE SKIP LOCKED
        )
        """,
        {"revisions": list(by_revision), "embeddings": list(by_revision.values())},
    )


async def fingerprint(conn: Connection) -> str:
    """Changes whenever an example comes, goes or changes, in whatever order those commit."""
    value: str = await fetch_value(
        conn, "SELECT count(*) || ':' || coalesce(sum(revision), 0) FROM category_examples"
    )
    return value


async def _drop_surplus(conn: Connection) -> None:
    """The commonest categories give up their oldest examples, corrections last."""
    await conn.execute(
        """
        DELETE FROM category_examples WHERE case_id IN (
            SELECT case_id FROM category_examples
            ORDER BY
                row_number() OVER (PARTITION BY category ORDER BY corrected DESC, revision DESC),
                revision DESC
            OFFSET %s
        )
        """,
        [EXAMPLES_KEPT],
    )


def _shortened(text: str) -> str:
    return excerpt(storable(text), _EXAMPLE_CHARACTERS)
