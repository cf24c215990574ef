"""Decide: hands each ask's facts to the policy."""

from graph import policy
from graph.policy.facts import CONVERSING, Facts
from graph.services import Judge
from graph.state import Ask, State, main_ask


async def decide(state: State, judge: Judge) -> State:
    asks: list[Ask] = []
    # One reply can carry one question or one fix, and none beside a hold.
    may_converse = not any(ask["subject"].reading.hold for ask in state["asks"])
    may_hold = may_converse
    may_converse &= state["contact"].job is None  # staff have decided that it needs a ticket
    for ask in state["asks"]:
        facts = Facts(
            contact=ask["contact"],
            understanding=ask["understanding"],
            subject=ask["subject"],
            knowledge=ask["knowledge"],
            repeat_limit=judge.repeat_limit,
            may_converse=may_converse,
            may_hold=may_hold,
        )
        plan = policy.decide(facts)
        may_converse &= plan.action not in CONVERSING
        may_hold &= plan.hold is None
        asks.append({**ask, "plan": plan})
    return {"asks": asks}


def needs_review(state: State) -> bool:
    """A case has one pending review: a later report joins it, and pauses nothing."""
    ask = main_ask(state)
    case = ask["subject"].joins or ask["subject"].case
    return ask["plan"].action == "review" and not (case and case.in_review)
