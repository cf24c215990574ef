"""Which earlier problem a message continues."""

import asyncio
import re
from collections.abc import Sequence

import numpy as np

from graph.engines.local.asides import refers_back, tells_circumstance
from graph.engines.local.classifier import Classifier, Features
from graph.engines.local.tone import recurring
from graph.engines.reading import EarlierProblem, Reading
from graph.language.cues import praises, states_fault
from graph.language.embedding import Embedder, Vectors
from graph.language.names import stems
from graph.language.phrases import phrases, plain, spoken
from graph.language.products import (
    brands_in,
    canonical_product,
    product_in,
    same_kind,
    without_devices,
)

_SAME_FAULT = 0.43
# "Again" is itself evidence, so less likeness is asked for.
_SAME_FAULT_AGAIN = 0.36
_AS_GOOD = 0.05
_MEANING_SHARE = 0.4
_SHARED_SYMPTOM = 0.15
_OTHER_SYMPTOM = -0.4
# "The crackle is back" says little, but in a word that the first report used.
_SHARED_WORD_AGAIN = 0.25
_SAME_REQUEST = 0.6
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
    phrases(r"streak\w*|smudg\w+|faded|ink|toner|cartridges?|blank (?:pages|sheets)"),
    phrases(r"hinges?"),
    phrases(r"outlook|e-?mails?"),
    phrases(r"excel|spreadsheets?"),
    phrases(r"teams|zoom"),
    phrases(r"arriv\w+|deliver\w+|parcel|courier"),
    phrases(r"(?:charged|billed) (?:me |us )?twice|overcharg\w+|double.charg\w+|invoices?"),
)
_ANOTHER = phrases(
    r"also(?! happens| does it| tried)|another|either|separate\w*|unrelated|as well",
    r"second (?:problem|issue|thing)",
)
_AS_BEFORE = phrases(
    r"(?:like|as) (?:before|last \w+|it (?:did|was))|same (?:old )?(?:problem|issue|fault|thing)",
    r"(?:at|doing) it again",
    r"you (?:\w+ )?(?:had|did|fixed|repaired|mended|sorted)",
)
_INTRODUCES = phrases(r"(?:about|regarding) (?:my|our|the)")
_NEW_MATTER = phrases(r"now|next", _INTRODUCES.pattern, _ANOTHER.pattern)
_OTHER_ONE = re.compile(r"\b(?:my|our|the|on an?) (?:other|second|spare|different) (\w+)")
# Matters that are no fault of a device, so that naming one cannot mean them.
_NOT_OF_A_DEVICE = ("access", "billing", "delivery", "request")


class Continuity:
    def __init__(self, embedder: Embedder, faults: Classifier) -> None:
        self._embedder = embedder
        self._faults = faults

    async def same_as(
        self, text: str, reading: Reading, earlier: Sequence[EarlierProblem]
    ) -> int | None:
        rows = [i for i, old in enumerate(earlier) if same_kind(reading.product, _kind(old))]
        is_small_talk = reading.intent == "chatter" and "has_business" not in reading.manner
        if not rows or is_small_talk or reading.intent in ("history", "erasure", "other_problem"):
            return None
        if _names_another_device(text) and not reading.recurring:
            return None
        if reading.vague:
            rows = [row for row in rows if _may_mean(reading, earlier[row])]
            return _latest(reading, earlier, rows) if rows else None
        texts, text = [earlier[row].text for row in rows], _past_the_praise(text)
        likeness = await self._likeness(text, texts)
        if reading.recurring:
            likeness += _SHARED_WORD_AGAIN * np.array([_share_a_word(text, old) for old in texts])
        reports = reading.intent in ("problem", "request", "question")
        enough = _SAME_FAULT if reports and not reading.recurring else _SAME_FAULT_AGAIN
        if likeness.max() >= enough:
            return rows[int(np.flatnonzero(likeness >= likeness.max() - _AS_GOOD)[-1])]
        if reports:
            rows = [row for row in rows if _is_said_to_be(text, reading, earlier[row])]
        return _latest(reading, earlier, rows) if rows else None

    async def adds_detail(self, text: str, reading: Reading, to: EarlierProblem) -> bool:
        if (plainly := _plainly_adds_detail(text, reading, to)) is not None:
            return plainly
        words = plain(text[:_READ_CHARACTERS])
        if reading.intent == to.category == "request":
            # All requests share a category, so only their meaning tells them apart.
            ours, theirs = await self._embedder.embed([words, to.text[:_READ_CHARACTERS]])
            return bool(ours @ theirs >= _SAME_REQUEST)
        [likeness] = await self._likeness(text, [to.text])
        likeness += _SHARED_WORD_AGAIN * (reading.recurring and _share_a_word(text, to.text))
        return bool(likeness >= (_SAME_FAULT if _ANOTHER.search(words) else _SAME_FAULT_AGAIN))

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


