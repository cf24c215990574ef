"""`tellonce kb ask`: watch the SQL agent look for an article."""

import asyncio
from contextlib import aclosing

import click

from bot.models import chosen_model
from bot.resources import open_database
from bot.settings import Settings, load_settings
from kb.errors import UserError
from kb.text import storable


@click.command()
@click.argument("question")
def ask(question: str) -> None:
    """Have Gemini search the articles in SQL, and show its queries and its answer."""
    if not question.strip():
        raise UserError("The question is empty. Describe the problem as a customer would.")
    asyncio.run(_ask(load_settings(), storable(question)))


async def _ask(settings: Settings, question: str) -> None:
    if (model := chosen_model(settings)) is None:
        raise UserError("The SQL agent needs Gemini, and there is no key. Set GOOGLE_API_KEY.")
    # Imported here so that the other `kb` commands do not wait for langchain.
    from graph.engines.model.sql_agent import SqlAgent

    async with open_database(settings) as db, aclosing(model):
        agent = await SqlAgent.open(model, db)
        finding = await agent.find(question)

    for number, query in enumerate(finding.steps, start=1):
        click.echo(f"Query {number}: {query.sql}")
        for line in query.rows or [f"Error: {query.error}" if query.error else "No rows."]:
            click.echo(f"  {line}")
    if finding.failure:
        raise UserError(finding.failure)
    if article := finding.article:
        click.echo(f"Answer: {article.id}, {article.title}\n{article.fix}")
    else:
        click.echo("Answer: no article fits.")
