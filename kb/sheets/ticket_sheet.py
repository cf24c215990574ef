"""Tickets as rows of a spreadsheet."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from functools import partial
from pathlib import Path

from kb.cases.past_tickets import PastNote, PastTicket
from kb.reports.ticket_list import ListedTicket
from kb.sheets import DateOrder, Layout, Layouts, Row, Sheet, read_dates, read_sheet, write_csv
from kb.sheets.comments import Comment, Comments, ReadDate, without_markup
from kb.sheets.dates import date_if_plain, order_shown_by
from kb.sheets.endings import Ending, ending_of, priority_of
from kb.sheets.help_desks import LIKELY_FOR_TICKETS, TICKET_EXPORTS, TicketExport
from kb.sheets.limits import CELL_CHARACTERS
from kb.text import counted

_OPTIONAL = (
    *("product", "category", "customer", "date", "resolution", "reference", "channel"),
    *("status", "outcome", "priority", "closed"),
)
_LAYOUTS = Layouts(Layout.own(["text"], _OPTIONAL), TICKET_EXPORTS, LIKELY_FOR_TICKETS)
FIELDS = ("text", *_OPTIONAL, "description", "note")  # the last two are read only if mapped
_EXPORTED = (
    *("reference", "customer", "status", "category", "priority", "assignee"),
    *("product", "date", "closed", "outcome", "text", "resolution", "channel"),
)
_OWN_LENGTH = 16
_NO_WORDS = "(no subject)"
# Each may be written as Slack's markup for it. In lower case, only a digit tells it from a word.
_USER = re.compile(r"<?@?([UW][A-Z0-9_]{1,30}|[uw][a-z]*\d[a-z0-9]*)(?:\|[^>]*)?>?")
_CHANNEL = re.compile(r"<?#?([CGD][A-Z0-9_]{1,30})(?:\|[^>]*)?>?")
_EMAIL = re.compile(r"(?:[^<>@]*<)?(?:mailto:)?([^\s<>@|,;:]+@[^\s<>@|,;]+\.[\w-]+)(?:\|[^>]*)?>?")


def open_tickets(
    path: Path, encoding: str | None = None, mapped: Mapping[str, str] | None = None
) -> Sheet:
    sheet = read_sheet(path, _LAYOUTS.mapped(mapped or {}), encoding)
    if sheet.layout.system is None or "reference" not in sheet.columns:
        return sheet
    tickets = [row for row in sheet.rows if _is_a_ticket(row)]
    others = len(sheet.rows) - len(tickets)
    notes = [f"Left out, as no ticket: {counted(others, 'row')}."] if others else []
    return replace(sheet, rows=tickets, notes=[*sheet.notes, *notes])


def tickets_in(
    sheet: Sheet, zone: tzinfo, order: DateOrder | None = None, *, public_comments: bool = False
) -> list[PastTicket]:
    sheet.require_unique("reference")
    rows, layout = sheet.rows, sheet.layout
    order = order or order_shown_by(
        row.cells.get(column, "") for column in ("date", "closed", "updated") for row in rows
    )
    read_date = partial(date_if_plain, zone=zone, order=order)
    export = layout if isinstance(layout, TicketExport) else TicketExport(**vars(layout))
    # An export carries our own references, and a row without one must not be given the same.
    seen = Counter(row.optional("reference")[:_OWN_LENGTH] for row in rows)
    reader = _Reader(export, Comments(export, rows, read_date, public_comments), read_date, seen)
    return list(map(reader.ticket, rows, read_dates(rows, "date", zone, order)))


def unknown_statuses(sheet: Sheet) -> list[str]:
    """Those whose tickets were taken as open or closed by their other columns."""
    one_of_each = {row.cells.get("status", ""): row for row in sheet.rows}
    return [
        status
        for status, row in one_of_each.items()
        if ending_of(row, closed_in_doubt=False).is_guessed
    ]


def write_tickets(path: Path, tickets: Iterable[ListedTicket], zone: tzinfo) -> None:
    """`tickets_in` can read the file back."""
    write_csv(path, _EXPORTED, (_cells(ticket, zone) for ticket in tickets))


@dataclass(frozen=True)
class _Reader:
    export: TicketExport
    comments: Comments
    read_date: ReadDate
    seen: Counter[str]

    def ticket(self, row: Row, at: datetime | None) -> PastTicket:
        text, customer = self._text(row), self._customer(row)
        product = row.optional("product", 200).removeprefix("-")  # a dash stands for none
        identity = [customer or "", f"{at:%F}" if at else "", product.casefold(), *text.split()]
        ending = ending_of(row, closed_in_doubt=not self.export.is_foreign)
        ending, notes = self._share_out(row, ending)
        closed = row.cells.get("closed") or row.cells.get("updated", "")
        return PastTicket(
            line=row.line,
            reference=self._reference(row) or _own_reference(identity, self.seen),
            system=self.export.system,
            customer=customer,
            product=product or None,
            category=_category(row),
            priority=priority_of(row),
            at=at,
            text=text,
            status="open" if ending.is_open else "closed",
            outcome=ending.outcome,
            closed_at=None if ending.is_open else self.read_date(closed),
            resolution=ending.words,
            channel=self._channel(row),
            notes=notes,
        )

    def _share_out(self, row: Row, ending: Ending) -> tuple[Ending, list[PastNote]]:
        """The customer may hear only how it ended. All else that was written is for staff."""
        comments = self.comments.on(row)
        if (repair := _repair_among(comments, ending)) is not None:
            ending = replace(ending, outcome="fixed", words=repair.text)
        notes = [
            PastNote(
                f"comment {number}",
                f"From the customer: {each.text}" if each.by_reporter else each.text,
                each.at,
            )
            for number, each in enumerate(comments, start=1)
            if each is not repair and each.text not in ("", row.cells.get("description"))
        ]
        written = [row.cells.get("note", ""), *row.lists.get("notes", ())]
        notes += [PastNote(f"note {n}", text, None) for n, text in enumerate(written) if text]
        if ending.words and ending.outcome is None:
            return replace(ending, words=None), [*notes, PastNote("last note", ending.words, None)]
        return ending, notes

    def _reference(self, row: Row) -> str:
        """A number that has been through a spreadsheet may come back as 12.0."""
        given = row.optional("reference", 100)
        return given.removesuffix(".0") if self.export.system else given

    def _text(self, row: Row) -> str:
        if not self.export.is_foreign:
            return row.required("text")
        subject = row.cells.get("text", "")
        body = without_markup(row.cells.get("description", ""), self.export)
        if body.casefold().startswith(subject.casefold().rstrip(".…")):
            return body[:CELL_CHARACTERS] or _NO_WORDS
        stop = "." if body and subject[-1] not in ".!?:…" else ""
        return f"{subject}{stop}\n{body}".strip()[:CELL_CHARACTERS]

    def _customer(self, row: Row) -> str | None:
        text = row.optional("customer", 320)
        # Another desk's user names can look like Slack's ids.
        if (found := _USER.fullmatch(text)) and self.export.system is None:
            return found[1].upper()
        if found := _EMAIL.fullmatch(text.lower()):
            return found[1]
        self._refuse_if_ours(row, "customer", "is no Slack user id or email address.")
        return None

    def _channel(self, row: Row) -> str | None:
        if found := _CHANNEL.fullmatch(row.optional("channel", 200)):
            return found[1]
        self._refuse_if_ours(row, "channel", "is no Slack channel id (C…).")
        return None

    def _refuse_if_ours(self, row: Row, column: str, cause: str) -> None:
        if row.optional(column) and not self.export.is_foreign:
            raise row.bad_value(column, f"{cause} Correct or clear it.")


def _is_a_ticket(row: Row) -> bool:
    """A total or a footer under an export has no number of the desk's."""
    return any(map(str.isdigit, row.cells.get("reference", "")))