def _past_the_praise(text: str) -> str:
    """Nothing is said against the screen in "the screen is good, but the back is scratched"."""
    before, *after = re.split(r"\bbut\b", text[:_READ_CHARACTERS], maxsplit=1, flags=re.IGNORECASE)
    is_news = after and not refers_back(after[0].strip()) and not recurring(after[0])
    return after[0] if is_news and praises(before) and not states_fault(before) else text


def _plainly_adds_detail(text: str, reading: Reading, to: EarlierProblem) -> bool | None:
    """None where the words do not settle it, and the two faults have to be compared."""
    words = plain(text[:_READ_CHARACTERS])
    product, other_symptom = product_in(words), _symptoms_differ(words, plain(to.text))
    if reading.intent not in ("problem", "request"):
        return not _turns_away(text, reading, to, other_symptom)
    if tells_circumstance(text) and not reading.hold:
        return True
    if not same_kind(product, _kind(to)) or _names_another_device(text):
        return False
    fault_unknown = to.category == "unknown"
    if product and _kind(to) is None and _INTRODUCES.search(words) and not fault_unknown:
        return False
    if reading.vague:
        return fault_unknown or _may_mean(reading, to)
    if reading.hold and product in (None, _kind(to)):
        return True  # the same device has become dangerous
    if not _ANOTHER.search(words) and (fault_unknown or (refers_back(text) and not other_symptom)):
        return True
    return None


def _turns_away(text: str, reading: Reading, to: EarlierProblem, other_symptom: bool) -> bool:
    """Whether a message that reports nothing is about something other than `to`."""
    product, kind = reading.product, _kind(to)
    match reading.intent:
        case "other_problem":
            return True
        case "not_fixed" | "question":
            return other_symptom or not same_kind(product, kind)
        case "fragment" | "chatter" if product and not refers_back(text):
            # "On my laptop" says where the Wi-Fi drops; "now the printer" begins a new matter.
            begins = to.category != "unknown" and _NEW_MATTER.search(plain(text))
            return not same_kind(product, kind) or (kind is None and bool(begins))
        case _:
            return False


def _is_said_to_be(text: str, reading: Reading, problem: EarlierProblem) -> bool:
    """Their word that a device is as before stands, unless they name another symptom."""
    words = plain(text[:_READ_CHARACTERS])
    is_its_device = (reading.product and _kind(problem)) or brands_in(text) & brands_in(
        problem.text
    )
    is_said = reading.recurring and is_its_device and _AS_BEFORE.search(words)
    return bool(is_said) and not _symptoms_differ(words, plain(problem.text))


def _symptoms(fault: str) -> set[int]:
    return {index for index, symptom in enumerate(_SYMPTOMS) if symptom.search(fault)}


def _names_another_device(text: str) -> bool:
    """As in "my other laptop", where that is the device that the text is about."""
    words = plain(text[:_READ_CHARACTERS])
    other = _OTHER_ONE.search(words)
    return bool(other and product_in(other[1]) and not product_in(words[: other.start()]))


def _symptoms_differ(one: str, other: str) -> bool:
    ours, theirs = _symptoms(one), _symptoms(other[:_READ_CHARACTERS])
    return bool(ours and theirs and not ours & theirs)


def _share_a_word(one: str, other: str) -> bool:
    ours, theirs = map(stems, _faults_in([one, other]))
    return bool(ours & theirs)


def _may_mean(reading: Reading, problem: EarlierProblem) -> bool:
    """A vague word about a device means a problem that named none only if it says "again"."""
    if reading.product is None or _kind(problem) or reading.intent != "problem":
        return True
    return reading.recurring and problem.category not in _NOT_OF_A_DEVICE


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
            reading.model is not None and reading.model.lower() in old.text.lower(),
            reading.product is not None and _kind(old) is not None,
            reading.intent == "status" or old.category != "request",
            row,
        )

    return max(rows, key=fit)
