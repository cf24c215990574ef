"""The outbox: one row for each Slack message that is to be posted or kept up to date."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import Any, Literal, Self
from uuid import UUID

from psycopg.types.json import Jsonb
from structlog.contextvars import get_contextvars

from kb.db import Connection, columns, fetch_all, fetch_column, fetch_one, fetch_value

State = Literal["waiting", "sent", "dropped", "failed", "parked"]

_PARKED_FOR_AT_MOST = timedelta(seconds=30)


class Kind(StrEnum):
    """The values are stored, so none may change."""

    REPLY = auto()
    WELCOME = auto()
    TICKET_CARD = auto()
    DRAFT_CARD = auto()
    REVIEW_PROMPT = auto()
    REVIEW_CARD = auto()
    GO_AHEAD = auto()  # how one ended, for staff
    BAD_RATING = auto()
    HISTORY = auto()
    BRIEFING = auto()
    CHANGE_REQUEST = auto()
    ERASED = auto()
    OUTBREAK = auto()
    ARTICLE_DRAFT = auto()
    UPLOAD = auto()
    WEEK = auto()
    NOTICE = auto()
    REMINDER = auto()
    PROMISE = auto()
    UNANSWERED = "doubtful"
    UNDELIVERED = auto()
    UNDISPATCHED = auto()
    MODEL_CAP = auto()
    REACTION = auto()  # a mark on the message that its address names as `thread_ts`


# These show a case as it stands, and so follow each of its events.
_LIVE = {
    Kind.TICKET_CARD, Kind.DRAFT_CARD, Kind.REVIEW_PROMPT, Kind.REVIEW_CARD, Kind.CHANGE_REQUEST,
    Kind.ARTICLE_DRAFT, Kind.UNANSWERED, Kind.GO_AHEAD, Kind.BAD_RATING, Kind.PROMISE,
}  # fmt: skip


@dataclass(frozen=True)
class Address:
    """A channel or one of its threads, or else a person's DM."""

    channel: str | None = None
    thread_ts: str | None = None
    recipient: str | None = None
    lane: str | None = None

    @classmethod
    def for_customer(cls, user_id: str, channel: str | None, thread_ts: str | None) -> Self:
        """In a lane, so that they read the bot's answers in the order of their messages."""
        return cls(channel, thread_ts, None if channel else user_id, f"{user_id}:{channel}")


@dataclass(frozen=True)
class Post:
    id: int
    token: UUID
    kind: Kind
    ref: int | None
    args: dict[str, Any]
    quotes: list[UUID]
    case_id: int | None
    recipient: str | None
    channel: str | None
    thread_ts: str | None
    ts: str | None
    state: State
    version: int
    unsure: bool
    plainness: int
    attempts: int
    error: str | None
    lease: UUID | None
    turn: str | None
    created_at: datetime


async def add(
    conn: Connection,
    kind: Kind,
    ref: int | None,
    *to: Address,
    case_id: int | None = None,
    occasion: str = "",
    args: dict[str, Any] | None = None,
    quotes: Sequence[UUID] = (),
) -> None:
    """Queues a post for each place, once for each kind, row, place and occasion."""
    if not to:
        return
    turn = get_contextvars().get("turn")
    what = [kind, ref, Jsonb(args or {}), list(quotes), case_id, kind in _LIVE, turn]
    params: list[object] = []
    for place in to:
        key = f"{kind}:{ref}:{place.recipient or place.channel}:{occasion}"
        params += [key, *what, place.recipient, place.channel, place.thread_ts, place.lane]
    rows = ", ".join(["(%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s)"] * len(to))
    query = f"""
        INSERT INTO outbox
            (key, kind, ref, args, quotes, case_id, live, turn, recipient, channel, thread_ts, lane)
        VALUES {rows} ON CONFLICT (key) DO NOTHING
    """
    await conn.execute(query, params)


async def copy_to(conn: Connection, post: Post, recipients: Sequence[str]) -> None:
    """Queues a channel's post for each of these people's DMs, once."""
    await conn.execute(
        """
        INSERT INTO outbox (key, kind, ref, args, quotes, case_id, live, turn, recipient)
        SELECT replace(key, channel, person), kind, ref, args, quotes, case_id, live, turn, person
        FROM outbox, unnest(%(to)s::text[]) person WHERE id = %(id)s ON CONFLICT (key) DO NOTHING
        """,
        {"id": post.id, "to": list(recipients)},
    )


_REFRESH = """
    UPDATE outbox SET version = version + 1, state = 'waiting',
        due_at = CASE state WHEN 'waiting' THEN due_at ELSE now() END
    WHERE (state IN ('waiting', 'sent') OR (state = 'failed' AND ts IS NOT NULL))
"""


async def refresh(conn: Connection, kind: Kind, ref: int) -> None:
    """Has the posts that show this row rendered again."""
    await conn.execute(f"{_REFRESH} AND kind = %s AND ref = %s", [kind, ref])


