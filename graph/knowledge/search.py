"""Finding the article or passage that answers a message, and judging whether to send it."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from graph.knowledge.article_search import search_articles
from graph.knowledge.candidates import LIKELY, SURE, Candidate, Judged, chance
from graph.knowledge.html import as_markdown
from graph.knowledge.passage_search import as_searched, search_passages
from graph.language.embedding import Embedder
from graph.language.faults import fault_readings
from kb.db import Database
from kb.knowledge import sources
from kb.text import storable

Band = Literal["sure", "unsure", "nothing"]

_MAX_CHARACTERS = 2000
_CLEAR_LEAD, _LEADS_WORTH = 1.5, 0.7  # in log-odds


@dataclass(frozen=True)
class Page:
    source: Candidate
    text: str  # in Markdown


@dataclass(frozen=True)
class Found:
    band: Band
    candidates: list[Candidate]  # best first, whatever the band: up to three of each kind
    answer: str | None = None  # the best one's text in Markdown, whatever the band
    likely: bool = False  # the best is sure, or at least worth offering while a person looks
    reason: str = "There is nothing to search."  # for the band, in an operator's words
    pages: Sequence[Page] = ()  # the candidates that are on the subject at all


async def search(
    db: Database,
    embedder: Embedder,
    text: str,
    product: str | None,
    exclude: Collection[str] = (),
    *,
    internal: bool = False,
    context: str = "",
) -> Found:
    """`exclude` holds the ids of what failed for this customer. `internal` admits internal
    sources. `context` is the thread's earlier question, which a follow-up may lean on.
    """
    text, context, product = _opening(text), _opening(context), storable(product or "")
    async with db.connection() as conn:
        stock = await sources.stock(conn)
    searches = []
    if stock.passages:  # first, so that its query runs while the fault is being embedded
        searches.append(search_passages(db, embedder, text, context, exclude, internal))
    if stock.articles:
        searches.append(search_articles(db, embedder, text, product, exclude, internal))
    # Reversed, so that an article wins a tie.
    judged = chain.from_iterable(reversed(await asyncio.gather(*searches)))
    return _found(sorted(judged, key=lambda each: -each.odds))


def expect_search(embedder: Embedder, text: str) -> None:
    embedder.expect([as_searched(text), *fault_readings([text])])


def _opening(text: str) -> str:
    return storable(text[:_MAX_CHARACTERS])


def _found(judged: list[Judged]) -> Found:
    if not judged:
        return Found("nothing", [])
    best = judged[0]
    band, reason = _band(best, any(each.related for each in judged))
    return Found(
        band=band,
        candidates=[each.candidate for each in judged],
        answer=_text(best),
        likely=band == "sure" or (best.relevant and best.odds >= _likely_from(judged)),
        reason=reason,
        pages=[Page(each.candidate, _text(each)) for each in judged if each.related],
    )


def _likely_from(judged: list[Judged]) -> float:
    """An article of a few keywords scores low on any sentence, so a clear lead counts too."""
    best, *rest = judged
    stands_alone = all(best.odds - each.odds >= _CLEAR_LEAD for each in rest)
    return LIKELY - _LEADS_WORTH * (stands_alone and best.source.file is None)


def _text(judged: Judged) -> str:
    return judged.answer if judged.source.file else as_markdown(judged.answer)


def _band(best: Judged, any_related: bool) -> tuple[Band, str]:
    if not any_related:
        return "nothing", "Nothing is on this subject."
    scores = f"The best scores {chance(best.odds):.2f}, and {chance(SURE):.2f} is needed."
    return "sure" if best.odds >= SURE else "unsure", best.doubt or scores
