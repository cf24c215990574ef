"""A member of staff says that a message needs a ticket."""

from dataclasses import replace

from graph.desk.access import RefusedError
from graph.desk.lifecycle import Lifecycle
from graph.desk.office import Office
from graph.desk.reminders.unanswered import give_ticket
from graph.memory import withdrawal
from kb.db import Connection
from kb.messaging import inbox
from kb.messaging.inbox import Arrival


async def make_case(conn: Connection, office: Office, message: Arrival, by: str) -> None:
    """Its case gets a ticket if it has none. A mere addition to a ticket is split from it."""
    item = await inbox.lock(conn, message.channel, message.ts)
    if item and item.case_id and not item.deleted:
        life = await Lifecycle.of_case(conn, office, item.case_id, by)
        if await give_ticket(life, item):
            return
        said = life.dossier.said_in(item.channel, item.ts)
        if any(each.is_report or each.held or each is life.dossier.problem for each in said):
            named = f": {life.ticket.reference}" if life.ticket else ", and it is closed"
            raise RefusedError(f"That is a case already{named}.")
        await withdrawal.forget(conn, life.dossier, said)
        await inbox.unfile(conn, item.id)
    if not await inbox.insist(conn, replace(message, stated_intent="problem"), office.now()):
        raise RefusedError("That message has been deleted or erased, so it cannot be a case.")
