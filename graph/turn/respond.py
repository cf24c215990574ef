"""Respond and retain: they write to the outbox and the queue, and wait for neither."""

from graph.desk import reviews as desk
from graph.services import Services
from graph.state import Ask, State
from graph.turn import openings
from graph.turn.actions import carry_out
from kb import jobs
from kb.cases import reviews
from kb.messaging import traces


async def respond(state: State, services: Services) -> State:
    if "review_id" in state:
        return await _act_on_verdict(state, services)
    opened = [_opening(ask, services) for ask in state["asks"]]
    async with services.db.transaction() as conn:
        ending: State = {**state, "path": [*state["path"], "retain_memory"]}
        works = await carry_out(conn, services.office, ending, opened)
    customer_id = next((work.life.case.customer_id for work in works if work.life), None)
    return {"customer_id": customer_id, "reply_id": None}


def _opening(ask: Ask, services: Services) -> openings.Opening:
    plan, is_a_fault = ask["plan"], ask["subject"].reading.intent == "problem"
    if plan.action == "answer" and not is_a_fault:
        return openings.Opening("", "")
    if plan.action in ("clarify", "ticket"):
        return openings.compose(ask, services.office.hours)
    return openings.template(ask, services.office.hours)


async def _act_on_verdict(state: State, services: Services) -> State:
    # The row, not the resumed value, says what was decided: only one click can have changed it.
    async with services.db.transaction() as conn:
        review = await reviews.get(conn, state["review_id"])
        reply_id = await desk.conclude(conn, services.office, review) if review else None
    return {"customer_id": None, "reply_id": reply_id}


async def retain_memory(state: State, services: Services) -> State:
    if state["customer_id"] or state["reply_id"]:
        async with services.db.connection() as conn:
            if state["customer_id"]:
                await jobs.queue_memory_sync(conn, state["customer_id"])
            if state["reply_id"]:
                await traces.set_path(conn, state["reply_id"], state["path"])
    return {}
