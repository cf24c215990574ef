"""Decide: hands the facts to the policy."""

from graph import policy
from graph.services import Judge
from graph.state import State


async def decide(state: State, judge: Judge) -> State:
    has_answer = state["articles"].answer is not None
    facts = policy.Facts(state["contact"], state["subject"], has_answer, judge.repeat_limit)
    return {"plan": policy.decide(facts)}


def needs_review(state: State) -> bool:
    """A case has one pending review: a later report joins it, and pauses nothing."""
    case = state["subject"].case
    return state["plan"].action == "review" and not (case and case.in_review)
