"""Closing a ticket: the outcome goes on record, to the customer and to memory."""

from graph import wording
from graph.desk import reviews
from graph.desk.office import Office
from kb import cases, channels, entries, jobs, outbox, replies, tickets
from kb.db import Connection
from kb.dossiers import Dossier
from kb.replies import NewReply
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
    """`words` are for the customer; with none, they are told nothing."""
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
    await tickets.log_event(conn, ticket.id, by, "closed", now, outcome)
    await cases.update(conn, case.id, status="closed", updated_at=now)
    await reviews.cancel(conn, office, case.id)
    await outbox.refresh_cards(conn, case.id)
    if words:
        await _tell_outcome(conn, office, dossier, ticket, by, words)


async def _tell_outcome(
    conn: Connection, office: Office, dossier: Dossier, ticket: Ticket, by: str, words: str
) -> None:
    now, case = office.now(), dossier.case
    channel = await channels.get(conn, case.channel) if case.channel else None
    entry_id = await entries.add(
        conn,
        case.id,
        "outcome",
        words,
        now,
        ticket_id=ticket.id,
        author=by,
        channel=case.channel,
        thread_ts=case.thread_ts,
        said_in_public=channel is not None and channel.audience == "public",
    )
    await jobs.queue_memory_sync(conn, filter(None, [case.customer_id]))
    if dossier.user_id:
        reply = NewReply(
            user_id=dossier.user_id,
            kind="closed",
            text=wording.closed(ticket.reference, words),
            bare_text=wording.closed(ticket.reference, None),
            quotes=[entry_id],
            at=now,
            case_id=case.id,
            channel=case.channel,
            thread_ts=case.thread_ts,
            firm=True,
        )
        await replies.send(conn, reply)
