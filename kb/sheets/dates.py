"""A column of dates in the usual spellings. 03/04/2026 is never guessed at."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, time, timedelta, tzinfo
from typing import Literal

from dateutil import parser

from kb.sheets.reading import Row

DateOrder = Literal["day-first", "month-first"]

# 3/4/2026 or 03.04.26, perhaps after a weekday and before a time.
_NUMERIC = re.compile(
    r"(?:[a-z]+,? )?(?<!\d)(\d\d?)(?:[./-] ?| )(\d\d?)(?:[./-] ?| )(\d{4}|\d\d)(?![\d:])\.?", re.I
)
_YEAR_FIRST_OR_NAMED_MONTH = re.compile(
    r"^\d{4}\D|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.I
)
_SERIAL = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")  # a date that lost its format in a spreadsheet
_YEARS = range(1970, 2100)


class _UnreadableError(Exception):
    pass


def read_dates(
    rows: Sequence[Row], column: str, zone: tzinfo, order: DateOrder | None = None
) -> list[datetime | None]:
    """One for each row. Without `order`, dates that can be read only one way settle the rest."""
    order = order or order_shown_by(row.optional(column) for row in rows)
    known: dict[str, datetime | None] = {"": None}
    for row in rows:
        if (text := row.optional(column, longest=100)) not in known:
            try:
                known[text] = _read(text, zone, order)
            except _UnreadableError as error:
                raise row.bad_value(column, str(error)) from None
    return [known[row.optional(column)] for row in rows]


def date_if_plain(text: str, zone: tzinfo, order: DateOrder | None) -> datetime | None:
    """For a date that a row can do without."""
    with suppress(_UnreadableError):
        return _read(text[:100], zone, order) if text else None
    return None


def order_shown_by(dates: Iterable[str]) -> DateOrder | None:
    return next(filter(None, map(_only_order, dates)), None)


def _only_order(text: str) -> DateOrder | None:
    found = _NUMERIC.match(text)
    if not found or (int(found[1]) > 12) == (int(found[2]) > 12):
        return None
    return "day-first" if int(found[1]) > 12 else "month-first"


def _read(text: str, zone: tzinfo, order: DateOrder | None) -> datetime:
    if found := _NUMERIC.match(text):
        first, second = int(found[1]), int(found[2])
        if order is None and first != second and max(first, second) <= 12:
            raise _UnreadableError("is ambiguous. Give --day-first or --month-first.")
        if _only_order(text) not in (None, order):
            raise _UnreadableError(f"is not {order} like the rest. Write it as YYYY-MM-DD.")
        day, month = (first, second) if order == "day-first" else (second, first)
        year = parser.parserinfo().convertyear(int(found[3])) if found[3][2:] == "" else found[3]
        text = f"{year}-{month:02}-{day:02}{text[found.end() :]}"
    with suppress(ValueError, OverflowError):
        moment = _parse(text, zone)
        if moment.year in _YEARS:
            return _in_zone(moment, zone)
    raise _UnreadableError("is not a whole date. Write it as YYYY-MM-DD.")


def _parse(text: str, zone: tzinfo) -> datetime:
    if _SERIAL.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 86_400)
        return datetime.fromisoformat("1899-12-30") + timedelta(seconds=seconds)
    with suppress(ValueError):
        # Far quicker than dateutil, but it wants two digits for the hour.
        return datetime.fromisoformat(re.sub(r" (?=\d:)", " 0", text))
    if not _YEAR_FIRST_OR_NAMED_MONTH.search(text) or re.match(r"\d{4}\D(1[3-9]|[23]\d)", text):
        raise ValueError("dateutil would guess which number is the month")
    # dateutil fills in a missing year, month or day, which two different defaults show up.
    one, other = (
        parser.parse(
            text,
            default=datetime.fromisoformat(default),
            tzinfos=lambda _, offset: zone if offset is None else offset,
        )
        for default in ("2000-01-01", "2004-03-02")
    )
    if one != other:
        raise ValueError("part of the date is missing")
    return one


def _in_zone(moment: datetime, zone: tzinfo) -> datetime:
    """A bare day becomes its noon, which is the same day to readers in most other zones."""
    if moment.tzinfo not in (None, zone):
        return moment.astimezone(zone)
    return moment.replace(hour=12 if moment.time() == time() else moment.hour, tzinfo=zone)
