"""Taking the database away, shortening the bot's waits, and reading its own routes."""

from contextlib import asynccontextmanager

import aiohttp
from prometheus_client.parser import text_string_to_metric_families
from psycopg.conninfo import conninfo_to_dict

from bot.delivery import dispatch, posting
from bot.intake import backfill, socket_mode
from bot.logs import configure_logging
from bot.worker import queue
from tests.support.servers import administer

FLICKER = "My laptop screen is flickering."
JAM = "The printer jams on every page."
THREAT = "My laptop screen is flickering. Fix it or you will hear from my lawyer."
HAZARD = "My phone's battery is swollen and smoking."


def in_thread(arguments):
    """Aims a fault at replies, and not at cards."""
    return "thread_ts" in arguments


def shorten_waits(monkeypatch):
    configure_logging("info")  # structlog's default takes seconds to draw a traceback
    monkeypatch.setattr(dispatch, "_FIRST_WAIT_SECONDS", 0.02)
    monkeypatch.setattr(dispatch, "_POLL_SECONDS", 0.05)
    monkeypatch.setattr(posting, "RECHECK_SECONDS", 0)
    monkeypatch.setattr(queue, "_RETRY_SECONDS", 0)
    monkeypatch.setattr(queue, "_SPREAD_SECONDS", 0)
    monkeypatch.setattr(backfill, "_AFTER_A_FAILURE_SECONDS", 0.1)
    monkeypatch.setattr(backfill, "_REST_SECONDS_A_CALL", 0)
    monkeypatch.setattr(socket_mode, "_WATCH_SECONDS", 0.05)


@asynccontextmanager
async def database_away(postgres, db):
    """As in a restart, but for this one database: connections break, and new ones are refused."""
    name = conninfo_to_dict(db.url)["dbname"]
    administer(postgres, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    administer(
        postgres,
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'",
    )
    try:
        yield
    finally:
        administer(postgres, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        await db.pool.check()


async def readiness(url):
    async with aiohttp.request("GET", f"{url}/readyz") as response:
        parts = await response.json()
    assert response.status == (200 if parts["ready"] else 503)
    return parts


async def metric(url, name, **labels):
    async with aiohttp.request("GET", f"{url}/metrics") as response:
        families = text_string_to_metric_families(await response.text())
    samples = (sample for family in families for sample in family.samples)
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())
