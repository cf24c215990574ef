"""`tellonce outbox`: posts that Slack would not take, and what other systems keep refusing."""

import asyncio

import click

from bot.resources import open_database
from bot.settings import load_settings
from kb.cases import tickets
from kb.desk import issue_links
from kb.errors import UserError
from kb.messaging import dispatches, outbox


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List what Slack, a webhook's receiver or Jira refused, and send it again."""
    if context.invoked_subcommand is None:
        asyncio.run(_list())


@command.command("list")
def list_undelivered() -> None:
    """Print each that is undelivered: its id, time, kind, place or ticket, and error."""
    asyncio.run(_list())


@command.command()
@click.argument("post_ids", metavar="[ID]...", type=int, nargs=-1)
def retry(post_ids: tuple[int, ...]) -> None:
    """Queue these posts again, or all undelivered ones. A running `serve` sends them."""
    asyncio.run(_retry(set(post_ids)))


@command.command()
@click.argument("dispatch_ids", metavar="ID...", type=int, nargs=-1, required=True)
def discard(dispatch_ids: tuple[int, ...]) -> None:
    """Give up these webhooks or exchanges with Jira. The latter unlinks its ticket and issue."""
    asyncio.run(_discard(set(dispatch_ids)))


async def _list() -> None:
    async with open_database(load_settings()) as db, db.connection() as conn:
        for post in await outbox.undelivered(conn):
            place = post.recipient or post.channel
            click.echo(
                f"{post.id}\t{post.created_at:%Y-%m-%d %H:%M}\t{post.kind}\t{place}\t{post.error}"
            )
        for stuck in await dispatches.stuck(conn):
            for ticket in await tickets.get_many(conn, [stuck.ticket_id]):
                what = f"{stuck.destination}\t{ticket.reference}\t{stuck.error}"
                click.echo(f"{stuck.id}\t{stuck.created_at:%Y-%m-%d %H:%M}\t{what}")


async def _retry(wanted: set[int]) -> None:
    async with open_database(load_settings()) as db, db.connection() as conn:
        undelivered = {post.id for post in await outbox.undelivered(conn)}
        undelivered |= {each.id for each in await dispatches.stuck(conn)}
        if unknown := wanted - undelivered:
            raise UserError(
                f"No undelivered post has the id {min(unknown)}. See `tellonce outbox list`."
            )
        queued = await outbox.send_again(conn, list(wanted or undelivered))
        queued += await dispatches.send_again(conn, list(wanted or undelivered))
    click.echo(f"Queued again: {len(queued)}.", err=True)


async def _discard(wanted: set[int]) -> None:
    async with open_database(load_settings()) as db, db.transaction() as conn:
        stuck = {each.id: each for each in await dispatches.stuck(conn)}
        if unknown := wanted - set(stuck):
            raise UserError(
                f"No failing webhook or exchange with Jira has the id {min(unknown)}. "
                "See `tellonce outbox list`."
            )
        for dispatch in (stuck[each] for each in wanted):
            if dispatch.destination == "tracker":
                await issue_links.remove(conn, dispatch.ticket_id)
            await dispatches.discard(conn, dispatch)
    click.echo(f"Discarded: {len(wanted)}.", err=True)
