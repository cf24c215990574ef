"""Deciding a review, and acting on the decision."""

from typing import Literal

from graph import wording
from graph.desk import drafts, notices
from graph.desk import tickets as desk
from graph.desk.office import Office
from graph.priorities import one_higher
from kb import cases, outbox, replies, reviews, tickets
from kb.db import Connection
from kb.replies import NewReply
from kb.reviews import Review

Refusal = Literal["not_supervisor", "gone", "decided", "old_draft"]


async def decide(
    conn: Connection,
    office: Office,
    review_id: int,
    version: int,
    verdict: Literal["approved", "rejected"],
    by: str,
) -> Refusal | None:
    """Records a click, which resumes the paused turn; or says why it counts for nothing."""
    if refusal := await refusal_of(conn, office, review_id, version, by):
        return refusal
    review = await reviews.get(conn, review_id)
    assert review
    await reviews.decide(conn, review_id, verdict, by, office.now())
    await tickets.log_event(conn, review.ticket_id, by, verdict, office.now())
    await tickets.mark_responded(conn, review.ticket_id, office.now())
    await outbox.refresh_cards(conn, review.case_id)
    return None


async def edit_draft(
    conn: Connection, office: Office, review_id: int, version: int, text: str, by: str
) -> Refusal | None:
    if refusal := await refusal_of(conn, office, review_id, version, by):
        return refusal
    review = await reviews.get(conn, review_id)
    draft = review and await replies.get(conn, review.draft_id)
    assert review
    assert draft
    if text != draft.text:
        await replies.edit(conn, draft, text)
        await tickets.log_event(conn, review.ticket_id, by, "edited_draft", office.now())
        await outbox.refresh_cards(conn, review.case_id)
    return None


async def refusal_of(
    conn: Connection, office: Office, review_id: int, version: int, by: str
) -> Refusal | None:
    """Takes the case's lock, so that the answer holds until the transaction ends."""
    if not office.team().is_supervisor(by):
        return "not_supervisor"
    review = await reviews.get(conn, review_id)
    if review is None or await cases.lock(conn, review.case_id) is None:
        return "gone"
    pending = await reviews.pending_for(conn, review.case_id)
    if pending is None or pending.id != review_id:
        return "decided"
    draft = await replies.get(conn, review.draft_id)
    return None if draft and draft.version == version else "old_draft"


async def cancel(conn: Connection, office: Office, case_id: int) -> None:
    if review := await reviews.pending_for(conn, case_id):
        await reviews.decide(conn, review.id, "cancelled", None, office.now())
        await outbox.refresh_cards(conn, case_id)


async def announce_plainly(conn: Connection, office: Office, review: Review) -> None:
    """For a turn that cannot reach its pause: the draft as it stands, on the supervisors' card."""
    if await reviews.reach(conn, review.id, "announced"):
        team = office.team()
        await notices.show_to_supervisors(conn, team, "review_card", review.id, review.case_id)


async def conclude(conn: Connection, office: Office, review: Review) -> int | None:
    """Does what was decided, once. Gives the reply that it sent, if any."""
    case = await cases.lock(conn, review.case_id)
    if case is None or not await reviews.reach(conn, review.id, "concluded"):
        return None
    draft, ticket = (
        await replies.get(conn, review.draft_id),
        await tickets.get(conn, review.ticket_id),
    )
    assert draft
    assert ticket
    await drafts.drop_holding_lines(conn, case.id)
    by = review.decided_by
    if review.status == "approved":
        priority = one_higher(ticket.priority)
        ticket = await desk.escalate(conn, office, ticket, case.category, priority, by)
        owner = notices.owners_addresses(office.team(), ticket.assignee)
        await notices.tell(conn, owner, case.id, "escalated", str(review.id))
        await replies.set_handler(conn, draft.id, ticket.assignee)
        await replies.release(conn, draft, by)
        return draft.id
    await replies.discard(conn, draft, by)
    if review.status == "cancelled" or by is None:
        return None
    await desk.assign(conn, office, ticket, by, by)
    follow_up = NewReply(
        user_id=draft.user_id,
        kind="rejected",
        text=wording.person_will_follow_up(ticket.reference),
        at=office.now(),
        case_id=case.id,
        channel=draft.channel,
        thread_ts=draft.thread_ts,
        handler=by,
        firm=True,
    )
    why = "A supervisor rejected the draft and took the ticket."
    return await replies.send(conn, follow_up, {"path": [], "why": why, "recalled": []})
