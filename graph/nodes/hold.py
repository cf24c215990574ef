"""hold and human_review: all that must precede a pause, and then the pause alone."""

from langgraph.types import interrupt

from graph import openings, wording
from graph.actions import hold_case
from graph.casework import Casework
from graph.desk import notices
from graph.filing import settle_messages
from graph.nodes.recall import nothing_recalled
from graph.services import Services
from graph.state import State, SupersededError
from kb import jobs, outbox, replies, reviews, tickets
from kb.db import Connection
from kb.outbox import Address
from kb.reviews import Review


async def hold(state: State, services: Services) -> State:
    """Two steps, so that safety advice is on its way before a model is asked for a draft."""
    async with services.db.transaction() as conn:
        review = await reviews.of_turn(conn, state["contact"]["turn_id"])
        review = review or await _open_review(conn, state, services)
    if not review.announced:
        await _announce(review, state, services)
    # The pause may last for days, and needs no copy of what was recalled.
    return {"review_id": review.id, "recollection": nothing_recalled()}


async def human_review(state: State) -> State:
    return {"verdict": interrupt({"review_id": state["review_id"]})}


async def _open_review(conn: Connection, state: State, services: Services) -> Review:
    contact = state["contact"]
    await settle_messages(conn, state)
    work = Casework(conn, services.office, {**state, "path": [*state["path"], "human_review"]})
    filed, ticket = await hold_case(work)
    draft = work.reply(
        "approved", openings.template(state), wording.reviewed(ticket.reference), firm=True
    )
    review_id = await reviews.add(
        conn,
        turn_id=contact["turn_id"],
        user_id=contact["user_id"],
        case_id=filed.case_id,
        ticket_id=ticket.id,
        draft_id=await replies.draft(conn, draft, work.trace),
        reason=state["plan"]["hold"],
        opened_at=services.office.now(),
    )
    await jobs.queue_memory_sync(conn, [filed.customer_id])
    review = await reviews.get(conn, review_id)
    assert review
    return review


async def _announce(review: Review, state: State, services: Services) -> None:
    contact, team = state["contact"], services.office.team()
    opening = await openings.compose(state, services.judge, "review")
    # A card in the thread would show a customer what draft mode or a pause is holding back.
    in_thread = contact["audience"] != "dm" and contact["mode"] == "live"
    if team.channel and contact["audience"] == "shared":
        in_thread = False
    seen_there = in_thread and await services.chat.supervisors_can_read(contact["channel"])
    async with services.db.transaction() as conn:
        ticket = await tickets.get(conn, review.ticket_id)
        if ticket is None:
            raise SupersededError
        if not await reviews.reach(conn, review.id, "announced"):
            return
        ending = wording.reviewed(ticket.reference)
        text, bare = wording.join(opening.text, ending), wording.join(opening.bare, ending)
        await replies.reword(conn, review.draft_id, text, bare, opening.quotes)
        if in_thread:
            thread = Address.for_customer(
                review.user_id, contact["channel"], contact["lead"]["thread_ts"]
            )
            await outbox.add(
                conn, "review_prompt", review.id, thread, case_id=review.case_id, live=True
            )
        if team.channel or not seen_there:
            await notices.show_to_supervisors(conn, team, "review_card", review.id, review.case_id)
