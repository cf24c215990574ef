"""`tellonce topics`: the desk's own matters that cannot wait."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import click

from bot.resources import open_database
from bot.settings import load_settings
from kb.db import Connection
from kb.desk import urgent_topics
from kb.desk.urgent_topics import Topic
from kb.errors import UserError
from kb.text import storable

Result = TypeVar("Result")


@click.group()
def command() -> None:
    """Add, list and remove urgent topics. Each gets its advice and an urgent ticket at once."""


@command.command()
@click.argument("name")
@click.option(
    "--when", "phrases", multiple=True, required=True, help="Words that raise it. Repeat it."
)
@click.option("--advice", required=True, help="The first steps, as the customer reads them.")
@click.option("--tell", multiple=True, help="A user id to tell, in place of the supervisors.")
def add(name: str, phrases: tuple[str, ...], advice: str, tell: tuple[str, ...]) -> None:
    """Add a topic, or replace the one of that name."""
    if not all(re.search(r"\w", each) for each in (name, advice, *phrases)):
        raise UserError("The name, the advice and each --when need words.")
    if wrong := [each for each in tell if not re.fullmatch(r"[UW][A-Z0-9_]+", each)]:
        raise UserError(f"{wrong[0]!r} is no Slack user id (U…, W…). Copy it from their profile.")
    topic = Topic(storable(name), storable(advice), [storable(each) for each in phrases], tell)
    _run(partial(urgent_topics.save, topic=topic))
    click.echo(f"Saved the topic {name!r}.", err=True)


@command.command("list")
def list_() -> None:
    """Print each topic."""
    for topic in _run(urgent_topics.list_all):
        told = ", ".join(topic.tell) or "the supervisors"
        click.echo(
            f"{topic.name}: when {'; '.join(topic.phrases)}. Tells {told}.\n  {topic.advice}"
        )


@command.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove a topic."""
    if not _run(partial(urgent_topics.remove, name=storable(name))):
        raise UserError(f"No topic is named {name!r}. `tellonce topics list` shows them.")
    click.echo(f"Removed the topic {name!r}.", err=True)


def _run(work: Callable[[Connection], Awaitable[Result]]) -> Result:
    async def connected() -> Result:
        async with open_database(load_settings()) as db, db.connection() as conn:
            return await work(conn)

    return asyncio.run(connected())
