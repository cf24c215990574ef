"""What a turn must know beside a message's words. Every turn asks, so it is one query."""

from dataclasses import dataclass

from kb.channels import Mode
from kb.db import Connection, fetch_all
from kb.inbox import Item


@dataclass(frozen=True)
class Surroundings:
    mode: Mode | None  # as staff have set it for the channel
    taken_by: str | None
    messages_a_minute: int  # its author's, in the minute before it or the minute from it
    any_history_unclaimed: bool


async def around(conn: Connection, item: Item) -> Surroundings:
    query = """
        SELECT (SELECT mode FROM channels WHERE id = %(channel)s),
            (SELECT taken_by FROM takeovers
             WHERE channel = %(channel)s AND thread_ts = coalesce(%(thread_ts)s, %(ts)s)),
            greatest(count(*) FILTER (WHERE at <= %(at)s), count(*) FILTER (WHERE at >= %(at)s))
                AS messages_a_minute,
            EXISTS (SELECT FROM customers WHERE user_id IS NULL) AS any_history_unclaimed
        FROM inbox WHERE user_id = %(user_id)s
            AND at BETWEEN %(at)s - interval '1 minute' AND %(at)s + interval '1 minute'
    """
    [found] = await fetch_all(conn, Surroundings, query, vars(item))
    return found
