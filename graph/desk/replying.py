"""Saying something to a customer: where it goes, and whether the channel's mode lets it."""

from dataclasses import replace
from typing import get_args
from uuid import UUID

from graph.desk import notices
from graph.desk.events import FixWithdrawn, Thread
from graph.desk.lifecycle import Lifecycle
from graph.desk.office import Office
from graph.language.catalogue import join, phrase
from graph.memory import withdrawal
from graph.memory.audience import Audience
from graph.reply_language import replying_in
from kb import jobs
from kb.cases import entries, fixes
from kb.cases.entries import Entry
from kb.cases.tickets import WAITS_FOR_CUSTOMER, Ticket
from kb.db import Connection
from kb.messaging import channels, replies
from kb.messaging.channels import Channel, Mode
from kb.messaging.outbox import Kind
from kb.messaging.replies import Dropped, NewReply, Reply, StaffNews
from kb.messaging.traces import StoredTrace


async def mode_of(conn: Connection, office: Office, channel: str) -> Mode:
    known = await channels.get(conn, channel)
    return office.mode(channel, known.mode if known else None)


async def say(
    conn: Connection,
    office: Office,
    reply: NewReply,
    mode: Mode | None = None,
    trace: StoredTrace | None = None,
) -> None:
    """The bot's own words. No mode holds back safety advice."""
    mode = mode or await mode_of(conn, office, reply.channel or "")
    if mode == "live" or reply.kind == "safety":
        await replies.send(conn, reply, trace)
    elif mode == "draft":
        reply_id = await replies.draft(conn, reply, trace)
        await notices.show_to_supervisors(
            conn, office.team(), Kind.DRAFT_CARD, reply_id, reply.case_id
        )


def reply_in(life: Lifecycle, thread: Thread, kind: replies.Kind, text: str) -> NewReply:
    return NewReply(
        user_id=life.dossier.user_id or "",
        kind=kind,
        text=text,
        at=life.at,
        case_id=life.case.id,
        channel=thread[0],
        thread_ts=thread[1],
        language=life.case.language,
    )


async def tell_customer(
    life: Lifecycle,
    kind: StaffNews,
    text: str,
    outcome: str | None = None,
    rating_id: int | None = None,
) -> None:
    """News that a person chose to give, so that no draft mode holds it."""
    thread = await place_to_tell(life)
    reply = replace(reply_in(life, thread, kind, text), firm=True, rating_id=rating_id)
    if outcome:
        entry_id = await remember(life, "outcome", outcome, thread, author=life.by)
        reply = replace(reply, text=join(text, outcome), bare_text=text, quotes=[entry_id])
    if reply.user_id:
        await replies.send(life.conn, reply)


async def place_to_tell(life: Lifecycle) -> Thread:
    """The latest of the case's threads where its details were told, or else their DM."""
    case, dossier = life.case, life.dossier
    spoken = [(e.channel, e.thread_ts) for e in reversed(dossier.entries) if e.kind == "reported"]
    threads = sorted(dict.fromkeys(spoken), key=lambda each: each != (case.channel, case.thread_ts))
    for thread in threads:
        channel = await channels.get(life.conn, thread[0] or "") if thread[1] else None
        if channel and channel.mode != "paused" and await _may_follow(life, channel):
            return thread
    return None, None


async def owner_to_name(life: Lifecycle, channel_id: str | None) -> str | None:
    channel = await channels.get(life.conn, channel_id or "")
    may_name = channel and await _may_follow(life, channel)
    return life.require_open().assignee if may_name else None


async def _may_follow(life: Lifecycle, channel: Channel) -> bool:
    audience = await Audience.of(life.conn, channel.id, channel.audience, life.dossier.entries)
    return audience.may_follow(life.dossier)


async def remember(
    life: Lifecycle,
    kind: entries.Kind,
    text: str,
    thread: Thread,
    author: str | None = None,
    ts: str | None = None,
) -> UUID:
    """Puts what the customer is told on record, for the audience of the place that hears it."""
    entry = Entry(
        case_id=life.case.id,
        ticket_id=life.ticket.id if life.ticket else None,
        kind=kind,
        text=text,
        at=max(life.at, life.case.updated_at),  # Slack's clock may be ahead of ours
        author=author,
        channel=thread[0],
        thread_ts=thread[1],
        ts=ts,
        said_in_public=bool(await channels.public_among(life.conn, [thread[0] or ""])),
    )
    await jobs.queue_memory_sync(life.conn, life.case.customer_id)
    return await entries.add(life.conn, entry)


def state_of(ticket: Ticket, *, in_review: bool = False, is_own: bool = True) -> str:
    if ticket.status == "closed":
        return phrase("state-closed", reference=ticket.reference, outcome=ticket.outcome)
    awaits_another = ticket.stage in WAITS_FOR_CUSTOMER and not is_own
    stage = "waiting_colleague" if awaits_another else ticket.stage
    return join(
        phrase("state-open", reference=ticket.reference, review=in_review),
        stage and phrase("stage", stage=stage),
        None if ticket.assignee else phrase("state-unassigned"),
    )


async def fall_back_to_dm(conn: Connection, reply_id: int) -> None:
    """For a reply whose thread turned out to be gone when it came to be posted."""
    reply = await replies.lock(conn, reply_id)
    if reply and reply.kind in get_args(StaffNews) and reply.status == "released" and reply.channel:
        await replies.redirect_to_dm(conn, reply)


async def drop_drafts(life: Lifecycle, why: Dropped, kind: replies.Kind | None = None) -> None:
    for draft in await replies.waiting_in_case(life.conn, life.case.id):
        if kind in (None, draft.kind) and await replies.drop(life.conn, draft, why):
            await unsay(life, draft)


async def redraft(life: Lifecycle) -> None:
    """Drafts that told how the ticket stood give way to one a thread that tells how it stands."""
    ticket = life.require_open()
    waiting = await replies.waiting_in_case(life.conn, life.case.id)
    waiting += await replies.waiting_among_followers(life.conn, ticket.reference)
    outdated = {
        (draft.channel, draft.thread_ts): draft
        for draft in waiting
        if (draft.kind in ("ticket", "status") or draft.handler)
        and await replies.drop(life.conn, draft, "changed")
    }
    for thread, draft in outdated.items():
        channel = await channels.get(life.conn, draft.channel or "")
        follows = channel and await _may_follow(life, channel)
        with replying_in(life.case.language):
            private = phrase("state-private", reference=ticket.reference, open=True)
            state = state_of(ticket, is_own=draft.user_id == life.dossier.user_id)
            text, owner = (state, ticket.assignee) if follows else (private, None)
        fresh = replace(reply_in(life, thread, "status", text), answers_ts=draft.answers_ts)
        fresh = replace(fresh, user_id=draft.user_id, case_id=draft.case_id)
        await say(life.conn, life.office, replace(fresh, handler=owner), "draft")


async def unsay(life: Lifecycle, reply: Reply) -> None:
    """Takes off the record what only this reply told: a fix that is untried, or an outcome."""
    fix = await fixes.get(life.conn, reply.fix_id) if reply.fix_id else None
    if untried := fix if fix and not fix.result else None:
        await life.apply(FixWithdrawn(untried))
    only_there = [
        entry
        for entry in life.dossier.entries
        if (reply.kind == "closed" and entry.id in reply.quotes)
        or (untried and entry.kind == "tried")
    ]
    if only_there:
        await withdrawal.forget(life.conn, life.dossier, only_there)
