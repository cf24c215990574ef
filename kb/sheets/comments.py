"""The comments on another desk's tickets: whose each is, and who could read it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from kb.sheets.help_desks import TicketExport
from kb.sheets.reading import Row

_LISTS = ("comments", "comment_dates", "comment_authors", "comments_public")


@dataclass(frozen=True)
class Comment:
    text: str
    at: str = ""  # as written
    by_staff: bool = False
    by_reporter: bool = False
    is_public: bool = False


class Comments:
    """Of one file. `public` is the operator's word on those that the file does not mark."""

    def __init__(self, export: TicketExport, rows: Sequence[Row], *, public: bool) -> None:
        self._export, self._public = export, public
        self._owners = {row.cells.get("assignee", "").casefold() for row in rows} - {""}

    def on(self, row: Row) -> list[Comment]:
        """Oldest first, as the exports have them."""
        cells = zip_longest(*(row.lists.get(name, ()) for name in _LISTS), fillvalue="")
        return [self._comment(row, *each) for each in cells if each[0]]

    def _comment(self, row: Row, cell: str, at: str, author: str, public: str) -> Comment:
        found = re.fullmatch(self._export.comment, cell, re.DOTALL)
        parts = found.groupdict("") if found else {"text": cell}
        author = parts.get("author", author).strip().casefold()
        reporter, owner = (row.cells.get(each, "").casefold() for each in ("reporter", "assignee"))
        by_reporter = bool(author) and author == reporter != owner
        return Comment(
            text=without_markup(parts["text"], self._export),
            at=parts.get("at", at).strip(),
            by_staff=self._is_staff(author) and not by_reporter,
            by_reporter=by_reporter,
            is_public=public.casefold() == "true" if public else self._public,
        )

    def _is_staff(self, author: str) -> bool:
        """Anybody else may be a colleague of the customer, who was sent a copy."""
        pattern = self._export.staff_id
        return author in self._owners or bool(pattern and re.fullmatch(pattern, author))


def without_markup(text: str, export: TicketExport) -> str:
    for pattern, replacement in export.markup:
        text = re.sub(pattern, replacement, text)
    return text.strip()
