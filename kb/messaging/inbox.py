"""The inbox: every message that was acknowledged, stored once under its channel and ts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import TypedDict

from psycopg.types.json import Jsonb

from kb import jobs
from kb.cases.entries import File
from kb.db import Connection, Params, columns, fetch_all, fetch_column, fetch_one, fetch_value
from kb.messaging.channels import Mode

TEXT_KEPT_FOR = timedelta(hours=1)
# Slack redelivers for a day at most, and history is never read further back than this.
ROWS_KEPT_FOR = timedelta(days=30)


class Job(TypedDict):
    """What staff chose as they logged a job that came by phone, over the counter or by API."""

    by: str | None  # None: a program
    category: str
    priority: str | None  # None: the bot judges it


@dataclass(frozen=True, kw_only=True)
class Arrival:
    channel: str
    ts: str
    user_id: str
    text: str | None
    thread_ts: str | None = None
    audience: str | None = None
    files: list[File] = field(default_factory=list)
    addressed: bool = False
    relayed: bool = False  # by an app, so that `user_id` may be no person
    stated_intent: str | None = None
    case_id: int | None = None
    job: Job | None = None


@dataclass(frozen=True, kw_only=True)
class Item(Arrival):
    id: int
    at: datetime
    received_at: datetime
    revision: int
    deleted: bool
    failures: int
    action: str | None


_SELECT = f"SELECT {columns(Item)} FROM inbox"
_INSERT = """
    INSERT INTO inbox (channel, ts, thread_ts, user_id, audience, text, files, addressed,
        relayed, stated_intent, case_id, edited_ts, at, received_at, job)
    SELECT %(channel)s, %(ts)s, %(thread_ts)s, %(user_id)s, %(audience)s, %(text)s, %(files)s,
        %(addressed)s, %(relayed)s, %(stated_intent)s, %(case_id)s, %(edited_ts)s::numeric,
        %(at)s, %(now)s, %(job)s
    WHERE NOT EXISTS (
        SELECT FROM erased_people
        WHERE fingerprint = fingerprint_of(%(user_id)s) AND erased_at >= %(at)s)
"""


def time_of(ts: str) -> datetime:
    return datetime.fromtimestamp(float(ts), UTC)


async def add(conn: Connection, arrival: Arrival, now: datetime, edited_ts: str = "0") -> bool:
    """Stores a message, or a later wording of one, and queues its turn. False if nothing is new."""
    on_conflict = """
        SET text = excluded.text, files = excluded.files, edited_ts = excluded.edited_ts,
            revision = inbox.revision + 1, waiting = true
        WHERE excluded.edited_ts > inbox.edited_ts AND NOT inbox.deleted
            AND excluded.text IS DISTINCT FROM inbox.text
    """
    return await _store(conn, arrival, now, edited_ts, on_conflict)


async def insist(conn: Connection, arrival: Arrival, now: datetime) -> bool:
    """Has a message that is no case yet judged again, with its intent stated by a person."""
    on_conflict = """
        SET text = excluded.text, files = excluded.files, stated_intent = excluded.stated_intent,
            action = NULL, doubtful = false, revision = inbox.revision + 1, waiting = true
        WHERE inbox.case_id IS NULL AND NOT inbox.deleted
    """
    return await _store(conn, arrival, now, "0", on_conflict)


async def _store(
    conn: Connection, arrival: Arrival, now: datetime, edited_ts: str, on_conflict: str
) -> bool:
    values = vars(arrival) | {
        "files": Jsonb(arrival.files),
        "job": arrival.job and Jsonb(arrival.job),
        "edited_ts": edited_ts,
        "at": time_of(arrival.ts),
        "now": now,
    }
    change = f"{_INSERT} ON CONFLICT (channel, ts) DO UPDATE {on_conflict}"
    return await _change_and_queue(conn, change, values)


async def complete(conn: Connection, item: Item) -> None:
    """Stores its fuller words, unless it has been changed or erased since it was read."""
    query = "UPDATE inbox SET text = %s, files = %s WHERE id = %s AND revision = %s AND waiting"
    await conn.execute(query, [item.text, Jsonb(item.files), item.id, item.revision])


async def mark_deleted(conn: Connection, channel: str, ts: str, now: datetime) -> None:
    """Drops a message's text. If it has yet to arrive, this row will keep it out."""
    change = """
        INSERT INTO inbox (channel, ts, deleted, waiting, at, received_at)
        VALUES (%s, %s, true, false, %s, %s)
        ON CONFLICT (channel, ts) DO UPDATE SET deleted = true, text = NULL, files = '[]',
            doubtful = false, fragment = false, revision = inbox.revision + 1, waiting = true
        WHERE NOT inbox.deleted
    """
    await _change_and_queue(conn, change, [channel, ts, time_of(ts), now])


