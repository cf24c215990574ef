"""A review from its opening, through a supervisor's click, to what follows from it."""

from dataclasses import replace

from graph.desk import drafts, notices, replying, tickets
from graph.desk.access import require_supervisor
from graph.desk.events import ReviewOpened
from graph.desk.lifecycle import GoneError, Lifecycle
from graph.desk.office import Office
from graph.language.catalogue import phrase
from graph.priorities import one_higher
from graph.reply_language import replying_in
from kb.cases import reviews
from kb.cases.reviews import Reason, Review
from kb.db import Connection
from kb.messaging import replies
from kb.messaging.outbox import Kind
from kb.messaging.replies import NewReply, Reply
from kb.messaging.traces import StoredTrace


async def open_review(
    life: Lifecycle, turn_id: str, reason: Reason, draft: NewReply, trace: StoredTrace | None = None
) -> Review:
    review = Review(
        turn_id=turn_id,
        user_id=draft.user_id,
        case_id=life.case.id,
        ticket_id=life.require_open().id,
        draft_id=await replies.draft(life.conn, draft, trace),
        reason=reason,
        opened_at=life.at,
    )
    await life.apply(ReviewOpened(review))
    assert life.review
    return life.review


async def announce_plainly(conn: Connection, office: Office, review: Review) -> None:
    """For a turn that keeps failing: the draft as it stands, on the supervisors' card."""
    if await reviews.reach(conn, review.id, "announced"):
        team = office.team()
        await notices.show_to_supervisors(conn, team, Kind.REVIEW_CARD, review.id, review.case_id)


async def claim(
    conn: Connection, office: Office, review_id: int, version: int, by: str
) -> tuple[Lifecycle, Reply]:
    """The case and the draft, if this person may still decide this version of it."""
    require_supervisor(office.team(), by)
    life, draft = await _lock(conn, office, await reviews.get(conn, review_id), by)
    is_pending = life.review and life.review.id == review_id
    drafts.require_undecided(draft if is_pending else replace(draft, status="discarded"), version)
    return life, draft


async def conclude(conn: Connection, office: Office, review: Review) -> int | None:
    """Does what was decided, once, and only while the ticket is open. Gives the reply sent."""
    life, draft = await _lock(conn, office, review, review.decided_by)
    if not await reviews.reach(conn, review.id, "concluded"):
        return None
    await replying.drop_drafts(life, "reviewed", "holding")
    ticket = life.open_ticket if draft.status == "draft" else None  # closing discards the draft
    if ticket and review.status == "approved":
        await tickets.escalate(life, one_higher(ticket.priority))
        await notices.tell_owner(life, "escalated", review.id)
        await replies.release(conn, draft, life.by)
        return draft.id
    await replies.discard(conn, draft, life.by)
    if not (ticket and life.by):
        return None
    if ticket.assignee != life.by:
        await tickets.assign(life, life.by)
    with replying_in(life.case.language):
        words = phrase("person-will-follow-up", reference=ticket.reference)
    reply = replying.reply_in(life, (draft.channel, draft.thread_ts), "rejected", words)
    reply = replace(reply, user_id=draft.user_id, case_id=draft.case_id)  # it may be a colleague's
    why = "A supervisor rejected the draft and took the ticket."
    trace: StoredTrace = {"path": [], "why": why, "recalled": []}
    owner = await replying.owner_to_name(life, draft.channel)
    return await replies.send(conn, replace(reply, handler=owner, firm=True), trace)


async def _lock(
    conn: Connection, office: Office, review: Review | None, by: str | None
) -> tuple[Lifecycle, Reply]:
    if review is None:
        raise GoneError
    life = await Lifecycle.of_ticket(conn, office, review.ticket_id, by)
    draft = await replies.get(conn, review.draft_id)
    assert draft
    return life, draft
