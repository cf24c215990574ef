"""The deletions that erasure and retention are made of. Call them inside `exclusively`."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple, TypeVar
from uuid import UUID

from psycopg.errors import DeadlockDetected, LockNotAvailable

from kb import jobs
from kb.db import Connection, Database, fetch_all, fetch_column, fetch_value

Result = TypeVar("Result")

# A second each, which outlasts the 20 that a frozen process can keep its locks for.
_ATTEMPTS = 30

# A post that Slack may have is kept until it is blanked, but only as a place.
_BLANK_POSTS = """
    WITH own AS (SELECT id FROM outbox WHERE {condition}), theirs AS (
        SELECT id, ts IS NOT NULL AND state <> 'dropped' OR unsure OR recheck_at IS NOT NULL
            AS posted FROM outbox
        WHERE id IN (TABLE own) OR (kind = 'undelivered' AND ref IN (TABLE own)) FOR UPDATE
    ), unposted AS (DELETE FROM outbox WHERE id IN (SELECT id FROM theirs WHERE NOT posted))
    UPDATE outbox SET kind = 'erased', key = 'erased:' || id, ref = NULL, args = '{{}}',
        quotes = '{{}}', case_id = NULL, live = false, lane = NULL,
        recipient = CASE WHEN channel IS NULL THEN recipient END,
        unsure = unsure OR recheck_at IS NOT NULL, version = version + 1, state = 'waiting',
        due_at = CASE state WHEN 'waiting' THEN due_at ELSE now() END
    WHERE id IN (SELECT id FROM theirs WHERE posted)
"""
_POSTS_OUTSIDE_CASES = """
    (kind = 'history' AND recipient = %(user)s)
    OR (kind IN ('reply', 'draft_card')
        AND ref IN (SELECT id FROM replies WHERE user_id = %(user)s))
    OR (kind = 'doubtful' AND ref IN (SELECT id FROM inbox WHERE user_id = %(user)s))
    OR (kind = 'reaction'
        AND (channel, thread_ts) IN (SELECT channel, ts FROM inbox WHERE user_id = %(user)s))
    OR (kind = 'notice'
        AND args -> 'inbox' IN (SELECT to_jsonb(id) FROM inbox WHERE user_id = %(user)s))
    OR (kind = 'change_request'
        AND ref IN (SELECT id FROM change_requests WHERE customer_id = %(customer)s))
"""
# The row stays for a while, so that no redelivery or edit of the message counts as news.
_EMPTY_MESSAGES = """
    UPDATE inbox SET text = NULL, files = '[]', edited_ts = 'Infinity', revision = revision + 1,
        waiting = false, fragment = false, doubtful = false
"""


class Extent(NamedTuple):
    """How far someone's record went at one moment, by the ids of its latest rows."""

    last_case: int
    last_message: int


async def extent_of(conn: Connection, user_id: str) -> Extent:
    """A message that is yet to be read is no part of it."""
    query = """
        SELECT (SELECT coalesce(max(cases.id), 0) FROM cases
                JOIN customers ON customers.id = customer_id WHERE user_id = %(user)s) AS last_case,
            (SELECT coalesce(max(id), 0) FROM inbox
             WHERE user_id = %(user)s AND (action IS NOT NULL OR NOT waiting)) AS last_message
    """
    [extent] = await fetch_all(conn, Extent, query, {"user": user_id})
    return extent


async def written_since(conn: Connection, user_id: str, extent: Extent) -> list[int | None]:
    """For each of their later messages, its case if it has one."""
    query = "SELECT case_id FROM inbox WHERE user_id = %s AND id > %s"
    return await fetch_column(conn, query, [user_id, extent.last_message])


async def exclusively(db: Database, work: Callable[[Connection], Awaitable[Result]]) -> Result:
    """Runs `work` in a transaction during which no message is stored and no turn commits.

    Both begin by writing to the inbox, so each is wholly before it or wholly after it.
    """

    async def attempt() -> Result:
        async with db.transaction() as conn:
            # Intake queues behind a lock that is waited for, and has 3 seconds in all.
            await conn.execute("SET LOCAL lock_timeout = '1s'; LOCK inbox IN EXCLUSIVE MODE")
            return await work(conn)

    for _ in range(_ATTEMPTS - 1):
        with suppress(LockNotAvailable, DeadlockDetected):
            return await attempt()
    return await attempt()


async def lock_cases_of(conn: Connection, customer_id: UUID | None) -> list[int]:
    await conn.execute("SELECT FROM customers WHERE id = %s FOR UPDATE", [customer_id])
    query = "SELECT id FROM cases WHERE customer_id = %s ORDER BY id FOR UPDATE"
    return await fetch_column(conn, query, [customer_id])


async def lock_cases_closed_before(conn: Connection, moment: datetime, limit: int) -> list[int]:
    query = """
        SELECT id FROM cases WHERE status = 'closed' AND updated_at < %s
        LIMIT %s FOR UPDATE SKIP LOCKED
    """
    return await fetch_column(conn, query, [moment, limit])


async def idle_customers(conn: Connection, since: datetime, limit: int) -> list[str]:
    """The user ids or email addresses of those with no case or go-ahead, nor a message since."""
    query = """
        SELECT coalesce(user_id, email) FROM customers
        WHERE NOT EXISTS (SELECT FROM cases WHERE customer_id = customers.id) AND NOT EXISTS (
            SELECT FROM inbox WHERE user_id = customers.user_id AND (at >= %s OR waiting))
            AND NOT EXISTS (SELECT FROM go_aheads WHERE decider = customers.user_id)
        LIMIT %s
    """
    return await fetch_column(conn, query, [since, limit])


