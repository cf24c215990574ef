"""`tellonce tickets`: past tickets in, and every ticket out."""

import asyncio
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
from kb.sheets.ticket_sheet import open_tickets, tickets_in, write_tickets
from kb.text import counted

_LISTED = ("reference", "customer", "status", "category", "priority", "assignee")


@click.group("tickets")
def command() -> None:
    """Import, list and export tickets."""


@command.command("import")
@_sheets.file_argument
@_sheets.encoding_option
@click.option("--day-first", "order", flag_value="day-first", help="03/04/2026 is 3 April.")
@click.option("--month-first", "order", flag_value="month-first", help="03/04/2026 is March 4.")
def import_(file: Path, encoding: str | None, order: DateOrder | None) -> None:
    """Add or update past tickets from a CSV, TSV or XLSX file. Nobody is notified.

    It needs a column named text, and may have product, category, customer, date, resolution,
    reference and channel.
    """
    settings = load_settings()
    sheet = open_tickets(file, encoding)
    tickets = tickets_in(sheet, settings.time_zone, order)
    _sheets.tell_of_reading(sheet)
    del sheet  # as large again as the tickets
    asyncio.run(_import(settings, tickets))


@command.command("list")
@_sheets.json_option
def list_(as_json: bool) -> None:
    """List every ticket, oldest first."""
    fields = [*_LISTED, "email", "product", "outcome", "promises"] if as_json else _LISTED
    _sheets.print_list(asyncio.run(_every_ticket(load_settings())), fields, as_json)


@command.command()
@_sheets.file_argument
def export(file: Path) -> None:
    """Write every ticket to a CSV file for Excel. Staff notes are left out."""
    settings = load_settings()
    tickets = asyncio.run(_every_ticket(settings))
    write_tickets(file, tickets, settings.time_zone)
    tell(f"Wrote {counted(len(tickets), 'ticket')} to {file}.")


async def _import(settings: Settings, tickets: list[PastTicket]) -> None:
    # Imported here so that listing and export do not wait for the local engine.
    from graph.language.embedding import Embedder
    from graph.memory.ticket_import import import_tickets

    async with open_database(settings) as db:
        embedder = Embedder(settings.embedding_model_folder, all_cores=True)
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
