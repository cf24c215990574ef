"""The passages of documents that best answer a message, and the odds that each is right."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, product
from math import log
from statistics import fmean

import numpy as np

from graph.knowledge.candidates import LIKELY, Judged
from graph.knowledge.misfits import misfit
from graph.knowledge.reranking.reranker import reranker_beside
from graph.language.embedding import Embedder
from graph.language.faults import without_padding
from kb.db import Database
from kb.knowledge import passage_index
from kb.knowledge.passage_index import Match

_CANDIDATES = 3
_MAX_CHARACTERS = 400
_RERANKED = 10
_RERANKED_CHARACTERS = 8000  # about half of the 300 ms allowed
_NEIGHBOURHOOD = 12
_STEM_LETTERS = 5

# Chosen together, and for these two models: measure with `tellonce eval` after any change.
_OWN_WORDS = 0.7  # a follow-up's emphasis, against that of its context
_WORTH_RERANKING = 0.3
_CLOSENESS_WEIGHT, _PHRASES_WEIGHT = 10, 4  # beside the cross-encoder's score
_WIDEST_LEAD = 6
_ODDS_PER_SCORE = 0.3
_RELATED, _RELEVANT = -2, -1


@dataclass(frozen=True)
class _Scored:
    match: Match
    shared_phrases: float = 0  # the share of the question's that it has
    readings: Sequence[float] = ()  # the cross-encoder's score for each wording
    hits: int = 1  # how many of the closest passages are in its section

    @property
    def closeness(self) -> float:
        return (self.match.likeness + self.match.shared_words) / 2

    @property
    def score(self) -> float:
        """A context may lift a passage, but not sink one that answers the new question."""
        reading = max(self.readings[0], fmean(self.readings)) if self.readings else 0
        words = _CLOSENESS_WEIGHT * self.closeness + _PHRASES_WEIGHT * self.shared_phrases
        return words + reading + log(self.hits)

    def odds(self, lead: float) -> float:
        """Logistic fits. `lead` is over the next section: two that seem to fit are a bad sign."""
        if not self.readings:
            return 7.9 * self.closeness + 0.65 * min(lead, _WIDEST_LEAD / 3) - 4.2
        return 0.27 * fmean(self.readings) + 1.6 * self.match.likeness + 0.35 * lead - 2.3


async def search_passages(
    db: Database,
    embedder: Embedder,
    text: str,
    context: str,
    exclude: Collection[str],
    internal: bool,
) -> list[Judged]:
    """Best first, and one a section."""
    own, earlier = as_searched(text), as_searched(context)
    # A follow-up may lean on its context, or may change the subject.
    leans = earlier not in ("", own)
    emphases = {own: _OWN_WORDS, earlier: 1 - _OWN_WORDS} if leans else {own: 1.0}
    vector = np.array(list(emphases.values())) @ await embedder.embed(list(emphases))
    async with db.connection() as conn:
        matches = await passage_index.shortlist(conn, emphases, vector, internal)
    scored = _best_first([_Scored(match) for match in matches])
    if scored and scored[0].closeness >= _WORTH_RERANKING:
        wordings = [own, f"{earlier} {own}"] if leans else [own]
        scored = await _reranked(embedder, wordings, _with_phrases(own, scored))
    ranked = _distinct(scored)
    failed = [match for match in matches if match.id in exclude]
    offered = [each for each in ranked if not any(_alike(each.match, other) for other in failed)]
    return _judged(text, offered[:_CANDIDATES], ranked) if offered else []


def as_searched(text: str) -> str:
    return without_padding(text)[:_MAX_CHARACTERS]


def _neighbours(text: str) -> set[tuple[str, str]]:
    """Pairs of successive long words, by their stems. They tell "Auto Volume" from its words."""
    return set(pairwise(word[:_STEM_LETTERS] for word in re.findall(r"\w{4,}", text.lower())))


def _with_phrases(question: str, scored: list[_Scored]) -> list[_Scored]:
    asked = _neighbours(question)
    shares = (len(asked & _neighbours(each.match.text)) / max(len(asked), 1) for each in scored)
    return _best_first(replace(e, shared_phrases=s) for e, s in zip(scored, shares, strict=True))


async def _reranked(
    embedder: Embedder, wordings: list[str], scored: list[_Scored]
) -> list[_Scored]:
    top = _affordable(wordings, scored)
    pairs = [(wording, each.match.text) for each, wording in product(top, wordings)]
    scores = await reranker_beside(embedder.folder).score(pairs)
    if scores is None:
        return scored
    near = Counter(_section(each.match) for each in scored[:_NEIGHBOURHOOD])
    return _best_first(
        replace(each, readings=readings, hits=max(near[_section(each.match)], 1))
        for each, readings in zip(top, np.reshape(scores, (len(top), -1)).tolist(), strict=True)
    )


def _affordable(wordings: list[str], scored: list[_Scored]) -> list[_Scored]:
    """Three sections at least, so that the best has rivals, and then what fits in the time."""
    leaders = _distinct(scored)[:_CANDIDATES]
    queue = [*leaders, *(each for each in scored if each not in leaders)][:_RERANKED]
    costs = (sum(len(wording) + len(each.match.text) for wording in wordings) for each in queue)
    count = sum(total <= _RERANKED_CHARACTERS for total in accumulate(costs))
    return queue[: max(count, _CANDIDATES)]


def _best_first(scored: Iterable[_Scored]) -> list[_Scored]:
    return sorted(scored, key=lambda each: (-each.score, each.match.id))


def _distinct(scored: list[_Scored]) -> list[_Scored]:
    kept: list[_Scored] = []
    for each in scored:
        if not any(_alike(each.match, other.match) for other in kept):
            kept.append(each)
    return kept


def _alike(one: Match, other: Match) -> bool:
    """Parts of one section, or copies of one text."""
    return _section(one) == _section(other) or one.answer == other.answer


def _section(match: Match) -> tuple[int, str | None, int | None]:
    return match.document_id, match.heading, match.page


def _judged(text: str, offered: list[_Scored], ranked: list[_Scored]) -> list[Judged]:
    best = offered[0]
    # An excluded passage is still a rival, or its going would flatter the next one.
    lead = min([_WIDEST_LEAD, *(best.score - each.score for each in ranked if each is not best)])
    # Most faults are far from every passage, and then there is no need to look for a difference.
    doubt = misfit(text, best.match.text) if best.odds(lead) > LIKELY - 1 else None
    best_odds = min(best.odds(lead), LIKELY - 1) if doubt else best.odds(lead)
    judged = []
    for each in offered:
        behind = _ODDS_PER_SCORE * (best.score - each.score)
        odds = best_odds if each is best else min(best_odds - behind, each.odds(lead=0))
        relevant = odds >= _RELEVANT and not misfit(text, each.match.text)
        judged.append(
            Judged(each.match, each.match.answer, odds, odds >= _RELATED, relevant, doubt)
        )
    return judged
