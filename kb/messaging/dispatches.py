"""The outbox for other systems: what each is yet to be told of a ticket, in order."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from psycopg.types.json import Jsonb

from kb.db import Connection, columns, fetch_all, fetch_column, fetch_one, fetch_value

Destination = Literal["webhook", "tracker"]

_RESTING = "SELECT FROM destination_rests WHERE destination = %(to)s AND until > now()"


@dataclass(frozen=True)
class Dispatch:
    id: int
    token: UUID
    destination: Destination
    ticket_id: int
    args: dict[str, Any]
    attempts: int
    error: str | None
    lease: UUID | None
    created_at: datetime


async def add(conn: Connection, to: Destination, ticket_id: int, args: dict[str, Any]) -> None:
    """Call it under the case's lock, which makes the order of ids the order of events."""
    query = "INSERT INTO dispatches (destination, ticket_id, args) VALUES (%s, %s, %s)"
    await conn.execute(query, [to, ticket_id, Jsonb(args)])


async def lease(conn: Connection, to: Destination, limit: int, seconds: float) -> list[Dispatch]:
    """Takes due ones that are first in line for their ticket."""
    query = f"""
        WITH due AS (
            SELECT id AS due_id FROM dispatches this
            WHERE destination = %(to)s AND due_at <= now() AND NOT EXISTS ({_RESTING})
                AND NOT EXISTS (
                    SELECT FROM dispatches
                    WHERE ticket_id = this.ticket_id AND destination = %(to)s AND id < this.id)
            ORDER BY due_at LIMIT %(limit)s FOR UPDATE SKIP LOCKED
        )
        UPDATE dispatches
        SET lease = gen_random_uuid(), due_at = now() + make_interval(secs => %(seconds)s)
        FROM due WHERE id = due_id RETURNING {columns(Dispatch)}
    """
    return await fetch_all(conn, Dispatch, query, {"to": to, "limit": limit, "seconds": seconds})


async def finish(conn: Connection, dispatch: Dispatch) -> None:
    """Not if another worker has taken it over, whose attempt must end before the next begins."""
    query = "DELETE FROM dispatches WHERE id = %(id)s AND lease = %(lease)s"
    await conn.execute(query, vars(dispatch))


async def postpone(conn: Connection, dispatch: Dispatch, seconds: float, error: str) -> None:
    query = """
        UPDATE dispatches SET attempts = attempts + 1, error = %s, lease = NULL,
            due_at = now() + make_interval(secs => %s)
        WHERE id = %s AND lease = %s
    """
    await conn.execute(query, [error, seconds, dispatch.id, dispatch.lease])


async def rest(conn: Connection, to: Destination, seconds: float) -> None:
    query = """
        INSERT INTO destination_rests VALUES (%s, now() + make_interval(secs => %s))
        ON CONFLICT (destination)
            DO UPDATE SET until = greatest(destination_rests.until, excluded.until)
    """
    await conn.execute(query, [to, seconds])


async def is_resting(conn: Connection, to: Destination) -> bool:
    return bool(await fetch_value(conn, f"SELECT EXISTS ({_RESTING})", {"to": to}))


async def get(conn: Connection, dispatch_id: int) -> Dispatch | None:
    query = f"SELECT {columns(Dispatch)} FROM dispatches WHERE id = %s"
    return await fetch_one(conn, Dispatch, query, [dispatch_id])


async def stuck(conn: Connection) -> list[Dispatch]:
    """Those that keep failing. They are still being tried."""
    query = f"SELECT {columns(Dispatch)} FROM dispatches WHERE stuck ORDER BY id"
    return await fetch_all(conn, Dispatch, query)


async def send_again(conn: Connection, dispatch_ids: list[int]) -> list[int]:
    query = """
        UPDATE dispatches SET attempts = 0,
            due_at = CASE WHEN lease IS NULL THEN now() ELSE due_at END
        WHERE id = ANY(%s) AND stuck RETURNING id
    """
    return await fetch_column(conn, query, [dispatch_ids])


async def discard(conn: Connection, dispatch: Dispatch) -> None:
    await conn.execute("DELETE FROM dispatches WHERE id = %s", [dispatch.id])


async def depth(conn: Connection) -> int:
    count: int = await fetch_value(conn, "SELECT count(*) FROM dispatches")
    return count
