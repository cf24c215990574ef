"""How a reply came about: the graph's path, the grounds, and what was recalled."""

from dataclasses import dataclass
from typing import TypedDict

from kb.cases import entries
from kb.db import Connection, fetch_value


class StoredTrace(TypedDict):
    path: list[str]
    why: str
    recalled: list[str]  # entry ids, so that a forgotten entry leaves no copy here


@dataclass(frozen=True)
class Trace:
    path: list[str]
    why: str
    recalled: list[str]


async def for_post(conn: Connection, channel: str, ts: str) -> Trace | None:
    stored: StoredTrace | None = await fetch_value(
        conn,
        """
        SELECT trace FROM outbox JOIN replies ON outbox.kind = 'reply' AND replies.id = ref
        WHERE outbox.channel = %s AND ts = %s
        """,
        [channel, ts],
    )
    if stored is None:
        return None
    recalled = await entries.get_many(conn, stored["recalled"])
    lines = [f"{entry.at:%d %b}, {entry.kind}: {entry.text}" for entry in recalled]
    return Trace(stored["path"], stored["why"], lines)


async def set_path(conn: Connection, reply_id: int, path: list[str]) -> None:
    await conn.execute(
        "UPDATE replies SET trace = jsonb_set(trace, '{path}', to_jsonb(%s::text[])) WHERE id = %s",
        [path, reply_id],
    )
