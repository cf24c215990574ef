"""Search at 50,000 passages against 5,000, and what re-ranking and importing cost.

Embedding 50,000 passages would take a quarter of an hour. So the imports are real but small, and
each library is then filled to size with further text of the same kind, whose vectors are those of
the imported passages with noise added. The text is this project's own manual, shuffled.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from time import monotonic

import numpy as np
import psutil
from pgvector import HalfVector

from bench.processes import Process
from bench.speed.stage import Figure, ms
from bench.workplace import Workplace, renewed
from graph.knowledge.search import search
from graph.language.embedding import Embedder, Vectors
from kb.db import Connection, Database, connect, fetch_column, fetch_value
from kb.knowledge import passage_index
from kb.knowledge.passage_index import Passage

SIZE = 50_000
_FEW, _MORE = 150, 600  # passages in the real imports
_SEARCHES, _RERANKINGS = 150, 40
_PASSAGES_A_FILE = 20
_NOISE = 0.05  # in each dimension, which leaves a cosine of 0.7 to the real vector
_MANUAL = Path(__file__).parents[2] / "docs"
_VECTOR_INDEX = "passages_embedding_idx"


@dataclass(frozen=True)
class _Import:
    seconds: float
    megabytes: float


async def passages(site: Workplace) -> AsyncIterator[Figure]:
    texts = _texts()
    async with (
        renewed(site, "tenth") as tenth,
        renewed(site) as whole,
        connect(tenth.database_url) as small,
        connect(whole.database_url) as large,
    ):
        await _import(tenth, texts, 1)  # migrates, and converts the re-ranker
        await _import(whole, texts, 1)
        start = await _import(tenth, texts, 1)
        few, more = await _import(tenth, texts, _FEW), await _import(whole, texts, _MORE)
        real = await _stored_vectors(large)
        await asyncio.gather(_fill(small, texts, real, SIZE // 10), _fill(large, texts, real, SIZE))
        at_size = await _import(whole, texts, _MORE)
        embedder = Embedder(site.postgres.settings.embedding_model_folder)
        for figure in await _search_figures(small, large, embedder):
            yield figure
        yield await _reranking_figure(large, embedder)
    for figure in _import_figures(start, few, more, at_size):
        yield figure


def _import_figures(start: _Import, few: _Import, more: _Import, at_size: _Import) -> list[Figure]:
    first, second, last = (
        (each.seconds - start.seconds) / count
        for each, count in ((few, _FEW), (more, _MORE), (at_size, _MORE))
    )
    memory = max(each.megabytes for each in (few, more, at_size))
    return [
        Figure(
            f"Import, a passage: of {_FEW}, of {_MORE}, and of {_MORE} beside {SIZE:,}",
            f"{ms(first)}, {ms(second)} and {ms(last)}",
            "linear: within 1.5 times",
            max(second, last) <= 1.5 * first,
        ),
        Figure("Import's peak memory", f"{memory:.0f} MB", "under 1 GB", memory < 1024),
    ]


async def _search_figures(small: Database, large: Database, embedder: Embedder) -> list[Figure]:
    """Each question goes to both in turn, so that the machine's drift tells on both alike."""
    await embedder.load()
    times = []
    for question in islice(_questions(seed=1), _SEARCHES):
        began = monotonic()
        [vector] = await embedder.embed([question])
        embedding = monotonic() - began
        times.append([embedding + await _look_up(db, question, vector) for db in (small, large)])
    at_a_tenth, at_size = np.percentile(times, 95, axis=0).tolist()
    ratio = at_size / at_a_tenth
    return [
        Figure(f"Search of {SIZE:,} passages, p95", ms(at_size), "under 100 ms", at_size < 0.1),
        Figure(
            f"The same against {SIZE // 10:,}",
            f"{ms(at_size)} against {ms(at_a_tenth)}: {ratio:.2f} times",
            "within 1.3 times",
            ratio <= 1.3,
        ),
    ]


