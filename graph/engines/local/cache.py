"""Arrays computed from the shipped examples, kept on disk so that a start is quick.

Nothing of a shop's own is written here, so erasure need not look.
"""

import hashlib
from pathlib import Path
from uuid import uuid4

import numpy as np
import structlog
from platformdirs import user_cache_path

from graph.language.embedding import Vectors

log = structlog.get_logger()


def path_for(*inputs: bytes) -> Path:
    """Named by all that the array is computed from, so that it is never stale."""
    digest = hashlib.sha256()
    for each in inputs:
        digest.update(each)
    return user_cache_path("tellonce") / f"{digest.hexdigest()[:24]}.npy"


def read(path: Path) -> Vectors | None:
    try:
        array: Vectors = np.load(path)
    except (OSError, ValueError, EOFError):
        return None
    return array


def write(path: Path, array: Vectors) -> None:
    """Renamed into place, so that another process never reads half a file."""
    partial = path.with_name(f"{uuid4()}.npy")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(partial, array)
        partial.replace(path)
    except OSError as error:
        log.warning("the cache cannot be written", folder=str(path.parent), cause=error.strerror)
