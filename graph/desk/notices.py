"""Telling staff: who hears of what, and where."""

from itertools import groupby
from typing import Any

from graph.desk.office import Team
from kb import outbox
from kb.db import Connection
from kb.outbox import Address
from kb.tickets import Ticket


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
    what: str,
    occasion: str,
    **ids: Any,
) -> None:
    """`what` is one of the fixed notices, and is told once for each occasion."""
    await outbox.add(
        conn,
        "notice",
        case_id,
        *addresses,
        case_id=case_id,
        occasion=f"{what}:{occasion}",
        args={"what": what, **ids},
    )


async def show_ticket(conn: Connection, team: Team, ticket: Ticket, occasion: str = "") -> None:
    """One card in the staff channel, and one to the owner each time that it changes hands."""
    on_the_board = [Address(channel=team.channel)] if team.channel else []
    addresses = dict.fromkeys([*owners_addresses(team, ticket.assignee), *on_the_board])
    for when, to in groupby(addresses, key=lambda address: occasion if address.recipient else ""):
        await outbox.add(
            conn, "ticket_card", ticket.id, *to, case_id=ticket.case_id, live=True, occasion=when
        )


async def show_to_supervisors(
    conn: Connection, team: Team, kind: str, ref: int, case_id: int | None
) -> None:
    await outbox.add(conn, kind, ref, *supervisors_addresses(team), case_id=case_id, live=True)
