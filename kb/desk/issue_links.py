"""Each ticket's link to its issue in the tracker, and when the two are due to be compared."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from uuid import UUID

from kb.db import Connection, columns, fetch_one, fetch_value

_SYNC = "INSERT INTO dispatches (destination, ticket_id) SELECT 'tracker', ticket_id FROM"
_FORGOTTEN_FOR = timedelta(hours=1)
_FORGOTTEN_AT_ONCE = 10


class OvertakenError(Exception):
    """Since the link was read, another worker has changed it, or it has been erased."""


@dataclass(frozen=True)
class Link:
    ticket_id: int
    token: UUID
    version: int
    issue_id: str | None
    key: str | None
    url: str | None
    closed_here: bool
    closed_there: bool
    sent: list[str]
    heard: list[str]
    asked: str | None
    in_doubt: bool  # when this was read, the tracker could yet carry out what was asked
    created_at: datetime


async def add(conn: Connection, ticket_id: int) -> bool:
    """Has the ticket's issue made. False if that was asked for already."""
    query = f"""
        WITH new AS (
            INSERT INTO issue_links (ticket_id) VALUES (%s)
            ON CONFLICT DO NOTHING RETURNING ticket_id
        ) {_SYNC} new
    """
    return bool((await conn.execute(query, [ticket_id])).rowcount)


async def remove(conn: Connection, ticket_id: int) -> None:
    await conn.execute("DELETE FROM issue_links WHERE ticket_id = %s", [ticket_id])


async def get(conn: Connection, ticket_id: int) -> Link | None:
    selected = columns(Link).replace("in_doubt", "(asked_until > now()) IS TRUE AS in_doubt")
    query = f"SELECT {selected} FROM issue_links WHERE ticket_id = %s"
    return await fetch_one(conn, Link, query, [ticket_id])


async def save(conn: Connection, link: Link, doubt_seconds: float | None = None) -> Link:
    """`doubt_seconds` is for how long from now what it has asked may yet be carried out."""
    query = """
        UPDATE issue_links SET version = version + 1, issue_id = %(issue_id)s, key = %(key)s,
            url = %(url)s, closed_here = %(closed_here)s, closed_there = %(closed_there)s,
            sent = %(sent)s, heard = %(heard)s, asked = %(asked)s,
            asked_until = coalesce(now() + make_interval(secs => %(doubt)s), asked_until)
        WHERE ticket_id = %(ticket_id)s AND version = %(version)s RETURNING version
    """
    version = await fetch_value(conn, query, vars(link) | {"doubt": doubt_seconds})
    if version is None:
        raise OvertakenError
    return replace(link, version=version)


async def sync(conn: Connection, ticket_id: int) -> None:
    """Has the ticket compared with its issue, if it has one."""
    await conn.execute(f"{_SYNC} issue_links WHERE ticket_id = %s", [ticket_id])


async def sync_revised(conn: Connection, revisions: Mapping[str, str]) -> None:
    """The same for each issue, given by id, whose revision is news."""
    query = f"""
        WITH revised AS (
            UPDATE issue_links SET revision = seen.revision, checked_at = now()
            FROM unnest(%s::text[], %s::text[]) seen (issue_id, revision)
            WHERE issue_links.issue_id = seen.issue_id
                AND issue_links.revision IS DISTINCT FROM seen.revision
            RETURNING ticket_id
        ) {_SYNC} revised
    """
    await conn.execute(query, [list(revisions), list(revisions.values())])


async def sync_forgotten(conn: Connection) -> None:
    """The same for a few open ones that no poll has shown lately: they may have been moved."""
    query = f"""
        WITH forgotten AS (
            UPDATE issue_links SET checked_at = now() WHERE ticket_id IN (
                SELECT ticket_id FROM issue_links link
                WHERE NOT closed_here AND checked_at < now() - %s AND NOT EXISTS (
                    SELECT FROM dispatches
                    WHERE ticket_id = link.ticket_id AND destination = 'tracker')
                ORDER BY checked_at LIMIT %s FOR UPDATE SKIP LOCKED)
            RETURNING ticket_id
        ) {_SYNC} forgotten
    """
    await conn.execute(query, [_FORGOTTEN_FOR, _FORGOTTEN_AT_ONCE])


async def since_last_poll(conn: Connection) -> timedelta | None:
    """How far back a poll must look to miss nothing. None if there is no issue to look for."""
    query = """
        SELECT now() - coalesce(tracker_polled_at, (SELECT min(created_at) FROM issue_links))
        FROM installation WHERE EXISTS (SELECT FROM issue_links)
    """
    span: timedelta | None = await fetch_value(conn, query)
    return span


async def note_poll(conn: Connection) -> None:
    await conn.execute("UPDATE installation SET tracker_polled_at = now()")
