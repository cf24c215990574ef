"""A promise's life: made, moved, kept or taken back, and told to those whom it concerns."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal
from uuid import UUID

from graph.desk import replying
from graph.desk.access import RefusedError
from graph.desk.events import PromiseChanged, PromiseEnded, PromiseEnding, PromiseMade
from graph.desk.lifecycle import GoneError, Lifecycle
from graph.desk.office import Office
from graph.desk.promises import timing
from graph.hours import BusinessHours
from graph.language.catalogue import join, phrase
from graph.language.commitments import Commitment
from graph.language.deadlines import Deadline, deadline_in, without_deadline
from graph.memory import withdrawal
from graph.reply_language import replying_in
from kb.cases import promises
from kb.cases.promises import Promise
from kb.db import Connection
from kb.messaging import outbox, replies
from kb.messaging.outbox import Address, Kind

Occasion = Literal["noted", "reminder", "missed"]


async def lock(
    conn: Connection, office: Office, promise_id: int, by: str
) -> tuple[Lifecycle, Promise]:
    [case_id] = await promises.cases_of(conn, [promise_id]) or [0]
    life = await Lifecycle.of_case(conn, office, case_id, by)
    promise = life.dossier.promise_with(promise_id)
    if promise is None:
        raise GoneError
    life.ticket = life.dossier.ticket_with(life.dossier.entry_of(promise).ticket_id)
    return life, promise


async def make(
    life: Lifecycle,
    entry_id: UUID,
    said: Commitment,
    promiser: str,
    *,
    told: bool,
    replacing: Promise | None = None,
) -> None:
    deadline, hours = said.deadline, life.office.hours
    remind_at = timing.reminder_time(deadline, life.at, hours)
    promise = Promise(
        entry_id=entry_id,
        promiser=promiser,
        text=said.text,
        due=deadline.at,
        timed=deadline.timed,
        utc_offset=deadline.at.astimezone(hours.zone).isoformat()[-len("+00:00") :],
        told=told,
        replaces=replacing.id if replacing else None,
        made_at=life.at,
        remind_at=remind_at,
        missed_at=timing.missing_time(deadline, remind_at),
    )
    if replacing:
        await end(life, replacing, "moved")
    await life.apply(PromiseMade(promise))
    to = [Address(recipient=each) for each in {promiser, life.by} if each]
    await show(life, life.promises[-1], "noted", to)


async def add_by_hand(life: Lifecycle, text: str | None, when: str | None) -> None:
    assert life.by
    said = _typed(life, text, when)
    # When Slack tires of waiting for us, the dialog stays open and is submitted again.
    if any(each.is_owed and each.text == said.text for each in life.promises):
        raise RefusedError("This is on record already. Change its date on the card.", "what")
    thread = await replying.place_to_tell(life)
    entry_id = await replying.remember(life, "promised", said.text, thread, author=life.by)
    await make(life, entry_id, said, life.by, told=False)


async def change(life: Lifecycle, promise: Promise, text: str | None, when: str | None) -> None:
    """A new date moves it, and new words alone correct it. Either way it keeps its audience."""
    life.require_owed(promise)
    said, was = _typed(life, text, when), life.dossier.entry_of(promise)
    is_moved = when != due_in_words(promise, life.office.hours) and said.deadline.at != promise.due
    if not is_moved and said.text == without_deadline(promise.text):
        return
    thread = was.channel, was.thread_ts
    entry_id = await replying.remember(life, "promised", said.text, thread, author=life.by)
    if is_moved:
        await make(life, entry_id, said, promise.promiser, told=False, replacing=promise)
    else:
        said = replace(said, deadline=Deadline(promise.due, promise.timed))
        await make(life, entry_id, said, promise.promiser, told=promise.told)
        await take_back(life, replace(promise, replaces=None))


async def end(life: Lifecycle, promise: Promise, how: PromiseEnding) -> None:
    await life.apply(PromiseEnded(how, promise))
    await drop_stale_drafts(life, promise)


async def dismiss(life: Lifecycle, promise: Promise) -> None:
    await take_back(life, life.require_owed(promise))


async def take_back(life: Lifecycle, promise: Promise) -> None:
    """It never was one, so the promise that it replaced stands again. Closing words stay."""
    earlier = life.dossier.promise_with(promise.replaces)
    if earlier and promise.is_owed:
        state: promises.State = "missed" if earlier.state == "missed" else "open"
        await life.apply(PromiseChanged(replace(earlier, state=state, ended_at=None)))
    if promise.is_owed:
        await end(life, promise, "dismissed")
    if (entry := life.dossier.entry_of(promise)).kind == "promised":
        await withdrawal.forget(life.conn, life.dossier, [entry])


async def tell_customer(life: Lifecycle, promise: Promise) -> None:
    """In the channel that heard its words, or else in their DM."""
    if life.require_owed(promise).told:
        raise RefusedError("The customer has been sent this date already.")
    if promise.due <= life.at:
        raise RefusedError("This date has passed. Give it a new one first.")
    if not life.dossier.user_id:
        raise RefusedError("This customer is not on Slack.")
    thread = await replying.place_to_tell(life)
    if thread[0] != life.dossier.entry_of(promise).channel:
        thread = None, None
    with replying_in(life.case.language):
        heading = phrase("news-promise", reference=life.ticket.reference if life.ticket else None)
        when = due_in_words(promise, life.office.hours)
        moved = promise.replaces is not None
        news = phrase("promise-given", words=promise.text, when=when, moved=moved)
        bare = join(heading, phrase("promise-withdrawn"))
    reply = replying.reply_in(life, thread, "update", join(heading, news))
    await replies.send(
        life.conn, replace(reply, bare_text=bare, quotes=[promise.entry_id], firm=True)
    )
    await life.apply(PromiseChanged(replace(promise, told=True)))


async def show(life: Lifecycle, promise: Promise, why: Occasion, to: Sequence[Address]) -> None:
    await outbox.add(
        life.conn,
        Kind.PROMISE,
        promise.id,
        *to,
        case_id=life.case.id,
        occasion=why,
        args={"why": why},
        quotes=[promise.entry_id],
    )


async def drop_stale_drafts(life: Lifecycle, promise: Promise) -> None:
    """A reply that waits for approval must not give a date that no longer holds."""
    drafts = await replies.waiting_in_case(life.conn, life.case.id)
    if life.open_ticket:
        drafts += await replies.waiting_among_followers(life.conn, life.open_ticket.reference)
    if not any(promise.entry_id in draft.quotes for draft in drafts):
        return
    if life.open_ticket:
        await replying.redraft(life)
    else:
        await replying.drop_drafts(life, "changed", "status")


def due_in_words(promise: Promise, hours: BusinessHours) -> str:
    """No more exact than staff were."""
    return hours.time_of(promise.due) if promise.timed else hours.day_of(promise.due)


def _typed(life: Lifecycle, text: str | None, when: str | None) -> Commitment:
    if not text:
        raise RefusedError("Say what is promised.", "what")
    hours, words = life.office.hours, " ".join((when or "").split())
    # "Friday" needs no "by", nor "2 hours" an "in".
    readings = (deadline_in(f"{word} {words}", life.at, hours) for word in ("by", "in"))
    if (deadline := next(filter(None, readings), None)) is None:
        raise RefusedError(
            "Give a day or time that lies ahead, such as Friday, tomorrow 3pm or 12 March.", "when"
        )
    return Commitment(text, deadline)
