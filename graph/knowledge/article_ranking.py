"""Scoring the shortlisted articles for a message: likeness, device, exact codes and outcomes."""

import re
from dataclasses import dataclass

from graph.language import codes
from graph.language.products import (
    canonical_product,
    is_known,
    model_in,
    product_in,
    products_in,
    same_kind,
)
from kb.knowledge.article_index import Match

_OVERALL, _CLOSEST, _SHARED_WORDS = 0.63, 0.27, 0.1
_SAME_ERROR = 0.3
_SECOND_DEVICE = 0.05
_SAME_IN_TITLE = 0.06
_MISFIT = 0.4
# Enough to choose between articles that both fit, and too little to outweigh meaning.
_SAME_MODEL = 0.06
_OUTCOMES = 0.08


@dataclass(frozen=True)
class Query:
    kind: str | None  # of the device at fault
    devices: set[str]  # every kind that the text names
    words: set[str]
    model: str | None
    codes: set[str]

    @property
    def kinds(self) -> list[str]:
        """Those that an article written for this device may have. '' is for any."""
        related = (self.kind, "computer", "laptop", "desktop") if self.kind else ()
        return ["", *(kind for kind in related if same_kind(self.kind, kind))]


@dataclass(frozen=True)
class Scored:
    match: Match
    fits: bool  # False: it is for another device, model or error code
    relevance: float  # how well it describes the fault
    preference: float  # what else speaks for or against it

    @property
    def score(self) -> float:
        return self.relevance + self.preference


def read_query(text: str, product: str) -> Query:
    both = f"{text}\n{product}"
    found = codes.codes_in(both)
    return Query(
        kind=canonical_product(product) or product_in(text),
        devices=products_in(text),
        words=_words(both),
        model=model_in(both),
        codes=found | codes.as_models(found),
    )


def rank(query: Query, matches: list[Match]) -> list[Scored]:
    """Best first."""
    has_own_articles = any(match.kind == query.kind for match in matches)
    scored = [_score(query, match, has_own_articles) for match in matches]
    return sorted(scored, key=lambda each: (-each.score, each.match.id))


def _score(query: Query, match: Match, has_own_articles: bool) -> Scored:
    likeness = (
        _OVERALL * match.overall + _CLOSEST * match.closest + _SHARED_WORDS * match.shared_words
    )
    # The 4 keeps one outcome from counting for much.
    record = _OUTCOMES * (match.worked - match.failed) / (match.worked + match.failed + 4)
    if not (_fits_device(query, match, has_own_articles) and _fits_model(query, match)):
        return Scored(match, False, likeness - _MISFIT, record)

    shared = codes.keys(query.codes) & codes.keys(match.codes)
    errors = shared & codes.keys(codes.errors([*query.codes, *match.codes]))
    same_model = shared - errors or (_is_named(query, match) and model_in(match.product))
    second_device = match.kind in query.devices and not same_kind(query.kind, match.kind)
    relevance = likeness + _SAME_ERROR * bool(errors) - _SECOND_DEVICE * second_device
    relevance += _SAME_IN_TITLE * bool(query.devices & _devices_in_title(match))
    return Scored(match, True, relevance, record + _SAME_MODEL * bool(same_model))


def _fits_device(query: Query, match: Match, has_own_articles: bool) -> bool:
    if not match.kind:
        return _fits_title(query, match)
    if query.kind is None or same_kind(query.kind, match.kind):
        return True
    if match.kind in query.devices or _is_named(query, match):
        return True
    # A name that we do not know ("Acme X200", "Outlook") may be, or run on, any device. Two such
    # names are taken to differ only where the shop has articles under each.
    if is_known(query.kind):
        return not product_in(match.product)
    return not has_own_articles


def _devices_in_title(match: Match) -> set[str]:
    """With no product or examples to go by, "Monitor says no signal" is still not for a phone."""
    return set() if match.kind or match.has_examples else products_in(match.title)


def _fits_title(query: Query, match: Match) -> bool:
    if not (query.devices and _devices_in_title(match)):
        return True
    named = products_in(f"{match.title} {match.symptoms}")
    return any(same_kind(ours, theirs) for ours in named for theirs in query.devices)


def _fits_model(query: Query, match: Match) -> bool:
    model = query.model and model_in(match.product)
    if model and not _words(model) & query.words:
        return False
    return not codes.disagree(query.codes, match.codes)


def _is_named(query: Query, match: Match) -> bool:
    return _words(match.product) <= query.words


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
