"""Tickets as rows of a spreadsheet."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from datetime import datetime, tzinfo
from pathlib import Path

from kb.cases.past_tickets import PastTicket
from kb.reports.ticket_list import ListedTicket
from kb.sheets import DateOrder, Row, Sheet, read_dates, read_sheet, write_csv

_OPTIONAL = ("product", "category", "customer", "date", "resolution", "reference", "channel")
_EXPORTED = (
    *("reference", "customer", "status", "category", "priority", "assignee"),
    *("product", "date", "closed", "outcome", "text", "resolution", "channel"),
)
_OWN_LENGTH = 16
# Each may be written as Slack's markup for it. In lower case, only a digit tells it from a word.
_USER = re.compile(r"<?@?([UW][A-Z0-9_]{1,30}|[uw][a-z]*\d[a-z0-9]*)(?:\|[^>]*)?>?")
_CHANNEL = re.compile(r"<?#?([CGD][A-Z0-9_]{1,30})(?:\|[^>]*)?>?")
_EMAIL = re.compile(r"(?:[^<>@]*<)?(?:mailto:)?([^\s<>@|,;:]+@[^\s<>@|,;]+\.[\w-]+)(?:\|[^>]*)?>?")


def open_tickets(path: Path, encoding: str | None = None) -> Sheet:
    return read_sheet(path, ["text"], _OPTIONAL, encoding)


def tickets_in(sheet: Sheet, zone: tzinfo, order: DateOrder | None = None) -> list[PastTicket]:
    sheet.require_unique("reference")
    dates = read_dates(sheet.rows, "date", zone, order)
    # An export carries our own references, and a row without one must not be given the same.
    seen = Counter(row.optional("reference")[:_OWN_LENGTH] for row in sheet.rows)
    return [_ticket(row, at, seen) for row, at in zip(sheet.rows, dates, strict=True)]


def write_tickets(path: Path, tickets: Iterable[ListedTicket], zone: tzinfo) -> None:
    """`tickets_in` can read the file back."""
    write_csv(path, _EXPORTED, (_cells(ticket, zone) for ticket in tickets))


def _ticket(row: Row, at: datetime | None, seen: Counter[str]) -> PastTicket:
    text, customer, product = row.required("text"), _customer(row), row.optional("product", 200)
    identity = [customer or "", f"{at:%F}" if at else "", product.casefold(), *text.split()]
    return PastTicket(
        line=row.line,
        reference=row.optional("reference", 100) or _own_reference(identity, seen),
        customer=customer,
        product=product or None,
        category=_category(row),
        at=at,
        text=text,
        resolution=row.optional("resolution") or None,
        channel=_channel(row),
    )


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


def _customer(row: Row) -> str | None:
    text = row.optional("customer", 320)
    if not text:
        return None
    if found := _USER.fullmatch(text):
        return found[1].upper()
    if found := _EMAIL.fullmatch(text.lower()):
        return found[1]
    raise row.bad_value("customer", "is no Slack user id or email address. Correct or clear it.")


def _channel(row: Row) -> str | None:
    text = row.optional("channel", 200)
    if not text:
        return None
    if found := _CHANNEL.fullmatch(text):
        return found[1]
    raise row.bad_value("channel", "is no Slack channel id (C…). Correct or clear it.")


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
