"""What the embedding model and the cross-encoder share: their files, and running in 8 bits.

The libraries are imported late, since most commands need none of them.
"""

import os
import shutil
from collections.abc import Callable
from functools import partial
from hashlib import file_digest
from inspect import getfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from graph import cache

if TYPE_CHECKING:
    from onnx import ModelProto
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

THREADS = min(os.cpu_count() or 1, 4)  # each runs one text at a time

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def hub_file(model: str, name: str) -> Path:
    """Blocks while it downloads the file, the first time."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(model, name)
    return Path(cached if isinstance(cached, str) else hf_hub_download(model, name))


def open_tokenizer(file: Path, max_tokens: int) -> "Tokenizer":
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(file))
    tokenizer.enable_truncation(max_tokens)
    tokenizer.no_padding()
    return tokenizer


def open_session(weights: Path, as_onnx: Callable[[Path], "ModelProto"]) -> "InferenceSession":
    """With 8-bit matrices, which halves its time.

    A batch shares one scale, so run each text alone, or its result will depend on its company.
    """
    with weights.open("rb") as stream:
        digest = file_digest(stream, "sha256").digest()
    recipe = (Path(each).read_bytes() for each in (__file__, getfile(as_onnx)))
    kept = cache.path_for(digest, *recipe, suffix=".onnx")
    if kept.exists():
        return _session(kept)
    with TemporaryDirectory() as folder:
        made = Path(folder, kept.name)
        _quantise(as_onnx(weights), made)
        cache.write(kept, partial(shutil.copyfile, made))
        return _session(made)


def _quantise(model: "ModelProto", target: Path) -> None:
    from onnxruntime.quantization import quantize_dynamic
    from onnxruntime.quantization.quant_utils import add_pre_process_metadata

    add_pre_process_metadata(model)  # it has nothing to simplify, and would be warned of that
    # The reduced range keeps sums from overflowing on processors without VNNI.
    quantize_dynamic(
        model, target, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True
    )


def _session(file: Path) -> "InferenceSession":
    from onnxruntime import InferenceSession, SessionOptions

    options = SessionOptions()
    options.intra_op_num_threads = 1  # short texts gain more from running side by side
    return InferenceSession(file, options)
