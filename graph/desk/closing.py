"""Closing a ticket: the outcome goes on record, to the customer and to memory."""

from graph import wording
from graph.desk import drafts, replacement, reviews, telling
from graph.desk.office import Office
from kb import cases, channels, entries, jobs, outbox, tickets
from kb.db import Connection
from kb.dossiers import Dossier
from kb.tickets import Outcome, Ticket


async def close_ticket(
    conn: Connection,
    office: Office,
    dossier: Dossier,
    ticket: Ticket,
    by: str,
    outcome: Outcome,
    words: str,
) -> None:
    """The caller holds the case's lock. With no `words`, the customer is told nothing."""
    now, case = office.now(), dossier.case
    await tickets.update(
        conn,
        ticket.id,
        status="closed",
        outcome=outcome,
        stage=None,
        closed_at=now,
        responded_at=ticket.responded_at or now,
    )
    if ticket.stage:
        await tickets.log_event(conn, ticket.id, by, "stage", now)
    await tickets.log_event(conn, ticket.id, by, "closed", now, outcome)
    await cases.update(conn, case.id, status="closed", updated_at=now)
    await reviews.cancel(conn, office, case.id)
    if outcome == "fixed":
        await replacement.suggest_if_due(conn, office.team(), case.id, case.device_id)
    await drafts.drop_for_case(conn, case.id)
    await outbox.refresh_cards(conn, case.id)
    if words:
        await _tell_outcome(conn, office, dossier, ticket, by, words)


async def _tell_outcome(
    conn: Connection, office: Office, dossier: Dossier, ticket: Ticket, by: str, words: str
) -> None:
    now, case = office.now(), dossier.case
    channel, thread_ts = await telling.place_to_tell(conn, dossier)
    entry_id = await entries.add(
        conn,
        case.id,
        "outcome",
        words,
        now,
        ticket_id=ticket.id,
        author=by,
        channel=channel,
        thread_ts=thread_ts,
        said_in_public=bool(await channels.public_among(conn, filter(None, [channel]))),
    )
    await jobs.queue_memory_sync(conn, filter(None, [case.customer_id]))
    text, bare = wording.closed(ticket.reference, words), wording.closed(ticket.reference, None)
    await telling.tell_customer(
        conn, dossier, "closed", text, now, bare_text=bare, quotes=[entry_id]
    )
