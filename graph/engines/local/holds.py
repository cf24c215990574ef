"""Hazards and legal threats: rules that are enough alone, and a model for other wordings.

A text first loses its innocent phrases ("Fire tablet", "no smoke"). A firm phrase in what is left
is a hold. A hint ("lawyer", "sparks") only lowers the score that the model has to give.
"""

import re
from dataclasses import dataclass
from math import inf

from graph.engines.local import legal_phrases, safety_phrases
from graph.engines.local.classifier import Scores
from graph.engines.local.gist import SOUNDS_CURED, UNJUDGED, Gist
from graph.engines.local.success import ends_well
from graph.engines.reading import Hazard
from graph.language.incidents import incident_in
from graph.language.phrases import plain, sentences

_SCORE_WITH_HINT = 0.35
_SCORE_WITHOUT_HINT = 0.58
_SCORE_OF_ONE_SENTENCE = 0.72  # among several, some sentence scores high by chance
_SCORE_OF_A_CURE = 0.8  # its story is full of trouble


@dataclass(frozen=True)
class _Signs:
    innocent: re.Pattern[str]
    firm: re.Pattern[str]
    hint: re.Pattern[str]
    context: re.Pattern[str] | None = None  # what makes a hint more than a mention

    def meant(self, words: str) -> str:
        return self.innocent.sub("-", words)

    def convinced(self, passage: str, score: float, bar_without_hint: float) -> bool:
        if score < _SCORE_WITH_HINT:
            return False
        words = plain(passage)
        meant = self.meant(words)
        if hinting := [sentence for sentence in sentences(meant) if self.hint.search(sentence)]:
            return any(map(self._in_context, hinting))
        # An embedding hardly tells "no smoke" from "smoke": an innocent phrase explains its score.
        return score >= bar_without_hint and meant == words and self._in_context(meant)

    def _in_context(self, words: str) -> bool:
        return self.context is None or bool(self.context.search(words))


# Safety comes first because it outranks a legal hold.
_SIGNS: dict[Hazard, _Signs] = {
    "safety": _Signs(safety_phrases.INNOCENT, safety_phrases.FIRM, safety_phrases.HINT),
    "legal": _Signs(
        legal_phrases.INNOCENT, legal_phrases.FIRM, legal_phrases.HINT, legal_phrases.INTENT
    ),
}


def hints_in(sentence: str) -> int:
    words = plain(sentence)
    return sum(len(signs.hint.findall(signs.meant(words))) for signs in _SIGNS.values())


def hints_at_hazard(words: str) -> bool:
    """Too little to hold a message by itself, and enough where a hazard is known."""
    signs = _SIGNS["safety"]
    return bool(signs.hint.search(signs.meant(words)))


def hold_in(text: str, scored: dict[str, Scores], said: Gist = UNJUDGED) -> Hazard | None:
    """The rules read all of `text`; the model's scores are for it, and then its sentences."""
    words = plain(text)
    # "Can I have admin rights?" has a legal word, but a calm request threatens nobody.
    is_business = said.shows("want", "cancel") and not said.suggests("vents", "chase")
    named = {*legal_phrases.NAMED.findall(words)}
    is_explained = is_business and not named
    is_a_duty = named == {"police"} and legal_phrases.does_a_duty(words) and incident_in(text)
    for hazard, signs in _SIGNS.items():
        seems_so = any(
            signs.convinced(each, scores[hazard], _bar(hazard, each, said, is_whole=not place))
            for place, (each, scores) in enumerate(scored.items())
        )
        is_firm = signs.firm.search(signs.meant(words))
        is_excused = hazard == "legal" and (is_a_duty or is_explained)
        if is_firm or (seems_so and not is_excused):
            return hazard
    return None


def _bar(hazard: Hazard, passage: str, said: Gist, *, is_whole: bool) -> float:
    """The score that holds a passage with no hint. A threat's needs its own context anyway."""
    if hazard == "safety" and said.cure >= SOUNDS_CURED and ends_well(plain(passage)):
        return _SCORE_OF_A_CURE
    if hazard == "legal" or is_whole:
        return _SCORE_WITHOUT_HINT
    return inf if said.is_untroubled(passage) else _SCORE_OF_ONE_SENTENCE
