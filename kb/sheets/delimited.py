"""The records of a CSV or TSV file."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import charset_normalizer

from kb.errors import UserError
from kb.sheets import limits
from kb.sheets.writing import unguarded

Record = tuple[int, list[str]]  # the line where it starts, and its cells

# The first never occurs, and so reads a file of one column whatever its punctuation.
SEPARATORS = "\x1f,;\t|"
# A strict reader refuses spaces after a row's closing quotation mark. Given apart, they are an
# empty row there, and still text where the mark was inside a cell.
_BEFORE_PADDING = re.compile(r'(?<=")(?= +[\r\n]*$)')


def decode(path: Path, data: bytes, encoding: str | None) -> str:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except LookupError:
            raise UserError(f"{encoding!r} is no encoding. Give one such as cp1251.") from None
        except UnicodeError:
            raise UserError(f"{path} is not in {encoding}. Give another --encoding.") from None
    readings = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"])
    if not readings:
        raise UserError(
            f"{path} is not text in UTF-8, UTF-16 or Windows-1252. "
            "Save it as CSV UTF-8 or XLSX, or give its --encoding."
        )
    # Its own first choice for a short UTF-8 file with a ™ in it can be cp1252.
    return str(max(readings, key=lambda reading: reading.encoding == "utf_8"))


def check_length(path: Path, text: str, separator: str) -> None:
    """Counting alone takes a tenth of the time that reading does."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):  # `records` will name the line
        if sum(map(any, islice(reader, limits.RECORDS))) > limits.FILLED_RECORDS:
            raise limits.too_many_rows(path)


def records(path: Path, text: str, separator: str, strict: bool = True) -> Iterator[Record]:
    """Without `strict`, a quotation mark that is never closed swallows the rows below it."""
    lines_read = 0

    def pieces() -> Iterator[str]:
        nonlocal lines_read
        for each in io.StringIO(text, newline=""):
            lines_read += 1
            yield from _BEFORE_PADDING.split(each)

    reader = csv.reader(pieces(), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            yield line, [unguarded(cell) for cell in cells]
            line = lines_read + 1
    except csv.Error as error:
        raise UserError(
            f"{path}, line {line}: a cell is badly quoted or far too long ({error}). "
            'Put the whole cell in quotation marks, and write any inside it as "".'
        ) from error
