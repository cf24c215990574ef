"""Chasing open tickets: their hazards, reviews, response targets and absent owners."""

from dataclasses import replace

from graph.desk.office import Office, Team
from graph.desk.reminders.timetable import Reminder, Timetable
from kb.db import Connection, Database
from kb.desk import roster, ticket_alarms
from kb.desk.ticket_alarms import Outlook, Watched
from kb.messaging import outbox
from kb.messaging.outbox import Address


async def chase(db: Database, office: Office) -> None:
    team = office.team()
    rules = repr((office.hours, office.targets, team.supervisors))
    outlook = Outlook(office.now(), [*team.technicians, *team.supervisors], rules)
    async with db.connection() as conn:
        due = await ticket_alarms.due(conn, outlook)
        away = [
            each.user_id for each in await roster.members(conn, [], team.supervisors) if each.away
        ]
    timetable = Timetable(team, away, office.hours, office.targets)
    for ticket_id in due:
        # A transaction each, so that no click or turn waits behind a batch for its case's lock.
        async with db.transaction() as conn:
            if ticket := await ticket_alarms.claim(conn, ticket_id, outlook):
                await _ring(conn, timetable, ticket, outlook)


async def _ring(conn: Connection, timetable: Timetable, ticket: Watched, outlook: Outlook) -> None:
    absent_on = (ticket.absent_on or outlook.now.date()) if ticket.owner_absent else None
    ticket = replace(ticket, absent_on=absent_on)
    reminders, upcoming = timetable.consult(ticket, outlook.now)
    for reminder in reminders:
        for address in reminder.to:
            await _hand_card(conn, timetable.team, ticket, reminder, address)
            await _remind(conn, ticket, reminder, address)
    await ticket_alarms.reset(conn, ticket, upcoming)


async def _hand_card(
    conn: Connection, team: Team, ticket: Watched, reminder: Reminder, to: Address
) -> None:
    """With no staff channel, whoever is asked to act gets the card with the buttons, once."""
    if team.channel:
        return
    if ticket.review_id and reminder.what in ("review", "hazard"):
        kind, ref = outbox.Kind.REVIEW_CARD, ticket.review_id
    elif to.recipient != ticket.assignee:
        kind, ref = outbox.Kind.TICKET_CARD, ticket.id
    else:
        return
    await outbox.add(conn, kind, ref, to, case_id=ticket.case_id)


async def _remind(conn: Connection, ticket: Watched, reminder: Reminder, to: Address) -> None:
    await outbox.add(
        conn,
        outbox.Kind.REMINDER,
        ticket.id,
        to,
        case_id=ticket.case_id,
        occasion=f"{reminder.what}:{reminder.occasion}",
        args={
            "what": reminder.what,
            "moment": reminder.moment.isoformat(),
            "owner": ticket.assignee,
            "review": ticket.review_id,
        },
    )
