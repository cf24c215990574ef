"""Labelled examples, and those that ship with the engine."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from graph import cache
from graph.engines.local.classifier import Classifier, Features, Tuning
from graph.language.embedding import MODEL, Embedder
from graph.language.labelled_text import read_labelled

EXAMPLES = Path(__file__).with_name("examples")


@dataclass(frozen=True)
class Corpus:
    features: Features
    labels: list[str]

    def __add__(self, other: "Corpus") -> "Corpus":
        return Corpus(self.features + other.features, self.labels + other.labels)

    def renamed(self, names: Mapping[str, str], others: str | None = None) -> "Corpus":
        """A label that `names` lacks becomes `others`, or else stays."""
        return Corpus(self.features, [names.get(old, others or old) for old in self.labels])

    def only(self, names: Mapping[str, str]) -> "Corpus":
        """The examples whose label `names` has, renamed."""
        rows = [row for row, label in enumerate(self.labels) if label in names]
        return Corpus(self.features[rows], [names[self.labels[row]] for row in rows])

    def fit(self, tuning: Tuning) -> Classifier:
        return Classifier(self.features, self.labels, tuning)

    def fit_once(self, tuning: Tuning) -> Classifier:
        """`fit`, with the solution kept on disk. It is for the shipped examples alone."""
        features = self.features
        arrays = (features.meaning, features.cues, features.spelling.indices)
        path = cache.path_for(repr((tuning, self.labels)).encode(), *(a.tobytes() for a in arrays))
        weights = cache.read_array(path)
        classifier = Classifier(features, self.labels, tuning, weights)
        if weights is None:
            cache.write_array(path, classifier.weights)
        return classifier


def example_texts() -> list[str]:
    return [text for path in sorted(EXAMPLES.glob("*.txt")) for text, _ in read_labelled(path)]


async def load_corpus(name: str, embedder: Embedder) -> Corpus:
    examples = await asyncio.to_thread(read_labelled, EXAMPLES / f"{name}.txt")
    texts = [text for text, _ in examples]
    path = cache.path_for("\n".join([MODEL, "8 bits", *texts]).encode())
    vectors = await asyncio.to_thread(cache.read_array, path)
    if vectors is None:
        vectors = await embedder.embed(texts)
        await asyncio.to_thread(cache.write_array, path, vectors)
    features = await asyncio.to_thread(Features.of, texts, vectors)
    return Corpus(features, [label for _, label in examples])
