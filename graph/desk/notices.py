"""Telling staff: who hears of what, and where."""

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
    for address in addresses:
        await outbox.add(
            conn,
            "notice",
            case_id,
            address,
            case_id=case_id,
            occasion=f"{what}:{occasion}",
            args={"what": what, **ids},
        )


async def show_ticket(conn: Connection, team: Team, ticket: Ticket, occasion: str = "") -> None:
    """One card in the staff channel, and one to the owner each time that it changes hands."""
    on_the_board = [Address(channel=team.channel)] if team.channel else []
    for address in dict.fromkeys([*owners_addresses(team, ticket.assignee), *on_the_board]):
        await outbox.add(
            conn,
            "ticket_card",
            ticket.id,
            address,
            case_id=ticket.case_id,
            live=True,
            occasion=occasion if address.recipient else "",
        )


async def show_to_supervisors(
    conn: Connection, team: Team, kind: str, ref: int, case_id: int | None
) -> None:
    for address in supervisors_addresses(team):
        await outbox.add(conn, kind, ref, address, case_id=case_id, live=True)