async def _reranking_figure(db: Database, embedder: Embedder) -> Figure:
    """What a whole search takes beyond its look-up. Every second question is a follow-up."""
    await search(db, embedder, next(_texts()), None)  # loads the model
    questions, extra = _questions(seed=2), []
    for number in range(_RERANKINGS):
        question, context = next(questions), next(questions) if number % 2 else ""
        [vector] = await embedder.embed([question])
        began = monotonic()
        await search(db, embedder, question, None, context=context)
        extra.append(monotonic() - began - await _look_up(db, question, vector))
    median, p95 = np.percentile(extra, [50, 95]).tolist()
    return Figure(
        "Re-ranking, median and p95", f"{ms(median)}, {ms(p95)}", "under 300 ms", p95 < 0.3
    )


async def _look_up(db: Database, question: str, vector: Vectors) -> float:
    began = monotonic()
    async with db.connection() as conn:
        await passage_index.shortlist(conn, {question: 1.0}, vector, internal=False)
    return monotonic() - began


async def _import(place: Workplace, texts: Iterator[str], count: int) -> _Import:
    command = ("tellonce", "docs", "add", str(_write(place.folder, texts, count)))
    process = Process(place.environment(), place.folder, command)
    began, peak = monotonic(), 0
    running = asyncio.create_task(process.run())
    while not (await asyncio.wait([running], timeout=0.1))[0]:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, psutil.Process(process.pid).memory_info().rss)
    if running.result():
        raise RuntimeError("".join(process.log[-5:]))
    return _Import(monotonic() - began, peak / 2**20)


def _write(parent: Path, texts: Iterator[str], count: int) -> Path:
    folder = Path(mkdtemp(dir=parent))
    for number, text in enumerate(islice(texts, count)):
        with (folder / f"{number // _PASSAGES_A_FILE}.md").open("a") as file:
            file.write(f"## Part {number}\n\n{text}\n\n")
    return folder


async def _stored_vectors(db: Database) -> Vectors:
    async with db.connection() as conn:
        rows = await fetch_column(conn, "SELECT halfvec_send(embedding) FROM passages")
    return np.array([HalfVector.from_binary(row).to_numpy() for row in rows], dtype=np.float32)


async def fill_library(place: Workplace, size: int) -> None:
    async with connect(place.database_url) as db:
        await _fill(db, _texts(), await _stored_vectors(db), size)


async def _fill(db: Database, texts: Iterator[str], real: Vectors, size: int) -> None:
    """The vector index is built afterwards, which is several times quicker."""
    async with db.connection() as conn:
        creation = await fetch_value(conn, "SELECT pg_get_indexdef(%s::regclass)", [_VECTOR_INDEX])
        await conn.execute(f"DROP INDEX {_VECTOR_INDEX}")
        while (count := await fetch_value(conn, "SELECT count(*) FROM passages")) < size:
            await _add_lookalikes(conn, texts, real, range(count, min(count + 2000, size)))
        await conn.execute(f"SET maintenance_work_mem = '256MB'; {creation}")
    await passage_index.recount_terms(db)


async def _add_lookalikes(
    conn: Connection, texts: Iterator[str], real: Vectors, numbers: range
) -> None:
    generator = np.random.default_rng(numbers.start)
    chosen = generator.choice(real, len(numbers))
    vectors = chosen + generator.normal(0, _NOISE, chosen.shape)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    made = [
        Passage(f"filler-{n}", f"Part {n}", None, t, t)
        for n, t in zip(numbers, texts, strict=False)
    ]
    await conn.execute("ANALYZE passages")  # its foreign key is checked by a cached plan
    document_id = await fetch_value(conn, "SELECT min(id) FROM documents")
    await passage_index.add(conn, document_id, made, vectors)


def _sentences() -> list[str]:
    manual = " ".join(page.read_text() for page in sorted(_MANUAL.glob("*.md")))
    return re.findall(r"[A-Z][a-z][\w ,'-]{40,160}\.", " ".join(manual.split()))


def _texts() -> Iterator[str]:
    """Of some 450 characters. A model number each makes the vocabulary grow, as a real one does."""
    random, sentences = Random(0), _sentences()
    while True:
        yield f"{' '.join(random.sample(sentences, 5))} See model Z{random.randrange(SIZE)}."


def _questions(seed: int) -> Iterator[str]:
    random, sentences = Random(seed), _sentences()
    for sentence in random.sample(sentences, len(sentences)):
        yield f"How is it that {' '.join(sentence.lower().split()[:10])}?"
