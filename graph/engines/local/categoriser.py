"""A message's category, from the shipped examples and the shop's own."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from graph.engines.local.classifier import Classifier, Features, Tuning, best
from graph.engines.local.corpus import Corpus
from graph.language.embedding import WIDTH
from kb.cases.categories import StoredExample

TUNING = Tuning(smoothing=0.8)
_NEAR_IDENTICAL = 0.85
_TICKETS_TO_RENAME = 2


class Categoriser:
    def __init__(self, shipped: Corpus, default: Classifier, own: Sequence[StoredExample]) -> None:
        """`default` was fitted to `shipped` alone. Fitting again takes up to a few seconds."""
        self._model = default
        # Newest first, so that of two equal corrections the later one wins.
        corrections = [example for example in reversed(own) if example.corrected]
        self._corrected = _embeddings(corrections)
        self._corrected_to = [example.category for example in corrections]
        self._names: dict[str, str] = {}
        if own:
            features = Features.of([example.text for example in own], _embeddings(own))
            taught = Corpus(features, [example.category for example in own])
            guesses = [best(scores) for scores in default.scores(features)]
            self._names = _shop_names(own, guesses)
            self._model = (shipped.renamed(self._names) + taught).fit(TUNING)

    def category(self, text: Features, vague: bool, *, is_fault: bool = False) -> str:
        closeness = self._corrected @ text.meaning[0]
        if closeness.max(initial=0) >= _NEAR_IDENTICAL:
            return self._corrected_to[int(closeness.argmax())]
        if vague:
            return self._names.get("unknown", "unknown")
        [scores] = self._model.scores(text)
        if is_fault:  # however much it is worded like a request
            scores.pop(self._names.get("request", "request"), None)
        return best(scores)


def _shop_names(own: Sequence[StoredExample], guesses: Sequence[str]) -> dict[str, str]:
    """The shop's word for each default category that its tickets never use: "displays", say."""
    filed_under: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for example, guess in zip(own, guesses, strict=True):
        if not example.corrected:
            filed_under[guess][example.category] += 1
    in_use = {name for counts in filed_under.values() for name in counts}
    names = {}
    for default, counts in filed_under.items():
        [(name, count)] = counts.most_common(1)
        if default not in in_use and count >= _TICKETS_TO_RENAME and count > counts.total() / 2:
            names[default] = name
    return names


def _embeddings(examples: Sequence[StoredExample]) -> np.typing.NDArray[np.float32]:
    joined = b"".join(example.embedding or b"" for example in examples)
    return np.frombuffer(joined, dtype=np.float32).reshape(len(examples), WIDTH)
