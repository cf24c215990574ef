"""Clearing out LangGraph's checkpoints.

A checkpoint thread is one turn, named `USER_ID:random`.
"""

from uuid import uuid4

from kb.db import Connection, fetch_value

_DELETE = """
    WITH doomed AS ({threads}),
        blobs AS (DELETE FROM checkpoint_blobs WHERE thread_id IN (TABLE doomed)),
        writes AS (DELETE FROM checkpoint_writes WHERE thread_id IN (TABLE doomed)),
        heads AS (DELETE FROM checkpoints WHERE thread_id IN (TABLE doomed))
    SELECT count(*) FROM doomed
"""
_ALL_THREADS = """
    SELECT thread_id FROM checkpoints
    UNION SELECT thread_id FROM checkpoint_blobs UNION SELECT thread_id FROM checkpoint_writes
"""


def new_turn_id(user_id: str) -> str:
    return f"{user_id}:{uuid4().hex}"


async def delete_for_user(conn: Connection, user_id: str) -> int:
    """Gives the number of turns."""
    threads = f"SELECT * FROM ({_ALL_THREADS}) every WHERE starts_with(thread_id, %s || ':')"
    turns: int = await fetch_value(conn, _DELETE.format(threads=threads), [user_id])
    return turns


async def delete_orphans(conn: Connection) -> None:
    """Those that a crash left: no review is paused on them, and no job can be using them."""
    threads = f"""
        SELECT * FROM ({_ALL_THREADS}) every
        WHERE thread_id NOT IN (SELECT turn_id FROM reviews WHERE NOT concluded)
            AND NOT EXISTS (
                SELECT FROM procrastinate_jobs
                WHERE lock = 'turns:' || split_part(thread_id, ':', 1) AND status = 'doing')
    """
    await conn.execute(_DELETE.format(threads=threads))
