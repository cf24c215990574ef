"""Which tracker the settings name, and the work of keeping up with it."""

import asyncio
from contextlib import aclosing
from functools import partial

import psycopg
import structlog

from bot.context import Bot
from bot.outside.calls import OutsideError
from bot.outside.courier import Courier
from bot.outside.jira.tracker import Jira
from bot.outside.syncing import sync
from bot.outside.tracker import Tracker
from bot.settings import Settings
from kb.desk import issue_links
from kb.messaging import dispatches

log = structlog.get_logger()


def chosen_tracker(settings: Settings) -> Tracker | None:
    """Raises UserError if one is half set up."""
    return Jira.chosen(settings)


async def track(bot: Bot, tracker: Tracker) -> None:
    """Runs until cancelled."""
    async with aclosing(tracker), asyncio.TaskGroup() as tasks:
        tasks.create_task(Courier(bot, "tracker", partial(sync, bot, tracker)).run())
        while True:
            await bot.turns.let_pass()
            try:
                await _poll(bot, tracker)
            except (OutsideError, psycopg.OperationalError) as error:
                log.warning("poll put off", error=type(error).__name__)
            except Exception:
                log.exception("poll failed")
            await asyncio.sleep(bot.settings.jira_poll_seconds)


async def _poll(bot: Bot, tracker: Tracker) -> None:
    """It only learns which issues have changed. Each is then read afresh, in its ticket's turn."""
    async with bot.db.connection() as conn:
        await issue_links.sync_forgotten(conn)
        span = await issue_links.since_last_poll(conn)
        if span is None or await dispatches.is_resting(conn, "tracker"):
            return
    try:
        revisions = await tracker.revised(span)
    except OutsideError as error:
        async with bot.db.connection() as conn:
            await dispatches.rest(conn, "tracker", error.rest_seconds)
        raise
    async with bot.db.transaction() as conn:
        await issue_links.sync_revised(conn, revisions)
        await issue_links.note_poll(conn)
