"""The lists in App Home, a page of ids at a time."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from kb.cases.companies import LISTED
from kb.db import Connection, fetch_column, fetch_value

PAGE_SIZE = 10

_OPEN = "tickets WHERE status = 'open'"
_QUEUE_ORDER = (
    "assignee IS NOT NULL, array_position('{urgent,high,normal,low}'::text[], priority), id"
)


@dataclass(frozen=True)
class Page:
    ids: list[Any]
    number: int  # from 0
    total: int  # of rows, on all pages

    @property
    def count(self) -> int:
        return -(-self.total // PAGE_SIZE)


async def queue(conn: Connection, number: int) -> Page:
    """Every open ticket: the unassigned first, then the most urgent, then the oldest."""
    return await _page(conn, number, _OPEN, _QUEUE_ORDER)


async def unassigned(conn: Connection, number: int) -> Page:
    return await _page(conn, number, f"{_OPEN} AND assignee IS NULL", _QUEUE_ORDER)


async def owned_by(conn: Connection, user_id: str, number: int) -> Page:
    return await _page(conn, number, f"{_OPEN} AND assignee = %s", _QUEUE_ORDER, user_id)


async def closed(conn: Connection, number: int) -> Page:
    rows = "tickets WHERE status = 'closed' AND import_key IS NULL"
    return await _page(conn, number, rows, "closed_at DESC, id DESC")


async def tickets_of(conn: Connection, customer_id: UUID | None, number: int) -> Page:
    rows = "tickets WHERE case_id IN (SELECT id FROM cases WHERE customer_id = %s)"
    return await _page(conn, number, rows, "status = 'closed', opened_at DESC, id", customer_id)


async def cases_of(conn: Connection, user_id: str, number: int) -> Page:
    rows = "cases WHERE customer_id = (SELECT id FROM customers WHERE user_id = %s)"
    return await _page(conn, number, rows, "status = 'closed', updated_at DESC, id", user_id)


async def promises_due(conn: Connection, promiser: str | None, by: datetime, number: int) -> Page:
    """Those still owed, the overdue first. With no promiser, everyone's."""
    rows = "promises WHERE ended_at IS NULL AND due < %s AND promiser = coalesce(%s, promiser)"
    return await _page(conn, number, rows, "due, id", by, promiser)


async def waiting_reviews(conn: Connection, number: int) -> Page:
    rows = "reviews WHERE status = 'pending' AND announced"
    return await _page(conn, number, rows, "reason <> 'safety', id")


async def waiting_drafts(conn: Connection, number: int) -> Page:
    rows = """
        replies WHERE status = 'draft'
            AND NOT EXISTS (SELECT FROM reviews WHERE draft_id = replies.id)
    """
    return await _page(conn, number, rows, "id")


async def undelivered(conn: Connection, number: int) -> Page:
    rows = """(
        SELECT id FROM outbox WHERE state IN ('failed', 'parked')
        UNION ALL SELECT id FROM dispatches WHERE stuck
    ) undelivered"""
    return await _page(conn, number, rows, "id DESC")


async def channels(conn: Connection, staff_channel: str | None, number: int) -> Page:
    rows = "channels WHERE audience <> 'dm' AND id IS DISTINCT FROM %s"
    return await _page(conn, number, rows, "id", staff_channel)


async def companies(conn: Connection, number: int) -> Page:
    return await _page(conn, number, LISTED, "lower(name), id")


def page_of(ids: list[str], number: int) -> Page:
    number = _within(number, len(ids))
    return Page(ids[number * PAGE_SIZE : (number + 1) * PAGE_SIZE], number, len(ids))


async def _page(conn: Connection, number: int, rows: str, order: str, *params: object) -> Page:
    total = await fetch_value(conn, f"SELECT count(*) FROM {rows}", params)
    number = _within(number, total)
    query = f"SELECT id FROM {rows} ORDER BY {order} LIMIT {PAGE_SIZE} OFFSET %s"
    return Page(await fetch_column(conn, query, [*params, number * PAGE_SIZE]), number, total)


def _within(number: int, total: int) -> int:
    """A list can shrink between showing a page's button and the click on it."""
    return max(0, min(number, (total - 1) // PAGE_SIZE))
