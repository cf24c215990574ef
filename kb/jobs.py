"""Putting work on procrastinate's queue, inside the caller's transaction."""

from dataclasses import dataclass
from uuid import UUID

from procrastinate import PsycopgConnector
from procrastinate.exceptions import ConnectorException
from procrastinate.jobs import Job
from procrastinate.manager import JobManager

from kb.db import Connection, fetch_all, fetch_value

# Each is the name of a queue, of its one task, and the prefix of that task's locks.
TURNS = "turns"
MEMORY = "memory"
ERASURES = "erasures"
QUEUES = (TURNS, ERASURES, MEMORY)

# It has no pool, and uses the connection that it is given.
_MANAGER = JobManager(PsycopgConnector())


@dataclass(frozen=True)
class Replaced:
    task: str
    subject: str


async def queue(conn: Connection, name: str, *subjects: object, priority: int = 0) -> None:
    """One job a subject. A subject's jobs run one at a time, and each does all that waits."""
    jobs = [
        Job(
            queue=name,
            task_name=name,
            priority=priority,
            lock=f"{name}:{subject}",
            queueing_lock=None,  # a retry would clash with its waiting twin
            task_kwargs={"subject": str(subject)},
        )
        for subject in set(subjects) - {None}
    ]
    try:
        if jobs:
            await _MANAGER.batch_defer_jobs_async(jobs, connection=conn)
    except ConnectorException as error:  # callers tell an outage by psycopg's own error
        raise error.__cause__ or error from None


async def queue_memory_sync(conn: Connection, *customer_ids: UUID | None) -> None:
    # An import's backlog must not keep today's customers out of memory.
    await queue(conn, MEMORY, *customer_ids, priority=0 if len(set(customer_ids)) == 1 else -1)


async def replace_stalled(
    conn: Connection, silent_seconds: float, longest_seconds: float, spread_seconds: float
) -> list[Replaced]:
    """Queues anew each running job whose worker has gone silent, or whose end went unrecorded.

    Unlike procrastinate's own retry it gives a new id, or a frozen worker would wake and
    finish a job that others now rely on.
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
