"""`tellonce export`: all that is stored about one person."""

import asyncio
import json

import click

from bot.commands._people import person_argument, unknown_person
from bot.resources import open_database
from bot.settings import load_settings
from kb.privacy import personal_data


@click.command("export")
@person_argument
def command(identifier: str) -> None:
    """Print all that is stored about one person as JSON, staff notes included.

    USER_ID is their Slack user id, or the email address of their imported tickets.
    """
    asyncio.run(_export(identifier))


async def _export(identifier: str) -> None:
    async with open_database(load_settings()) as db, db.transaction() as conn:
        await conn.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        person = await personal_data.find(conn, identifier)
        if person is None:
            raise unknown_person(identifier)
        stored = await personal_data.export(conn, person)
    click.echo(json.dumps(stored, indent=2))
