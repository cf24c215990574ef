"""`tellonce docs`: the documents that the bot answers from.

`add_and_sync` is imported late, so that listing and removing do not wait for its parsers.
"""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import click
from rich.console import Console
from rich.text import Text

from bot.commands import _sheets
from bot.commands._sheets import tell
from bot.resources import open_database
from bot.settings import load_settings
from graph.knowledge.documents import removal
from graph.knowledge.reranking.reranker import reranker_beside
from graph.language.embedding import Embedder
from kb.errors import UserError
from kb.knowledge import collections, documents
from kb.text import counted, storable

if TYPE_CHECKING:
    from graph.knowledge.documents.syncing import Outcome

_SECONDS_BETWEEN_LOG_LINES = 5


@click.group("docs")
def command() -> None:
    """Add, list, sync and remove documents to answer from."""


@command.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--internal", is_flag=True, help="Never quote them to outsiders.")
def add(sources: tuple[str, ...], internal: bool) -> None:
    """Take in Markdown, HTML, PDF, Word and text from files, folders, zip files or a site's URL."""
    if not all(sources):  # an unset variable in a script would publish the working folder
        raise UserError("A source's name is empty. Give a path or a URL.")
    _exit_if_failed(asyncio.run(_add(sources, internal)))


@command.command()
def sync() -> None:
    """Read every source again: take in what changed, and drop what is gone."""
    outcomes = asyncio.run(_sync())
    if not outcomes:
        tell("There is nothing to sync. Begin with `tellonce docs add`.")
    _exit_if_failed(outcomes)


@command.command("list")
@_sheets.json_option
def list_(as_json: bool) -> None:
    """List the documents."""
    listed = asyncio.run(_every_document())
    details = ["source", "internal", "passages"] if as_json else ["audience"]
    _sheets.print_list(listed, ["file", "title", *details], as_json)
    for source, failure in {each.source: each.failure for each in listed if each.failure}.items():
        tell(_printable(f"The last sync of {source} failed. {failure}"))


@command.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
def remove(names: tuple[str, ...]) -> None:
    """Remove a source as it was added, or a file as it is listed. A sync will not bring it back."""
    asyncio.run(_remove(names))


async def _add(sources: Sequence[str], internal: bool) -> list["Outcome"]:
    from graph.knowledge.documents.add_and_sync import add_source

    settings, outcomes = load_settings(), []
    embedder = Embedder(settings.embedding_model_folder)
    async with open_database(settings) as db:
        for source in sources:
            with _progress(source) as progress:
                outcomes.append(await add_source(db, embedder, source, internal, progress))
            _report(outcomes[-1])
            if outcomes[-1].present and outcomes[-1].internal and not internal:
                tell("It stays internal. To make it public, remove it and add it again.")
    if any(outcome.present for outcome in outcomes):
        # Fetched and converted now, or the first to ask would wait. It logs its own failure.
        await reranker_beside(embedder.folder).load()
    return outcomes


async def _sync() -> list["Outcome"]:
    from graph.knowledge.documents import add_and_sync

    settings, outcomes = load_settings(), []
    embedder = Embedder(settings.embedding_model_folder)
    async with open_database(settings) as db:
        async with db.connection() as conn:
            readable = [each for each in await collections.list_all(conn) if each.kind != "upload"]
        for each in readable:
            with _progress(each.location) as progress:
                outcomes.append(
                    await add_and_sync.sync(db, embedder, each, datetime.now(UTC), progress)
                )
            _report(outcomes[-1])
            if outcomes[-1].failure:
                tell("Its last good copy stays. `tellonce docs remove` drops it.")
    return outcomes


async def _every_document() -> list[documents.Listed]:
    async with open_database(load_settings()) as db, db.connection() as conn:
        return await documents.list_all(conn)


async def _remove(names: Sequence[str]) -> None:
    async with open_database(load_settings()) as db:
        for name in names:
            tell(f"Removed {counted(await removal.remove(db, storable(name)), 'document')}.")


@contextmanager
def _progress(source: str) -> Iterator[Callable[[str], None]]:
    """A spinner on a terminal; elsewhere, a line every few seconds."""
    console = Console(stderr=True)
    count, told_at = 0, time.monotonic()

    def begin(file: str) -> None:
        nonlocal count, told_at
        count += 1
        line = _printable(f"Reading file {count:,}: {file}")
        status.update(Text(line))
        if not console.is_terminal and time.monotonic() - told_at > _SECONDS_BETWEEN_LOG_LINES:
            told_at = time.monotonic()
            tell(line)

    with console.status(Text(_printable(f"Opening {source}"))) as status:
        yield begin


def _report(outcome: "Outcome") -> None:
    for refused in outcome.refused:
        tell(_printable(f"Left out {refused.name}: {refused.cause}"))
    counts = {
        "added": outcome.added,
        "changed": outcome.changed,
        "unchanged": outcome.unchanged,
        "dropped": outcome.dropped,
    }
    if parts := [f"{len(files):,} {what}" for what, files in counts.items() if files]:
        tell(_printable(f"{outcome.location}: {', '.join(parts)}."))
    if outcome.failure:
        tell(_printable(f"Error: {outcome.location}: {outcome.failure}"))


def _exit_if_failed(outcomes: Sequence["Outcome"]) -> None:
    if any(outcome.failure for outcome in outcomes):
        raise SystemExit(1)


def _printable(line: str) -> str:
    """A file's name may hold codes for the terminal."""
    return "".join(each if each.isprintable() else " " for each in line)
