"""`tellonce outbox`: posts that Slack would not take."""

import asyncio

import click

from bot.resources import open_database
from bot.settings import load_settings
from kb.errors import UserError
from kb.messaging import outbox


@click.group()
def command() -> None:
    """List posts that Slack refused, and send them again."""


@command.command("list")
def list_undelivered() -> None:
    """Print each undelivered post: its id, time, kind, place and Slack's error."""
    asyncio.run(_list())


@command.command()
@click.argument("post_ids", metavar="[ID]...", type=int, nargs=-1)
def retry(post_ids: tuple[int, ...]) -> None:
    """Queue these posts again, or all undelivered ones. A running `serve` sends them."""
    asyncio.run(_retry(set(post_ids)))


async def _list() -> None:
    async with open_database(load_settings()) as db, db.connection() as conn:
        for post in await outbox.undelivered(conn):
            place = post.recipient or post.channel
            click.echo(
                f"{post.id}\t{post.created_at:%Y-%m-%d %H:%M}\t{post.kind}\t{place}\t{post.error}"
            )


async def _retry(wanted: set[int]) -> None:
    async with open_database(load_settings()) as db, db.connection() as conn:
        undelivered = {post.id for post in await outbox.undelivered(conn)}
        if unknown := wanted - undelivered:
            raise UserError(
                f"No undelivered post has the id {min(unknown)}. See `tellonce outbox list`."
            )
        queued = await outbox.send_again(conn, list(wanted or undelivered))
    click.echo(f"Queued again: {len(queued)}.", err=True)
