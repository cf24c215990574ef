"""Threads in which a member of staff has taken over from the bot."""

from datetime import datetime

from kb.db import Connection, fetch_value


async def record(
    conn: Connection, channel: str, thread_ts: str, taken_by: str | None, as_of_ts: str
) -> bool:
    """Notes who has the thread, or None when it is handed back. False if this is old news."""
    changed = await fetch_value(
        conn,
        """
        INSERT INTO takeovers VALUES (%s, %s, %s, %s::numeric)
        ON CONFLICT (channel, thread_ts) DO UPDATE
        SET taken_by = excluded.taken_by, as_of_ts = excluded.as_of_ts
        WHERE excluded.as_of_ts > takeovers.as_of_ts RETURNING 1
        """,
        [channel, thread_ts, taken_by, as_of_ts],
    )
    return bool(changed)


async def release(conn: Connection, channel: str, thread_ts: str, now: datetime) -> bool:
    """Hands a thread back, even if our clock is behind Slack's. False if nobody had it."""
    released = await fetch_value(
        conn,
        """
        UPDATE takeovers SET taken_by = NULL, as_of_ts = greatest(as_of_ts, %s::numeric)
        WHERE channel = %s AND thread_ts = %s AND taken_by IS NOT NULL RETURNING 1
        """,
        [f"{now.timestamp():.6f}", channel, thread_ts],
    )
    return bool(released)


async def end_with_case(conn: Connection, case_id: int, now: datetime) -> None:
    """Hands back each thread of a closed case in which no other ticket is open."""
    await conn.execute(
        """
        UPDATE takeovers SET taken_by = NULL, as_of_ts = greatest(as_of_ts, %s::numeric)
        WHERE (channel, thread_ts) IN (SELECT channel, thread_ts FROM entries WHERE case_id = %s)
            AND taken_by IS NOT NULL AND NOT EXISTS (
                SELECT FROM entries JOIN tickets USING (case_id) WHERE status = 'open'
                    AND (channel, thread_ts) = (takeovers.channel, takeovers.thread_ts))
        """,
        [f"{now.timestamp():.6f}", case_id],
    )


async def taken_by(conn: Connection, channel: str, thread_ts: str) -> str | None:
    user_id: str | None = await fetch_value(
        conn,
        "SELECT taken_by FROM takeovers WHERE channel = %s AND thread_ts = %s",
        [channel, thread_ts],
    )
    return user_id
