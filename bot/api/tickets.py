"""What the API does with tickets, each through the same lifecycle as a button."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Any

from pydantic import BaseModel

from bot.api import opening
from bot.api.errors import NO_TICKET, ApiError
from bot.api.operation import Call, Operation
from bot.api.shapes import Assignment, Closing, Given, Listing, Note, Opening, Page, Ticket
from bot.context import Bot
from graph.desk import handling
from graph.desk.lifecycle import Lifecycle
from kb.db import Connection
from kb.reports import ticket_list
from kb.reports.ticket_list import Filter


async def list_tickets(call: Call[Listing]) -> Page:
    """List tickets, in the order that they were stored."""
    asked = call.given
    wanted = Filter(**asked.model_dump(exclude={"limit", "cursor"}))
    async with call.bot.db.connection() as conn:
        ids = await ticket_list.ids_after(conn, int(asked.cursor or 0), wanted, asked.limit + 1)
        shown = ids[: asked.limit]
        items = await _as_listed(conn, shown)
    return Page(items=items, next=str(shown[-1]) if ids != shown else None)


async def read_ticket(call: Call[Given]) -> BaseModel:
    """Read a ticket."""
    async with call.bot.db.connection() as conn:
        return await _one(conn, await _ticket_id(conn, call.reference))


async def open_ticket(call: Call[Opening]) -> BaseModel:
    """Open a ticket, as when staff log a job. A return to an open one continues that ticket."""
    _require_on_the_team(call.bot, by=call.given.by)
    ticket_id = await opening.open_ticket(call)
    async with call.bot.db.connection() as conn:
        return await _one(conn, ticket_id)


async def add_note(call: Call[Note]) -> BaseModel:
    """Add a staff note."""
    async with _handling(call) as life:
        await handling.add_note(life, call.given.text)
        return await _as_it_stands(life)


async def assign_ticket(call: Call[Assignment]) -> BaseModel:
    """Give a ticket to a technician or a supervisor, who is told."""
    _require_on_the_team(call.bot, assignee=call.given.assignee)
    async with _handling(call) as life:
        if life.require_open().assignee != call.given.assignee:  # so that a retry succeeds
            await handling.reassign(life, call.given.assignee)
        return await _as_it_stands(life)


async def close_ticket(call: Call[Closing]) -> BaseModel:
    """Close a ticket. The customer gets the message, which is remembered."""
    async with _handling(call) as life:
        await handling.close(life, call.given.outcome, call.given.message, call.given.note)
        return await _as_it_stands(life)


_ONE = "/tickets/{reference}"
OPERATIONS = (
    Operation("GET", "/tickets", list_tickets, Listing, Page),
    Operation("POST", "/tickets", open_ticket, Opening, Ticket, HTTPStatus.CREATED, is_keyed=True),
    Operation("GET", _ONE, read_ticket, Given, Ticket),
    Operation("POST", f"{_ONE}/notes", add_note, Note, Ticket),
    Operation("POST", f"{_ONE}/assign", assign_ticket, Assignment, Ticket),
    Operation("POST", f"{_ONE}/close", close_ticket, Closing, Ticket),
)


@asynccontextmanager
async def _handling(call: Call[Any]) -> AsyncIterator[Lifecycle]:
    bot, by = call.bot, call.given.by
    _require_on_the_team(bot, by=by)
    async with bot.db.transaction() as conn:
        ticket_id = await _ticket_id(conn, call.reference)
        yield await Lifecycle.of_ticket(conn, bot.office, ticket_id, by)


def _require_on_the_team(bot: Bot, **named: str | None) -> None:
    for field, user_id in named.items():
        if user_id and not bot.team.is_staff(user_id):
            raise ApiError(HTTPStatus.CONFLICT, f"`{field}` is no technician or supervisor.")


async def _ticket_id(conn: Connection, reference: str) -> int:
    if ticket_id := await ticket_list.id_of(conn, reference):
        return ticket_id
    raise ApiError(HTTPStatus.NOT_FOUND, NO_TICKET)


async def _as_it_stands(life: Lifecycle) -> BaseModel:
    assert life.ticket
    return await _one(life.conn, life.ticket.id)


async def _one(conn: Connection, ticket_id: int) -> BaseModel:
    for ticket in await _as_listed(conn, [ticket_id]):
        return ticket
    raise ApiError(HTTPStatus.NOT_FOUND, NO_TICKET)


async def _as_listed(conn: Connection, ticket_ids: list[int]) -> list[BaseModel]:
    listed = await ticket_list.get_many(conn, ticket_ids)
    return [Ticket.model_validate(each.as_json()) for each in listed]
