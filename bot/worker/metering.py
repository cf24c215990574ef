"""Counting what a turn asks of the model, and keeping the day's calls under their cap."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, time

from bot.context import Bot
from bot.judging import Judging
from graph.desk import notices
from kb.messaging import outbox
from kb.messaging.outbox import Kind
from kb.reports import model_usage


@asynccontextmanager
async def metered(bot: Bot, judging: Judging, inbox_id: int) -> AsyncIterator[None]:
    """Past the cap a turn has no time for the model, and so the local engine answers."""
    if judging.model is None:
        yield
        return
    with judging.model.turn_budget(0 if await _is_capped(bot) else None) as spent:
        try:
            yield
        finally:
            if spent.calls:
                async with bot.db.connection() as conn:
                    await model_usage.record(conn, bot.now(), inbox_id, spent.calls, spent.tokens)


async def _is_capped(bot: Bot) -> bool:
    """If so, the supervisors are told, once a day."""
    cap, zone = bot.settings.model_daily_calls, bot.settings.time_zone
    if cap is None:
        return False
    today = bot.now().astimezone(zone).date()
    async with bot.db.transaction() as conn:
        if await model_usage.calls_since(conn, datetime.combine(today, time(0), zone)) < cap:
            return False
        to = notices.supervisors_addresses(bot.team)
        await outbox.add(conn, Kind.MODEL_CAP, None, *to, occasion=str(today), args={"cap": cap})
    return True
