"""decide: hands the facts to the policy."""

from graph import policy
from graph.services import Judge
from graph.state import State, subject_case


async def decide(state: State, judge: Judge) -> State:
    facts = policy.Facts(
        contact=state["contact"],
        reading=state["reading"],
        subject=state["subject"],
        case=subject_case(state),
        has_answer=state["articles"]["answer"] is not None,
        repeat_limit=judge.repeat_limit,
    )
    return {"plan": policy.decide(facts)}


def needs_review(state: State) -> bool:
    """A case has one pending review: a later report joins it, and pauses nothing."""
    case = subject_case(state)
    return state["plan"]["action"] == "review" and not (case and case["in_review"])
