"""Finding the article that answers a message, and judging whether it is safe to send."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from importlib.resources import files
from typing import Literal
from weakref import WeakKeyDictionary

from graph import codes
from graph.embedding import Embedder, Vectors
from graph.library import fault_words
from graph.products import canonical_product, model_in, product_in, products_in, same_kind
from kb import article_index
from kb.article_index import Match
from kb.db import Database
from kb.text import storable

Band = Literal["sure", "unsure", "nothing"]

_MAX_CHARACTERS = 2000
_CANDIDATES = 3

# The parts of a score. docs/knowledge.md explains them.
_OVERALL, _CLOSEST, _SHARED_WORDS = 0.5, 0.4, 0.1
_OUTCOMES = 0.08
_SAME_ERROR, _SAME_MODEL = 0.25, 0.06
_SECOND_DEVICE, _MISFIT = 0.05, 0.4

# The bands. The weights are a logistic regression's, fitted on whether the best article was right.
_RELATED = 0.35
_RIVAL_WEIGHT, _WEAKEST_RIVAL = 0.46, 0.3
_UNCOVERED_WEIGHT = 0.58
_SURE = 0.333
_MARGIN, _MARGIN_OVER_SIBLING = 0.02, 0.1

_COMMON_COMPLAINTS = (files("graph") / "common_complaints.txt").read_text("utf-8").splitlines()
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


@dataclass(frozen=True)
class _Query:
    kind: str | None
    devices: set[str]
    words: set[str]  # of the text and the product
    model: str | None
    codes: set[str]


@dataclass(frozen=True)
class _Scored:
    match: Match
    fits: bool  # False: it is for another device, model or error code
    score: float


async def search_articles(
    db: Database, embedder: Embedder, text: str, product: str | None, exclude: Collection[str] = ()
) -> Found:
    """`exclude` holds the articles whose fix failed for this customer."""
    async with db.connection() as conn:
        if await article_index.is_empty(conn):
            return Found("nothing", [])
    text = storable(text[:_MAX_CHARACTERS])
    query = _read(text, storable(product or ""))
    fault = fault_words(text)
    [vector] = await embedder.embed([fault])
    async with db.connection() as conn:
        keys = sorted(codes.keys(query.codes))
        matches = await article_index.shortlist(conn, fault, vector, _kinds(query.kind), keys)

    ranked = _rank(query, matches)
    offered = [each for each in ranked if each.match.id not in exclude][:_CANDIDATES]
    candidates = [Candidate(s.match.id, s.match.title, round(s.score, 3)) for s in offered]
    if not offered or offered[0].score < _RELATED:
        return Found("nothing", candidates)
    uncovered = await _uncovered(embedder, vector, offered[0].match)
    sure = _is_confident(offered[0], ranked, uncovered) and _stands_alone(offered)
    return Found("sure" if sure else "unsure", candidates)


def _read(text: str, product: str) -> _Query:
    both = f"{text}\n{product}"
    found = codes.codes_in(both)
    return _Query(
        kind=canonical_product(product) or product_in(text),
        devices=products_in(text),
        words=_words(both),
        model=model_in(both),
        codes=found | codes.as_models(found),
    )


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _kinds(kind: str | None) -> list[str]:
    if kind is None:
        return [""]
    return [
        "",
        *(each for each in (kind, "computer", "laptop", "desktop") if same_kind(kind, each)),
    ]


def _rank(query: _Query, matches: list[Match]) -> list[_Scored]:
    has_own_articles = any(match.kind == query.kind for match in matches)
    scored = []
    for match in matches:
        fits = _fits_device(query, match, has_own_articles) and _fits_model(query, match)
        score = _likeness(match) + _record(match) + (_exactness(query, match) if fits else -_MISFIT)
        scored.append(_Scored(match, fits, score))
    return sorted(scored, key=lambda each: (-each.score, each.match.id))


def _fits_device(query: _Query, match: Match, has_own_articles: bool) -> bool:
    if query.kind is None or not match.kind or same_kind(query.kind, match.kind):
        return True
    if match.kind in query.devices or _words(match.product) <= query.words:
        return True
    ours, theirs = product_in(query.kind), product_in(match.product)
    if ours and theirs:
        return False
    # A name that we do not know ("Acme X200", "Outlook") may be, or run on, any device.
    return bool(ours) or not has_own_articles


def _fits_model(query: _Query, match: Match) -> bool:
    model = model_in(match.product)
    if model and query.model and not _words(model) & query.words:
        return False
    return not codes.disagree(query.codes, match.codes)


def _likeness(match: Match) -> float:
    return _OVERALL * match.overall + _CLOSEST * match.closest + _SHARED_WORDS * match.shared_words


def _record(match: Match) -> float:
    """Outcomes move an article a little, and one outcome hardly at all."""
    return _OUTCOMES * (match.worked - match.failed) / (match.worked + match.failed + 4)


def _exactness(query: _Query, match: Match) -> float:
    shared = codes.keys(query.codes) & codes.keys(match.codes)
    errors = shared & codes.keys(codes.errors(query.codes | set(match.codes)))
    names_model = model_in(match.product) and _words(match.product) <= query.words
    second_device = match.kind in query.devices and not same_kind(query.kind, match.kind)
    return (
        _SAME_ERROR * bool(errors)
        + _SAME_MODEL * bool(shared - errors or names_model)
        - _SECOND_DEVICE * second_device
    )


async def _uncovered(embedder: Embedder, vector: Vectors, match: Match) -> float:
    """How much more the message sounds like some common complaint than the article does.

    "The remote is lost" is close to an article on remotes that do not work, and a small knowledge
    base has no rival to say otherwise. It is far closer to "I lost it" than that article is.
    """
    if embedder not in _complaint_vectors:
        _complaint_vectors[embedder] = await embedder.embed(_COMMON_COMPLAINTS)
    return float((_complaint_vectors[embedder] @ (vector - match.centre)).max())


def _is_confident(best: _Scored, ranked: list[_Scored], uncovered: float) -> bool:
    """An excluded article still counts as a rival, or its going would flatter the next."""
    rival = max([_WEAKEST_RIVAL, *(each.score for each in ranked if each is not best)])
    return best.fits and best.score - _RIVAL_WEIGHT * rival - _UNCOVERED_WEIGHT * uncovered >= _SURE


def _stands_alone(offered: list[_Scored]) -> bool:
    """Articles that differ in a code which the message does not give are too close to call."""
    best, *others = offered
    return all(
        best.score - other.score
        >= (
            _MARGIN_OVER_SIBLING if codes.disagree(best.match.codes, other.match.codes) else _MARGIN
        )
        for other in others
    )
