"""Telling staff: who hears of what, and where."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal
from uuid import UUID

from graph.desk.lifecycle import Lifecycle
from graph.desk.office import Team
from kb.cases.tickets import Ticket
from kb.db import Connection
from kb.messaging import outbox
from kb.messaging.outbox import Address, Kind

Notice = Literal[
    "follow_up", "report", "graver", "flood", "unread", "unconcluded", "escalated", "replacement",
    "reopened", "draft_rejected", "retracted", "deleted", "deleted_unread", "question", "works",
    "withdrawn", "manager", "urgent", "reassigned", "colleague", "deadline", "chased",
    "stood_down", "merged",
]  # fmt: skip


def supervisors_addresses(team: Team) -> list[Address]:
    if team.channel:
        return [Address(channel=team.channel)]
    return [Address(recipient=supervisor) for supervisor in team.supervisors]


def owners_addresses(team: Team, owner: str | None) -> list[Address]:
    """With no owner, or one who has left the team, the supervisors stand in."""
    if owner and team.is_staff(owner):
        return [Address(recipient=owner)]
    return supervisors_addresses(team)


async def tell(
    conn: Connection,
    addresses: list[Address],
    case_id: int | None,
    what: Notice,
    occasion: object,
    quotes: Sequence[UUID] = (),
) -> None:
    """Once for each occasion, which with no case is the id of a message in the inbox."""
    args = {"what": what, **({} if case_id else {"inbox": occasion})}
    await outbox.add(
        conn,
        Kind.NOTICE,
        case_id,
        *addresses,
        case_id=case_id,
        occasion=f"{what}:{occasion}",
        args=args,
        quotes=quotes,
    )


async def tell_owner(
    life: Lifecycle, what: Notice, occasion: object, quotes: Sequence[UUID] = ()
) -> None:
    owner = life.ticket.assignee if life.ticket else None
    to = owners_addresses(life.office.team(), owner)
    await tell(life.conn, to, life.case.id, what, occasion, quotes)


async def tell_supervisors(
    life: Lifecycle, what: Notice, occasion: object, quotes: Sequence[UUID] = ()
) -> None:
    to = supervisors_addresses(life.office.team())
    await tell(life.conn, to, life.case.id, what, occasion, quotes)


async def show_ticket(conn: Connection, team: Team, ticket: Ticket, occasion: str = "") -> None:
    """One card in the staff channel, and one to the owner each time that it changes hands."""
    on_the_board = [Address(channel=team.channel)] if team.channel else []
    addresses = dict.fromkeys([*owners_addresses(team, ticket.assignee), *on_the_board])
    for when, to in groupby(addresses, key=lambda address: occasion if address.recipient else ""):
        await outbox.add(
            conn, Kind.TICKET_CARD, ticket.id, *to, case_id=ticket.case_id, occasion=when
        )


async def show_to_supervisors(
    conn: Connection, team: Team, kind: Kind, ref: int, case_id: int | None
) -> None:
    await outbox.add(conn, kind, ref, *supervisors_addresses(team), case_id=case_id)
