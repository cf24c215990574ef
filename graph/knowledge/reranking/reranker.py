"""Scoring how well passages answer a question, on this machine's CPU."""

import asyncio
import os
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from hashlib import file_digest, sha256
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import structlog
from platformdirs import user_cache_path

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
        self._thread = ThreadPoolExecutor(1, "reranking")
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
        scoring = self._thread.submit(lambda: [model.score(*pair) for pair in pairs])
        return await asyncio.wrap_future(scoring)

    async def _model(self) -> _Model | None:
        self._loading = self._loading or self._thread.submit(self._open)
        return await asyncio.shield(asyncio.wrap_future(self._loading))

    def _open(self) -> _Model | None:
        try:
            return _Model(_tokenizer(self._file("tokenizer.json")), self._session())
        except Exception as error:  # the hub, onnxruntime and tokenizers share no narrower base
            log.warning(UNAVAILABLE, cause=type(error).__name__)
            return None

    def _session(self) -> "InferenceSession":
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        from onnxruntime import InferenceSession, SessionOptions

        options = SessionOptions()
        options.intra_op_num_threads = 1  # other turns need the other cores
        return InferenceSession(_converted(self._file("model.safetensors")), options)

    def _file(self, name: str) -> Path:
        if self._folder and self._folder.is_dir():
            return self._folder / name
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        cached = try_to_load_from_cache(MODEL, name)
        return Path(cached if isinstance(cached, str) else hf_hub_download(MODEL, name))


@cache
def reranker_beside(embedding_folder: Path | None) -> Reranker:
    """One a process. Whoever keeps the embedding model in a folder may keep this one within it."""
    return Reranker(embedding_folder / "reranker" if embedding_folder else None)


def _tokenizer(file: Path) -> "Tokenizer":
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(file))
    tokenizer.enable_truncation(_MAX_TOKENS)
    tokenizer.no_padding()
    return tokenizer


def _converted(weights: Path) -> Path:
    """Named by the weights and by the code that converts them, so that it is never stale."""
    recipe = Path(__file__).with_name("conversion.py").read_bytes()
    with weights.open("rb") as stream:
        digest = file_digest(stream, lambda: sha256(recipe)).hexdigest()
    target = user_cache_path("tellonce") / f"reranker-{digest[:24]}.onnx"
    if not target.exists():
        from graph.knowledge.reranking.conversion import convert

        convert(weights, target)
    return target
