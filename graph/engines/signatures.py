"""A report's signature: a unit vector that lies close to those of the same fault.

An embedding alone puts "the screen is dim" nearer to "the screen flickers" than "the picture
strobes" is. So a signature also holds which symptom a small classifier hears, and the surer the
classifier is, the more that part weighs. A fault that it does not know goes by meaning alone.
"""

import asyncio
import hashlib
from collections.abc import Sequence

import numpy as np

from graph.engines.local.classifier import Classifier, Features, Scores, Tuning, best
from graph.engines.local.corpus import EXAMPLES, load_corpus
from graph.language import codes
from graph.language.embedding import MODEL, Embedder, Vectors
from graph.language.faults import embed_faults, fault_words
from kb.desk.outbreak_reports import Signature

# Chosen together with detection's thresholds: run bench/outbreaks.py after any change.
_TUNING = Tuning(smoothing=0.5)
_SYMPTOM_SHARE = 0.7
_SURE = 0.3
_NAMED = 0.25
_READ_CHARACTERS = 600

# Signatures made in another way cannot be compared with these, and are made again.
METHOD = hashlib.sha256(
    repr((MODEL, _TUNING, _SYMPTOM_SHARE, _SURE, _NAMED)).encode()
    + (EXAMPLES / "symptoms.txt").read_bytes()
).hexdigest()[:16]


class Signer:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._symptoms: Classifier | None = None

    async def sign(self, reports: Sequence[str]) -> list[Signature]:
        if self._symptoms is None:
            corpus = await load_corpus("symptoms", self._embedder)
            self._symptoms = await asyncio.to_thread(corpus.fit, _TUNING)
        texts = [report[:_READ_CHARACTERS] for report in reports]
        meanings = await embed_faults(self._embedder, texts)
        return await asyncio.to_thread(_signatures, self._symptoms, texts, meanings)


def _signatures(symptoms: Classifier, texts: list[str], meanings: Vectors) -> list[Signature]:
    heard = symptoms.scores(Features.of([fault_words(text) for text in texts], meanings))
    return list(map(_signature, texts, meanings, heard))


def _signature(text: str, meaning: Vectors, heard: Scores) -> Signature:
    symptom = best(heard)
    # Squared, so that the faint scores that every text has do not add up to a likeness.
    profile = np.array(list(heard.values())).clip(min=1e-3) ** 2
    share = _SYMPTOM_SHARE * np.clip(heard[symptom] / _SURE, 0, 1)
    parts = [(1 - share) ** 0.5 * meaning, share**0.5 * profile / np.linalg.norm(profile)]
    return Signature(
        vector=np.concatenate(parts).astype(np.float32),
        symptom=symptom if heard[symptom] >= _NAMED else None,
        error_code=min(codes.errors(codes.codes_in(text)), default=None),
    )