async def _change_and_queue(conn: Connection, change: str, params: Params) -> bool:
    async with conn.transaction():
        author = await fetch_value(conn, f"{change} RETURNING user_id", params)
        await jobs.queue(conn, jobs.TURNS, author)
    return bool(author)


async def get(conn: Connection, channel: str, ts: str) -> Item | None:
    return await fetch_one(conn, Item, f"{_SELECT} WHERE channel = %s AND ts = %s", [channel, ts])


async def lock(conn: Connection, channel: str, ts: str) -> Item | None:
    query = f"{_SELECT} WHERE channel = %s AND ts = %s FOR NO KEY UPDATE"
    return await fetch_one(conn, Item, query, [channel, ts])


async def is_waiting(conn: Connection, user_id: str, text: str) -> bool:
    query = "SELECT id FROM inbox WHERE user_id = %s AND waiting AND text = %s"
    return bool(await fetch_column(conn, query, [user_id, text]))


async def author_of(conn: Connection, item_id: int) -> str | None:
    author: str | None = await fetch_value(
        conn, "SELECT user_id FROM inbox WHERE id = %s", [item_id]
    )
    return author


async def waiting(conn: Connection, user_id: str, limit: int) -> list[Item]:
    """Someone's unanswered messages, in the order written."""
    query = f"{_SELECT} WHERE user_id = %s AND waiting ORDER BY at LIMIT %s"
    return await fetch_all(conn, Item, query, [user_id, limit])


async def lead_up(conn: Connection, item: Item, window: timedelta) -> list[Item]:
    """The fragments that came just before a message, and that no case has taken."""
    query = f"""
        {_SELECT} WHERE user_id = %s AND channel = %s AND at > %s AND at < %s
            AND fragment AND NOT waiting AND case_id IS NULL AND text IS NOT NULL
        ORDER BY at DESC LIMIT 5
    """
    params = [item.user_id, item.channel, item.at - window, item.at]
    return (await fetch_all(conn, Item, query, params))[::-1]


async def unheard_opening(conn: Connection, item: Item) -> list[Item]:
    """The first message of its thread, if that is the same author's and was let pass in doubt."""
    query = f"""
        {_SELECT} WHERE channel = %s AND ts = %s AND user_id = %s AND action = 'ignore'
            AND NOT waiting AND case_id IS NULL AND text IS NOT NULL
    """
    return await fetch_all(conn, Item, query, [item.channel, item.thread_ts, item.user_id])


async def settle(
    conn: Connection,
    revisions: Sequence[Sequence[int]],
    action: str,
    *,
    fragment: bool = False,
    doubtful: bool = False,
    newest_seen: int | None = None,
) -> bool:
    """Marks messages as dealt with. False if any was changed, erased or settled by another.

    It is also false if their author has a message in that channel after `newest_seen`.
    Their text stays only where a later turn, or staff, may yet need it.
    """
    ids, seen = zip(*revisions, strict=True)
    settled = await fetch_column(
        conn,
        """
        UPDATE inbox SET waiting = false, action = %(action)s, fragment = %(fragment)s,
            doubtful = %(doubtful)s, text = CASE WHEN %(fragment)s OR %(doubtful)s THEN text END
        FROM unnest(%(ids)s::bigint[], %(seen)s::int[]) seen (id, revision)
        WHERE inbox.id = seen.id AND inbox.revision = seen.revision AND waiting
            AND NOT EXISTS (
                SELECT FROM inbox later WHERE later.waiting AND later.id > %(newest)s::bigint
                    AND (later.user_id, later.channel) = (inbox.user_id, inbox.channel))
        RETURNING inbox.id
        """,
        {"action": action, "fragment": fragment, "doubtful": doubtful, "newest": newest_seen}
        | {"ids": list(ids), "seen": list(seen)},
    )
    return len(settled) == len(revisions)


