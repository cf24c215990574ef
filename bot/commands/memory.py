"""`tellonce memory`: looking after Hindsight."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

import click
from rich.console import Console
from rich.progress import Progress

from bot.commands._memory import open_memory
from bot.resources import open_database
from bot.settings import Settings, load_settings
from graph.memory import retaining
from graph.memory.hindsight import MemoryDownError
from kb.errors import UserError

_SECONDS_BETWEEN_LOG_LINES = 5


@click.group()
def command() -> None:
    """Rebuild Hindsight's memory from the cases."""


@command.command()
def rebuild() -> None:
    """Store every case in Hindsight again, after its data was lost. Safe to run at any time."""
    total = asyncio.run(_rebuild(load_settings()))
    click.echo(f"Memory is rebuilt. Entries: {total:,}.", err=True)


async def _rebuild(settings: Settings) -> int:
    async with open_database(settings) as db, open_memory(settings) as memory:
        if not memory.up:
            raise UserError(
                "Hindsight does not answer, so nothing has changed. `tellonce doctor` says why."
            )
        try:
            with _progress() as progress:
                return await retaining.rebuild(db, memory, progress)
        except MemoryDownError:
            raise UserError(
                "Hindsight failed part of the way through. Once it is well, run this again or let "
                "`tellonce serve` finish the rebuild."
            ) from None


@contextmanager
def _progress() -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal; elsewhere, a line every few seconds."""
    console, next_line_at = Console(stderr=True), monotonic()

    def update(done: int, total: int) -> None:
        nonlocal next_line_at
        bar.update(task, completed=done, total=total)
        if bar.disable and monotonic() >= next_line_at:
            next_line_at = monotonic() + _SECONDS_BETWEEN_LOG_LINES
            click.echo(f"Stored {done:,} of {total:,}.", err=True)

    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Storing", total=None)
        yield update