async def refresh_replies(conn: Connection, reply_ids: list[int]) -> None:
    query = f"""
        {_REFRESH} AND (kind IN ('reply', 'draft_card') AND ref = ANY(%(ids)s)
            OR kind = 'review_card'
            AND ref = ANY(ARRAY(SELECT id FROM reviews WHERE draft_id = ANY(%(ids)s))))
    """
    await conn.execute(query, {"ids": reply_ids})


async def refresh_case(conn: Connection, case_id: int, *, replies_too: bool = False) -> None:
    query = f"{_REFRESH} AND case_id = %s AND (live OR %s AND kind = 'reply')"
    await conn.execute(query, [case_id, replies_too])


async def refresh_ticket(conn: Connection, reference: str) -> None:
    query = f"{_REFRESH} AND live AND case_id = (SELECT case_id FROM tickets WHERE reference = %s)"
    await conn.execute(query, [reference])


async def refresh_quoting(conn: Connection, entry_ids: Sequence[UUID]) -> None:
    """The posts that record these entries, and those that show whatever their customers have."""
    query = f"""
        WITH owner AS (
            SELECT customers.* FROM customers JOIN cases ON customer_id = customers.id
            JOIN entries ON case_id = cases.id WHERE entries.id = ANY(%(entries)s)
        )
        {_REFRESH} AND id IN (
            SELECT id FROM outbox WHERE quotes && %(entries)s AND quotes <> '{{}}'
            UNION SELECT id FROM outbox WHERE (live OR kind = 'briefing') AND case_id IN (
                SELECT cases.id FROM cases JOIN owner ON customer_id = owner.id
                UNION SELECT case_id FROM entries WHERE id = ANY(%(entries)s))
            UNION SELECT id FROM outbox WHERE live AND case_id = ANY(ARRAY(
                SELECT colleagues_cases(case_id)
                FROM (SELECT DISTINCT case_id FROM entries WHERE id = ANY(%(entries)s)) theirs))
            UNION SELECT id FROM outbox
            WHERE kind = 'history' AND recipient IN (SELECT user_id FROM owner)
            UNION SELECT id FROM outbox WHERE kind = 'outbreak' AND ref IN (
                SELECT outbreak_id FROM sightings WHERE words_id = ANY(%(entries)s)))
    """
    await conn.execute(query, {"entries": list(entry_ids)})


async def move_ticket(conn: Connection, ticket_id: int, case_id: int) -> None:
    query = """
        UPDATE outbox SET case_id = %s
        WHERE kind IN ('ticket_card', 'briefing', 'reminder') AND ref = %s
            OR kind = 'go_ahead' AND ref IN (SELECT id FROM go_aheads WHERE ticket_id = %s)
    """
    await conn.execute(query, [case_id, ticket_id, ticket_id])


async def get(conn: Connection, post_id: int) -> Post | None:
    query = f"SELECT {columns(Post)} FROM outbox WHERE id = %s"
    return await fetch_one(conn, Post, query, [post_id])


async def posted_at(conn: Connection, channel: str, ts: str) -> Post | None:
    query = f"SELECT {columns(Post)} FROM outbox WHERE channel = %s AND ts = %s"
    return await fetch_one(conn, Post, query, [channel, ts])


async def place_of(
    conn: Connection, kind: Kind, ref: int | None, recipient: str | None, channel: str | None
) -> tuple[str, str] | None:
    """The channel and ts of the latest post of a row, in this person's DM or this channel."""
    query = f"""
        SELECT {columns(Post)} FROM outbox WHERE kind = %s AND ref = %s AND ts IS NOT NULL
            AND (recipient = %s OR channel = %s) ORDER BY id DESC LIMIT 1
    """
    post = await fetch_one(conn, Post, query, [kind, ref, recipient, channel])
    return (post.channel, post.ts) if post and post.channel and post.ts else None


async def addresses_of(conn: Connection, kind: Kind, ref: int) -> list[Address]:
    """Each channel and person that a row was posted to."""
    query = """
        SELECT DISTINCT CASE WHEN recipient IS NULL THEN channel END AS channel, recipient
        FROM outbox WHERE kind = %s AND ref = %s
    """
    return await fetch_all(conn, Address, query, [kind, ref])


