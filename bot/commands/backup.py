import asyncio
from pathlib import Path

import click

from bot.embedded.backups import back_up
from bot.settings import load_settings


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Save the embedded data, memory included, to FILE. The bot may keep running."""
    settings = load_settings()
    names = asyncio.run(back_up(settings, file))
    click.echo(f"Saved {' and '.join(names)} to {file}.", err=True)
    if settings.database_url:
        click.echo("The database at DATABASE_URL is not in it: back it up with pg_dump.", err=True)
