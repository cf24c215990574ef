"""Finding the table in a CSV, TSV or XLSX file, and reading its rows by column name."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from kb.errors import UserError
from kb.sheets import delimited, limits, workbook
from kb.sheets.delimited import Record
from kb.text import excerpt, storable

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_FORMULA_ERRORS = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!"}
_HEADER_CHARACTERS = 65_536  # how far into a text file to look for the header


@dataclass(frozen=True, slots=True)
class Row:
    path: Path
    line: int
    cells: dict[str, str]

    def optional(self, column: str, longest: int = limits.CELL_CHARACTERS) -> str:
        """The cell's text: blank if it is empty or the file has no such column."""
        text = self.cells.get(column, "")
        if len(text) > longest:
            raise self.error(f"the {column} is over {longest:,} characters. Shorten it.")
        if text in _FORMULA_ERRORS:
            raise self.error(f"the {column} is the formula error {text}. Correct or clear it.")
        return text

    def required(self, column: str, longest: int = limits.CELL_CHARACTERS) -> str:
        if text := self.optional(column, longest):
            return text
        raise self.error(f"the {column} is empty. Fill it in, or delete the row.")

    def error(self, cause_and_remedy: str) -> UserError:
        return UserError(f"{self.path}, line {self.line}: {cause_and_remedy}")

    def bad_value(self, column: str, cause_and_remedy: str) -> UserError:
        return self.error(f"the {column} {excerpt(self.cells[column], 60)!r} {cause_and_remedy}")


@dataclass(frozen=True)
class Sheet:
    columns: list[str]
    rows: list[Row]
    notes: list[str]  # what was left unread, for the operator

    def require_unique(self, column: str) -> None:
        lines: dict[str, int] = {}
        for row in self.rows:
            value = row.optional(column)
            if value and (first := lines.setdefault(value, row.line)) != row.line:
                raise row.bad_value(column, f"is also on line {first}. Change or delete one.")


@dataclass(frozen=True)
class _Header:
    line: int
    names: list[str]
    missing: list[str]
    known: list[str]

    @property
    def fit(self) -> tuple[int, int]:
        return -len(self.missing), len(self.known)


@dataclass(frozen=True)
class _Layout:
    path: Path
    required: Sequence[str]
    optional: Sequence[str]

    def header(self, line: int, cells: list[str]) -> _Header:
        names = [_clean(cell).casefold().strip(" :*") for cell in cells]
        missing = [name for name in self.required if name not in names]
        known = [name for name in names if name in self.required or name in self.optional]
        return _Header(line, names, missing, known)

    def find_header(self, records: Iterator[Record]) -> _Header:
        """The first row with every required column, leaving `records` there; else the closest."""
        closest = self.header(1, [])
        for record in islice(records, limits.ROWS_ABOVE_HEADER + 1):
            closest = max(closest, self.header(*record), key=lambda header: header.fit)
            if not closest.missing:
                break
        return closest


def read_sheet(
    path: Path, required: Sequence[str], optional: Sequence[str], encoding: str | None = None
) -> Sheet:
    """The format is told from the content, since files are often misnamed."""
    layout = _Layout(path, required, optional)
    data = _read_bytes(path)
    if data.startswith(_OLD_OFFICE):
        raise UserError(f"{path} is an old .xls file, or has a password. Save it as plain XLSX.")
    if data.startswith(_ZIP):
        return _read_workbook(layout, data)
    return _read_text(layout, delimited.decode(path, data, encoding))


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > limits.FILE_BYTES:
        limit = limits.FILE_BYTES // limits.MEGABYTE
        raise UserError(f"{path} is over the limit of {limit} MB. Split it into smaller files.")
    return data


def _read_text(layout: _Layout, text: str) -> Sheet:
    def header_with(separator: str) -> _Header:
        start = text[:_HEADER_CHARACTERS]
        return layout.find_header(delimited.records(layout.path, start, separator, strict=False))

    headers = {separator: header_with(separator) for separator in delimited.SEPARATORS}
    separator = max(headers, key=lambda each: headers[each].fit)
    _check(layout, headers[separator])
    delimited.check_length(layout.path, text, separator)
    records = delimited.records(layout.path, text, separator)
    header = layout.find_header(records)
    return _sheet(layout, header, _within(layout.path, header, records), [])


def _within(path: Path, header: _Header, records: Iterable[Record]) -> Iterator[Record]:
    """A cell past the header's last means that a separator in some text has shifted the row."""
    width = len(header.names)
    for line, cells in records:
        if any(map(str.strip, cells[width:])):
            raise UserError(
                f"{path}, line {line}: there are {len(cells)} cells for {width} columns. "
                "Put quotation marks around any text that holds the separator."
            )
        yield line, cells


def _read_workbook(layout: _Layout, data: bytes) -> Sheet:
    with workbook.open_sheets(layout.path, data) as sheets:
        headers = {name: layout.find_header(records) for name, records in sheets.items()}
        name = max(headers, key=lambda each: headers[each].fit, default="")
        _check(layout, headers.get(name) or layout.header(1, []))
        notes = [f"Only the sheet {name!r} was read."] if len(sheets) > 1 else []
        return _sheet(layout, headers[name], sheets[name], notes)


def _check(layout: _Layout, header: _Header) -> None:
    place = f"{layout.path}, line {header.line}"
    if header.missing:
        raise UserError(
            f"{place}: there is no column named {' or '.join(map(repr, header.missing))}. "
            f"Put a header row with {', '.join(layout.required)} above the data."
        )
    for name in header.known:
        if header.known.count(name) > 1:
            raise UserError(f"{place}: two columns are named {name!r}. Rename or delete one.")


def _sheet(layout: _Layout, header: _Header, records: Iterable[Record], notes: list[str]) -> Sheet:
    positions = {name: header.names.index(name) for name in header.known}
    rows = []
    for count, (line, cells) in enumerate(records):
        if any(map(str.strip, cells)):
            named = {name: _clean(cells[at]) for name, at in positions.items() if at < len(cells)}
            if not _repeats_header(named):
                rows.append(Row(layout.path, line, named))
        if len(rows) > limits.ROWS or count > limits.RECORDS:
            raise limits.too_many_rows(layout.path)
    if unknown := [name for name in header.names if name and name not in positions]:
        notes = [*notes, f"These columns were not read: {excerpt(', '.join(unknown), 200)}."]
    return Sheet(header.known, rows, notes)


def _repeats_header(cells: dict[str, str]) -> bool:
    """As where two exports were joined, or a report has a header on each page."""
    return bool(cells) and all(text.casefold() == name for name, text in cells.items())


def _clean(cell: str) -> str:
    if not cell.isascii() or "\0" in cell:
        cell = unicodedata.normalize("NFC", storable(cell))
        cell = cell.replace("\N{NO-BREAK SPACE}", " ").strip("\ufeff\N{ZERO WIDTH SPACE}")
    return (re.sub(r"\r\n?", "\n", cell) if "\r" in cell else cell).strip()
