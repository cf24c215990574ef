"""Which earlier problem a message continues."""

import asyncio
import re
from collections.abc import Sequence

import numpy as np

from graph.embedding import Embedder, Vectors
from graph.engines.base import EarlierProblem, Reading
from graph.engines.local.classifier import Classifier, Features
from graph.engines.local.phrases import phrases, plain, spoken
from graph.products import canonical_product, product_in, same_kind, without_devices

_SAME_FAULT = 0.43
# "Again" is itself evidence, so less likeness is asked for.
_SAME_FAULT_AGAIN = 0.36
_AS_GOOD = 0.05
_MEANING_SHARE = 0.4
_SHARED_SYMPTOM = 0.15
_OTHER_SYMPTOM = -0.4
_READ_CHARACTERS = 600

# Faults that share a category, and most of their words, and still are not the same fault.
_SYMPTOMS = (
    phrases(r"flicker\w*|flash(?:es|ing)|blink\w*|strob\w+|(?:goes|going) (?:black|blank|dark)"),
    phrases(r"crack(?:s|ed)?|smash\w+|shatter\w+"),
    phrases(r"(?:dead|stuck) pixels?"),
    phrases(r"drain\w*|battery life|lasts?|hold\w* (?:a |its )?charge"),
    phrases(r"(?:won.?t|not|doesn.?t) (?:turn|switch|power)\w* (?:on|up)"),
    phrases(r"keyboard|keys?|space ?bar|typing"),
    phrases(r"(?:track|touch) ?pad|mouse|cursor|pointer"),
    phrases(r"wi-?fi|wireless|internet|network"),
    phrases(r"bluetooth|pair(?:s|ing)?"),
    phrases(r"vpn"),
    phrases(r"speakers?|sound|audio"),
    phrases(r"mic|microphone"),
    phrases(r"camera|webcam"),
    phrases(r"jam\w*|paper|feed\w*"),
    phrases(r"streak\w*|smudg\w+|faded|ink|toner|cartridges?"),
    phrases(r"hinges?"),
    phrases(r"outlook|e-?mails?"),
    phrases(r"excel|spreadsheets?"),
    phrases(r"teams|zoom"),
)
_ANOTHER = phrases(r"also|another|separate\w*|unrelated|as well|second (?:problem|issue|thing)")
# How a message opens when it tells the when and where of a fault, or what was tried.
_CIRCUMSTANCE = re.compile(
    r"(?:(?:and|but|oh|btw|fyi|ps),? )?(?:(?:it|this|that)s? )?(?:"
    r"(?:only |mostly |usually |first )?(?:started|began|happens|happened|does it|gets worse|worse)"
    r"|only|mostly|mainly|especially|usually|even|since|ever since|after|when|whenever|error code"
    r"|(?:the )?(?:error|message) (?:says|is|reads)|says|(?:i |ive |i have )?(?:already|tried"
    r"|checked"
    r"|restarted|rebooted|reinstalled|reset|updated|unplugged|swapped|dropped it|think it))\b"
)


class Continuity:
    def __init__(self, embedder: Embedder, faults: Classifier) -> None:
        self._embedder = embedder
        self._faults = faults

    async def same_as(
        self, text: str, reading: Reading, earlier: Sequence[EarlierProblem]
    ) -> int | None:
        rows = [i for i, old in enumerate(earlier) if same_kind(reading["product"], _kind(old))]
        if not rows or reading["intent"] in ("chatter", "history", "other_problem"):
            return None
        if reading["vague"]:
            return _latest(reading, earlier, rows)
        likeness = await self._likeness(text, [earlier[row].text for row in rows])
        reports = reading["intent"] in ("problem", "request")
        enough = _SAME_FAULT if reports and not reading["recurring"] else _SAME_FAULT_AGAIN
        if likeness.max() >= enough:
            return rows[int(np.flatnonzero(likeness >= likeness.max() - _AS_GOOD)[-1])]
        return None if reports else _latest(reading, earlier, rows)

    async def adds_detail(self, text: str, reading: Reading, to: EarlierProblem) -> bool:
        if reading["intent"] == "other_problem":
            return False
        if reading["intent"] not in ("problem", "request"):
            return True
        words = plain(text[:_READ_CHARACTERS])
        another = _ANOTHER.search(words)
        if _CIRCUMSTANCE.match(words) and not another:
            return True
        if not same_kind(product_in(words), _kind(to)):
            return False
        if reading["vague"]:
            return True
        if to.category == "unknown" and not another:
            return True  # the first message did not say what was wrong, and this one does
        [likeness] = await self._likeness(text, [to.text])
        return bool(likeness >= (_SAME_FAULT if another else _SAME_FAULT_AGAIN))

    async def _likeness(self, text: str, others: Sequence[str]) -> Vectors:
        faults = await asyncio.to_thread(_faults_in, [text, *others])
        vectors = await self._embedder.embed(faults)
        return await asyncio.to_thread(self._compare, faults, vectors)

    def _compare(self, faults: list[str], vectors: Vectors) -> Vectors:
        """How like the first fault each other one is: in meaning, category and symptom."""
        scores = self._faults.scores(Features.of(faults, vectors))
        kinds = np.array([list(row.values()) for row in scores]).clip(min=1e-6)
        kinds /= np.linalg.norm(kinds, axis=1, keepdims=True)
        likeness: Vectors = _MEANING_SHARE * (vectors[1:] @ vectors[0])
        likeness += (1 - _MEANING_SHARE) * (kinds[1:] @ kinds[0])
        ours, *theirs = map(_symptoms, faults)
        for row, symptoms in enumerate(theirs):
            if ours and symptoms:
                likeness[row] += _SHARED_SYMPTOM if ours & symptoms else _OTHER_SYMPTOM
        return likeness


def _symptoms(fault: str) -> set[int]:
    return {index for index, symptom in enumerate(_SYMPTOMS) if symptom.search(fault)}


def _faults_in(texts: Sequence[str]) -> list[str]:
    """Without the device's name, which would make any two faults of a laptop look alike."""
    return [without_devices(spoken(text[:_READ_CHARACTERS])) for text in texts]


def _kind(problem: EarlierProblem) -> str | None:
    if problem.product:
        return canonical_product(problem.product)
    return product_in(problem.text[:_READ_CHARACTERS])


def _latest(reading: Reading, earlier: Sequence[EarlierProblem], rows: list[int]) -> int:
    """The latest problem, preferring one on the very device named, and a fault to a request."""

    def fit(row: int) -> tuple[bool, bool, bool, int]:
        old = earlier[row]
        return (
            reading["model"] is not None and reading["model"].lower() in old.text.lower(),
            reading["product"] is not None and _kind(old) is not None,
            reading["intent"] == "status" or old.category != "request",
            row,
        )

    return max(rows, key=fit)
