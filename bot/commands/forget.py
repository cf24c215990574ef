"""`tellonce forget`: erasure, with a receipt."""

import asyncio
from collections import Counter
from datetime import UTC, datetime
from functools import partial

import click

from bot.commands._memory import open_memory
from bot.commands._people import person_argument, unknown_person
from bot.features.corrections.receipts import receipt_lines
from bot.resources import office_of, open_database
from bot.settings import Settings, load_settings
from graph.desk.office import Team
from graph.memory.retaining import sync_now
from graph.privacy.erasure import Receipt, erase_person
from kb.cases import memory_backlog
from kb.db import Database
from kb.errors import UserError
from kb.privacy import erasures, purges


@click.command("forget")
@person_argument
@click.option("--yes", is_flag=True, help="Do not ask first.")
def command(identifier: str, yes: bool) -> None:
    """Erase one person for good, and print a receipt.

    USER_ID is their Slack user id, or the email address of their imported tickets.
    """
    if not yes:
        question = f"Erase all that is stored about {identifier}? It cannot be undone"
        click.confirm(question, abort=True, err=True)
    asyncio.run(_forget(load_settings(), identifier))


async def _forget(settings: Settings, identifier: str) -> None:
    nobody = Team((), (), None)  # only Slack knows the team, and an erasure addresses none of it
    office = office_of(settings, lambda: nobody, partial(datetime.now, UTC))
    async with open_database(settings) as db:
        erase = partial(erase_person, office=office, identifier=identifier, at=office.now())
        receipt = await purges.exclusively(db, erase) or await _erased_before(db, identifier)
        memory_gone = await _delete_banks(settings, db, receipt)
    click.echo("\n".join(receipt_lines(receipt, memory_gone=memory_gone)))
    if receipt.posts:
        click.echo("`tellonce serve` blanks those messages, now or when it next starts.", err=True)
    if not memory_gone:
        click.echo("Once Hindsight is back, `tellonce serve` or this command finishes.", err=True)


async def _erased_before(db: Database, identifier: str) -> Receipt:
    async with db.connection() as conn:
        if not await erasures.erased_at(conn, [identifier]):
            raise unknown_person(identifier)
    click.echo("They were erased before, and nothing has been stored since.", err=True)
    return Receipt(Counter(), posts=0)


async def _delete_banks(settings: Settings, db: Database, receipt: Receipt) -> bool:
    """Theirs, and any that an earlier erasure left pending. True if none is left."""
    async with db.connection() as conn:
        banks = {*filter(None, [receipt.bank]), *await memory_backlog.stale_banks(conn)}
    if not banks:
        return True
    try:
        async with open_memory(settings) as memory:
            return all([await sync_now(db, memory, bank) for bank in banks])
    except UserError as error:  # the rest is erased by now, so the receipt is still owed
        click.echo(error, err=True)
        return False
