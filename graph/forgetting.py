"""Taking an entry's words off the record, and out of everything that repeated them."""

from kb import categories, devices, entries, outbox, replies
from kb.db import Connection
from kb.dossiers import Dossier
from kb.entries import Entry


async def forget_entry(conn: Connection, dossier: Dossier, entry: Entry) -> None:
    """The caller holds the case's lock."""
    await entries.remove(conn, entry.id)
    await withdraw_words(conn, dossier, entry)


async def withdraw_words(conn: Connection, dossier: Dossier, entry: Entry) -> None:
    """For an entry that has just been removed, rewritten or marked wrong."""
    if dossier.user_id:
        await replies.unquote(conn, entry.id, dossier.user_id)
        await outbox.refresh_customers_cards(conn, dossier.user_id)
    if dossier.device:
        await devices.unname(conn, dossier.device.id, entry.text)
    if entry == dossier.problem:
        await categories.drop_example(conn, dossier.case.id)
    await outbox.refresh_case(conn, dossier.case.id)
