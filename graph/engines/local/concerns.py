"""The few concerns that come up in any support conversation, whatever its fault."""

import re
from collections.abc import Sequence
from typing import cast

from graph.engines.local.classifier import Scores, Tuning, best
from graph.engines.reading import Concern
from graph.language.cues import is_question, is_specific
from graph.language.deadlines import names_a_time
from graph.language.phrases import phrases, plain

TUNING = Tuning(smoothing=0.2, cue_weight=0.3, meaning_weight=1, spelling_weight=0.5)

# A stock answer to what was not asked is worse than none, and a stoppage calls a supervisor.
_SURE, _SURE_OF_A_STOPPAGE = 0.48, 0.55
_NOTHING_WRONG = re.compile(
    r"(?:\w+,? ){0,2}(?:theres )?nothings? (?:is )?wrong(?: with (?:it|(?:my|the) \w+))?(?=[.,!]|$)"
)
_STILL_WRONG = phrases(r"still|broken?|its (?:just |only )?the")
_OF_A_WAIT = phrases(r"wait\w*|hours?|hrs|long|late|[0-9]+")
_ONLY_ASKED = ("owner", "warn_others", "use_it", "irreversible", "workaround", "meanwhile")


def concerns_in(parts: Sequence[str], scores: Sequence[Scores]) -> frozenset[Concern]:
    """The parts are a message's sentences and clauses."""
    found = frozenset(filter(None, map(_concern, parts, scores)))
    # "Nothing is wrong with the cable, it's the screen" puts us right, and withdraws nothing.
    rest = (_NOTHING_WRONG.sub("", plain(part)) for part in parts)
    return found - {"misread"} if "misread" in found and any(map(_has_a_fault, rest)) else found


def _has_a_fault(words: str) -> bool:
    return is_specific(words) or bool(_STILL_WRONG.search(words))


def _concern(part: str, scores: Scores) -> Concern | None:
    if _NOTHING_WRONG.match(plain(part)):  # an embedding hardly sees the denial
        return "misread"
    label = best(scores)
    is_sure = scores[label] >= (_SURE_OF_A_STOPPAGE if label == "halted" else _SURE)
    is_borne_out = label not in _ONLY_ASKED or is_question(part)
    if label == "too_late":  # which "spoke too soon" is not
        is_borne_out = names_a_time(part) or bool(_OF_A_WAIT.search(plain(part)))
    return cast(Concern, label) if label != "other" and is_sure and is_borne_out else None
