"""What staff wrote in tickets' threads, kept for a few days to draft answers from."""

from dataclasses import dataclass
from datetime import datetime

from kb.db import Connection, columns, fetch_all, fetch_column


@dataclass(frozen=True)
class StaffReply:
    channel: str
    thread_ts: str
    ts: str
    author: str
    text: str
    at: datetime


async def record(conn: Connection, reply: StaffReply, edited_ts: str) -> None:
    """For the latest ticket of each case in its thread. An edit is considered afresh."""
    query = """
        INSERT INTO staff_replies AS known
            (ticket_id, channel, thread_ts, ts, author, text, version, at)
        SELECT max(tickets.id), %(channel)s, %(thread_ts)s, %(ts)s, %(author)s, %(text)s,
            %(version)s::numeric, %(at)s
        FROM tickets WHERE case_id IN (
            SELECT case_id FROM entries WHERE channel = %(channel)s AND thread_ts = %(thread_ts)s
        ) GROUP BY case_id
        ON CONFLICT (channel, ts, ticket_id) DO UPDATE
        SET text = excluded.text, version = excluded.version, considered = false
        WHERE known.version < excluded.version
    """
    await conn.execute(query, vars(reply) | {"version": edited_ts})


async def mark_deleted(conn: Connection, channel: str, ts: str) -> None:
    query = """
        UPDATE staff_replies SET text = '', version = 'Infinity', considered = false
        WHERE channel = %s AND ts = %s
    """
    await conn.execute(query, [channel, ts])


async def unconsidered_tickets(conn: Connection) -> list[int]:
    query = "SELECT DISTINCT ticket_id FROM staff_replies WHERE NOT considered"
    return await fetch_column(conn, query)


async def of_ticket(conn: Connection, ticket_id: int) -> list[StaffReply]:
    query = f"SELECT {columns(StaffReply)} FROM staff_replies WHERE ticket_id = %s ORDER BY at"
    return await fetch_all(conn, StaffReply, query, [ticket_id])


async def mark_considered(conn: Connection, ticket_id: int, replies: list[StaffReply]) -> None:
    """Those that still read as they did."""
    query = """
        UPDATE staff_replies SET considered = true
        WHERE (ticket_id, channel, ts, text) = (%(ticket_id)s, %(channel)s, %(ts)s, %(text)s)
    """
    async with conn.cursor() as cursor:
        await cursor.executemany(query, [vars(each) | {"ticket_id": ticket_id} for each in replies])


async def expire(conn: Connection, before: datetime) -> None:
    await conn.execute("DELETE FROM staff_replies WHERE at < %s", [before])
