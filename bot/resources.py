"""What the settings describe: the office, and the database and memory server, own or embedded."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta

import psycopg
from psycopg.conninfo import conninfo_to_dict

from bot.embedded.postgres import BOT_DATABASE, running_postgres
from bot.embedded.server import HOST
from bot.settings import Settings
from graph.desk.office import Clock, Office, Team
from graph.hours import BusinessHours
from graph.priorities import PRIORITIES
from kb.db import Database, connect
from kb.errors import UserError
from kb.migrate import migrate


@dataclass(frozen=True)
class Endpoint:
    url: str
    api_key: str | None = field(repr=False)


def business_hours(settings: Settings) -> BusinessHours:
    return BusinessHours(
        settings.time_zone,
        settings.business_days,
        settings.opens_at,
        settings.closes_at,
        settings.holidays,
    )


def office_of(settings: Settings, team: Callable[[], Team], clock: Clock) -> Office:
    allowed = zip(reversed(PRIORITIES), settings.response_hours, strict=True)
    return Office(
        team,
        business_hours(settings),
        clock,
        settings.draft_channels,
        targets={name: timedelta(hours=each) for name, each in allowed},
        webhooks=bool(settings.webhook_url),
        tracking=settings.jira_send if settings.has_tracker else None,
    )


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
