"""What staff do about an outbreak. A decision is stored at once, and carried out case by case."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from graph.desk import notices, replying, tickets
from graph.desk.access import RefusedError
from graph.desk.events import Settled
from graph.desk.lifecycle import Lifecycle
from graph.desk.office import Office
from graph.language.catalogue import join, phrase
from graph.language.references import references_in
from graph.language.services import names_in
from graph.reply_language import replying_in
from kb.cases import cases
from kb.db import Connection, Database
from kb.desk import outages, outbreaks
from kb.desk.outbreaks import Errand, Member, Outbreak
from kb.messaging import outbox
from kb.messaging.outbox import Address, Kind


async def still_open(conn: Connection, outbreak_id: int) -> Outbreak:
    outbreak = await outbreaks.get(conn, outbreak_id)
    if outbreak is None or outbreak.status != "open":
        raise RefusedError("This outbreak is over. Nothing has changed.")
    return outbreak


async def claim(conn: Connection, outbreak_id: int, last_update: int | None = None) -> Outbreak:
    """Locks an outbreak that is still open, and has its alert follow whatever is then done."""
    await outbreaks.lock_all(conn)
    outbreak = await still_open(conn, outbreak_id)
    if last_update not in (None, outbreak.update_number):
        raise RefusedError("An update has gone out in the meantime. Nothing more was sent.")
    await outbox.refresh(conn, Kind.OUTBREAK, outbreak_id)
    return outbreak


class Reach(NamedTuple):
    """Whom a supervisor was shown, in a form that fits a button however many they are."""

    last_case: int
    cases: int

    @classmethod
    def of(cls, members: Iterable[Member]) -> "Reach":
        affected = [member.case_id for member in members if member.affected]
        return cls(max(affected, default=0), len(affected))


async def send_update(
    conn: Connection, outbreak: Outbreak, words: str | None, shown: Reach, by: str
) -> None:
    await outbreaks.set_update(conn, outbreak.id, _fit_for_everyone(words), by)
    await extend_update(conn, outbreak, shown)


async def extend_update(conn: Connection, outbreak: Outbreak, shown: Reach) -> None:
    """Those who joined later get it only once a supervisor has seen who they are."""
    members = await outbreaks.members(conn, outbreak.id)
    due = [e.case_id for e in members if e.affected and e.case_id <= shown.last_case]
    if len(due) > shown.cases:
        raise RefusedError("More reports have joined, so nothing was sent. See the alert again.")
    await outbreaks.queue_update(conn, outbreak.id, due)


async def raise_by_hand(conn: Connection, office: Office, by: str) -> int:
    """An outbreak with no reports yet. Whoever raises it gets its alert too."""
    outbreak_id = await outbreaks.add(conn, office.now())
    to = notices.supervisors_addresses(office.team())
    own = [] if Address(recipient=by) in to else [Address(recipient=by)]
    await outbox.add(conn, Kind.OUTBREAK, outbreak_id, *to, *own)
    return outbreak_id


async def declare_outage(
    conn: Connection, outbreak: Outbreak, what: str | None, words: str | None, by: str
) -> None:
    if not (what and names_in(what)):
        raise RefusedError("Name the service or device that is down.", "what")
    known = (each.what.casefold() for each in await outages.ongoing(conn))
    if outbreak.outage or what.casefold() in known:
        raise RefusedError("This is a known outage already.", "what")
    await outages.name(conn, outbreak.id, _fit_for_everyone(what, "what"))
    await outbreaks.set_update(conn, outbreak.id, _fit_for_everyone(words), by)


async def dismiss(conn: Connection, office: Office, outbreak: Outbreak, by: str) -> None:
    """Its reports then count towards the fault's ordinary rate."""
    if outbreak.outage:
        raise RefusedError("Customers are waiting on this outage, so end it instead.")
    await outbreaks.end(conn, outbreak.id, "dismissed", by, office.now())


async def resolve(
    conn: Connection,
    office: Office,
    outbreak: Outbreak,
    ticket_ids: Sequence[int],
    words: str | None,
    by: str,
) -> None:
    words = _fit_for_everyone(words)
    # First, since it waits for any report that is joining at this moment.
    await outbreaks.end(conn, outbreak.id, "resolved", by, office.now())
    await outbreaks.queue_closings(conn, outbreak.id, ticket_ids, words, by)
    await outages.queue_endings(conn, outbreak.id, words, by)


async def run_errands(db: Database, office: Office) -> None:
    """A transaction each, so that an outbreak of hundreds holds no case for long."""
    async with db.connection() as conn:
        waiting = await outbreaks.waiting_errands(conn)
    for errand in waiting:
        async with db.transaction() as conn:
            locked = await cases.lock(conn, errand.case_id)
            if locked and await outbreaks.claim_errand(conn, errand.id):
                life = await Lifecycle.of_case(conn, office, errand.case_id, errand.author)
                await _carry_out(life, errand)


async def _carry_out(life: Lifecycle, errand: Errand) -> None:
    """An update goes to everyone, so it is no response to any one ticket."""
    if errand.ticket_id:
        if life.open_ticket and life.open_ticket.id == errand.ticket_id:
            await tickets.close(life, "fixed", errand.words)
    elif errand.ends_outage:
        await _end_outage(life, errand.words)
    elif errand.words:
        with replying_in(life.case.language):
            news = join(phrase("news-update"), errand.words)
        await replying.tell_customer(life, "update", news)


async def _end_outage(life: Lifecycle, words: str | None) -> None:
    if words:
        with replying_in(life.case.language):
            news = phrase("outage-over")
        await replying.tell_customer(life, "update", news, words)
    if life.case.status == "joined":
        await replying.drop_drafts(life, "outage_over")
        await life.apply(Settled(None))


def _fit_for_everyone(words: str | None, field: str = "words") -> str:
    if not words:
        raise RefusedError("Write what the customers should read.", field)
    if references_in(words):
        raise RefusedError(
            "Every affected customer reads this, so take out the ticket number.", field
        )
    return words
