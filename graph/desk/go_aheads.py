"""Asking for a go-ahead, taking its answer, and what follows from silence."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from graph.desk import notices, replying
from graph.desk.access import RefusedError
from graph.desk.events import GoAheadAsked, GoAheadChased, GoAheadEnded, Staged, Thread
from graph.desk.lifecycle import GoneError, Lifecycle
from graph.desk.office import Office
from graph.hours import BusinessHours
from graph.language.catalogue import phrase
from graph.reply_language import replying_in
from kb.cases import go_aheads
from kb.cases.customers import writes_by_email
from kb.cases.go_aheads import Answer, Ending, GoAhead, Kind
from kb.db import Connection, Database
from kb.messaging import outbox, replies

CHASE_AFTER = timedelta(days=1)
_LONGEST_VALID = timedelta(days=366)
_THEIR_DM: Thread = (None, None)


@dataclass(frozen=True)
class Terms:
    """As they were entered. Each is named as its field in the dialog is."""

    work: str | None
    price: str | None
    valid_until: date
    approver: str | None  # None: it is a price for the customer

    @property
    def kind(self) -> Kind:
        return "approval" if self.approver else "price"


async def ask(life: Lifecycle, terms: Terms) -> None:
    """The ticket waits from now on."""
    go_ahead = _drawn_up(life, terms)
    await life.apply(GoAheadAsked(go_ahead))
    await life.apply(Staged(go_ahead.stage))
    await replying.redraft(life)
    if go_ahead.kind == "price":
        await _put(life, await replying.place_to_tell(life), again=False)
    else:
        await _put(life, _THEIR_DM, again=False)
        await _tell_requester(life, "waiting")


async def answer(conn: Connection, office: Office, go_ahead_id: int, said: Answer, by: str) -> None:
    if (seen := await go_aheads.get(conn, go_ahead_id)) is None:
        raise GoneError
    # Not in their name: the log's actors are staff, and the go-ahead itself says who decided.
    life = await Lifecycle.of_ticket(conn, office, seen.ticket_id, None)
    with replying_in(_language_of(life, seen)):
        if by != seen.decider:
            raise RefusedError(phrase("go-ahead-not-yours"))
        if life.require_waiting(go_ahead_id).has_lapsed(life.at):
            raise RefusedError(phrase("go-ahead-over"))
    await _conclude(life, said)


async def withdraw(life: Lifecycle, go_ahead_id: int) -> None:
    life.require_waiting(go_ahead_id)
    await _end(life, "withdrawn")


async def follow_up(db: Database, office: Office) -> None:
    async with db.connection() as conn:
        due = await go_aheads.due(conn, office.now())
    for seen in due:
        with suppress(RefusedError):  # a click, an erasure or another worker came first
            async with db.transaction() as conn:
                life = await Lifecycle.of_ticket(conn, office, seen.ticket_id, None)
                await _chase_or_expire(life, life.require_waiting(seen.id))


async def _chase_or_expire(life: Lifecycle, go_ahead: GoAhead) -> None:
    if go_ahead.has_lapsed(life.at):
        await _conclude(life, "expired")
    elif go_ahead.chase_at:
        await life.apply(GoAheadChased())
        # Only one person can answer, and staff may have the thread by now.
        await _put(life, _THEIR_DM, again=True)


def _drawn_up(life: Lifecycle, terms: Terms) -> GoAhead:
    assert life.by
    ticket, hours = life.require_open(), life.office.hours
    days_valid = terms.valid_until - life.at.astimezone(hours.zone).date()
    if not terms.work:
        raise RefusedError("Say what it is for.", "work")
    if terms.kind == "price" and not terms.price:
        raise RefusedError("Give the price.", "price")
    if not timedelta(0) <= days_valid <= _LONGEST_VALID:
        raise RefusedError("Choose today, or a day within a year.", "valid_until")
    if terms.approver in (life.by, life.dossier.user_id) and terms.kind == "approval":
        raise RefusedError("Choose someone other than you and the customer.", "approver")
    decider = terms.approver or life.dossier.user_id
    if decider is None or writes_by_email(decider):
        raise RefusedError("This customer is not on Slack, so they could not answer.")
    expires_at = datetime.combine(terms.valid_until, time.max, hours.zone)
    return GoAhead(
        ticket_id=ticket.id,
        kind=terms.kind,
        work=terms.work,
        price=terms.price,
        decider=decider,
        asked_by=life.by,
        asked_at=life.at,
        expires_at=expires_at,
        chase_at=_time_to_chase(hours, life.at, expires_at),
    )


def _time_to_chase(hours: BusinessHours, asked_at: datetime, expires_at: datetime) -> datetime:
    """In opening hours, unless it would have expired by then."""
    soonest = asked_at + min(CHASE_AFTER, (expires_at - asked_at) / 2)
    when_open = hours.next_open(soonest)
    return when_open if when_open < expires_at else soonest


async def _put(life: Lifecycle, thread: Thread, *, again: bool) -> None:
    """Puts the terms to the decider. Of the case, an approver hears only its number and whose."""
    go_ahead, reference = life.go_ahead, life.require_open().reference
    assert go_ahead
    assert go_ahead.decider
    language = _language_of(life, go_ahead)
    with replying_in(language):
        lines = [
            phrase("go-ahead-ask", kind=go_ahead.kind, reference=reference, again=again),
            go_ahead.work,
            go_ahead.price and phrase("go-ahead-price", price=go_ahead.price),
            phrase("go-ahead-valid", date=life.office.hours.date_of(go_ahead.expires_at)),
        ]
    reply = replying.reply_in(life, thread, "go_ahead", "\n".join(filter(None, lines)))
    await replies.send(
        life.conn,
        replace(
            reply, user_id=go_ahead.decider, go_ahead_id=go_ahead.id, language=language, firm=True
        ),
    )


async def _conclude(life: Lifecycle, ending: Ending) -> None:
    """An ending that no member of staff chose, and so one that they must be told of."""
    go_ahead = await _end(life, ending)
    team, owner = life.office.team(), life.require_open().assignee
    to = [
        *notices.owners_addresses(team, owner),
        *notices.owners_addresses(team, go_ahead.asked_by),
    ]
    await outbox.add(life.conn, outbox.Kind.GO_AHEAD, go_ahead.id, *to, case_id=life.case.id)
    if go_ahead.kind == "approval":
        await _tell_requester(life, ending)


async def _end(life: Lifecycle, ending: Ending) -> GoAhead:
    go_ahead = life.go_ahead
    assert go_ahead
    await life.apply(GoAheadEnded(ending))
    if life.require_open().stage == go_ahead.stage:
        await life.apply(Staged(None))
        await replying.redraft(life)
    return go_ahead


async def _tell_requester(life: Lifecycle, status: str) -> None:
    """Neither the terms nor the approver, which were written for the approver alone."""
    with replying_in(life.case.language):
        news = phrase("news-approval", reference=life.require_open().reference, status=status)
    await replying.tell_customer(life, "update", news)


def _language_of(life: Lifecycle, go_ahead: GoAhead) -> str:
    """An approver's is not known."""
    return life.case.language if go_ahead.kind == "price" else "en"
