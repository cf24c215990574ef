"""Checks of the webhooks and the tracker. One that is not set up gets no line."""

from contextlib import aclosing

from bot.commands.onboarding.report import Report
from bot.outside.polling import chosen_tracker
from bot.outside.webhooks import Receiver
from bot.settings import Settings


async def check_outside(report: Report, settings: Settings) -> None:
    if settings.webhook_url:
        await report.check("Webhooks", _webhooks(settings))
    if settings.has_tracker:
        await report.check("Jira", _tracker(settings))


async def _webhooks(settings: Settings) -> str:
    Receiver.chosen(settings)
    return "The secret can sign. Nothing was sent."


async def _tracker(settings: Settings) -> str:
    tracker = chosen_tracker(settings)
    assert tracker
    async with aclosing(tracker):
        return await tracker.check()
