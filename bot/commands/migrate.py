import asyncio

import click

from bot.resources import reach_database
from bot.settings import Settings, load_settings
from kb.migrate import migrate


@click.command("migrate")
def command() -> None:
    """Bring the database up to date. Every other command does so too, before it starts."""
    for name in asyncio.run(_migrate(load_settings())):
        click.echo(f"Applied {name}.", err=True)
    click.echo("The database is up to date.", err=True)


async def _migrate(settings: Settings) -> list[str]:
    async with reach_database(settings) as url:
        return await migrate(url)
