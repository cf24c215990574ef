"""Waiting on webhooks and the tracker in a story."""

from bot.logs import configure_logging
from bot.outside import calls, courier
from tests.support.waiting import eventually


def shorten_waits(monkeypatch):
    configure_logging("info")
    monkeypatch.setattr(courier, "_FIRST_WAIT_SECONDS", 0.01)
    monkeypatch.setattr(courier, "_POLL_SECONDS", 0.05)
    monkeypatch.setattr(courier, "_LONGEST_WAIT_SECONDS", 0.1)
    monkeypatch.setattr(calls, "_FAILED_DOUBT_SECONDS", 0.1)


async def dispatched(shop):
    """Waits until other systems have been told everything, and Slack of what came of it."""

    async def is_empty():
        return not await shop.rows("SELECT id FROM dispatches")

    await shop.settled()
    await eventually(is_empty)
    await shop.settled()


async def stuck(shop):
    return await eventually(lambda: shop.rows("SELECT * FROM dispatches WHERE stuck"))


def as_environment(settings):
    return {f"TELLONCE_{name.upper()}": value for name, value in settings.items()}
