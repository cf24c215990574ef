"""A small text classifier: kernel ridge regression over meaning and spelling.

It is fitted in one linear solve, so a shop's examples can be learnt while the bot runs.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from zlib import crc32

import numpy as np
from scipy import linalg, sparse

from graph.language.cues import cues_in
from graph.language.embedding import Vectors

_BUCKETS = 2**18
_READ_CHARACTERS = 1200
_ROWS_AT_ONCE = 256
_FEW_TEXTS = 8

Scores = dict[str, float]


@dataclass(frozen=True)
class Features:
    """Texts as unit rows: their embeddings, their cues, and n-grams, which survive typos."""

    meaning: Vectors
    cues: Vectors
    spelling: sparse.csr_array

    @classmethod
    def of(cls, texts: Sequence[str], meaning: Vectors) -> "Features":
        rows = [_ngrams(text) for text in texts]
        sizes = np.array([len(row) for row in rows])
        values = np.repeat(sizes**-0.5, sizes).astype(np.float32)
        starts = np.concatenate([[0], sizes.cumsum()]).astype(np.int32)
        shape = (len(rows), _BUCKETS)
        spelling = sparse.csr_array((values, np.concatenate(rows), starts), shape=shape)
        cues = np.array([cues_in(text[:_READ_CHARACTERS]) for text in texts])
        return cls(
            meaning, np.where(cues, 1, -1).astype(np.float32) / cues.shape[1] ** 0.5, spelling
        )

    def __getitem__(self, rows: slice | list[int]) -> "Features":
        if isinstance(rows, slice) and len(self.meaning[rows]) == len(self.meaning):
            return self  # slicing a sparse array is slow
        return Features(self.meaning[rows], self.cues[rows], self.spelling[rows])

    def __add__(self, other: "Features") -> "Features":
        return Features(
            np.vstack([self.meaning, other.meaning]),
            np.vstack([self.cues, other.cues]),
            sparse.vstack([self.spelling, other.spelling], format="csr"),
        )


@dataclass(frozen=True)
class Comparison:
    """The products of two sets of features: a row a text, and a column an example."""

    meaning: Vectors
    cues: Vectors
    spelling: Vectors


@dataclass(frozen=True)
class Tuning:
    """Chosen by cross-validation; results change little between half and double these."""

    smoothing: float  # more trusts each single example less
    cue_weight: float = 0  # more sets texts with unlike cues further apart
    meaning_weight: float = 2
    spelling_weight: float = 0.35


class Classifier:
    def __init__(
        self,
        examples: Features,
        labels: Sequence[str],
        tuning: Tuning,
        weights: Vectors | None = None,
    ) -> None:
        """`weights` are those of an earlier fit to the same examples."""
        self._labels = sorted(set(labels))
        self._tuning = tuning
        self._meaning = examples.meaning
        self._cues = examples.cues
        self._by_ngram = examples.spelling.T.tocsr()
        self.weights = self._solve(examples, labels) if weights is None else weights

    def scores(self, texts: Features) -> list[Scores]:
        """For each text, roughly the chance of each label."""
        return self.scores_from(self.compare(texts))

    def compare(self, texts: Features) -> Comparison:
        return Comparison(
            _products(texts.meaning, self._meaning),
            texts.cues @ self._cues.T,
            (texts.spelling @ self._by_ngram).toarray(),
        )

    def scores_from(self, comparison: Comparison) -> list[Scores]:
        """The comparison may be that of another classifier, whose examples end with ours."""
        table = self._likeness(comparison) @ self.weights
        return [dict(zip(self._labels, row, strict=True)) for row in table.tolist()]

    def _solve(self, examples: Features, labels: Sequence[str]) -> Vectors:
        kernel = np.empty((len(labels), len(labels)), dtype=np.float32)
        for start in range(0, len(labels), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            kernel[rows] = self._likeness(self.compare(examples[rows]))
        kernel[np.diag_indices_from(kernel)] += self._tuning.smoothing
        targets = np.equal.outer(labels, self._labels).astype(np.float32)
        # The kernel is symmetric, and LAPACK can work on its transpose without a copy.
        weights: Vectors = linalg.cho_solve(linalg.cho_factor(kernel.T, overwrite_a=True), targets)
        return weights

    def _likeness(self, comparison: Comparison) -> Vectors:
        tuning, ours = self._tuning, np.s_[:, -len(self._meaning) :]
        distance = tuning.meaning_weight * (1 - comparison.meaning[ours])
        distance += tuning.cue_weight * (1 - comparison.cues[ours])
        likeness: Vectors = np.exp(-distance) + tuning.spelling_weight * comparison.spelling[ours]
        return likeness


def _products(texts: Vectors, examples: Vectors) -> Vectors:
    """A matrix product first copies the examples, which for a few texts is most of its time."""
    if len(texts) > _FEW_TEXTS:
        return texts @ examples.T
    products: Vectors = np.vecdot(examples[:, np.newaxis], texts).T
    return products


def best(scores: Scores) -> str:
    return max(scores, key=scores.__getitem__)


def _ngrams(text: str) -> np.typing.NDArray[np.int32]:
    words = re.findall(r"\w+|\?", re.sub("['’]", "", text[:_READ_CHARACTERS].lower()))
    grams = {f"{one}_{other}" for one, other in pairwise(["^", *words, "$"])}
    for word in words:
        padded = f" {word} "
        grams.add(padded)
        grams.update(padded[i : i + n] for n in (3, 4, 5) for i in range(len(padded) - n + 1))
    return np.array(sorted({crc32(gram.encode()) % _BUCKETS for gram in grams}), dtype=np.int32)