def _repair_among(comments: Sequence[Comment], ending: Ending) -> Comment | None:
    """The last that staff wrote to the customer, unless the file tells how it ended otherwise."""
    if ending.is_open or ending.words or (ending.is_stated and ending.outcome != "fixed"):
        return None
    return next((e for e in reversed(comments) if e.by_staff and e.is_public and e.text), None)


def _own_reference(identity: list[str], seen: Counter[str]) -> str:
    """The same at every import, wherever the row stands. Identical rows are numbered apart."""
    digest = hashlib.sha256("\0".join(identity).encode()).hexdigest()
    stem = f"OLD-{digest.upper()}"[:_OWN_LENGTH]
    seen[stem] += 1
    return stem if seen[stem] == 1 else f"{stem}-{seen[stem]}"


def _category(row: Row) -> str | None:
    """Spelt like the defaults: "Audio / Camera" gives audio_camera."""
    name = unicodedata.normalize("NFKC", row.optional("category", 70)).lower()
    return re.sub(r"[\s_/&,.:;()-]+", "_", name).strip("_") or None


def _cells(ticket: ListedTicket, zone: tzinfo) -> list[str | None]:
    cells: dict[str, str | None] = vars(ticket) | {
        "customer": ticket.customer or ticket.email,
        "date": _local(ticket.opened_at, zone),
        "closed": _local(ticket.closed_at, zone) if ticket.closed_at else None,
    }
    return [cells[column] for column in _EXPORTED]


def _local(moment: datetime, zone: tzinfo) -> str:
    """Without an offset, which Excel would not take for a date."""
    return f"{moment.astimezone(zone):%Y-%m-%d %H:%M:%S}"
