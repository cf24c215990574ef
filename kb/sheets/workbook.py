"""The records of each sheet in an XLSX file."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZipFile, ZipInfo

from kb.errors import UserError
from kb.sheets import limits
from kb.sheets.delimited import Record

# Real workbooks pack about ten to one, and deflate can reach a thousand.
_GREATEST_PACKING = 200


@contextmanager
def open_sheets(path: Path, data: bytes) -> Iterator[dict[str, Iterator[Record]]]:
    """The visible sheets, by name. A formula gives the value that was saved with it."""
    import openpyxl  # slow to import, and most files are CSV

    # openpyxl warns of every feature that it would lose if it saved the file.
    with warnings.catch_warnings(action="ignore"):
        with _refusing_damage(path):
            _check_size(path, data)
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        with closing(book):
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            yield {sheet.title: _records(path, sheet) for sheet in visible}


def _records(path: Path, sheet: Any) -> Iterator[Record]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs state them wrongly, which would drop rows
    with _refusing_damage(path):
        for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
            yield line, ["" if value is None else unescape(_text(value)) for value in values]


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _check_size(path: Path, data: bytes) -> None:
    with ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more of a part than the size stated for it.
        unpacked = sum(part.file_size for part in archive.infolist())
        plausible = max(_GREATEST_PACKING * len(data), 10 * limits.MEGABYTE)
        if unpacked > (limit := min(plausible, limits.UNPACKED_BYTES)):
            raise UserError(
                f"{path} unpacks to {unpacked // limits.MEGABYTE:,} MB, over the limit of "
                f"{limit // limits.MEGABYTE} MB for its size. Save it as CSV, or split it."
            )
        for part in archive.infolist():
            if _filled_rows(archive, part) > limits.FILLED_RECORDS:
                raise limits.too_many_rows(path)


def _filled_rows(archive: ZipFile, part: ZipInfo) -> int:
    """Never too many, and known in a hundredth of the time that parsing the sheet takes."""
    count = 0
    with archive.open(part) as xml:
        while chunk := xml.read(limits.MEGABYTE):
            count += sum(b"</v>" in row or b"</is>" in row for row in chunk.split(b"</row>")[:-1])
    return count


@contextmanager
def _refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except UserError:
        raise
    except Exception as error:  # openpyxl lets through whatever zipfile and its XML parser raise
        raise UserError(
            f"{path} is damaged, or is no XLSX workbook. Save it again as XLSX or CSV."
        ) from error
