"""Teaching the local engine a shop's own categories."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from graph.language.embedding import Embedder
from kb.cases import categories
from kb.cases.categories import Example, StoredExample
from kb.db import Connection

# Small enough that an import's transaction is never idle for long between statements.
_EMBEDDED_AT_ONCE = 100


async def teach(conn: Connection, embedder: Embedder, examples: Sequence[Example]) -> None:
    """Learn from past tickets, oldest first. However many there are, the work is bounded."""
    await categories.add(conn, (example.category for example in examples))
    await categories.store_examples(conn, _fair_share(examples), corrected=False)
    await embedded_examples(conn, embedder)


async def embedded_examples(conn: Connection, embedder: Embedder) -> list[StoredExample]:
    """The shop's examples, each with its embedding, which is stored once computed."""
    examples = await categories.examples(conn)
    waiting = [example for example in examples if example.embedding is None]
    computed: dict[int, bytes] = {}
    for start in range(0, len(waiting), _EMBEDDED_AT_ONCE):
        batch = waiting[start : start + _EMBEDDED_AT_ONCE]
        vectors = await embedder.embed([example.text for example in batch])
        new = {e.revision: vector.tobytes() for e, vector in zip(batch, vectors, strict=True)}
        await categories.store_embeddings(conn, new)
        computed |= new
    return [replace(e, embedding=e.embedding or computed[e.revision]) for e in examples]


def _fair_share(examples: Sequence[Example]) -> list[Example]:
    """The newest examples of every category in turn, until the store is full."""
    seen: Counter[str] = Counter()
    ranked = []
    for index in reversed(range(len(examples))):
        seen[examples[index].category] += 1
        ranked.append((seen[examples[index].category], index))
    kept = sorted(index for _, index in sorted(ranked)[: categories.EXAMPLES_KEPT])
    return [examples[index] for index in kept]
