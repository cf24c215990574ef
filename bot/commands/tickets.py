"""`tellonce tickets`: past tickets in, and every ticket out."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import click

from bot.commands import _sheets
from bot.commands._sheets import first_few, tell
from bot.resources import open_database
from bot.settings import Settings, load_settings
from kb.cases.past_tickets import PastTicket
from kb.reports import ticket_list
from kb.reports.ticket_list import ListedTicket
from kb.sheets import DateOrder
from kb.sheets.ticket_sheet import FIELDS, open_tickets, tickets_in, unknown_statuses, write_tickets
from kb.text import counted, excerpt, storable

_LISTED = ("reference", "customer", "status", "category", "priority", "assignee")


@click.group("tickets")
def command() -> None:
    """Import, list and export tickets."""


@command.command("import")
@_sheets.file_argument
@_sheets.encoding_option
@_sheets.map_option(FIELDS)
@_sheets.dry_run_option
@click.option("--day-first", "order", flag_value="day-first", help="03/04/2026 is 3 April.")
@click.option("--month-first", "order", flag_value="month-first", help="03/04/2026 is March 4.")
@click.option("--prefix", default="", help="Put this before each reference.")
@click.option(
    "--public-comments",
    is_flag=True,
    help="Customers may hear comments that the file does not mark as internal or public.",
)
def import_(
    file: Path,
    encoding: str | None,
    mapped: dict[str, str],
    dry_run: bool,
    order: DateOrder | None,
    prefix: str,
    public_comments: bool,
) -> None:
    """Add or update past tickets from a CSV, TSV, XLSX or JSON file. Nobody is notified.

    An export of Jira, Zendesk, Freshdesk or ServiceNow is read as it is. Any other file needs a
    column named text, and may have product, category, customer, date, resolution, reference,
    channel, status, outcome, priority and closed.
    """
    settings = load_settings()
    sheet = open_tickets(file, encoding, mapped)
    tickets = tickets_in(sheet, settings.time_zone, order, public_comments=public_comments)
    if prefix:
        tickets = [replace(each, reference=storable(prefix) + each.reference) for each in tickets]
    _sheets.tell_of_reading(sheet)
    if unknown := [repr(excerpt(each, 40)) for each in unknown_statuses(sheet)]:
        tell(f"These statuses are not known, so other columns decided: {first_few(unknown)}.")
    if nameless := sum(each.customer is None for each in tickets if sheet.layout.is_foreign):
        tell(f"With no email address, and so kept under no customer: {counted(nameless, 'row')}.")
    del sheet  # as large again as the tickets
    if dry_run:
        _preview(tickets[: _sheets.ROWS_PREVIEWED])
    else:
        asyncio.run(_import(settings, tickets))


@command.command("list")
@_sheets.json_option
def list_(as_json: bool) -> None:
    """List every ticket, oldest first."""
    tickets = asyncio.run(_every_ticket(load_settings()))
    if as_json:
        _sheets.print_json([each.as_json() for each in tickets])
    else:
        _sheets.print_list(tickets, _LISTED, as_json=False)


@command.command()
@_sheets.file_argument
def export(file: Path) -> None:
    """Write every ticket to a CSV file for Excel. Staff notes are left out."""
    settings = load_settings()
    tickets = asyncio.run(_every_ticket(settings))
    write_tickets(file, tickets, settings.time_zone)
    tell(f"Wrote {counted(len(tickets), 'ticket')} to {file}.")


def _preview(tickets: list[PastTicket]) -> None:
    from graph.desk.ticket_import import normalised

    _sheets.print_preview(map(_understood, normalised(tickets, datetime.now(UTC))))


def _understood(ticket: PastTicket) -> list[tuple[str, object]]:
    return [
        ("Reference", ticket.reference),
        ("Customer", ticket.customer or "nobody"),
        ("Date", ticket.at and f"{ticket.at:%F %R}"),
        ("Status", ", ".join(filter(None, [ticket.status, ticket.outcome]))),
        ("Priority", ticket.priority),
        ("Product", ticket.product),
        ("Category", ticket.category),
        ("Channel", ticket.channel),
        ("Text", ticket.text),
        ("Resolution", ticket.resolution),
        *(("Staff only", note.text) for note in ticket.notes),
    ]


async def _import(settings: Settings, tickets: list[PastTicket]) -> None:
    # Imported here so that listing and export do not wait for the local engine.
    from graph.desk.ticket_import import import_tickets
    from graph.language.embedding import Embedder

    async with open_database(settings) as db:
        embedder = Embedder(settings.embedding_model_folder)
        result = await import_tickets(db, embedder, tickets, tell)
    for lines, what in (
        (result.erased, "Skipped, since the person was erased"),
        (result.already_live, "Skipped, since Tellonce opened the ticket itself"),
        (result.postdated, "Dated today, since the date lies in the future"),
    ):
        if lines:
            tell(f"{what}: line{'s' * (len(lines) > 1)} {first_few(lines)}.")
    tell(f"Added {counted(result.added, 'ticket')} and updated {result.updated:,}.")


async def _every_ticket(settings: Settings) -> list[ListedTicket]:
    async with open_database(settings) as db, db.connection() as conn:
        return await ticket_list.list_all(conn)
