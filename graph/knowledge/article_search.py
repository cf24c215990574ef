"""The articles that best fit a message, and the odds that each is right."""

import re
from collections.abc import Collection
from dataclasses import replace
from importlib.resources import files
from math import inf
from weakref import WeakKeyDictionary

import numpy as np

from graph.knowledge.article_ranking import Query, Scored, rank, read_query
from graph.knowledge.candidates import LIKELY, SURE, Judged
from graph.knowledge.markdown import plain
from graph.knowledge.reranking.reranker import reranker_beside
from graph.language import codes
from graph.language.attempts import has_list
from graph.language.cues import is_specific, states_fault, tells_of_damage
from graph.language.embedding import Embedder, Vectors
from graph.language.faults import embed_faults, fault_words, without_padding
from graph.language.names import stems
from graph.language.phrases import sentences
from graph.language.products import product_in, without_devices
from kb.db import Database
from kb.knowledge import article_index
from kb.knowledge.article_index import Match
from kb.knowledge.sources import Source
from kb.sheets.article_sheet import starter_ids

_CANDIDATES = 3

# Chosen together, and for this embedding model: measure with `tellonce eval` after any change.
_RELATED, _RELEVANT, _RELEVANT_BEHIND_BEST = 0.33, 0.42, 0.1
_RIVAL_WEIGHT, _UNCOVERED_WEIGHT = 0.6, 0.45
# What an unrelated article scores, so that a knowledge base of one is judged like any other.
_WEAKEST_RIVAL = 0.28
_TWINS, _STRONG_STARTER = 0.05, 0.5
_MARGIN, _MARGIN_OVER_SIBLING = 0.02, 0.1
_SCOPE_SLACK, _IN_SCOPE = 0.095, 0.015
_ODDS_PER_CONFIDENCE = 14
_BEST_ODDS = 2.5  # however confident, no more than 0.93 of answers were right
_ODDS_FOR_STAFF = -10
# The confidence that is sure. The common complaints guard only faults, so all else needs more.
_BAR_FOR_FAULTS, _BAR = 0.31, 0.37
# The cross-encoder's scores.
_FIX_ANSWERS, _FIX_MAY_ANSWER, _FIX_IS_BESIDE_IT = 1, -3.3, -6.5
_ODDS_IF_BESIDE_IT = -1.2
# The likeness of a whole message to a whole article, its fix included.
_MAY_HELP, _ON_ITS_SUBJECT = 0.31, 0.42
_SAME_PROGRAM = 0.12  # added to it for a name that they share, which the model may not know
_TIE_BREAK = 0.1
_SHORT_WORDS = 6

_QUESTION = re.compile(
    r"(?:^|[.,!?\n])\W*(?:and )?(?P<word>how|what\S*|where|which|when|who"
    r"|(?:can|could|do|does|is|are|should|will) "
    r"(?:i|we|you|y'?all|it|there|the|my|s?he|they|some(?:one|body) else)"
    r"|(?:is|are|does) (?=[^.!]+\?))\b",
    re.IGNORECASE,
)
_A_PROGRAM = re.compile(r"\b[A-Z][a-z]{2,}[A-Z][a-z]{2,}\b")
# A customer's words for what a shop's pages put more formally.
_AS_WRITTEN = {
    r"(?i)\b(?:bring|take|send) (?:it|them|this) back\b": "return it",
    r"(?i)\bswap (?:it|them|this)\b": "exchange it",
    r"(?i)\bmy \w+ (?:pick (?:it|them) up|collect (?:it|them))": "someone else collect it",
}
_MENDS_DAMAGE = re.compile(r"\b(?:damage|broken|replace|repair)", re.IGNORECASE)
_COMMON_COMPLAINTS = (files(__package__) / "common_complaints.txt").read_text("utf-8").splitlines()
_complaint_vectors: WeakKeyDictionary[Embedder, Vectors] = WeakKeyDictionary()


