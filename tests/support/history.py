"""Reading a history, making Hindsight fail, and searching every table."""

import asyncio
import csv
import os
import random
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from uuid import uuid4

import aiohttp
import psycopg
from aiohttp import web
from psycopg import sql

from bot.embedded.postgres import MEMORY_DATABASE
from kb.cases.entries import Entry
from tests.conftest import SHARED_HOME
from tests.support.commands import tellonce


async def history(shop, person, text=""):
    """Runs the command, and gives its one private answer."""
    seen = len(person.ephemerals)
    await person.command(shop.help, f"{shop.service.bot.settings.history_command} {text}")
    [answer] = await shop.slack.wait_for(lambda: person.ephemerals[seen:])
    return answer


@dataclass
class Switch:
    """`fault` is "down", "401" or "hang" for every call, or "slow_retain" to hold retains alone.

    A request that holds the word `poison` fails whatever the fault.
    """

    url: str = ""
    fault: str | None = None
    poison: str | None = None
    holding: asyncio.Event = field(default_factory=asyncio.Event)
    released: asyncio.Event = field(default_factory=asyncio.Event)

    def release(self):
        self.fault = None
        self.released.set()


@asynccontextmanager
async def memory_behind_a_switch(hindsight):
    """A loopback proxy to the real Hindsight."""
    switch = Switch()

    async def forward(request):
        body = await request.read()
        if switch.fault == "down":
            return web.Response(status=503)
        if switch.poison and switch.poison.encode() in body:
            return web.Response(status=500)
        is_retain = request.method == "POST" and request.path.endswith("/memories")
        if switch.fault == "hang" or (switch.fault == "slow_retain" and is_retain):
            switch.holding.set()
            await switch.released.wait()
        headers = {
            "Authorization": f"Bearer {'wrong' if switch.fault == '401' else hindsight.api_key}",
            "Content-Type": "application/json",
        }
        url = f"{hindsight.url}{request.path_qs}"
        async with aiohttp.request(request.method, url, data=body, headers=headers) as answer:
            content = await answer.read()
        return web.Response(status=answer.status, body=content, content_type=answer.content_type)

    runner = web.ServerRunner(web.Server(forward, access_log=None), shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    switch.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield switch
    finally:
        switch.release()
        await runner.cleanup()


async def tables_holding(url, *needles):
    """The tables with any of these in any column, as text or as bytes."""
    forms = [form for each in needles for form in (each.lower(), each.encode().hex())]
    holding = set()
    async with await psycopg.AsyncConnection.connect(url, autocommit=True) as conn:
        tables = await conn.execute("SELECT schemaname, relname FROM pg_stat_user_tables")
        for schema, table in await tables.fetchall():
            query = sql.SQL("SELECT FROM {} AS t WHERE lower((t.*)::text) ~ %s LIMIT 1")
            found = await conn.execute(
                query.format(sql.Identifier(schema, table)), ["|".join(forms)]
            )
            holding |= {table} if found.rowcount else set()
    return holding


async def in_hindsight(postgres, *needles):
    return await tables_holding(postgres.url(MEMORY_DATABASE), *needles)


async def change_line(person, page, line, change, answers=None):
    """Picks a change from the menu of the line that holds these words, and confirms it."""
    await person.click(page, change, near=line)
    assert await person.submit(answers) == {}
    told = person.modal.words
    await person.dismiss()
    return told


async def run(shop, *args, answers=None, **overrides):
    """A command on the shop's data, with no Slack token."""
    names = ("DATABASE_URL", "HINDSIGHT_URL", "HINDSIGHT_API_KEY")
    environment = {name: shop.environment()[name] for name in names} | overrides
    return await asyncio.to_thread(tellonce, *args, answers=answers, **environment)


async def import_tickets(shop, file, rows):
    with file.open("w", newline="") as output:
        sheet = csv.writer(output)
        sheet.writerows([("reference", "customer", "date", "text", "resolution"), *rows])
    result = await run(shop, "tickets", "import", file)
    assert result.exit_code == 0, result.stderr


def bot_messages(slack):
    return [
        message
        for channel in slack.channels.values()
        for message in channel.by_ts.values()
        if message.author is slack.bot
    ]


def posts_saying(slack, *needles):
    return [each for each in bot_messages(slack) if any(n in each.words for n in needles)]


def an_entry(text, **fields):
    empty = dict.fromkeys(("ticket_id", "author", "frustration", "channel", "thread_ts", "ts"))
    flags = {"is_report": True, "states_fault": True, "said_in_public": False, "wrong": False}
    usual = {"case_id": 1, "kind": "reported", "at": datetime.now(UTC), "files": []}
    return Entry(id=uuid4(), text=text, **empty | flags | usual | fields)


def marker():
    """A word that no other test has put in the Hindsight that all of them share."""
    test = os.environ.get("PYTEST_CURRENT_TEST", "")
    return "zq" + "".join(_dice_of(test).choices("bcdfghjklmnpqrstvwxz", k=8))


@cache
def _dice_of(test):
    """The engine reads these words, so they are the same in every run that starts afresh."""
    return random.Random(None if SHARED_HOME else test)
