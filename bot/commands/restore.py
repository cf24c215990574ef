import asyncio
import os
from pathlib import Path

import click

from bot.embedded.backups import restore
from bot.settings import load_settings
from kb.errors import UserError


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
def command(file: Path) -> None:
    """Load a backup into a TELLONCE_HOME that has no data yet."""
    settings = load_settings()
    if not (file.is_file() and os.access(file, os.R_OK)):
        raise UserError(f"Cannot read {file}. Give a file that `tellonce backup` wrote.")
    names = asyncio.run(restore(settings, file))
    click.echo(f"Restored {' and '.join(names)} into {settings.home}.", err=True)
