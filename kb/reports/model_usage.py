"""What the language model has been asked to do, in calls and tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from kb.db import Connection, fetch_all, fetch_value


@dataclass(frozen=True)
class Conversation:
    case_id: int | None  # None stands for all that belongs to no case, such as chatter
    ticket: str | None
    calls: int
    tokens: int


async def record(conn: Connection, at: datetime, inbox_id: int, calls: int, tokens: int) -> None:
    """Under the case that the message was filed in, if any."""
    query = """
        INSERT INTO model_usage (at, case_id, calls, tokens)
        VALUES (%s, (SELECT case_id FROM inbox WHERE id = %s), %s, %s)
    """
    await conn.execute(query, [at, inbox_id, calls, tokens])


async def calls_since(conn: Connection, start: datetime) -> int:
    query = "SELECT sum(calls) FROM model_usage WHERE at >= %s"
    return await fetch_value(conn, query, [start]) or 0


async def between(conn: Connection, start: datetime, end: datetime) -> Sequence[Conversation]:
    """The costliest first."""
    query = """
        SELECT case_id, sum(calls) AS calls, sum(tokens) AS tokens, (
            SELECT reference FROM tickets WHERE case_id = used.case_id ORDER BY id DESC LIMIT 1
        ) AS ticket
        FROM model_usage used WHERE at >= %s AND at < %s
        GROUP BY case_id ORDER BY tokens DESC, case_id
    """
    return await fetch_all(conn, Conversation, query, [start, end])
