"""The examples that ship with the engine, and the disk cache of their embeddings."""

import asyncio
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import numpy as np
import structlog
from platformdirs import user_cache_path

from graph.embedding import MODEL, Embedder, Vectors
from graph.engines.local.classifier import Classifier, Features, Tuning

log = structlog.get_logger()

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

    def fit(self, tuning: Tuning) -> Classifier:
        return Classifier(self.features, self.labels, tuning)


async def load_corpus(name: str, embedder: Embedder) -> Corpus:
    examples = await asyncio.to_thread(read_labelled, EXAMPLES / f"{name}.txt")
    texts = [text for text, _ in examples]
    digest = hashlib.sha256("\n".join([MODEL, *texts]).encode()).hexdigest()[:16]
    path = user_cache_path("tellonce") / f"{name}-{digest}.npy"
    vectors = await asyncio.to_thread(_cached, path)
    if vectors is None:
        vectors = await embedder.embed(texts)
        await asyncio.to_thread(_cache, path, vectors)
    features = await asyncio.to_thread(Features.of, texts, vectors)
    return Corpus(features, [label for _, label in examples])


def read_labelled(path: Path) -> list[tuple[str, str]]:
    """(text, label) for each line of a file whose `[label]` lines head its sections."""
    examples, label = [], ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and not line.startswith("#"):
            examples.append((line, label))
    return examples


def _cached(path: Path) -> Vectors | None:
    try:
        vectors: Vectors = np.load(path)
    except (OSError, ValueError, EOFError):
        return None
    return vectors


def _cache(path: Path, vectors: Vectors) -> None:
    """Renamed into place, so that another process never reads half a file."""
    partial = path.with_name(f"{uuid4()}.npy")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(partial, vectors)
        partial.replace(path)
    except OSError as error:
        log.warning("example_cache_not_written", path=str(path), cause=error.strerror)