async def file_under(conn: Connection, item_ids: Sequence[int], case_id: int) -> None:
    await conn.execute(
        """
        UPDATE inbox SET case_id = %s, action = coalesce(nullif(action, 'ignore'), 'attach')
        WHERE id = ANY(%s)
        """,
        [case_id, list(item_ids)],
    )


async def unfile(conn: Connection, item_id: int) -> None:
    await conn.execute("UPDATE inbox SET case_id = NULL WHERE id = %s", [item_id])


async def count_failure(conn: Connection, item_id: int) -> None:
    query = "UPDATE inbox SET failures = failures + 1 WHERE id = %s AND waiting"
    await conn.execute(query, [item_id])


async def oldest_waiting(conn: Connection) -> datetime | None:
    oldest: datetime | None = await fetch_value(
        conn, "SELECT min(received_at) FROM inbox WHERE waiting"
    )
    return oldest


async def expire(conn: Connection, now: datetime) -> None:
    await conn.execute(
        """
        UPDATE inbox SET text = NULL, files = '[]'
        WHERE received_at < %s AND text IS NOT NULL AND NOT waiting AND NOT doubtful
        """,
        [now - TEXT_KEPT_FOR],
    )
    # A message that is part of a case can be edited or deleted at any time.
    await conn.execute(
        "DELETE FROM inbox WHERE received_at < %s AND case_id IS NULL AND NOT waiting",
        [now - ROWS_KEPT_FOR],
    )


@dataclass(frozen=True)
class Conditions:
    """What a turn must know beside a message's words."""

    mode: Mode | None  # as staff have set it for the channel
    taken_by: str | None
    messages_a_minute: int  # its author's, in the minute before it or the minute from it
    any_history_unclaimed: bool
    any_urgent_topics: bool
    any_outage: bool
    in_a_company: bool  # its author


async def conditions_of(conn: Connection, item: Item) -> Conditions:
    query = """
        SELECT (SELECT mode FROM channels WHERE id = %(channel)s),
            (SELECT taken_by FROM takeovers
             WHERE channel = %(channel)s AND thread_ts = coalesce(%(thread_ts)s, %(ts)s)),
            greatest(count(*) FILTER (WHERE at <= %(at)s), count(*) FILTER (WHERE at >= %(at)s))
                AS messages_a_minute,
            EXISTS (SELECT FROM customers WHERE user_id IS NULL) AS any_history_unclaimed,
            EXISTS (SELECT FROM urgent_topics) AS any_urgent_topics,
            EXISTS (SELECT FROM outbreaks WHERE status = 'open' AND outage IS NOT NULL)
                AS any_outage,
            (SELECT company_id FROM customers WHERE user_id = %(user_id)s) IS NOT NULL
                AS in_a_company
        FROM inbox WHERE user_id = %(user_id)s
            AND at BETWEEN %(at)s - interval '1 minute' AND %(at)s + interval '1 minute'
    """
    [found] = await fetch_all(conn, Conditions, query, vars(item))
    return found


async def restart_turns(conn: Connection, *user_ids: str | None) -> None:
    """A turn that is under way may have recalled words that are going, so it must not commit."""
    query = "UPDATE inbox SET revision = revision + 1 WHERE user_id = ANY(%s) AND waiting"
    await conn.execute(query, [list(user_ids)])


async def drop_text(conn: Connection, channel: str | None, ts: str | None) -> None:
    query = (
        "UPDATE inbox SET text = NULL, files = '[]' WHERE (channel, ts) = (%s, %s) AND NOT waiting"
    )
    await conn.execute(query, [channel, ts])
