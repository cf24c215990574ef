"""`tellonce kb`: the articles that answer known issues."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from bot.commands import _sheets
from bot.commands._sheets import first_few, tell
from bot.commands.kb_ask import ask
from bot.resources import open_database
from bot.settings import load_settings
from graph.knowledge.help_centre import published_in
from graph.knowledge.publishing import load_starter_articles, publish_articles
from graph.language.embedding import Embedder
from kb.db import Database
from kb.errors import UserError
from kb.knowledge import article_index, articles
from kb.knowledge.articles import Article
from kb.sheets import Sheet
from kb.sheets.article_sheet import FIELDS, RESTRICTIONS, articles_in, open_articles, write_articles
from kb.text import counted, storable

_SECONDS_BETWEEN_LOG_LINES = 5


@click.group("kb")
def command() -> None:
    """Import, export and search articles."""


command.add_command(ask)


@command.command("import")
@_sheets.file_argument
@_sheets.encoding_option
@_sheets.map_option(FIELDS)
@_sheets.dry_run_option
def import_(file: Path, encoding: str | None, mapped: dict[str, str], dry_run: bool) -> None:
    """Add or update articles from a CSV, TSV, XLSX or JSON file.

    An export of Zendesk Guide is read as it is. Any other file has the columns id, product, title,
    symptoms and fix, and optionally examples (one a line), retired, staff_only and internal.
    """
    sheet = open_articles(file, encoding, mapped)
    given = published_in(sheet) if sheet.layout.system else articles_in(sheet)
    _sheets.tell_of_reading(sheet)
    if left_out := len(sheet.rows) - len(given):
        tell(f"Left out, as a draft or without words: {counted(left_out, 'article')}.")
    if dry_run:
        _sheets.print_preview(map(_understood, given[: _sheets.ROWS_PREVIEWED]))
        return
    asyncio.run(_import(given, sheet))
    tell(f"Imported {counted(len(given), 'article')}.")


@command.command()
def starter() -> None:
    """Add the starter articles on common faults. Any that are there already are left alone."""
    tell(f"Added {counted(asyncio.run(_add_starters()), 'starter article')}.")


@command.command("list")
@_sheets.json_option
def list_(as_json: bool) -> None:
    """List the articles that are not retired."""
    details = ["symptoms", "fix", "examples", "staff_only"] if as_json else []
    fields = ["id", "product", "title", *details]
    live = [article for article in asyncio.run(_every_article()) if not article.retired]
    _sheets.print_list(live, fields, as_json)


@command.command()
@_sheets.file_argument
def export(file: Path) -> None:
    """Write every article, retired ones too, to a CSV file that `kb import` reads."""
    stored = asyncio.run(_every_article())
    write_articles(file, stored)
    tell(f"Wrote {counted(len(stored), 'article')} to {file}.")


@command.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
def retire(ids: tuple[str, ...]) -> None:
    """Stop offering these articles. Importing one with `retired` set to no brings it back."""
    distinct = list(dict.fromkeys(map(storable, ids)))
    asyncio.run(_retire(distinct))
    tell(f"Retired {counted(len(distinct), 'article')}.")


def _understood(article: Article) -> list[tuple[str, object]]:
    sent_to = "colleagues" if article.internal else "customers"
    return [
        ("Id", article.id),
        ("For", "staff only" if article.staff_only else sent_to),
        ("Product", article.product),
        ("Title", article.title),
        ("Symptoms", article.symptoms),
        ("Fix", article.fix),
    ]


async def _import(given: list[Article], sheet: Sheet) -> None:
    settings, is_export = load_settings(), sheet.layout.system is not None
    async with open_database(settings) as db:
        if is_export:  # so that an article which has been corrected here stays so
            async with db.connection() as conn:
                given = await articles.changed_since_export(conn, given)
        given = await _still_restricted(db, given, sheet)
        embedder = Embedder(settings.embedding_model_folder)
        with _progress(len(given)) as advance:
            await publish_articles(db, embedder, given, advance)
        if is_export:
            async with db.connection() as conn:
                await articles.note_export(conn, given)


async def _still_restricted(db: Database, given: list[Article], sheet: Sheet) -> list[Article]:
    """A file without the column must neither bring back a withdrawn fix nor widen an audience."""
    async with db.connection() as conn:
        stored = {each.id: each for each in await articles.get_many(conn, [a.id for a in given])}
    stated = {*sheet.columns, *(["staff_only"] if sheet.layout.system else [])}
    unstated = set(RESTRICTIONS) - stated
    retired = [each.id for each in stored.values() if each.retired]
    if retired and "retired" in unstated:
        tell(f"Still retired, until a column named retired says no: {first_few(retired)}.")
    return [
        replace(each, **{name: getattr(stored.get(each.id, each), name) for name in unstated})
        for each in given
    ]


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal; elsewhere, a line every few seconds."""
    console = Console(stderr=True)
    told_at = time.monotonic()

    def advance(count: int) -> None:
        nonlocal told_at
        bar.advance(task, count)
        if bar.finished:
            bar.update(task, description="Storing")
        if bar.disable and time.monotonic() - told_at > _SECONDS_BETWEEN_LOG_LINES:
            told_at = time.monotonic()
            tell(f"Indexed {bar.tasks[task].completed:,.0f} of {total:,}.")

    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Indexing", total=total)
        yield advance


async def _add_starters() -> int:
    settings = load_settings()
    async with open_database(settings) as db:
        return await load_starter_articles(db, Embedder(settings.embedding_model_folder))


async def _every_article() -> list[Article]:
    async with open_database(load_settings()) as db, db.connection() as conn:
        return await articles.list_all(conn)


async def _retire(ids: Sequence[str]) -> None:
    async with open_database(load_settings()) as db, article_index.changing(db) as conn:
        known = {article.id for article in await articles.get_many(conn, ids)}
        if unknown := [repr(each) for each in ids if each not in known]:
            raise UserError(f"There is no article {first_few(unknown)}. See `tellonce kb list`.")
        await articles.retire(conn, ids)
