"""Taking an entry's words off the record, and out of everything that repeated them."""

from datetime import datetime

from kb import (
    cases,
    categories,
    change_requests,
    checkpoints,
    devices,
    echoes,
    entries,
    jobs,
    outbox,
    replies,
    tickets,
)
from kb.change_requests import EntryChange
from kb.db import Connection
from kb.dossiers import Dossier
from kb.entries import Entry

_EVENTS = {"correct": "corrected_entry", "wrong": "marked_entry_wrong", "forget": "forgot_entry"}


async def apply(
    conn: Connection,
    dossier: Dossier,
    entry: Entry,
    change: EntryChange,
    text: str | None,
    by: str,
    now: datetime,
) -> None:
    """`text` is a correction's wording. The caller holds the case's lock."""
    if change == "forget":
        await forget_entry(conn, dossier, entry)
    else:
        await entries.amend(conn, entry.id, text or entry.text, wrong=change == "wrong")
        await jobs.queue_memory_sync(conn, filter(None, [dossier.case.customer_id]))
        await withdraw_words(conn, dossier, entry)
    if entry.ticket_id:
        await tickets.log_event(conn, entry.ticket_id, by, _EVENTS[change], now)
    said = [each for each in dossier.story if each.kind == "reported"]
    if change != "correct" and said == [entry] and dossier.case.status in ("asking", "advised"):
        await cases.update(conn, dossier.case.id, status="closed", outcome="withdrawn")


async def forget_entry(conn: Connection, dossier: Dossier, entry: Entry) -> None:
    """The caller holds the case's lock."""
    await entries.remove(conn, entry.id)
    await withdraw_words(conn, dossier, entry)


async def withdraw_words(conn: Connection, dossier: Dossier, entry: Entry) -> None:
    """For an entry that has just been removed, rewritten or marked wrong."""
    if dossier.user_id:
        await echoes.count_as_quoting(conn, entry)
        await replies.unquote(conn, entry.id, dossier.user_id)
        await echoes.refresh_overviews(conn, dossier.user_id)
    # A paused turn holds its message, and can be resumed without it.
    if dossier.pending_review and dossier.pending_review.announced:
        await checkpoints.delete_turn(conn, dossier.pending_review.turn_id)
    if dossier.device:
        await devices.unname(conn, dossier.device.id, entry.text)
    if entry == dossier.problem:
        await categories.drop_example(conn, dossier.case.id)
    await change_requests.cancel_overtaken(conn, dossier.case.id, entry.id)
    await outbox.refresh_case(conn, dossier.case.id)
