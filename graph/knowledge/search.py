"""Finding the article that answers a message, and judging whether it is safe to send."""

from collections.abc import Collection
from dataclasses import dataclass
from importlib.resources import files
from typing import Literal
from weakref import WeakKeyDictionary

from graph.knowledge.ranking import Scored, rank, read_query
from graph.language import codes
from graph.language.embedding import Embedder, Vectors
from graph.language.faults import embed_faults, fault_words
from kb.db import Database
from kb.knowledge import article_index
from kb.text import storable

Band = Literal["sure", "unsure", "nothing"]

_MAX_CHARACTERS = 2000
_CANDIDATES = 3

# Chosen together, and for this embedding model: measure with `tellonce eval` after any change.
_RELATED = 0.33
_RIVAL_WEIGHT, _UNCOVERED_WEIGHT = 0.6, 0.45
# What an unrelated article scores, so that a knowledge base of one is judged like any other.
_WEAKEST_RIVAL = 0.28
_SURE = 0.305
_MARGIN, _MARGIN_OVER_SIBLING = 0.02, 0.1

_COMMON_COMPLAINTS = (files(__package__) / "common_complaints.txt").read_text("utf-8").splitlines()
_complaint_vectors: WeakKeyDictionary[Embedder, Vectors] = WeakKeyDictionary()


@dataclass(frozen=True)
class Candidate:
    id: str
    title: str
    score: float


@dataclass(frozen=True)
class Found:
    band: Band
    candidates: list[Candidate]  # best first, whatever the band


async def prepare_search(embedder: Embedder, text: str) -> None:
    """Leaves the text's embedding in the cache, which is most of a search's work."""
    await embed_faults(embedder, [_opening(text)])


async def search_articles(
    db: Database, embedder: Embedder, text: str, product: str | None, exclude: Collection[str] = ()
) -> Found:
    """`exclude` holds the articles whose fix failed for this customer."""
    async with db.connection() as conn:
        if await article_index.is_empty(conn):
            return Found("nothing", [])
    text = _opening(text)
    query, fault = read_query(text, storable(product or "")), fault_words(text)
    [vector] = await embed_faults(embedder, [text])
    async with db.connection() as conn:
        keys = sorted(codes.keys(query.codes))
        ranked = rank(query, await article_index.shortlist(conn, fault, vector, query.kinds, keys))

    offered = [each for each in ranked if each.match.id not in exclude][:_CANDIDATES]
    candidates = [Candidate(s.match.id, s.match.title, round(s.score, 3)) for s in offered]
    if not offered or offered[0].score < _RELATED:
        return Found("nothing", candidates)
    best, *others = offered
    if not best.fits or any(_too_close(best, other) for other in others):
        return Found("unsure", candidates)
    async with db.connection() as conn:
        passages = await article_index.passages(conn, best.match.id)
    uncovered = await _uncovered(embedder, vector, passages)
    return Found("sure" if _confidence(best, ranked, uncovered) >= _SURE else "unsure", candidates)


def _opening(text: str) -> str:
    return storable(text[:_MAX_CHARACTERS])


def _too_close(best: Scored, other: Scored) -> bool:
    """Articles that differ in a code which the message does not give need a wider gap."""
    siblings = codes.disagree(best.match.codes, other.match.codes)
    return best.score - other.score < (_MARGIN_OVER_SIBLING if siblings else _MARGIN)


async def _uncovered(embedder: Embedder, vector: Vectors, passages: Vectors) -> float:
    """How much more the message sounds like some common complaint than the article does.

    "I lost the remote" is close to an article on remotes that do not work, and a small knowledge
    base has no rival to say otherwise. But it is far closer to "I lost it" than that article is.
    """
    if embedder not in _complaint_vectors:
        _complaint_vectors[embedder] = await embedder.embed(_COMMON_COMPLAINTS)
    complaints = _complaint_vectors[embedder]
    covered = (passages @ complaints.T).max(axis=0, initial=-1)
    return float((complaints @ vector - covered).max())


def _confidence(best: Scored, ranked: list[Scored], uncovered: float) -> float:
    # A fix that often fails loses trust. One that often works is no better a match for that.
    merit = min(best.relevance, best.score)
    # An excluded article is still a rival, or its going would flatter the next one.
    rival = max([_WEAKEST_RIVAL, *(each.score for each in ranked if each is not best)])
    return merit - _RIVAL_WEIGHT * rival - _UNCOVERED_WEIGHT * uncovered
