"""Work that recurs. Every worker runs the same ticks, and a tick claims its rows in PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC
from functools import partial

import psycopg
import structlog
from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.context import Bot
from bot.judging import Judging
from bot.registry import Registry, Work
from bot.worker import queue
from kb import jobs
from kb.cases import memory_backlog
from kb.errors import UserError
from kb.messaging import checkpoints, inbox, outbox, replies

log = structlog.get_logger()


@dataclass(frozen=True)
class Tick:
    seconds: float
    work: Work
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
    return [
        Tick(1, bot.slack.probe_if_refused),
        Tick(3, bot.memory.watch),
        Tick(60, bot.directory.refresh_team),
    ]


def worker_ticks(registry: Registry, judging: Judging) -> list[Tick]:
    bot = registry.bot

    async def after_any_rush(work: Work) -> None:
        await bot.turns.let_pass()
        await work()

    return [
        Tick(1, partial(_unpark, bot)),
        Tick(3, partial(queue.restart_stalled, bot.db, judging.model_seconds)),
        Tick(5, judging.judge.local.refresh),
        Tick(30, judging.probe_if_down),
        Tick(30, partial(_tidy, bot)),
        *(Tick(seconds, partial(after_any_rush, work)) for seconds, work in registry.ticks),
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


async def _unpark(bot: Bot) -> None:
    if bot.slack.token_accepted:
        async with bot.db.connection() as conn:
            await outbox.unpark(conn)


async def _tidy(bot: Bot) -> None:
    """Clears away raw chat that is no longer needed, and picks up what a crash dropped."""
    async with bot.db.connection() as conn:
        await inbox.expire(conn, bot.now())
        await replies.expire(conn, bot.now() - inbox.ROWS_KEPT_FOR)
        await checkpoints.delete_orphans(conn)
        await outbox.queue_rechecks(conn)
        await jobs.queue_memory_sync(conn, *await memory_backlog.overlooked_customers(conn))