async def search_articles(
    db: Database,
    embedder: Embedder,
    text: str,
    product: str,
    exclude: Collection[str],
    internal: bool,
) -> list[Judged]:
    """Best first."""
    query, fault = read_query(text, product), fault_words(text)
    [vector] = await embed_faults(embedder, [text])
    async with db.connection() as conn:
        keys = sorted(codes.keys(query.codes))
        matches = await article_index.shortlist(conn, fault, vector, query.kinds, keys, internal)
    ranked = rank(query, [each for each in matches if not each.staff_only])
    ranked = await _own_before_starters(embedder, text, ranked)
    for_staff = list(map(_for_staff, rank(query, [e for e in matches if e.staff_only])[:1]))
    offered = [each for each in ranked if each.match.id not in exclude][:_CANDIDATES]
    if not offered:
        return for_staff
    best, doubt = offered[0], _doubt(text, *offered)
    confidence = _confidence(best, ranked)
    if not doubt:
        async with db.connection() as conn:
            wordings = await article_index.passages(conn, best.match.id)
        confidence -= _UNCOVERED_WEIGHT * await _uncovered(embedder, vector, wordings)
        if best.match.has_examples:
            doubt = _out_of_scope(best, wordings)
            confidence += 0 if doubt else _IN_SCOPE
    odds = SURE + _ODDS_PER_CONFIDENCE * (confidence - _bar(text, query, best.match))
    odds = min(odds, 0 if doubt else _BEST_ODDS)
    judged = [await _as_read(embedder, text, e, _judged(e, best, odds, doubt)) for e in offered]
    return sorted(judged, key=lambda each: -each.odds) + for_staff


async def _own_before_starters(embedder: Embedder, text: str, ranked: list[Scored]) -> list[Scored]:
    """Where the desk has written on the subject itself, a starter article is no rival to that."""
    own = [each for each in ranked if each.match.id not in starter_ids()]
    if not (own and own[0].fits):
        return ranked
    # A starter's many examples lift its score above that of a plainer article on its subject.
    ours, theirs = stems(own[0].match.title), stems(ranked[0].match.title)
    is_a_namesake = len(ours & theirs) > len(ours | theirs) / 2
    is_close = is_a_namesake or own[0].score >= ranked[0].score - _TWINS
    if is_close and own[0].score >= _RELEVANT:
        return own
    likeness = max([await _likeness(embedder, text, each) for each in own[:_CANDIDATES]])
    bar = _ON_ITS_SUBJECT if ranked[0].score >= _STRONG_STARTER else _MAY_HELP
    return own if likeness >= bar else ranked


def _for_staff(scored: Scored) -> Judged:
    """It comes with no words, so that neither a reply nor a prompt can have them."""
    source = Source(id=scored.match.id, title=scored.match.title)
    relevant = scored.fits and scored.score >= _RELEVANT
    return Judged(source, "", _ODDS_FOR_STAFF, related=False, relevant=relevant)


def _judged(scored: Scored, best: Scored, best_odds: float, doubt: str | None) -> Judged:
    behind = best.score - scored.score
    odds = best_odds - _ODDS_PER_CONFIDENCE * behind
    close = scored.fits and scored.score >= _RELEVANT and behind < _RELEVANT_BEHIND_BEST
    return Judged(
        source=Source(id=scored.match.id, title=scored.match.title, internal=scored.match.internal),
        answer=scored.match.fix,
        odds=odds,
        related=scored.score >= _RELATED,
        relevant=close or odds >= SURE,
        doubt=doubt,
    )


def _doubt(text: str, best: Scored, *others: Scored) -> str | None:
    if best.score < _RELATED:
        return "No article is on this subject."
    if not best.fits:
        return "The best article is for another device, model or error code."
    if tells_of_damage(text) and _is_on_settings(best.match):
        return "The message tells of damage, and the best article does not."
    if any(_too_close(best, other) for other in others):
        return "Two articles fit about equally well."
    return None


def _is_on_settings(article: Match) -> bool:
    """Whether it is a list of things to try, with no word of damage or of mending it."""
    words = f"{article.title} {article.symptoms} {article.fix}"
    return has_list(article.fix) and not (tells_of_damage(words) or _MENDS_DAMAGE.search(words))


def _too_close(best: Scored, other: Scored) -> bool:
    """Articles that differ in a code which the message does not give need a wider gap."""
    siblings = codes.disagree(best.match.codes, other.match.codes)
    return best.score - other.score < (_MARGIN_OVER_SIBLING if siblings else _MARGIN)


def _out_of_scope(best: Scored, wordings: Vectors) -> str | None:
    """A message must be nearly as like the article as each of its wordings is like the rest.

    "The printer prints slowly" is close to "The printer prints blank", but less so than the
    examples of that narrow article are. A broad one's differ more, and so may a message.
    """
    rest = wordings.sum(axis=0) - wordings
    usual = np.mean((wordings * rest).sum(axis=1) / np.linalg.norm(rest, axis=1))
    if best.relevance < usual - _SCOPE_SLACK:
        return "The best article's examples are about something slightly different."
    return None


