"""Putting work on procrastinate's queue, inside the caller's transaction."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from procrastinate import PsycopgConnector
from procrastinate.jobs import Job
from procrastinate.manager import JobManager

from kb.db import Connection, fetch_all, fetch_column, fetch_value

# Each is the name of a queue, of its one task, and the prefix of that task's locks.
TURNS = "turns"
MEMORY = "memory"

# Never opened: it only writes on the connection that it is handed.
_manager = JobManager(PsycopgConnector())


@dataclass(frozen=True)
class Replaced:
    task: str
    subject: str


async def queue_turns(conn: Connection, user_ids: Iterable[str]) -> None:
    """Have a worker deal with whatever waits for each of these people."""
    await _queue(conn, TURNS, set(user_ids), priority=1)


async def queue_memory_sync(conn: Connection, customer_ids: Iterable[UUID | str]) -> None:
    """Have a worker bring each customer's bank into line with their entries."""
    subjects = {str(customer_id) for customer_id in customer_ids}
    # An import's backlog must not keep today's customers out of memory.
    await _queue(conn, MEMORY, subjects, priority=0 if len(subjects) == 1 else -1)


async def _queue(conn: Connection, queue: str, subjects: set[str], priority: int) -> None:
    # A job does all that waits for its subject, so one that has not started will serve.
    # The row lock keeps it from starting before this transaction's work can be seen.
    locks = {f"{queue}:{subject}": subject for subject in subjects}
    queued = await fetch_column(
        conn,
        "SELECT lock FROM procrastinate_jobs WHERE status = 'todo' AND lock = ANY(%s) FOR SHARE",
        [list(locks)],
    )
    jobs = [
        Job(
            queue=queue,
            task_name=queue,
            lock=lock,
            queueing_lock=None,
            priority=priority,
            task_kwargs={"subject": locks[lock]},
        )
        for lock in locks.keys() - set(queued)
    ]
    if jobs:
        await _manager.batch_defer_jobs_async(jobs, connection=conn)


async def replace_stalled(
    conn: Connection, silent_seconds: float, longest_seconds: float, spread_seconds: float
) -> list[Replaced]:
    """Queues anew each running job whose worker has gone silent, or whose end went unrecorded.

    It gets a new id, or a frozen worker would wake and finish a job that others now rely on.
    """
    query = """
        WITH stalled AS (
            SELECT job.id FROM procrastinate_jobs job
                LEFT JOIN procrastinate_workers worker ON worker.id = worker_id
            WHERE job.status = 'doing' AND (
                worker.id IS NULL
                OR worker.last_heartbeat < now() - make_interval(secs => %s)
                OR (SELECT max(at) FROM procrastinate_events WHERE job_id = job.id)
                    < now() - make_interval(secs => %s))
            FOR UPDATE OF job SKIP LOCKED
        ), old AS (DELETE FROM procrastinate_jobs WHERE id IN (TABLE stalled) RETURNING *)
        INSERT INTO procrastinate_jobs (queue_name, task_name, priority, lock, args, scheduled_at)
        SELECT queue_name, task_name, priority, lock, args,
            now() + random() * make_interval(secs => %s)
        FROM old RETURNING task_name AS task, args ->> 'subject' AS subject
    """
    return await fetch_all(conn, Replaced, query, [silent_seconds, longest_seconds, spread_seconds])


async def depth(conn: Connection, queue: str) -> int:
    count: int = await fetch_value(
        conn,
        "SELECT count(*) FROM procrastinate_jobs "
        "WHERE queue_name = %s AND status IN ('todo', 'doing')",
        [queue],
    )
    return count
