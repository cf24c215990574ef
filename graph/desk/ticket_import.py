"""Taking in a shop's past tickets: as customers' memory, and as examples of its categories."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from graph.desk import lifecycle
from graph.engines.learning import teach
from graph.language.embedding import Embedder
from graph.language.products import canonical_product, product_in
from graph.language.secrets import masked
from kb import jobs
from kb.cases import past_tickets
from kb.cases.categories import Example
from kb.cases.past_tickets import LiveTicket, PastTicket
from kb.db import Connection, Database
from kb.errors import UserError
from kb.privacy import erasures

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Imported:
    added: int
    updated: int
    # The lines of the rows that were not stored as they stand.
    erased: list[int]
    already_live: list[int]
    postdated: list[int]


async def import_tickets(
    db: Database, embedder: Embedder, tickets: Sequence[PastTicket], progress: Callable[[str], None]
) -> Imported:
    """All or none. Nobody is notified, and a worker sends the entries to Hindsight later."""
    now = datetime.now(UTC)
    if any(ticket.category for ticket in tickets):
        await embedder.load()  # a download must not happen inside the transaction
    # A transaction of its own, or no ticket could be opened until the import ends.
    async with db.transaction() as conn:
        live = await _claim_references(conn, tickets)
    history = normalised([ticket for ticket in tickets if ticket.line not in live], now)

    async with db.transaction() as conn:
        erased = await _of_erased_people(conn, history)
        kept = [ticket for ticket in history if ticket.line not in erased]
        progress("Storing the tickets.")
        stored = await lifecycle.take_in(conn, kept)
        if examples := _examples(kept, stored.case_ids, now):
            progress("Learning their categories.")
            await teach(conn, embedder, examples)
        await jobs.queue_memory_sync(conn, *stored.behind_in_memory)
    postdated = [ticket.line for ticket in tickets if ticket.at and ticket.at > now + _DAY]
    added = len(kept) - stored.updated
    return Imported(added, stored.updated, sorted(erased), sorted(live), postdated)


async def _claim_references(conn: Connection, tickets: Sequence[PastTicket]) -> set[int]:
    """The lines that are the bot's own tickets, as in an export. Any other clash is an error."""
    by_reference = {ticket.reference: ticket for ticket in tickets}
    for reference, system in (await past_tickets.exporters(conn, list(by_reference))).items():
        if by_reference[reference].system not in (None, system):
            raise UserError(
                f"{reference} is already the reference of a ticket from {system}. "
                "Give this file's references a --prefix, such as OLD-."
            )
    await past_tickets.reserve_numbers(conn, list(by_reference))
    lines = set()
    for live in await past_tickets.live_tickets(conn, list(by_reference)):
        ticket = by_reference[live.reference]
        if not _is_copy(ticket, live):
            raise UserError(
                f"On line {ticket.line}, {ticket.reference} is the reference of another ticket "
                "that Tellonce opened. Give the old references a --prefix, such as OLD-."
            )
        lines.add(ticket.line)
    return lines


def _is_copy(ticket: PastTicket, live: LiveTicket) -> bool:
    same_time = ticket.at is not None and abs(ticket.at - live.opened_at) < _DAY
    return same_time and ticket.customer == live.customer


def normalised(tickets: Sequence[PastTicket], now: datetime) -> list[PastTicket]:
    """With canonical products, no secrets, and no date later than what is said today."""
    names = {ticket.product for ticket in tickets}
    kinds = {name: name and canonical_product(name) for name in names}
    return [
        replace(
            ticket,
            # An export seldom has a column for the device.
            product=kinds[ticket.product] or (ticket.system and product_in(ticket.text[:300])),
            at=ticket.at and min(ticket.at, now),
            closed_at=ticket.closed_at and min(ticket.closed_at, now),
            text=masked(ticket.text),
            resolution=ticket.resolution and masked(ticket.resolution),
            notes=[
                replace(note, text=masked(note.text), at=note.at and min(note.at, now))
                for note in ticket.notes
            ],
        )
        for ticket in tickets
    ]


async def _of_erased_people(conn: Connection, tickets: Sequence[PastTicket]) -> set[int]:
    """Many rows give no time of day, so only one from a later day shows that they came back."""
    erased = await erasures.erased_at(conn, {each.customer for each in tickets if each.customer})
    return {
        ticket.line
        for ticket in tickets
        if (when := erased.get(ticket.customer or ""))
        and not (ticket.at and ticket.at.date() > when.astimezone(ticket.at.tzinfo).date())
    }


def _examples(
    tickets: Sequence[PastTicket], case_ids: dict[str, int], now: datetime
) -> list[Example]:
    return [
        Example(case_ids[ticket.reference], ticket.text, ticket.product, ticket.category)
        for ticket in sorted(tickets, key=lambda ticket: ticket.at or now)
        if ticket.category and ticket.reference in case_ids
    ]
