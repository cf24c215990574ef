"""Whether the bot may speak in a thread. Each turn asks, and so does each reply as it is sent."""

from dataclasses import dataclass

from kb.channels import Mode
from kb.db import Connection, fetch_all


@dataclass(frozen=True)
class Standing:
    mode: Mode | None  # as staff have set it for the channel
    taken_by: str | None
    deleted: bool


async def standing(
    conn: Connection, channel: str | None, thread_ts: str | None, ts: str | None
) -> Standing:
    """`ts` is that of the message to be answered."""
    query = """
        SELECT (SELECT mode FROM channels WHERE id = %(channel)s),
            (SELECT taken_by FROM takeovers WHERE channel = %(channel)s AND thread_ts = %(thread)s),
            EXISTS (SELECT FROM inbox WHERE channel = %(channel)s AND ts = %(ts)s AND deleted)
                AS deleted
    """
    params = {"channel": channel, "thread": thread_ts, "ts": ts}
    [found] = await fetch_all(conn, Standing, query, params)
    return found
