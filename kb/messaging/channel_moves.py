"""Following a channel to its new id, which Slack may give it when it is shared or unshared."""

from collections.abc import Mapping

from psycopg.sql import SQL, Identifier

from kb.db import Connection, fetch_column, fetch_value
from kb.messaging.channels import Mode

# Found by name, so that a new table follows too. LangGraph's channels are something else.
_TABLES = """
    SELECT table_name FROM information_schema.columns
    JOIN information_schema.tables USING (table_schema, table_name)
    WHERE table_schema = current_schema() AND table_type = 'BASE TABLE' AND column_name = 'channel'
        AND NOT starts_with(table_name, 'checkpoint')
    ORDER BY table_name
"""
# Events come in any order, so the new id may have rows already.
_STEPS = (
    """
    INSERT INTO channels (id, audience, mode, mode_set_by, invited_ts, read_until_ts)
    SELECT %(new)s, 'shared', coalesce(mode, %(mode)s), mode_set_by, invited_ts, read_until_ts
    FROM channels WHERE id = %(old)s
    ON CONFLICT (id) DO UPDATE SET mode = excluded.mode, mode_set_by = excluded.mode_set_by,
        invited_ts = coalesce(channels.invited_ts, excluded.invited_ts)
    """,
    "DELETE FROM channels WHERE id = %(old)s",
    """
    DELETE FROM inbox WHERE channel = %(old)s
        AND ts IN (SELECT ts FROM inbox WHERE channel = %(new)s)
    """,
    """
    DELETE FROM takeovers WHERE channel = %(old)s
        AND thread_ts IN (SELECT thread_ts FROM takeovers WHERE channel = %(new)s)
    """,
    """
    UPDATE outbox post SET key = replace(key, %(old)s, %(new)s),
        lane = replace(lane, %(old)s, %(new)s)
    WHERE channel = %(old)s
        AND NOT EXISTS (SELECT FROM outbox WHERE key = replace(post.key, %(old)s, %(new)s))
    """,
    "UPDATE devices SET named_in = %(new)s WHERE named_in = %(old)s",
)


async def move(conn: Connection, old_id: str, new_id: str, mode: Mode | None) -> None:
    """`mode` is for a channel whose supervisors have chosen none."""
    params = {"old": old_id, "new": new_id, "mode": mode}
    for step in _STEPS:
        await conn.execute(step, params)
    for table in await fetch_column(conn, _TABLES):
        query = SQL("UPDATE {} SET channel = %(new)s WHERE channel = %(old)s")
        await conn.execute(query.format(Identifier(table)), params)


async def former_id(conn: Connection, channel_id: str, authors: Mapping[str, str]) -> str | None:
    """Another id under which some of these messages are held. `authors` are by each one's ts."""
    query = """
        SELECT channel FROM inbox JOIN unnest(%s::text[], %s::text[]) found (ts, user_id)
            USING (ts, user_id)
        WHERE channel <> %s LIMIT 1
    """
    found: str | None = await fetch_value(
        conn, query, [list(authors), list(authors.values()), channel_id]
    )
    return found
