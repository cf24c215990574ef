"""What is computed from the models and the shipped examples, kept on disk for a quick start.

Nothing of a shop's own is written here, so erasure need not look.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from uuid import uuid4

import numpy as np
import structlog
from numpy.typing import NDArray
from platformdirs import user_cache_path

log = structlog.get_logger()


def path_for(*inputs: bytes, suffix: str = ".npy") -> Path:
    """Named by all that it is computed from, so that it is never stale."""
    digest = hashlib.sha256()
    for each in inputs:
        digest.update(each)
    return user_cache_path("tellonce") / f"{digest.hexdigest()[:24]}{suffix}"


def read_array(path: Path) -> NDArray[np.float32] | None:
    try:
        array: NDArray[np.float32] = np.load(path)
    except (OSError, ValueError, EOFError):
        return None
    return array


def write_array(path: Path, array: NDArray[np.float32]) -> None:
    write(path, lambda draft: np.save(draft, array))


def write(path: Path, save: Callable[[Path], object]) -> None:
    """Renamed into place, so that another process never reads half a file."""
    draft = path.with_stem(str(uuid4()))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        save(draft)
        draft.replace(path)
    except OSError as error:
        log.warning("the cache cannot be written", folder=str(path.parent), cause=error.strerror)
