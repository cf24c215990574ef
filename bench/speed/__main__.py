import asyncio
from collections.abc import Sequence

import click

from bench.speed import (
    against_baseline,
    at_size,
    over_time,
    passages,
    piled_up,
    two_workers,
    under_strain,
    with_model,
)
from bench.workplace import open_workplace
from bot.logs import configure_logging
from graph.memory.hindsight import Memory

PARTS = {
    "idle": against_baseline.idle,
    "rush": against_baseline.rush,
    "model": with_model.model,
    "workers": with_model.workers,
    "pair": two_workers.pair,
    "size": at_size.size,
    "passages": passages.passages,
    "hazard": under_strain.hazard,
    "huge": under_strain.huge,
    "unpacking": under_strain.unpacking,
    "regular": piled_up.regular,
    "thread": piled_up.thread,
    "backlog": piled_up.backlog,
    "soak": over_time.soak,
    "start": over_time.start,
}
_VERDICTS = {True: "met", False: "**missed**", None: ""}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Print a table of the named measurements, or of all. Run it on an otherwise idle machine."""
    configure_logging("error")
    asyncio.run(_measure(parts or list(PARTS)))


async def _measure(parts: Sequence[str]) -> None:
    async with open_workplace() as site:
        memory = Memory(site.hindsight.url, site.hindsight.api_key)
        while not memory.up:
            await asyncio.sleep(1)
            await memory.probe()
        await memory.aclose()
        click.echo("| Measure | Result | Target | |\n|---|---|---|---|")
        for part in parts:
            async for each in PARTS[part](site):
                click.echo(
                    f"| {each.measure} | {each.result} | {each.target} | {_VERDICTS[each.met]} |"
                )


main()
