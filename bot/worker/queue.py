"""Running procrastinate's workers, with what they need from us to outlast faults."""

import asyncio
from collections.abc import Awaitable, Callable

import procrastinate
import psycopg
import structlog
from procrastinate.exceptions import ConnectorException

from kb import jobs
from kb.cases import reviews
from kb.db import Connection, Database
from kb.messaging import inbox

log = structlog.get_logger()

_RETRY_SECONDS = 1
_HEARTBEAT_SECONDS = 2
_SILENT_SECONDS = 12
# A job is cut off after this long and runs again, so one that is older has ended unrecorded.
# The time that a turn may wait for a model comes on top.
_LONGEST_SECONDS = 45
# Jobs that died together restart apart, so that one that kills its process is blamed alone.
_SPREAD_SECONDS = 3


async def work_queue(
    db: Database,
    queue: str,
    job: Callable[[str], Awaitable[None]],
    *,
    concurrency: int,
    grace_seconds: float,
    model_seconds: float = 0,
) -> None:
    """Runs until cancelled, and then gives the jobs in hand their grace to finish."""
    app = procrastinate.App(connector=procrastinate.PsycopgConnector())

    @app.task(name=queue, retry=procrastinate.RetryStrategy(wait=_RETRY_SECONDS))
    async def run(subject: str) -> None:
        try:
            async with asyncio.timeout(_LONGEST_SECONDS + model_seconds):
                await job(subject)
        except Exception as error:
            log.warning("job will run again", queue=queue, error=type(error).__name__)
            raise

    # With no periodic task a worker never notices that its listener or heartbeat has died.
    @app.periodic(cron="0 0 1 1 *")
    @app.task(name=f"{queue}_yearly", queue=queue)
    async def yearly(timestamp: int) -> None:
        pass

    async with app.open_async(db.pool):
        while True:
            try:
                await app.run_worker_async(
                    queues=[queue],
                    concurrency=concurrency,
                    delete_jobs="always",
                    fetch_job_polling_interval=0.25,  # a finished job wakes nobody for the next
                    update_heartbeat_interval=_HEARTBEAT_SECONDS,
                    shutdown_graceful_timeout=grace_seconds,
                    install_signal_handlers=False,
                )
            except (ConnectorException, psycopg.Error) as error:
                log.warning("queue lost its database", queue=queue, error=type(error).__name__)
            if (task := asyncio.current_task()) and task.cancelling():
                return
            await db.pool.check()
            await asyncio.sleep(0.5)


async def restart_stalled(db: Database, model_seconds: float = 0) -> None:
    """A second run is harmless, should the first worker only have been frozen."""
    longest = _LONGEST_SECONDS + model_seconds + _HEARTBEAT_SECONDS
    async with db.transaction() as conn:
        stalled = await jobs.replace_stalled(conn, _SILENT_SECONDS, longest, _SPREAD_SECONDS)
        for job in stalled:
            if job.task == jobs.TURNS:
                await _blame_work_in_hand(conn, job.subject)
    if stalled:
        log.warning("stalled jobs restarted", jobs=len(stalled))


async def _blame_work_in_hand(conn: Connection, user_id: str) -> None:
    """A turn that kills its process cannot count its own failure."""
    if due := await reviews.needing_work(conn, user_id):
        await reviews.count_failure(conn, due[0].id)
    elif waiting := await inbox.waiting(conn, user_id, 1):
        await inbox.count_failure(conn, waiting[0].id)
