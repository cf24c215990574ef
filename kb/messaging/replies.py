"""What is said, or waits to be said, to a customer."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal, Self
from uuid import UUID

from psycopg.types.json import Json, Jsonb

from kb.cases.entries import Entry
from kb.db import (
    Connection,
    Params,
    columns,
    fetch_all,
    fetch_column,
    fetch_one,
    insert_row,
)
from kb.messaging import outbox
from kb.messaging.traces import StoredTrace

Status = Literal["draft", "released", "discarded", "retracted"]
Dropped = Literal["closed", "changed", "reviewed", "outage_over"]
StaffNews = Literal["closed", "stage", "reopened", "update", "go_ahead"]
Kind = StaffNews | Literal[
    "greeting", "status", "receipt", "question", "fix", "check_in", "ticket", "logged", "safety",
    "holding", "approved", "rejected", "next_steps", "answer", "answer_check", "glad",
]  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class NewReply:
    user_id: str
    kind: Kind
    text: str
    at: datetime
    case_id: int | None = None
    channel: str | None = None
    thread_ts: str | None = None
    answers_ts: str | None = None
    bare_text: str | None = None
    quotes: list[UUID] = field(default_factory=list)
    passage: str | None = None  # Markdown, shown after the text
    tailored: str | None = None  # a model's wording of the passage, shown in its place
    handler: str | None = None
    owners: dict[str, str] | None = None  # of a list's tickets, each named after its own line
    afterword: str | None = None
    fix_id: int | None = None
    go_ahead_id: int | None = None
    rating_id: int | None = None
    firm: bool = False
    language: str = "en"  # of its buttons, and whatever else is worded when it is posted
    choices: dict[str, int] | None = None  # case ids, by the labels of their buttons

    @property
    def shown_passage(self) -> str | None:
        return self.tailored or self.passage

    @property
    def is_an_answer(self) -> bool:
        """To a question, or asking after one: its buttons then speak of no fault."""
        return self.kind in ("answer", "answer_check")

    @property
    def whole(self) -> str:
        return "\n\n".join(filter(None, [self.text, self.shown_passage]))

    def unquoted(self) -> Self:
        """As it reads once what it quotes may no longer be said."""
        return replace(self, text=self.bare_text or "", tailored=None, choices=None)


@dataclass(frozen=True, kw_only=True)
class Reply(NewReply):
    id: int
    version: int
    status: Status
    decided_by: str | None
    dropped_as: Dropped | None = None
    message_deleted: bool  # the one that it answers
    hushed: bool  # staff have its thread or have paused the channel, and it is not firm


_SELECT = f"""
    SELECT {columns(Reply)} FROM replies, LATERAL (
        SELECT EXISTS (
            SELECT FROM inbox WHERE deleted AND channel = replies.channel
                AND ts = coalesce(replies.answers_ts, replies.thread_ts)
        ) AS message_deleted, NOT firm AND thread_ts IS NOT NULL AND (
            (SELECT taken_by FROM takeovers
             WHERE channel = replies.channel AND thread_ts = replies.thread_ts) IS NOT NULL
            OR (SELECT mode FROM channels WHERE id = replies.channel) IS NOT DISTINCT FROM 'paused'
        ) AS hushed
    ) standing
"""


async def send(conn: Connection, reply: NewReply, trace: StoredTrace | None = None) -> int:
    reply_id = await _add(conn, reply, "released", trace)
    await _post(conn, reply_id, reply)
    return reply_id


async def draft(conn: Connection, reply: NewReply, trace: StoredTrace | None = None) -> int:
    return await _add(conn, reply, "draft", trace)


async def release(conn: Connection, reply: Reply, by: str | None) -> bool:
    """Sends a draft, if it is still a draft at this version."""
    released = await _leave_draft(conn, reply, "released", by)
    if released:
        await _post(conn, reply.id, reply)
    return released


async def discard(conn: Connection, reply: Reply, by: str | None) -> bool:
    return await _leave_draft(conn, reply, "discarded", by)


async def drop(conn: Connection, reply: Reply, why: Dropped) -> bool:
    """Discards a draft that events have overtaken."""
    query = """
        UPDATE replies SET status = 'discarded', dropped_as = %s
        WHERE id = %s AND status = 'draft' RETURNING id
    """
    return await _change(conn, query, [why, reply.id])


async def retract(conn: Connection, reply_id: int, by: str) -> bool:
    query = """
        UPDATE replies SET status = 'retracted', decided_by = %s
        WHERE id = %s AND status = 'released' RETURNING id
    """
    return await _change(conn, query, [by, reply_id])


async def redirect_to_dm(conn: Connection, reply: Reply) -> None:
    query = "UPDATE replies SET channel = NULL, thread_ts = NULL WHERE id = %s"
    await conn.execute(query, [reply.id])
    await _post(conn, reply.id, replace(reply, channel=None, thread_ts=None))


async def released_in_case(conn: Connection, case_id: int, limit: int) -> list[Reply]:
    """The latest first."""
    query = f"""
        {_SELECT} WHERE case_id = %s AND status = 'released'
        ORDER BY id DESC LIMIT %s
    """
    return await fetch_all(conn, Reply, query, [case_id, limit])


async def waiting_in_case(conn: Connection, case_id: int) -> list[Reply]:
    return await fetch_all(
        conn, Reply, f"{_SELECT} WHERE status = 'draft' AND case_id = %s", [case_id]
    )


async def waiting_among_followers(conn: Connection, reference: str) -> list[Reply]:
    """The drafts for colleagues who have joined a ticket."""
    query = f"""
        {_SELECT} WHERE status = 'draft' AND case_id IN (
            SELECT id FROM cases WHERE joined_ticket = %s AND status = 'following')
    """
    return await fetch_all(conn, Reply, query, [reference])


async def waiting_to_answer(conn: Connection, user_id: str, channel: str, ts: str) -> list[Reply]:
    query = f"{_SELECT} WHERE status = 'draft' AND (user_id, channel, answers_ts) = (%s, %s, %s)"
    return await fetch_all(conn, Reply, query, [user_id, channel, ts])


async def get(conn: Connection, reply_id: int) -> Reply | None:
    query = f"{_SELECT} WHERE id = %s"
    return await fetch_one(conn, Reply, query, [reply_id])


async def lock(conn: Connection, reply_id: int) -> Reply | None:
    query = f"{_SELECT} WHERE id = %s FOR NO KEY UPDATE OF replies"
    return await fetch_one(conn, Reply, query, [reply_id])


async def latest(
    conn: Connection, user_id: str, channel: str, thread_ts: str | None = None
) -> Reply | None:
    """The bot's last words to someone in a channel, or in one of its threads."""
    query = f"""
        {_SELECT}
        WHERE user_id = %s AND channel = %s AND thread_ts = coalesce(%s, thread_ts)
            AND status = 'released'
        ORDER BY id DESC LIMIT 1
    """
    return await fetch_one(conn, Reply, query, [user_id, channel, thread_ts])