async def _uncovered(embedder: Embedder, vector: Vectors, wordings: Vectors) -> float:
    """How much more the message sounds like some common complaint than the article does.

    "I lost the remote" is close to an article on remotes that do not work, and a small knowledge
    base has no rival to say otherwise. But it is far closer to "I lost it" than that article is.
    """
    if embedder not in _complaint_vectors:
        _complaint_vectors[embedder] = await embedder.embed(_COMMON_COMPLAINTS)
    complaints = _complaint_vectors[embedder]
    covered = (wordings @ complaints.T).max(axis=0, initial=-1)
    return float((complaints @ vector - covered).max())


def _confidence(best: Scored, ranked: list[Scored]) -> float:
    # A fix that often fails loses trust. One that often works is no better a match for that.
    merit = min(best.relevance, best.score)
    # An excluded article is still a rival, or its going would flatter the next one.
    rival = max([_WEAKEST_RIVAL, *(each.score for each in ranked if each is not best)])
    return merit - _RIVAL_WEIGHT * rival


def _bar(text: str, query: Query, article: Match) -> float:
    is_of_a_device = not article.kind or product_in(article.product)
    is_a_fault = states_fault(text) or not _question_in(text)
    is_guarded = is_of_a_device or query.codes or is_specific(text)
    return _BAR_FOR_FAULTS if is_a_fault and is_guarded else _BAR


def _question_in(text: str) -> str | None:
    """The question alone, unless it only follows the report of a fault."""
    asked = without_padding(text)
    found = _QUESTION.search(asked)
    if found is None or (states_fault(text) and found.start("word") > 0):
        return None
    question = sentences(asked[found.start("word") :])[0]
    for said, written in _AS_WRITTEN.items():
        question = re.sub(said, written, question)
    return question


async def _as_read(embedder: Embedder, text: str, scored: Scored, judged: Judged) -> Judged:
    """A few keywords say little of an article, so one with no examples is read with its fix."""
    if not _is_worth_reading(text, scored):
        return judged
    likeness, question = await _likeness(embedder, text, scored), _question_in(text)
    fit = await _fit_as_an_answer(embedder, text, question, scored) if question else -inf
    is_beside_it = question is not None and fit < _FIX_IS_BESIDE_IT
    # One shared word makes a short question alike, and the cross-encoder fails only on long ones.
    is_alike = likeness >= _MAY_HELP and not (is_beside_it and len(text.split()) <= _SHORT_WORDS)
    if is_alike or fit >= _FIX_MAY_ANSWER:
        both_agree = judged.odds > 0 and judged.doubt is None and fit >= _FIX_MAY_ANSWER
        is_about_it = likeness >= _ON_ITS_SUBJECT and _QUESTION.search(without_padding(text))
        is_sure = fit >= _FIX_ANSWERS or both_agree or is_about_it
        least = (SURE if is_sure else LIKELY) + likeness * _TIE_BREAK
        odds = least if is_beside_it else max(judged.odds, least)
        return replace(judged, odds=odds, related=True, relevant=True, doubt=None)
    if is_beside_it:
        doubt = judged.doubt or "The best article shares words with it, but does not answer it."
        return replace(judged, odds=min(judged.odds, _ODDS_IF_BESIDE_IT), doubt=doubt)
    return judged


def _is_worth_reading(text: str, scored: Scored) -> bool:
    article = scored.match
    is_beside_damage = tells_of_damage(text) and not tells_of_damage(_whole(article))
    needs_exactness = article.codes or is_beside_damage  # the models weigh neither
    return scored.fits and not (scored.match.has_examples or needs_exactness)


async def _likeness(embedder: Embedder, text: str, scored: Scored) -> float:
    if not _is_worth_reading(text, scored):
        return 0
    said = filter(None, [without_padding(text) or text, _question_in(text)])
    article, *wordings = await embedder.embed([_whole(scored.match), *said])
    programs = _A_PROGRAM.findall(f"{scored.match.title} {scored.match.symptoms}")
    is_named = any(each.lower() in text.lower() for each in programs)
    return max(0, *(float(article @ each) for each in wordings)) + _SAME_PROGRAM * is_named


async def _fit_as_an_answer(embedder: Embedder, text: str, question: str, scored: Scored) -> float:
    asked = dict.fromkeys([without_padding(text), question, without_devices(question, "item")])
    pairs = [(each, _whole(scored.match)) for each in asked]
    return max(await reranker_beside(embedder.folder).score(pairs) or [_FIX_IS_BESIDE_IT])


def _whole(article: Match) -> str:
    return f"{article.title}. {article.symptoms} {plain(article.fix)}"
