"""Spreadsheets as people save them, in and out."""

from kb.sheets.dates import DateOrder, read_dates
from kb.sheets.layouts import Layout, Layouts
from kb.sheets.reading import Row, Sheet, read_sheet
from kb.sheets.writing import write_csv

__all__ = [
    "DateOrder",
    "Layout",
    "Layouts",
    "Row",
    "Sheet",
    "read_dates",
    "read_sheet",
    "write_csv",
]
