"""`tellonce kb ask`: what the bot would answer, from where, and why."""

import asyncio
import re
from contextlib import aclosing
from typing import TYPE_CHECKING

import click

from bot.models import chosen_model
from bot.resources import open_database
from bot.settings import Settings, load_settings
from graph.language.embedding import Embedder
from graph.language.products import product_in
from kb.db import Database
from kb.errors import UserError
from kb.text import storable

if TYPE_CHECKING:
    from graph.engines.model.client import Model
    from graph.knowledge.candidates import Candidate
    from graph.knowledge.search import Found

_TERMINAL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@click.command()
@click.argument("question")
@click.option("--after", default="", metavar="QUESTION", help="The one that this follows up.")
@click.option("--internal", is_flag=True, help="Search internal documents too.")
def ask(question: str, after: str, internal: bool) -> None:
    """Show the answer, its sources, and why it would or would not be sent.

    With a language model it also shows the SQL agent's search of the articles.
    """
    if not question.strip():
        raise UserError("The question is empty. Describe the problem as a customer would.")
    asyncio.run(_ask(load_settings(), storable(question), after, internal))


async def _ask(settings: Settings, question: str, after: str, internal: bool) -> None:
    # Imported late, as the agent is, so that the other `kb` commands do not wait for it.
    from graph.knowledge.search import search

    embedder, product = Embedder(settings.embedding_model_folder), product_in(question)
    async with open_database(settings) as db:
        _show(await search(db, embedder, question, product, internal=internal, context=after))
        if model := chosen_model(settings):
            await _show_agent(model, db, question)


def _show(found: "Found") -> None:
    _echo(f"{_verdict(found)} {found.reason}")
    if found.band != "nothing":
        _echo(f"\n{found.answer}")
    if found.candidates:
        _echo("\nSources:" if found.band != "nothing" else "\nNearest:")
    for candidate in found.candidates:
        _echo(f"  {candidate.score:.2f}  {_citation(candidate)}")


def _verdict(found: "Found") -> str:
    if found.band == "sure":
        return f"Would be sent{', but to no outsider' if found.candidates[0].internal else ''}."
    offered = ", but offered while a person looks" if found.likely else ""
    return f"Would not be sent{offered}."


def _citation(source: "Candidate") -> str:
    if source.file is None:
        return f"{source.title} (article {source.id})"
    name = " > ".join(dict.fromkeys(filter(None, [source.title, source.heading])))
    details = [source.file, source.page and f"page {source.page}", source.internal and "internal"]
    return f"{name} ({', '.join(each for each in details if isinstance(each, str))})"


async def _show_agent(model: "Model", db: Database, question: str) -> None:
    from graph.engines.model.sql_agent import SqlAgent

    async with aclosing(model):
        agent = await SqlAgent.open(model, db)
        finding = await agent.find(question)

    _echo("\nThe SQL agent:")
    for number, query in enumerate(finding.steps, start=1):
        _echo(f"Query {number}: {query.sql}")
        for line in query.rows or [f"Error: {query.error}" if query.error else "No rows."]:
            _echo(f"  {line}")
    if finding.failure:
        raise UserError(finding.failure)
    if article := finding.article:
        _echo(f"Answer: {article.id}, {article.title}\n{article.fix}")
    else:
        _echo("Answer: no article fits.")


def _echo(text: str) -> None:
    click.echo(_TERMINAL_CODES.sub(" ", text))
