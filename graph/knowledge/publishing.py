"""Publishing articles: storing them together with all that search needs to find them."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from graph.language import codes
from graph.language.embedding import MODEL, Embedder
from graph.language.faults import embed_faults, fault_words
from graph.language.products import canonical_product
from kb.db import Database
from kb.knowledge import article_index, articles
from kb.knowledge.article_index import Indexed
from kb.knowledge.articles import Article
from kb.sheets.article_sheet import STARTER_FILE, read_articles

_ANY_PRODUCT = re.compile(r"(?:all|any|general|generic|other|misc|various)(?: \w+s)?|n/a|\W*")
_BATCH = 100


@dataclass(frozen=True)
class _Source:
    """All that an article's place in the index is made from."""

    article_id: str
    kind: str
    codes: list[str]
    passages: list[str]

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(f"{MODEL} {self!r}".encode()).hexdigest()


async def publish_articles(
    db: Database,
    embedder: Embedder,
    published: Sequence[Article],
    progress: Callable[[int], None] | None = None,
) -> None:
    """Add or replace articles, all or none. `progress` is told of each further batch's size."""
    async with db.connection() as conn:
        known = await article_index.fingerprints(conn)
    indexed = []
    for start in range(0, len(published), _BATCH):
        batch = published[start : start + _BATCH]
        sources = [_source(article) for article in batch if not article.retired]
        changed = [each for each in sources if known.get(each.article_id) != each.fingerprint]
        indexed += await _embed(embedder, changed)
        if progress:
            progress(len(batch))
    async with article_index.changing(db) as conn:
        await articles.save(conn, published)
        await article_index.save(conn, indexed)


async def load_starter_articles(db: Database, embedder: Embedder) -> int:
    """Add the starter articles that are not there yet, so that a shop's edits stay. How many."""
    starters = read_articles(STARTER_FILE)
    async with db.connection() as conn:
        present = {each.id for each in await articles.get_many(conn, [a.id for a in starters])}
    missing = [article for article in starters if article.id not in present]
    await publish_articles(db, embedder, missing)
    return len(missing)


def _source(article: Article) -> _Source:
    generic = _ANY_PRODUCT.fullmatch(article.product.lower())
    texts = [article.title, article.symptoms, *article.examples]
    if article.symptoms not in ("", article.title):
        texts.append(f"{article.title}. {article.symptoms}")
    return _Source(
        article_id=article.id,
        kind="" if generic else canonical_product(article.product),
        codes=sorted(_codes(article)),
        passages=list(dict.fromkeys(filter(None, texts))),
    )


def _codes(article: Article) -> set[str]:
    """An example's model is just what that customer owned, so only its error codes count."""
    models = codes.codes_in(article.product)
    described = codes.codes_in(f"{article.title}\n{article.symptoms}")
    quoted = codes.errors(codes.codes_in("\n".join(article.examples)))
    return models | codes.as_models(models) | described | quoted


async def _embed(embedder: Embedder, sources: Sequence[_Source]) -> list[Indexed]:
    vectors = await embed_faults(embedder, [text for each in sources for text in each.passages])
    rows = []
    for source in sources:
        passages, vectors = np.split(vectors, [len(source.passages)])
        mean = passages.mean(axis=0)
        rows.append(
            Indexed(
                article_id=source.article_id,
                fingerprint=source.fingerprint,
                kind=source.kind,
                codes=source.codes,
                keys=sorted(codes.keys(source.codes)),
                text="\n".join(map(fault_words, source.passages)),
                centre=(mean / np.linalg.norm(mean)).astype(np.float16),
                passages=passages.astype(np.float16),
            )
        )
    return rows
