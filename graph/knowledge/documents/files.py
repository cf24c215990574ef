"""Finding the documents in a file, a folder or a zip. All of it blocks."""

import os
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from graph.knowledge.documents import limits
from graph.knowledge.documents.reading import is_document
from graph.knowledge.documents.text import File, Refused, UnreadableError
from kb.text import storable

# Named as refused, where pictures and style sheets are passed over in silence.
_OTHER_DOCUMENTS = (".doc", ".rtf", ".odt", ".pages", ".pptx", ".xlsx", ".csv", ".epub")
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


def files_at(path: Path) -> Iterator[File | Refused]:
    """Raises UnreadableError if the path as a whole cannot be read."""
    try:
        if path.is_dir():
            yield from _in_folder(path)
        elif _ending(path.name) == ".zip":
            with path.open("rb") as stream:
                yield from _Unpacking().files_in(stream)
        else:
            yield _file(path.name, path.stat().st_size, path.read_bytes)
    except OSError as error:
        raise UnreadableError(f"{error.strerror}. Check the path.") from error


def files_in_upload(name: str, data: bytes) -> Iterator[File | Refused]:
    if _ending(name) == ".zip":
        yield from _Unpacking().files_in(BytesIO(data))
    else:
        yield _file(name, len(data), lambda: data)


def _in_folder(folder: Path) -> Iterator[File | Refused]:
    for path in _listing(folder):
        name = storable(path.relative_to(folder).as_posix())
        try:
            if _ending(name) == ".zip":
                with path.open("rb") as stream:
                    yield from _Unpacking().files_in(stream, f"{name}/")
            else:
                yield _file(name, path.stat().st_size, path.read_bytes)
        except OSError as error:
            yield Refused(name, f"{error.strerror}.")
        except UnreadableError as error:
            yield Refused(name, str(error))


def _listing(folder: Path) -> list[Path]:
    def fail(error: OSError) -> None:
        """Or a folder that cannot be read would pass for one that was emptied."""
        raise error

    paths: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if not _is_hidden(name)]
        found = (Path(parent, name) for name in names if _is_wanted(name))
        # A link could publish a file from anywhere on the machine.
        paths += [path for path in found if path.is_file() and not path.is_symlink()]
        limits.check_count(len(paths))
    return sorted(paths)


@dataclass
class _Unpacking:
    """Counts across a zip and those within it, which is how Notion packs a large export."""

    size: int = 0
    count: int = 0

    def files_in(self, stream: IO[bytes], prefix: str = "") -> Iterator[File | Refused]:
        with self._opened(stream) as archive:
            for member in _wanted(archive):
                name = prefix + member.filename
                if _ending(name) == ".zip":
                    yield from self._in_inner_zip(archive, member, name)
                else:
                    yield _file(name, member.file_size, partial(_unpacked, archive, member))

    def _in_inner_zip(self, outer: ZipFile, zipped: ZipInfo, name: str) -> Iterator[File | Refused]:
        try:
            with self._opened(BytesIO(_unpacked(outer, zipped))) as archive:
                for member in _wanted(archive):
                    load = partial(_unpacked, archive, member)
                    yield _file(f"{name}/{member.filename}", member.file_size, load)
        except UnreadableError as error:
            yield Refused(name, str(error))

    def _opened(self, stream: IO[bytes]) -> ZipFile:
        try:
            archive = ZipFile(stream)
        except _ZIP_ERRORS as error:
            raise UnreadableError("It is damaged, or no zip file. Export it again.") from error
        wanted = _wanted(archive)
        self.count += len(wanted)
        self.size += sum(member.file_size for member in wanted)
        limits.check_count(self.count)
        limits.check_unpacked(self.size, limits.UNPACKED_BYTES)
        return archive


def _wanted(archive: ZipFile) -> list[ZipInfo]:
    return [each for each in archive.infolist() if _is_wanted(each.filename) and not each.is_dir()]


def _unpacked(archive: ZipFile, member: ZipInfo) -> bytes:
    if member.flag_bits & 1:
        raise UnreadableError("It is encrypted. Zip it without a password.")
    try:
        return archive.read(member)
    except _ZIP_ERRORS as error:
        raise UnreadableError("It is damaged within its zip file. Export it again.") from error


def _file(name: str, size: int, load: Callable[[], bytes]) -> File | Refused:
    try:
        limits.check_size(size)
        return File(storable(name), _ending(name), load())
    except UnreadableError as error:
        return Refused(storable(name), str(error))


def _is_wanted(name: str) -> bool:
    known = is_document(name) or _ending(name) in (".zip", *_OTHER_DOCUMENTS)
    return known and not any(map(_is_hidden, PurePosixPath(name).parts))


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__MACOSX", "node_modules")


def _ending(name: str) -> str:
    return PurePosixPath(name).suffix.lower()
