"""What staff do about an outbreak. A decision is stored at once, and carried out case by case."""

from collections.abc import Sequence
from typing import Literal

from graph.desk.closing import close_ticket
from graph.desk.office import Office
from graph.desk.telling import tell_customer
from graph.redaction import TICKET_REFERENCE
from kb import cases, dossiers, outbox, outbreaks, tickets
from kb.db import Connection, Database
from kb.outbreaks import Errand, Outbreak

Refusal = Literal["not_staff", "not_supervisor", "ended", "already_sent", "names_a_ticket"]


async def approve_update(
    conn: Connection, office: Office, outbreak_id: int, follows: int, words: str, by: str
) -> Refusal | None:
    """`follows` is the number of the last update that its writer knew of."""
    if TICKET_REFERENCE.search(words):
        return "names_a_ticket"
    if refusal := await _may_update(conn, office, outbreak_id, follows, by):
        return refusal
    await outbreaks.update(
        conn, outbreak_id, update_number=follows + 1, update_text=words, update_by=by
    )
    await _send_update(conn, outbreak_id)
    return None


async def extend_update(
    conn: Connection, office: Office, outbreak_id: int, number: int, by: str
) -> Refusal | None:
    """Those who joined after an update get it only once a supervisor has seen who they are."""
    if refusal := await _may_update(conn, office, outbreak_id, number, by):
        return refusal
    await _send_update(conn, outbreak_id)
    return None


async def resolve(
    conn: Connection,
    office: Office,
    outbreak_id: int,
    ticket_ids: Sequence[int],
    words: str,
    by: str,
) -> Refusal | None:
    if TICKET_REFERENCE.search(words):
        return "names_a_ticket"
    if refusal := await _end(conn, office, outbreak_id, "resolved", by):
        return refusal
    await outbreaks.queue_closings(conn, outbreak_id, ticket_ids, words, by)
    return None


async def dismiss(conn: Connection, office: Office, outbreak_id: int, by: str) -> Refusal | None:
    """Its reports then count towards the fault's ordinary rate."""
    return await _end(conn, office, outbreak_id, "dismissed", by)


async def run_errands(db: Database, office: Office) -> None:
    """A transaction each, so that an outbreak of hundreds holds no case for long."""
    async with db.connection() as conn:
        waiting = await outbreaks.waiting_errands(conn)
    for errand in waiting:
        async with db.transaction() as conn:
            locked = await cases.lock(conn, errand.case_id)
            if locked and await outbreaks.claim_errand(conn, errand.id):
                await _carry_out(conn, office, errand)


async def _carry_out(conn: Connection, office: Office, errand: Errand) -> None:
    dossier = await dossiers.get(conn, errand.case_id)
    assert dossier
    ticket = dossier.ticket if dossier.ticket and dossier.ticket.status == "open" else None
    if errand.ticket_id:
        if ticket and ticket.id == errand.ticket_id:
            await close_ticket(conn, office, dossier, ticket, errand.author, "fixed", errand.words)
    else:
        text = f"An update from our team: {errand.words}"
        await tell_customer(conn, dossier, "update", text, office.now())
        if ticket:
            await tickets.mark_responded(conn, ticket.id, office.now())


async def _may_update(
    conn: Connection, office: Office, outbreak_id: int, number: int, by: str
) -> Refusal | None:
    if not office.team().is_supervisor(by):
        return "not_supervisor"
    if (outbreak := await _lock_open(conn, outbreak_id)) is None:
        return "ended"
    return None if outbreak.update_number == number else "already_sent"


async def _send_update(conn: Connection, outbreak_id: int) -> None:
    await outbreaks.queue_update(conn, outbreak_id)
    await outbox.refresh(conn, "outbreak", outbreak_id)


async def _end(
    conn: Connection, office: Office, outbreak_id: int, status: str, by: str
) -> Refusal | None:
    if not office.team().is_staff(by):
        return "not_staff"
    if await _lock_open(conn, outbreak_id) is None:
        return "ended"
    await outbreaks.update(conn, outbreak_id, status=status, ended_by=by, ended_at=office.now())
    await outbox.refresh(conn, "outbreak", outbreak_id)
    return None


async def _lock_open(conn: Connection, outbreak_id: int) -> Outbreak | None:
    await outbreaks.lock_all(conn)
    outbreak = await outbreaks.get(conn, outbreak_id)
    return outbreak if outbreak and outbreak.status == "open" else None
