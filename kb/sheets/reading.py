"""Finding the table in a CSV, TSV, XLSX or JSON file, and reading its rows by field."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from kb.errors import UserError
from kb.sheets import delimited, json_records, limits, workbook
from kb.sheets.delimited import Record
from kb.sheets.layouts import Header, Layout, Layouts, name_of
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
    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)
    unit: str = "line"  # what `line` counts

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
        return UserError(f"{self.path}, {self.unit} {self.line}: {cause_and_remedy}")

    def bad_value(self, column: str, cause_and_remedy: str) -> UserError:
        return self.error(f"the {column} {excerpt(self.cells[column], 60)!r} {cause_and_remedy}")


@dataclass(frozen=True)
class Sheet:
    layout: Layout
    columns: list[str]  # the fields that it has a column for
    rows: list[Row]
    notes: list[str]  # what was left unread, for the operator

    def require_unique(self, column: str) -> None:
        lines: dict[str, int] = {}
        for row in self.rows:
            value = row.optional(column)
            if value and (first := lines.setdefault(value, row.line)) != row.line:
                raise row.bad_value(column, f"is also on {row.unit} {first}. Change or delete one.")


def read_sheet(path: Path, layouts: Layouts, encoding: str | None = None) -> Sheet:
    """The format is told from the content, since files are often misnamed."""
    data = _read_bytes(path)
    if not data.strip():
        raise UserError(f"{path} is empty. Export or save it again.")
    if data.startswith(_OLD_OFFICE):
        raise UserError(f"{path} is an old .xls file, or has a password. Save it as plain XLSX.")
    if data.startswith(_ZIP):
        return _read_workbook(path, layouts, data)
    text = delimited.decode(path, data, encoding)
    return (_read_json if json_records.is_json(text) else _read_text)(path, layouts, text)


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


def _find_header(layouts: Layouts, records: Iterator[Record]) -> Header:
    """The first row with every required column, leaving `records` there; else the closest."""
    seen = []
    for record in islice(records, limits.ROWS_ABOVE_HEADER + 1):
        seen.append(layouts.header(*record))
        if not seen[-1].missing:
            break
    return max(seen, key=lambda header: header.fit, default=layouts.header(1, []))


def _read_text(path: Path, layouts: Layouts, text: str) -> Sheet:
    def header_with(separator: str) -> Header:
        start = text[:_HEADER_CHARACTERS]
        return _find_header(layouts, delimited.records(path, start, separator, strict=False))

    headers = {separator: header_with(separator) for separator in delimited.SEPARATORS}
    separator = max(headers, key=lambda each: headers[each].fit)
    layouts.check(headers[separator], f"{path}, line {headers[separator].line}")
    delimited.check_length(path, text, separator)
    records = delimited.records(path, text, separator)
    header = _find_header(layouts, records)
    return _sheet(header, _rows(path, header, _within(path, header, records)), [])


def _within(path: Path, header: Header, records: Iterable[Record]) -> Iterator[Record]:
    """A cell past the header's last means that a separator in some text has shifted the row."""
    width = len(header.names)
    for line, cells in records:
        if any(map(str.strip, cells[width:])):
            raise UserError(
                f"{path}, line {line}: there are {len(cells)} cells for {width} columns. "
                "Put quotation marks around any text that holds the separator."
            )
        yield line, cells


def _read_workbook(path: Path, layouts: Layouts, data: bytes) -> Sheet:
    with workbook.open_sheets(path, data) as sheets:
        headers = {name: _find_header(layouts, records) for name, records in sheets.items()}
        name = max(headers, key=lambda each: headers[each].fit, default="")
        header = headers.get(name) or layouts.header(1, [])
        layouts.check(header, f"{path}, line {header.line}")
        notes = [f"Only the sheet {name!r} was read."] if len(sheets) > 1 else []
        return _sheet(header, _rows(path, header, sheets[name]), notes)


def _read_json(path: Path, layouts: Layouts, text: str) -> Sheet:
    records = list(islice(json_records.records(path, text), limits.ROWS + 1))
    if len(records) > limits.ROWS:
        raise limits.too_many_rows(path)
    keys = list(dict.fromkeys(key for record in records for key in record))
    header = layouts.header(1, keys)
    layouts.check(header, str(path))
    single, several = (_places(header, e) for e in (header.layout.columns, header.layout.lists))

    def row(number: int, record: json_records.Record) -> Row:
        def values(places: list[int]) -> list[str]:
            return [_clean(value) for at in places for value in record.get(keys[at], [])]

        cells = {name: _first(values(places)) for name, places in single.items()}
        lists = {name: values(places) for name, places in several.items()}
        return Row(path, number, cells, lists, "record")

    return _sheet(header, [row(*each) for each in enumerate(records, start=1)], [])


def _rows(path: Path, header: Header, records: Iterable[Record]) -> list[Row]:
    single, several = (_places(header, e) for e in (header.layout.columns, header.layout.lists))
    rows = []
    for count, (line, cells) in enumerate(records):
        cells += [""] * (len(header.names) - len(cells))
        if any(map(str.strip, cells)) and not _repeats_header(header, single, cells):
            named = {name: _first(_clean(cells[at]) for at in e) for name, e in single.items()}
            lists = {name: [_clean(cells[at]) for at in e] for name, e in several.items()}
            rows.append(Row(path, line, named, lists))
        if len(rows) > limits.ROWS or count > limits.RECORDS:
            raise limits.too_many_rows(path)
    return rows


def _places(header: Header, fields: Mapping[str, Sequence[str]]) -> dict[str, list[int]]:
    """Where each field's columns stand, for those that have any."""
    places = {
        name: [at for column in columns for at, each in enumerate(header.names) if each == column]
        for name, columns in fields.items()
    }
    return {name: found for name, found in places.items() if found}


def _sheet(header: Header, rows: list[Row], notes: list[str]) -> Sheet:
    layout, known = header.layout, header.layout.known(header.names)
    if layout.system:
        notes = [*notes, f"It is an export of {layout.system}."]
    elif unknown := [name for name in header.names if name and name not in known]:
        notes = [*notes, f"These columns were not read: {excerpt(', '.join(unknown), 200)}."]
    return Sheet(layout, list(_places(header, layout.columns)), rows, notes)


def _repeats_header(header: Header, read: dict[str, list[int]], cells: list[str]) -> bool:
    """As where two exports were joined, or a report has a header on each page."""
    return all(name_of(cells[at]) == header.names[at] for at, *_ in read.values())


def _first(cells: Iterable[str]) -> str:
    return next(filter(None, cells), "")


def _clean(cell: str) -> str:
    if not cell.isascii() or "\0" in cell:
        cell = unicodedata.normalize("NFC", storable(cell))
        cell = cell.replace("\N{NO-BREAK SPACE}", " ").strip("\ufeff\N{ZERO WIDTH SPACE}")
    return (re.sub(r"\r\n?", "\n", cell) if "\r" in cell else cell).strip()
