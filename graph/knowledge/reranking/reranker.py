"""Scoring how well passages answer a question, on this machine's CPU."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import structlog

from graph.knowledge.reranking.conversion import as_onnx
from graph.language.small_models import THREADS, hub_file, open_session, open_tokenizer

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

log = structlog.get_logger()

MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
UNAVAILABLE = (
    "The re-ranking model cannot be had, so fewer questions will be answered. Check that "
    f"huggingface.co can be reached, or copy {MODEL} to `reranker` in "
    "TELLONCE_EMBEDDING_MODEL_FOLDER."
)

_MAX_TOKENS = 256
# Enough to convert it. A turn does not wait for a slow download.
_PATIENCE_SECONDS = 15


@dataclass(frozen=True)
class _Model:
    tokenizer: "Tokenizer"
    session: "InferenceSession"

    def score(self, question: str, passage: str) -> float:
        pair = self.tokenizer.encode(question, passage)
        inputs = {"tokens": pair.ids, "segments": pair.type_ids, "positions": range(len(pair))}
        [score] = self.session.run(None, {k: np.array(v, np.int64) for k, v in inputs.items()})
        return float(score.item())


class Reranker:
    """Loads at its first use, from `folder` if that exists, or else from the hub."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._threads = ThreadPoolExecutor(THREADS, "reranking")
        self._loading: Future[_Model | None] | None = None

    async def load(self) -> bool:
        """Whether the model can be had. Call it early to spare the first question the wait."""
        return await self._model() is not None

    async def score(self, pairs: Sequence[tuple[str, str]]) -> list[float] | None:
        """For each question and passage, from about -11 to 11. None without the model."""
        try:
            model = await asyncio.wait_for(self._model(), _PATIENCE_SECONDS)
        except TimeoutError:
            return None
        if model is None:
            return None
        scorings = (self._threads.submit(model.score, *pair) for pair in pairs)
        return await asyncio.gather(*map(asyncio.wrap_future, scorings))

    async def _model(self) -> _Model | None:
        self._loading = self._loading or self._threads.submit(self._open)
        return await asyncio.shield(asyncio.wrap_future(self._loading))

    def _open(self) -> _Model | None:
        try:
            tokenizer = open_tokenizer(self._file("tokenizer.json"), _MAX_TOKENS)
            return _Model(tokenizer, open_session(self._file("model.safetensors"), as_onnx))
        except Exception as error:  # the hub, onnxruntime and tokenizers share no narrower base
            log.warning(UNAVAILABLE, cause=type(error).__name__)
            return None

    def _file(self, name: str) -> Path:
        if self._folder and self._folder.is_dir():
            return self._folder / name
        return hub_file(MODEL, name)


@cache
def reranker_beside(embedding_folder: Path | None) -> Reranker:
    """One a process. Whoever keeps the embedding model in a folder may keep this one within it."""
    return Reranker(embedding_folder / "reranker" if embedding_folder else None)
