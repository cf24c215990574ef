"""Work that recurs. Every worker runs the same ticks, and a tick claims its rows in PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, timedelta
from functools import partial

import psycopg
import structlog
from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.context import Bot
from bot.judging import Judging
from bot.work import housekeeping, queue, reminders, retention, weekly
from bot.work.courtesy import after_any_rush
from graph.drafting import Drafting
from graph.outbreaks.handling import run_errands
from graph.outbreaks.signatures import Signer
from graph.outbreaks.watch import Watch
from kb.errors import UserError

log = structlog.get_logger()


@dataclass(frozen=True)
class Tick:
    seconds: float
    work: Callable[[], Awaitable[object]]
    running: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def run(self) -> None:
        """A failure is left for the next tick to try again."""
        async with self.running:
            try:
                await self.work()
            except (psycopg.OperationalError, UserError) as error:
                log.warning("tick put off", error=type(error).__name__)
            except Exception:
                log.exception("tick failed")


def common_ticks(bot: Bot) -> list[Tick]:
    return [Tick(3, bot.memory.probe), Tick(60, bot.directory.refresh_team)]


def worker_ticks(bot: Bot, judging: Judging) -> list[Tick]:
    return [
        Tick(3, partial(queue.restart_stalled, bot.db)),
        Tick(5, judging.judge.local.refresh),
        Tick(30, judging.probe_if_down),
        Tick(30, partial(housekeeping.tidy, bot)),
        Tick(30, partial(retention.expire_old_cases, bot)),
        Tick(15, partial(after_any_rush, bot.db, partial(reminders.chase_tickets, bot))),
        Tick(15, partial(reminders.follow_up_quiet_cases, bot)),
        Tick(15, partial(reminders.list_doubtful_messages, bot)),
        *_insight_ticks(bot, judging),
    ]


def _insight_ticks(bot: Bot, judging: Judging) -> list[Tick]:
    embedder, window = judging.judge.embedder, timedelta(hours=bot.settings.outbreak_hours)
    watch = Watch(bot.db, bot.office, Signer(embedder), bot.settings.outbreak_customers, window)
    drafting = Drafting(bot.db, bot.office, embedder, bot.directory.names)
    return [
        Tick(2, partial(run_errands, bot.db, bot.office)),
        Tick(4, partial(after_any_rush, bot.db, watch.look)),
        Tick(5, drafting.offer_new),
        Tick(2, drafting.publish_approved),
        Tick(60, partial(weekly.post_if_due, bot)),
    ]


@asynccontextmanager
async def ticking(ticks: Sequence[Tick]) -> AsyncIterator[None]:
    # In memory, since two schedulers that share a job store fire some jobs twice.
    scheduler = AsyncIOScheduler(
        timezone=UTC, job_defaults={"coalesce": True, "misfire_grace_time": None}
    )
    for tick in ticks:
        scheduler.add_job(
            _run_unless_running, "interval", [tick], seconds=tick.seconds, max_instances=2
        )
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown(wait=False)
        await asyncio.sleep(0)  # it shuts down on the loop's next round


async def _run_unless_running(tick: Tick) -> None:
    if not tick.running.locked():
        with suppress(asyncio.CancelledError):  # at shutdown, which APScheduler would log
            await tick.run()