async def lease(conn: Connection, limit: int, seconds: float, *, cards_wait: float) -> list[Post]:
    """Takes due posts: a hazard's first, and then those to customers.

    A hazard's post that met a rate limit keeps its place to itself, so that it is the first to go
    when the limit ends. Other tickets' cards must be `cards_wait` seconds old.

    Each comes as it was before it was taken. It is stored as unsure, since a worker that dies now
    cannot say whether it had posted.
    """
    query = f"""
        WITH hazards AS (
            SELECT id, coalesce(channel, recipient) AS place, error FROM outbox
            WHERE state = 'waiting' AND ts IS NULL
                AND (SELECT hold FROM cases WHERE cases.id = case_id) = 'safety'
        ), due AS (
            SELECT id AS due_id, unsure AS was_unsure
            FROM outbox post, LATERAL (SELECT post.id IN (SELECT id FROM hazards) AS urgent) its
            WHERE state = 'waiting' AND due_at <= now() AND (ts IS NOT NULL OR NOT EXISTS (
                SELECT FROM outbox earlier WHERE earlier.lane = post.lane
                    AND earlier.state = 'waiting' AND earlier.ts IS NULL AND earlier.id < post.id
                    AND (NOT urgent OR earlier.id IN (SELECT id FROM hazards))))
                AND (urgent OR ts IS NOT NULL OR coalesce(channel, recipient) NOT IN (
                    SELECT place FROM hazards WHERE error = 'ratelimited'))
                AND (urgent OR kind <> 'ticket_card'
                    OR created_at <= now() - make_interval(secs => %(wait)s))
            ORDER BY NOT urgent, lane IS NULL, id LIMIT %(limit)s FOR UPDATE OF post SKIP LOCKED
        )
        UPDATE outbox SET lease = gen_random_uuid(), unsure = unsure OR ts IS NULL,
            due_at = now() + make_interval(secs => %(seconds)s)
        FROM due WHERE id = due_id
        RETURNING {columns(Post).replace("unsure", "was_unsure AS unsure")}
    """
    params = {"wait": cards_wait, "limit": limit, "seconds": seconds}
    return await fetch_all(conn, Post, query, params)


async def record_posting(conn: Connection, post: Post, channel: str, ts: str) -> bool:
    """Notes where a post landed. False if another copy was noted first, or the row is gone."""
    noted = await fetch_value(
        conn,
        """
        UPDATE outbox SET channel = %s, ts = %s
        WHERE id = %s AND coalesce(ts, %s) = %s RETURNING id
        """,
        [channel, ts, post.id, ts, ts],
    )
    return bool(noted)


_FINISH = """
    UPDATE outbox SET error = %(error)s, attempts = 0, lease = NULL, due_at = now(),
        unsure = %(unsure)s,
        state = CASE WHEN version = %(version)s THEN %(state)s ELSE 'waiting' END
"""


async def finish(conn: Connection, post: Post, state: State, error: str | None = None) -> bool:
    """Ends a lease. A post that changed in the meantime goes round again. False if lost."""
    query = f"{_FINISH} WHERE id = %(id)s AND lease = %(lease)s RETURNING id"
    return bool(await fetch_value(conn, query, vars(post) | {"state": state, "error": error}))


async def record_and_finish(conn: Connection, post: Post, channel: str, ts: str) -> bool:
    """Both in one commit. False, with neither done, if another worker has had a hand in it."""
    query = f"""
        {_FINISH}, channel = %(channel)s, ts = %(ts)s
        WHERE id = %(id)s AND lease = %(lease)s AND ts IS NULL RETURNING id
    """
    sent = replace(post, channel=channel, ts=ts, state="sent", unsure=False, error=None)
    return bool(await fetch_value(conn, query, vars(sent)))


async def postpone(conn: Connection, post: Post, seconds: float, error: str) -> bool:
    """Ends a lease, storing the post's attempts, plainness and doubt. False if it was lost."""
    postponed = await fetch_value(
        conn,
        """
        UPDATE outbox SET error = %(error)s, attempts = %(attempts)s, plainness = %(plainness)s,
            unsure = %(unsure)s, lease = NULL, due_at = now() + make_interval(secs => %(seconds)s)
        WHERE id = %(id)s AND lease = %(lease)s RETURNING id
        """,
        vars(post) | {"seconds": seconds, "error": error},
    )
    return bool(postponed)


async def recheck(conn: Connection, post: Post, seconds: float) -> None:
    """Has Slack compared with the record later, since two attempts may both have reached it."""
    query = "UPDATE outbox SET recheck_at = now() + make_interval(secs => %s) WHERE id = %s"
    await conn.execute(query, [seconds, post.id])


async def queue_rechecks(conn: Connection) -> None:
    await conn.execute(
        """
        UPDATE outbox SET recheck_at = NULL, unsure = true, due_at = now(),
            state = CASE state WHEN 'sent' THEN 'waiting' ELSE state END
        WHERE recheck_at <= now() AND state <> 'waiting'
        """
    )


async def undelivered(conn: Connection) -> list[Post]:
    query = f"SELECT {columns(Post)} FROM outbox WHERE state IN ('failed', 'parked') ORDER BY id"
    return await fetch_all(conn, Post, query)


async def send_again(conn: Connection, post_ids: list[int]) -> list[int]:
    return await fetch_column(
        conn,
        """
        UPDATE outbox SET state = 'waiting', due_at = now(), plainness = 0, error = NULL
        WHERE id = ANY(%s) AND state IN ('failed', 'parked') RETURNING id
        """,
        [post_ids],
    )


async def unpark(conn: Connection) -> None:
    """Each is tried again after as long as it had waited, so the waits double up to a limit."""
    query = """
        UPDATE outbox SET state = 'waiting', error = NULL
        WHERE state = 'parked' AND due_at + least(due_at - created_at, %s) <= now()
    """
    await conn.execute(query, [_PARKED_FOR_AT_MOST])


async def depth(conn: Connection) -> int:
    count: int = await fetch_value(conn, "SELECT count(*) FROM outbox WHERE state = 'waiting'")
    return count
