"""Erasing a person, or some of their cases. Call these inside `purges.exclusively`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from graph.desk import lifecycle
from graph.desk.office import Office
from graph.memory.withdrawal import forget, withdrawing
from kb.cases import cases, dossiers, go_aheads
from kb.db import Connection
from kb.messaging import checkpoints, inbox, outbox
from kb.messaging.outbox import Kind
from kb.privacy import erasures, personal_data, purges


@dataclass(frozen=True)
class Receipt:
    """How much went. It is shown to people, and so holds nothing about whose it was."""

    rows: Counter[str]  # by table
    posts: int  # Slack messages that are now due to be blanked
    bank: UUID | None = None  # what Hindsight has yet to catch up with
    kept_cases: int = 0  # left for a supervisor to decide
    newer_cases: int = 0  # opened or added to since the erasure was shown


async def erase_person(
    conn: Connection, office: Office, identifier: str, at: datetime
) -> Receipt | None:
    """By user id or email address. None if nothing is stored about them."""
    person = await personal_data.find(conn, identifier)
    if person is None:
        return None
    customer_id, user_id = person.customer_id, person.user_id
    case_ids = await purges.lock_cases_of(conn, customer_id)
    # Slack's clock dates their messages, and it may be ahead of ours.
    at = max(at, await purges.last_message_at(conn, user_id) or at)
    await erasures.record(conn, filter(None, [user_id, person.email]), at)
    posts = 0
    if user_id:
        await purges.delete_dm_channel(conn, user_id)
        posts = await purges.blank_other_posts(conn, user_id, customer_id)
    for others in await dossiers.get_many(conn, await cases.added_to_by(conn, user_id)):
        await forget(conn, others, [e for e in others.entries if e.author == user_id and e.ts])
    of_cases = await erase_cases(conn, office, case_ids)
    rows = of_cases.rows
    if user_id:
        for case_id in await go_aheads.unname_decider(conn, user_id):
            await outbox.refresh_case(conn, case_id)
        outside = await purges.delete_conversation(conn, user_id)
        rows["inbox"], rows["replies"] = outside["inbox"], rows["replies"] + outside["replies"]
        rows["checkpoints"] = await checkpoints.delete_for_user(conn, user_id)
        await purges.delete_turn_jobs(conn, user_id)
    if customer_id:
        await purges.delete_customer(conn, customer_id)
    return Receipt(rows, posts + of_cases.posts, customer_id)


async def erase_cases(conn: Connection, office: Office, case_ids: Sequence[int]) -> Receipt:
    """The caller holds their locks."""
    gone = await dossiers.get_many(conn, case_ids)
    rows = Counter(await purges.count_in_cases(conn, case_ids))
    await inbox.restart_turns(conn, *(dossier.user_id for dossier in gone))
    said = [entry for dossier in gone for entry in dossier.entries]
    cards = {
        ticket.reference: await outbox.addresses_of(conn, Kind.TICKET_CARD, ticket.id)
        for ticket in (dossier.ticket for dossier in gone)
        if ticket and ticket.status == "open"
    }
    async with withdrawing(conn, gone, said):
        posts = await purges.blank_posts_of_cases(conn, case_ids)
        await purges.empty_around_cases(conn, case_ids)
        for ticket in await lifecycle.erase(conn, office, gone):
            to = cards[ticket.reference]
            await outbox.add(conn, Kind.TICKET_CARD, ticket.id, *to, case_id=ticket.case_id)
    owned = [dossier.device.id for dossier in gone if dossier.device]
    rows["devices"] = await purges.delete_unused_devices(conn, owned)
    return Receipt(rows, posts)
