"""The one way to take words back: whatever quoted an entry, or was learnt from it, follows."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from graph.language.marks import marks_in, possible_marks_in
from kb import jobs
from kb.cases import devices, entries
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry
from kb.db import Connection
from kb.messaging import outbox, replies
from kb.privacy import change_requests


@asynccontextmanager
async def withdrawing(
    conn: Connection, dossiers: Sequence[Dossier], said: Sequence[Entry]
) -> AsyncIterator[None]:
    """Wraps any change to entries of these cases, whose locks the caller holds."""
    entry_ids = [entry.id for entry in said]
    # Posts are rendered after the commit, and can be found only while their entries stand.
    await replies.unquote(conn, entry_ids)
    await outbox.refresh_quoting(conn, entry_ids)
    await change_requests.cancel_about(conn, entry_ids)
    yield
    for dossier in dossiers:
        if dossier.device:
            words = "\n".join(entry.text for entry in said if entry.case_id == dossier.case.id)
            await devices.unname(conn, dossier.device.id, words)
    await jobs.queue_memory_sync(conn, *(dossier.case.customer_id for dossier in dossiers))


async def forget(conn: Connection, dossier: Dossier, said: Sequence[Entry]) -> None:
    async with withdrawing(conn, [dossier], said):
        for entry in said:
            await entries.remove(conn, entry.id)


async def amend(
    conn: Connection, dossier: Dossier, entry: Entry, text: str, *, wrong: bool = False
) -> None:
    marks = marks_in(text) | (possible_marks_in(text) & set(entry.marks))
    async with withdrawing(conn, [dossier], [entry]):
        kept = sorted(marks) if entry.kind == "reported" else []
        await entries.amend(conn, entry.id, text, kept, wrong=wrong)
