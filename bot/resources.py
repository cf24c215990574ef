"""The database and the memory server: the operator's own, or else the embedded ones."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import psycopg
from psycopg.conninfo import conninfo_to_dict

from bot.embedded.postgres import BOT_DATABASE, running_postgres
from bot.embedded.server import HOST
from bot.settings import Settings
from kb.db import Database, connect
from kb.errors import UserError
from kb.migrate import migrate


@dataclass(frozen=True)
class Endpoint:
    url: str
    api_key: str | None = field(repr=False)


@asynccontextmanager
async def open_database(settings: Settings) -> AsyncIterator[Database]:
    async with reach_database(settings) as url:
        await migrate(url)
        async with connect(url) as db:
            yield db


@asynccontextmanager
async def reach_database(settings: Settings) -> AsyncIterator[str]:
    """The URL of a database that answers, migrated or not."""
    if settings.database_url:
        url = settings.database_url.get_secret_value()
        await _check_connection(url)
        yield url
    else:
        async with running_postgres(settings) as postgres:
            yield await postgres.create_database(BOT_DATABASE)


@asynccontextmanager
async def scratch_database(settings: Settings, name: str) -> AsyncIterator[Database]:
    """A fresh, migrated database on the embedded server, dropped afterwards."""
    async with running_postgres(settings) as postgres:
        scratch = f"scratch_{name}"
        await postgres.drop_database(scratch)
        url = await postgres.create_database(scratch)
        try:
            await migrate(url)
            async with connect(url) as db:
                yield db
        finally:
            await postgres.drop_database(scratch)


@asynccontextmanager
async def open_hindsight(settings: Settings) -> AsyncIterator[Endpoint]:
    """Where Hindsight answers. It returns at once: an embedded one takes a while to come up."""
    if settings.hindsight_url:
        key = settings.hindsight_api_key
        yield Endpoint(settings.hindsight_url.rstrip("/"), key.get_secret_value() if key else None)
    else:
        from bot.embedded.hindsight import running_hindsight  # brings NumPy with it

        async with running_hindsight(settings) as address:
            yield Endpoint(f"http://{HOST}:{address.port}", address.secret)


async def _check_connection(url: str) -> None:
    password = _password_in(url)
    try:
        await (await psycopg.AsyncConnection.connect(url, connect_timeout=5)).close()
    except psycopg.Error as error:
        cause = str(error).partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:  ")
        if password:
            cause = cause.replace(password, "***")
        raise UserError(
            f"Cannot connect to the database: {cause}. "
            "Check DATABASE_URL and that PostgreSQL is running."
        ) from None


def _password_in(url: str) -> str:
    """Refuses a malformed URL in our own words, since libpq's would quote it."""
    with suppress(psycopg.ProgrammingError):
        parts = conninfo_to_dict(url)
        # An unescaped @ or / in a password spills the rest of it into these.
        if not any("@" in str(parts.get(name, "")) for name in ("host", "port", "dbname")):
            return str(parts.get("password", ""))
    raise UserError(
        "DATABASE_URL is no PostgreSQL URL. Write postgresql://user:password@host:5432/name, "
        "and percent-encode any symbol in the password."
    )
