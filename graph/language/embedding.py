"""Sentence embeddings on this machine's CPU."""

import asyncio
import re
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from graph.language.small_models import THREADS, hub_file, open_session, open_tokenizer
from kb.errors import UserError
from kb.text import storable

if TYPE_CHECKING:
    from onnx import ModelProto
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
WEIGHTS = "onnx/model.onnx"
WIDTH = 384

_FILES = (WEIGHTS, "config.json", "tokenizer.json", "tokenizer_config.json")
# About the 256 tokens that the model was trained to read. Attention costs the square of this.
_MAX_CHARACTERS = 1200
_MAX_TOKENS = 512
# Each mark is a token, so a run of them would cost many times what words do.
_RUN_OF_MARKS = re.compile(r"([^\w\s]{3})[^\w\s]{8,}")
# An import queues no more than these at a time, so that a turn does not wait behind all of it.
_TEXTS_AT_ONCE = 8
_CACHED_TEXTS = 1024

Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class _Model:
    tokenizer: "Tokenizer"
    session: "InferenceSession"

    def embed(self, text: str) -> Vectors:
        tokens = np.array([self.tokenizer.encode(storable(text)).ids], np.int64)
        inputs = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        [[by_token]] = self.session.run(None, inputs)
        summed: Vectors = by_token.sum(axis=0)
        return summed / np.linalg.norm(summed)


class Embedder:
    """Turns texts into unit vectors. The model is in `folder`, or else in the hub's cache."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self._threads = ThreadPoolExecutor(THREADS, "embedding")
        self._ahead = ThreadPoolExecutor(1, "embedding-ahead")  # more would slow the caller
        self._model: Future[_Model] | None = None
        self._recent: LRUCache[str, Future[Vectors]] = LRUCache(_CACHED_TEXTS)

    async def load(self) -> None:
        """Load the model now, so that the first message does not wait for it."""
        await asyncio.shield(asyncio.wrap_future(self._loading()))

    def expect(self, texts: Iterable[str]) -> None:
        """Begins on texts that will soon be asked for, while the caller does something else."""
        for text in texts:
            self._begun(text, self._ahead)

    async def embed(self, texts: Sequence[str]) -> Vectors:
        """One row a text. Only the start of a long text is read."""
        vectors = np.empty((len(texts), WIDTH), dtype=np.float32)
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            begun = [self._begun(e, self._threads) for e in texts[start : start + _TEXTS_AT_ONCE]]
            for row in reversed(range(len(begun))):  # by the last one's end, most are done
                if not begun[row].done():  # shielded, since other callers may want it too
                    await asyncio.shield(asyncio.wrap_future(begun[row]))
                vectors[start + row] = begun[row].result()
        return vectors

    def _begun(self, text: str, threads: ThreadPoolExecutor) -> Future[Vectors]:
        model, read = self._loading(), _RUN_OF_MARKS.sub(r"\1", text[:_MAX_CHARACTERS])
        if read not in self._recent or _has_failed(self._recent[read]):
            self._recent[read] = threads.submit(lambda: model.result().embed(read))
        return self._recent[read]

    def _loading(self) -> Future[_Model]:
        if self._model is None or _has_failed(self._model):
            self._model = self._threads.submit(lambda: _open(model_folder(self.folder)))
        return self._model


def _has_failed(work: Future[Vectors] | Future[_Model]) -> bool:
    return work.done() and work.exception() is not None


def model_folder(chosen: Path | None = None) -> Path:
    """Where the model's files are. Blocks while it downloads them, the first time."""
    if chosen is None:
        return _from_hub()
    if absent := [name for name in _FILES if not (chosen / name).is_file()]:
        raise UserError(
            f"{chosen} has no {absent[0]}. "
            f"Point TELLONCE_EMBEDDING_MODEL_FOLDER at a copy of {MODEL}, or unset it."
        )
    return chosen


def _from_hub() -> Path:
    try:
        paths = [hub_file(MODEL, name) for name in _FILES]
    except Exception as error:  # the hub's client lets its HTTP library's own errors through
        raise UserError(
            f"Could not download {MODEL} ({type(error).__name__}). Check that huggingface.co "
            "can be reached, or point TELLONCE_EMBEDDING_MODEL_FOLDER at a copy."
        ) from error
    return paths[-1].parent


def _open(folder: Path) -> _Model:
    try:
        tokenizer = open_tokenizer(folder / "tokenizer.json", _MAX_TOKENS)
        return _Model(tokenizer, open_session(folder / WEIGHTS, _read_onnx))
    except Exception as error:  # onnxruntime and tokenizers share no narrower base
        raise UserError(
            f"The embedding model in {folder} is damaged ({type(error).__name__}). "
            f"Delete it and fetch {MODEL} again."
        ) from error


def _read_onnx(weights: Path) -> "ModelProto":
    import onnx

    return onnx.load(weights)
