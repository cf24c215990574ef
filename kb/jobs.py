"""Putting work on procrastinate's queue, inside the caller's transaction."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from kb.db import Connection, fetch_all, fetch_value

# Each is the name of a queue, of its one task, and the prefix of that task's locks.
TURNS = "turns"
MEMORY = "memory"

_LISTED = "SELECT unnest(%(subjects)s::text[])"


@dataclass(frozen=True)
class Replaced:
    task: str
    subject: str


def turns_for(user_ids: str) -> str:
    """A statement that queues a turn for each person whom the query `user_ids` gives."""
    return _queueing(TURNS, user_ids, priority=1)


async def queue_turns(conn: Connection, user_ids: Iterable[str]) -> None:
    """Have a worker deal with whatever waits for each of these people."""
    await conn.execute(turns_for(_LISTED), {"subjects": list(user_ids)})


async def queue_memory_sync(conn: Connection, customer_ids: Iterable[UUID | str]) -> None:
    """Have a worker bring each customer's bank into line with their entries."""
    if subjects := {str(customer_id) for customer_id in customer_ids}:
        # An import's backlog must not keep today's customers out of memory.
        statement = _queueing(MEMORY, _LISTED, priority=0 if len(subjects) == 1 else -1)
        await conn.execute(statement, {"subjects": list(subjects)})


def _queueing(queue: str, subjects: str, priority: int) -> str:
    # A job does all that waits for its subject, so one that has not started will serve.
    # The row lock keeps it from starting before this transaction's work can be seen.
    return f"""
        INSERT INTO procrastinate_jobs (queue_name, task_name, priority, lock, args)
        WITH wanted (subject) AS ({subjects}), queued AS (
            SELECT args ->> 'subject' FROM procrastinate_jobs
            WHERE status = 'todo' AND lock IN (SELECT '{queue}:' || subject FROM wanted) FOR SHARE
        )
        SELECT '{queue}', '{queue}', {priority}, '{queue}:' || subject,
            jsonb_build_object('subject', subject)
        FROM (TABLE wanted EXCEPT TABLE queued) lacking WHERE subject IS NOT NULL
    """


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
