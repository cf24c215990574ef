"""The ticks that chase tickets, quiet cases and doubtful messages."""

from datetime import timedelta

from bot.context import Bot
from graph.reminders import doubts, quiet_cases, tickets


async def chase_tickets(bot: Bot) -> None:
    hours = zip(("urgent", "high", "normal", "low"), bot.settings.response_hours, strict=True)
    targets = {priority: timedelta(hours=allowed) for priority, allowed in hours}
    await tickets.chase(bot.db, bot.office, targets)


async def follow_up_quiet_cases(bot: Bot) -> None:
    await quiet_cases.follow_up(bot.db, bot.office, bot.directory.mode)


async def list_doubtful_messages(bot: Bot) -> None:
    await doubts.list_unanswered(bot.db, bot.office)
