"""What each clause of a message does, by a model that is a second judge beside the rules.

A whole message is too mixed to label: "Thanks, it prints now, but I fly at six" is three things.
Where a rule's words are there, the model need only agree. Where they are not, it must be sure.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, get_args

from graph.engines.local.classifier import Scores, Tuning, best
from graph.engines.reading import Concern
from graph.language.incidents import Incident, denies_an_incident

Act = Literal[
    "fault",  # one that makes sense by itself
    "want",
    "ask",  # a question that anybody might put to the desk
    "cured",
    "uncured",
    "worse",
    "detail",  # means little without the report that it adds to
    "stakes",  # why it cannot wait
    "relaxed",
    "chase",
    "vents",
    "price",  # of the writer's own job
    "timing",
    "terms",  # any other question about that job
    "arrange",  # a place, a time, a preference or a consent
    "cancel",
    "me_too",
    "advice",  # a bystander's
    "thanks",
    "chat",
    "data_leak",
    Incident,
]

TROUBLE: tuple[Act, ...] = ("fault", "uncured", "worse")

TUNING = Tuning(smoothing=0.3, cue_weight=0.3, meaning_weight=1, spelling_weight=0.5)

_AGREES, _LIKELY, _SURE, _BEYOND_DOUBT = 0.22, 0.33, 0.45, 0.8
_SURE_OF_AN_INCIDENT, _PLAINLY_AN_INCIDENT = 0.5, 0.65
# Bars for `Gist.cure`.
MAY_BE_CURED, SOUNDS_CURED, PLAINLY_CURED = 0.6, 0.85, 1.1
# Bars for `Gist.trouble`, chosen by cross-validation. Between them a reply is in doubt.
_TROUBLED, _CALM = 0.62, 0.4
# Most of these sound like much else. A needless priority costs less than a missed one.
_OTHER_BARS = {
    "cured": 0.5,
    "cancel": 0.6,
    "vents": 0.7,
    "worse": 0.55,
    "chase": 0.55,
    "data_leak": 0.4,
    "stakes": 0.39,
    "detail": 0.4,
}
_BETWEEN_CLAUSES = re.compile(
    r", | [-–—] | (?=(?:so|and|as|because) (?:i|we|it|my|the|now|there)\w*\b)", re.IGNORECASE
)
_FEWEST_WORDS = 3
_MOST_CLAUSES = 6


def clauses_in(sentences: list[str]) -> list[str]:
    """The parts of those sentences that have several."""
    split = [parts for each in sentences if len(parts := _BETWEEN_CLAUSES.split(each)) > 1]
    found = [part for parts in split for part in parts if len(part.split()) >= _FEWEST_WORDS]
    return found[:_MOST_CLAUSES]


@dataclass(frozen=True)
class Gist:
    scored: Mapping[str, Scores] = field(default_factory=dict)  # by sentence and by clause
    as_verdict: Scores | None = None  # of the whole, if it is a reply
    standing: Scores | None = None  # likewise: "trouble", "fine" or "neutral"
    concerns: frozenset[Concern] = frozenset()

    def shows(self, *acts: Act) -> bool:
        """Whether some clause surely does one of these."""
        return bool(self.parts(*acts))

    def parts(self, *acts: Act) -> list[str]:
        return [part for part, act in self._sure_acts.items() if act in acts]

    @cached_property
    def _sure_acts(self) -> dict[str, str | None]:
        return {part: _sure_act(scores) for part, scores in self.scored.items()}

    def suggests(self, *acts: Act) -> bool:
        """Whether some clause is more like one of these than anything else."""
        return any(best(e) in acts and max(e.values()) >= _LIKELY for e in self.scored.values())

    def highest(self, *acts: Act) -> float:
        """The best score of any clause for one of these, whatever else it may be."""
        return max((scores[act] for scores in self.scored.values() for act in acts), default=0)

    def allows(self, *acts: Act) -> bool:
        """Whether the model does not differ, should a rule find one of these."""
        return self.highest(*acts) >= _AGREES

    def bears_out(self, words_say_so: object, *acts: Act) -> bool:
        """Whether it surely does one, or a rule has found one that the model allows."""
        return bool(words_say_so and self.allows(*acts)) or self.shows(*acts)

    def is_untroubled(self, sentence: str) -> bool:
        """Whether it is one sentence among others, and sounds like no fault at all."""
        scores = self.scored.get(sentence) if len(self.scored) > 1 else None
        return scores is not None and scores["fault"] + scores["worse"] < _AGREES

    @property
    def cure(self) -> float:
        """How far a reply tells of one. The whole counts too, as its story is full of trouble."""
        if self.as_verdict is None:
            return 0
        clauses = self.highest("cured") - self.highest("uncured", "worse", "fault", "chase")
        return self.as_verdict["worked"] + clauses

    @property
    def trouble(self) -> float | None:
        """How far a reply says that something is wrong now."""
        clauses = self.highest(*TROUBLE)
        return self.standing["trouble"] + clauses / 2 if self.standing else None

    @property
    def is_troubled(self) -> bool:
        return self.trouble is not None and self.trouble >= _TROUBLED

    @property
    def is_calm(self) -> bool:
        return self.trouble is not None and self.trouble < _CALM and not self.shows(*TROUBLE)

    @property
    def incident(self) -> Incident | None:
        """Their scores are summed, since a clause may be torn between two kinds.

        A clause of a plain fault or want only sets its scene: "I dropped it at the station".
        """
        kinds: tuple[Incident, ...] = get_args(Incident)
        plain = [p for p, e in self.scored.items() if max(e["fault"], e["want"]) >= _BEYOND_DOUBT]
        bar = _LIKELY if self.as_verdict is None else _SURE_OF_AN_INCIDENT  # a reply seldom is one
        for part, scores in self.scored.items():
            is_likely = best(scores) in kinds and max(scores.values()) >= bar
            is_denied = self.as_verdict is not None and denies_an_incident(part)
            is_likely &= not (is_denied or any(part in each for each in plain))
            if is_likely and sum(max(scores[kind], 0) for kind in kinds) >= _SURE_OF_AN_INCIDENT:
                return max(kinds, key=scores.__getitem__)
        return None

    @property
    def is_alarming(self) -> bool:
        """Some clause is so like an incident that no calm words beside it outweigh it."""
        return self.highest(*get_args(Incident)) >= _PLAINLY_AN_INCIDENT

    @property
    def matter(self) -> str | None:
        """The one part of several that states a fault or a question, if only one does."""
        stating = self.parts("fault", "ask")
        shortest = min(stating, key=len, default="")
        is_alone = len(self.scored) > 1 and all(shortest in each for each in stating)
        return shortest if stating and is_alone else None


UNJUDGED = Gist()  # of a text that only the rules read


def _sure_act(scores: Scores) -> str | None:
    act = best(scores)
    return act if scores[act] >= _OTHER_BARS.get(act, _SURE) else None
