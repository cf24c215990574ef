"""The tick that applies TELLONCE_RETENTION_DAYS."""

from datetime import timedelta

from bot.context import Bot
from graph import retention


async def expire_old_cases(bot: Bot) -> None:
    if days := bot.settings.retention_days:
        await retention.expire(bot.db, bot.now() - timedelta(days=days))