async def put_to_approver(conn: Connection, channel: str, ts: str) -> list[int]:
    """The case whose go-ahead this message of the bot's asks for, if it does."""
    query = """
        SELECT replies.case_id FROM outbox JOIN replies ON replies.id = ref
        WHERE (outbox.kind, outbox.channel, ts) = ('reply', %s, %s) AND go_ahead_id IS NOT NULL
    """
    return await fetch_column(conn, query, [channel, ts])


async def edit(conn: Connection, reply: Reply, text: str) -> None:
    """A person's wording, as a new version."""
    query = """
        UPDATE replies SET text = %s, passage = NULL, tailored = NULL, bare_text = NULL,
            quotes = '{}', version = version + 1
        WHERE id = %s RETURNING id
    """
    await _change(conn, query, [text, reply.id])


async def close_choices(conn: Connection, case_id: int) -> None:
    query = (
        "UPDATE replies SET choices = NULL WHERE case_id = %s AND choices IS NOT NULL RETURNING id"
    )
    await _change(conn, query, [case_id])


async def readdress(conn: Connection, reply_id: int, to: Entry) -> None:
    """Has a draft answer another message, as a new version."""
    query = """
        UPDATE replies SET channel = %s, thread_ts = %s, answers_ts = %s, version = version + 1
        WHERE id = %s RETURNING id
    """
    await _change(conn, query, [to.channel, to.thread_ts, to.ts, reply_id])


async def unquote(conn: Connection, entry_ids: Sequence[UUID]) -> None:
    """Takes these entries' words out of every reply that repeated them, posted ones included."""
    query = """
        UPDATE replies SET text = bare_text, bare_text = NULL, quotes = '{}', choices = NULL,
            tailored = NULL, version = version + (text <> bare_text OR tailored IS NOT NULL)::int
        WHERE quotes && %s AND quotes <> '{}' RETURNING id
    """
    await _change(conn, query, [list(entry_ids)])


async def expire(conn: Connection, before: datetime) -> None:
    """Greetings and the like belong to no case, so nothing else would ever remove them."""
    await conn.execute("DELETE FROM replies WHERE case_id IS NULL AND at < %s", [before])


async def _add(conn: Connection, reply: NewReply, status: Status, trace: StoredTrace | None) -> int:
    stored = {"trace": trace and Jsonb(trace), "choices": reply.choices and Json(reply.choices)}
    stored["owners"] = Json(reply.owners) if reply.owners else None
    reply_id: int = await insert_row(conn, "replies", vars(reply) | stored | {"status": status})
    return reply_id


async def _leave_draft(conn: Connection, reply: Reply, status: Status, by: str | None) -> bool:
    query = """
        UPDATE replies SET status = %s, decided_by = %s
        WHERE id = %s AND version = %s AND status = 'draft' RETURNING id
    """
    return await _change(conn, query, [status, by, reply.id, reply.version])


async def _change(conn: Connection, query: str, params: Params) -> bool:
    """Runs an update that gives ids, and has the posts that show those replies follow."""
    changed = await fetch_column(conn, query, params)
    if changed:
        await outbox.refresh_replies(conn, changed)
    return bool(changed)


async def _post(conn: Connection, reply_id: int, reply: NewReply) -> None:
    to = outbox.Address.for_customer(reply.user_id, reply.channel, reply.thread_ts)
    await outbox.add(conn, outbox.Kind.REPLY, reply_id, to, case_id=reply.case_id)
