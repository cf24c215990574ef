"""Promises in what staff write to a customer, which follow its edits and its deletion."""

from collections.abc import Sequence
from datetime import datetime

from graph.desk import replying
from graph.desk.lifecycle import Lifecycle
from graph.desk.office import Office
from graph.desk.promises import keeping
from graph.language.commitments import Commitment, commitments_in, deed_in
from graph.language.products import products_in
from graph.language.references import references_in
from graph.memory import withdrawal
from kb.cases import cases, dossiers, promises
from kb.cases.promises import Promise
from kb.db import Connection
from kb.messaging.inbox import Arrival, time_of


async def read_message(conn: Connection, office: Office, message: Arrival, edited_ts: str) -> None:
    """History is read again and again, so only a date that is new to the message makes one."""
    channel, ts = message.channel, message.ts
    case_ids = await cases.in_thread(conn, channel, message.thread_ts) if message.thread_ts else []
    if not case_ids:
        return
    found = commitments_in(message.text or "", time_of(ts), office.hours)
    said = {each.deadline.at: each for each in found}
    before = await promises.note_reading(conn, case_ids[0], channel, ts, edited_ts, list(said))
    if before is None or not (before or said):
        return
    lives = [await Lifecycle.of_case(conn, office, each, message.user_id) for each in case_ids]
    for life in lives:
        life.at = time_of(ts)
        await _follow(life, channel, ts, said)
    for due, commitment in said.items():
        if due not in before and due > office.now():
            await _record(_case_meant(lives, commitment.text), message, commitment)


async def message_deleted(conn: Connection, office: Office, channel: str, ts: str) -> None:
    for case_id in await promises.cases_promised_in(conn, channel, ts):
        async with conn.transaction():
            await _follow(await Lifecycle.of_case(conn, office, case_id), channel, ts, {})


async def read_closing_words(life: Lifecycle, words: str) -> None:
    """Closing has ended the ticket's promises. These are made after it, and outlive it."""
    found = commitments_in(words, life.at, life.office.hours)
    dossier = await dossiers.get(life.conn, life.case.id) if found else None
    if dossier and life.by:
        *_, outcome = (entry for entry in dossier.story if entry.kind == "outcome")
        for commitment in found:
            await keeping.make(life, outcome.id, commitment, life.by, told=True)


async def _follow(life: Lifecycle, channel: str, ts: str, said: dict[datetime, Commitment]) -> None:
    """Brings what a message had promised into line with what it says now."""
    for promise in life.dossier.promises:
        entry = life.dossier.entry_of(promise)
        if (entry.channel, entry.ts) != (channel, ts):
            continue
        if promise.due not in said:
            await keeping.take_back(life, promise)
        elif said[promise.due].text != entry.text:
            await withdrawal.amend(life.conn, life.dossier, entry, said[promise.due].text)


async def _record(life: Lifecycle, message: Arrival, said: Commitment) -> None:
    was_closed_since = life.ticket and life.ticket.closed_at and life.ticket.closed_at > life.at
    earlier = _same_deed(life.promises, said, life.at)
    if was_closed_since or (earlier and earlier.due == said.deadline.at):
        return
    thread, by = (message.channel, message.thread_ts), message.user_id
    entry_id = await replying.remember(life, "promised", said.text, thread, by, message.ts)
    await keeping.make(life, entry_id, said, by, told=True, replacing=earlier)


def _same_deed(known: Sequence[Promise], said: Commitment, at: datetime) -> Promise | None:
    """The promise that these words repeat, or give a new date to."""
    deed = deed_in(said.text)
    owed = [each for each in reversed(known) if each.is_owed and each.made_at < at]
    return next((each for each in owed if deed and deed_in(each.text) == deed), None)


def _case_meant(lives: Sequence[Lifecycle], text: str) -> Lifecycle:
    """Of a thread's cases, the one that it names, or else the first that is open."""

    def fit(life: Lifecycle) -> tuple[bool, bool, bool]:
        is_named = life.ticket is not None and life.ticket.reference in references_in(text)
        return is_named, life.case.product in products_in(text), life.open_ticket is not None

    return max(lives, key=fit)