async def blank_posts_of_cases(conn: Connection, case_ids: Sequence[int]) -> int:
    query = _BLANK_POSTS.format(condition="case_id = ANY(%s)")
    return (await conn.execute(query, [list(case_ids)])).rowcount


async def blank_other_posts(conn: Connection, user_id: str, customer_id: UUID | None) -> int:
    query = _BLANK_POSTS.format(condition=_POSTS_OUTSIDE_CASES)
    return (await conn.execute(query, {"user": user_id, "customer": customer_id})).rowcount


async def count_in_cases(conn: Connection, case_ids: Sequence[int]) -> dict[str, int]:
    """By table."""
    counts = {"cases": len(case_ids)}
    for table in ("tickets", "entries", "inbox", "replies", "reviews", "category_examples"):
        query = f"SELECT count(*) FROM {table} WHERE case_id = ANY(%s)"
        counts[table] = await fetch_value(conn, query, [list(case_ids)])
    return counts


async def empty_around_cases(conn: Connection, case_ids: Sequence[int]) -> None:
    """What would outlast their deletion: Hindsight's documents, messages, drafts, takeovers."""
    ids = {"ids": list(case_ids)}
    await conn.execute(
        """
        INSERT INTO stale_documents
        SELECT entries.id, customer_id FROM entries JOIN cases ON cases.id = case_id
        WHERE case_id = ANY(%(ids)s) AND customer_id IS NOT NULL AND kind <> 'note'
        ON CONFLICT DO NOTHING
        """,
        ids,
    )
    await conn.execute(f"{_EMPTY_MESSAGES} WHERE case_id = ANY(%(ids)s)", ids)
    await conn.execute(
        """
        UPDATE replies SET status = 'discarded'
        WHERE status = 'draft' AND id IN (SELECT draft_id FROM reviews WHERE case_id = ANY(%(ids)s))
        """,
        ids,
    )
    await conn.execute(
        """
        DELETE FROM takeovers WHERE (channel, thread_ts) IN (
                SELECT channel, thread_ts FROM entries WHERE case_id = ANY(%(ids)s))
            AND NOT EXISTS (
                SELECT FROM entries WHERE case_id <> ALL(%(ids)s)
                    AND (channel, thread_ts) = (takeovers.channel, takeovers.thread_ts))
        """,
        ids,
    )


async def delete_unused_devices(conn: Connection, device_ids: Sequence[int]) -> int:
    query = """
        DELETE FROM devices
        WHERE id = ANY(%s) AND NOT EXISTS (SELECT FROM cases WHERE device_id = devices.id)
    """
    return (await conn.execute(query, [list(device_ids)])).rowcount


async def empty_messages_outside_cases(conn: Connection, user_id: str, extent: Extent) -> None:
    query = f"{_EMPTY_MESSAGES} WHERE user_id = %s AND id <= %s AND case_id IS NULL AND NOT waiting"
    await conn.execute(query, [user_id, extent.last_message])


async def last_message_at(conn: Connection, user_id: str | None) -> datetime | None:
    query = "SELECT max(at) FROM inbox WHERE user_id = %s"
    last: datetime | None = await fetch_value(conn, query, [user_id])
    return last


async def delete_dm_channel(conn: Connection, user_id: str) -> None:
    await conn.execute(
        """
        DELETE FROM channels WHERE audience = 'dm' AND id IN (
            SELECT channel FROM inbox WHERE user_id = %(user)s
            UNION SELECT channel FROM outbox WHERE recipient = %(user)s)
        """,
        {"user": user_id},
    )


async def delete_conversation(conn: Connection, user_id: str) -> dict[str, int]:
    """What is left of it once their cases have gone. Gives the counts, by table."""
    user = {"user": user_id}
    await conn.execute(
        """
        DELETE FROM takeovers USING inbox
        WHERE user_id = %(user)s AND (inbox.channel, ts) = (takeovers.channel, takeovers.thread_ts)
            AND NOT EXISTS (
                SELECT FROM entries WHERE (channel, thread_ts) = (inbox.channel, inbox.ts))
        """,
        user,
    )
    await conn.execute("DELETE FROM home_places WHERE user_id = %(user)s", user)
    await conn.execute("DELETE FROM staff_replies WHERE author = %(user)s", user)
    return {
        table: (await conn.execute(f"DELETE FROM {table} WHERE user_id = %(user)s", user)).rowcount
        for table in ("inbox", "replies")
    }


async def delete_turn_jobs(conn: Connection, user_id: str) -> None:
    """A running job is left for its worker to finish, but no longer names anyone."""
    lock = [f"{jobs.TURNS}:{user_id}"]
    await conn.execute("DELETE FROM procrastinate_jobs WHERE lock = %s AND status <> 'doing'", lock)
    await conn.execute(
        """UPDATE procrastinate_jobs SET lock = NULL, args = '{"subject": ""}' WHERE lock = %s""",
        lock,
    )


async def delete_customer(conn: Connection, customer_id: UUID) -> None:
    """A company goes with the last of its people, unless a supervisor has set it up."""
    await conn.execute(
        """
        WITH gone AS (DELETE FROM customers WHERE id = %(id)s RETURNING company_id)
        DELETE FROM companies WHERE id IN (TABLE gone) AND set_by IS NULL
            AND NOT EXISTS (SELECT FROM customers WHERE company_id = companies.id AND id <> %(id)s)
        """,
        {"id": customer_id},
    )
    await jobs.queue_memory_sync(conn, customer_id)
