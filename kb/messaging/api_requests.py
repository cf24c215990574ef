"""The jobs that came through the API: which request each was, and what became of it."""

from dataclasses import dataclass

from kb.db import Connection, fetch_one, fetch_value
from kb.messaging.inbox import Arrival


@dataclass(frozen=True)
class Earlier:
    inbox_id: int
    asked_the_same: bool


@dataclass(frozen=True)
class Progress:
    waiting: bool
    ticket_id: int | None


async def take_turns(conn: Connection) -> None:
    """Until the transaction ends, so that a request and its retry cannot both be the first."""
    await conn.execute("SELECT pg_advisory_xact_lock(hashtext('api_requests'))")


async def find(conn: Connection, key: str, body: str) -> Earlier | None:
    query = """
        SELECT id AS inbox_id, request_body = fingerprint_of(%s) AS asked_the_same
        FROM inbox WHERE request_key = fingerprint_of(%s)
    """
    return await fetch_one(conn, Earlier, query, [body, key])


async def record(conn: Connection, job: Arrival, key: str | None, body: str) -> int:
    """Gives the job's id in the inbox."""
    query = """
        UPDATE inbox SET request_key = fingerprint_of(%s), request_body = fingerprint_of(%s)
        WHERE channel = %s AND ts = %s RETURNING id
    """
    inbox_id: int = await fetch_value(conn, query, [key, key and body, job.channel, job.ts])
    return inbox_id


async def progress(conn: Connection, inbox_id: int) -> Progress | None:
    """Its ticket is the one that it opened or joined, however many its case has had since."""
    query = """
        SELECT waiting, (
            SELECT id FROM tickets WHERE case_id = inbox.case_id
            ORDER BY closed_at < inbox.at IS TRUE, id LIMIT 1) AS ticket_id
        FROM inbox WHERE id = %s
    """
    return await fetch_one(conn, Progress, query, [inbox_id])
