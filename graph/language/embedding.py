"""Sentence embeddings on this machine's CPU."""

import asyncio
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from kb.errors import UserError
from kb.text import storable

if TYPE_CHECKING:
    from fastembed import TextEmbedding

MODEL = "Xenova/all-MiniLM-L6-v2"
WEIGHTS = "onnx/model.onnx"
WIDTH = 384

_FILES = (WEIGHTS, "config.json", "tokenizer.json", "tokenizer_config.json")
# About the 256 tokens that the model was trained to read. Attention costs the square of this.
_MAX_CHARACTERS = 1200
# Each mark is a token, so a run of them would cost many times what words do.
_RUN_OF_MARKS = re.compile(r"([^\w\s]{3})[^\w\s]{8,}")
# Small batches are as quick on a CPU, and keep onnxruntime's arena small.
_BATCH_CHARACTERS = 2000
_BATCH_TEXTS = 32
# More would be no cheaper, and would leave the event loop idle while every turn waited.
_SHARED_TEXTS = 8
_CACHED_TEXTS = 2048

Vectors = NDArray[np.float32]


class Embedder:
    """Turns texts into unit vectors. The model is in `folder`, or else in the hub's cache.

    It makes one batch at a time. Texts that arrive meanwhile share one, which costs a third less.
    `all_cores` is for imports: a short text gains little from them, and turns need the others.
    """

    def __init__(self, folder: Path | None = None, *, all_cores: bool = False) -> None:
        self.folder = folder
        self._cores = None if all_cores else 1
        self._thread = ThreadPoolExecutor(1, "embedding")
        self._asked: list[list[str]] = []
        self._recent: LRUCache[str, Vectors] = LRUCache(_CACHED_TEXTS)

    async def load(self) -> None:
        """Load the model now, so that the first message does not wait for it."""
        await asyncio.wrap_future(self._thread.submit(lambda: self._model))

    async def embed(self, texts: Sequence[str]) -> Vectors:
        """One row a text. Only the start of a long text is read."""
        rows = defaultdict(list)
        for row, text in enumerate(texts):
            rows[_RUN_OF_MARKS.sub(r"\1", text[:_MAX_CHARACTERS])].append(row)
        vectors = np.empty((len(texts), WIDTH), dtype=np.float32)
        for batch in _batches(rows):
            self._asked.append(batch)
            try:
                found = await asyncio.wrap_future(self._thread.submit(self._embed_batch, batch))
            finally:
                self._asked.remove(batch)
            for text in batch:
                vectors[rows[text]] = found[text]
        return vectors

    def _embed_batch(self, own: list[str]) -> dict[str, Vectors]:
        """A small one is filled up with other callers' texts, which are left in the cache."""
        found = {text: self._recent[text] for text in own if text in self._recent}
        wanted = set(own) - found.keys()
        for others in self._asked.copy():
            if 0 < len(wanted) < _SHARED_TEXTS and len(others) < _SHARED_TEXTS:
                wanted.update(text for text in others if text not in self._recent)
        for batch in _batches(sorted(wanted)):
            made = self._model.embed([storable(text) for text in batch], batch_size=len(batch))
            found.update(zip(batch, np.array(list(made), dtype=np.float32), strict=True))
        self._recent.update(found)
        return found

    @cached_property
    def _model(self) -> "TextEmbedding":
        return _open(model_folder(self.folder), self._cores)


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
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        paths = [
            cached
            if isinstance(cached := try_to_load_from_cache(MODEL, name), str)
            else hf_hub_download(MODEL, name)
            for name in _FILES
        ]
    except Exception as error:  # the hub's client lets its HTTP library's own errors through
        raise UserError(
            f"Could not download {MODEL} ({type(error).__name__}). Check that huggingface.co "
            "can be reached, or point TELLONCE_EMBEDDING_MODEL_FOLDER at a copy."
        ) from error
    return Path(paths[-1]).parent


def _open(folder: Path, cores: int | None) -> "TextEmbedding":
    embedding = _registered()
    try:
        return embedding(
            MODEL, cache_dir=str(folder), specific_model_path=str(folder), threads=cores
        )
    except Exception as error:  # onnxruntime and tokenizers share no narrower base
        raise UserError(
            f"The embedding model in {folder} is damaged ({type(error).__name__}). "
            f"Delete it and fetch {MODEL} again."
        ) from error


@cache
def _registered() -> "type[TextEmbedding]":
    """fastembed, told of our model. It is imported late because that takes a second."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    TextEmbedding.add_custom_model(
        model=MODEL,
        sources=ModelSource(hf=MODEL),
        model_file=WEIGHTS,
        dim=WIDTH,
        pooling=PoolingType.MEAN,
        normalization=True,
    )
    return TextEmbedding


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    """Texts of like length together, since each is padded to the longest in its batch."""
    batch: list[str] = []
    for text in sorted(texts, key=len):
        if len(batch) == _BATCH_TEXTS or (len(batch) + 1) * len(text) > _BATCH_CHARACTERS:
            yield batch
            batch = []
        batch.append(text)
    if batch:
        yield batch
