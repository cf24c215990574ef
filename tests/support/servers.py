"""The embedded servers, held open for tests that each run on an event loop of their own."""

import asyncio
import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, contextmanager

import aiohttp
import psycopg

from bot.embedded.locks import locked
from kb.migrate import MIGRATIONS, migrate
from tests.support.waiting import eventually


def run(coroutine):
    """`asyncio.run` for fixtures: on a thread, which leaves the tests' own event loop alone."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


@contextmanager
def held_open(context):
    """Enter an async context on a thread's loop, where its background tasks keep running."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    stack = AsyncExitStack()
    try:
        yield asyncio.run_coroutine_threadsafe(stack.enter_async_context(context), loop).result()
    finally:
        asyncio.run_coroutine_threadsafe(stack.aclose(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


async def migrated_template(postgres):
    """The name of a database to clone. Runs that share a server and a schema share it too."""
    schema = b"".join(file.read_bytes() for file in sorted(MIGRATIONS.glob("*.sql")))
    name = f"template_{hashlib.sha256(schema).hexdigest()[:16]}"
    async with locked(postgres.settings.home / "template.lock"):
        if not administer(postgres, f"SELECT FROM pg_database WHERE datname = '{name}'"):
            await postgres.drop_database("template_draft")
            await migrate(await postgres.create_database("template_draft"))
            administer(postgres, f"ALTER DATABASE template_draft RENAME TO {name}")
    return name


def administer(postgres, statement):
    with psycopg.connect(postgres.url("postgres"), autocommit=True) as conn:
        return conn.execute(statement).rowcount


async def hindsight_is_up(endpoint):
    try:
        async with aiohttp.request("GET", f"{endpoint.url}/health") as response:
            return response.ok
    except aiohttp.ClientError:
        return False


async def wait_for_hindsight(endpoint):
    await eventually(lambda: hindsight_is_up(endpoint), timeout=240)
