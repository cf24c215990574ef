"""Hold and human review: all that must precede a pause, and then the pause alone."""

from langgraph.types import interrupt

from graph.desk import notices, replying
from graph.desk.reviews import announce_plainly, open_review
from graph.language.catalogue import phrase
from graph.services import Services
from graph.state import State, main_ask
from graph.turn import openings
from graph.turn.actions import carry_out
from kb import jobs
from kb.cases import reviews
from kb.cases.reviews import Review
from kb.messaging import outbox, replies
from kb.messaging.outbox import Address, Kind


async def hold(state: State, services: Services) -> State:
    office, ask = services.office, main_ask(state)
    templates = [openings.template(each, office.hours) for each in state["asks"]]
    async with services.db.transaction() as conn:
        paused: State = {**state, "path": [*state["path"], "human_review"]}
        work = next(e for e in await carry_out(conn, office, paused, templates) if e.ask is ask)
        life, reason = work.holder, ask["plan"].hold
        assert life
        assert reason
        ending = phrase("reviewed", reference=life.require_open().reference)
        draft = work.reply("approved", ending, openings.compose(ask, office.hours))
        review = await open_review(life, state["contact"].turn_id, reason, draft, work.trace)
        await jobs.queue_memory_sync(conn, work.own.case.customer_id)
    await announce(review, services)
    return {"review_id": review.id}


async def human_review(state: State) -> State:
    return {"verdict": interrupt({"review_id": state["review_id"]})}


async def announce(review: Review, services: Services) -> None:
    """Asks for a decision, in the customer's thread if fitting, and where supervisors are."""
    team, chat = services.office.team(), services.chat
    async with services.db.connection() as conn:
        draft = await replies.get(conn, review.draft_id)
        if draft is None:
            return
        if draft.channel is None:  # a logged job has no thread
            async with conn.transaction():
                await announce_plainly(conn, services.office, review)
            return
        mode = await replying.mode_of(conn, services.office, draft.channel)
    kept_from = ("dm", "shared") if team.channel else ("dm",)
    # A card in the thread would show a customer what draft mode or a pause is holding back.
    in_thread = mode == "live" and await chat.audience(draft.channel) not in kept_from
    seen_there = in_thread and await chat.supervisors_can_read(draft.channel)
    async with services.db.transaction() as conn:
        if not await reviews.reach(conn, review.id, "announced"):
            return
        if in_thread:
            thread = Address.for_customer(review.user_id, draft.channel, draft.thread_ts)
            await outbox.add(conn, Kind.REVIEW_PROMPT, review.id, thread, case_id=review.case_id)
        if team.channel or not seen_there:
            await notices.show_to_supervisors(
                conn, team, Kind.REVIEW_CARD, review.id, review.case_id
            )
