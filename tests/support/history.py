"""Reading a history, making Hindsight fail, and searching every table."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import aiohttp
import psycopg
from aiohttp import web
from psycopg import sql

from bot.embedded.postgres import MEMORY_DATABASE


async def history(shop, person, text=""):
    """Runs the command, and gives its one private answer."""
    seen = len(person.ephemerals)
    await person.command(shop.help, f"{shop.service.bot.settings.history_command} {text}")
    [answer] = await shop.slack.wait_for(lambda: person.ephemerals[seen:])
    return answer


@dataclass
class Switch:
    """`fault` is "down" or "hang" for every call, or "slow_retain" to hold retains alone."""

    url: str = ""
    fault: str | None = None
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
        is_retain = request.method == "POST" and request.path.endswith("/memories")
        if switch.fault == "hang" or (switch.fault == "slow_retain" and is_retain):
            switch.holding.set()
            await switch.released.wait()
        headers = {
            "Authorization": f"Bearer {hindsight.api_key}",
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
