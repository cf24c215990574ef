"""The policy is a pure function, so its promises can be checked for every mix of facts."""

from datetime import UTC, datetime
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from graph.engines.reading import Intent, Manner, Reading, Verdict
from graph.policy import decide
from graph.policy.facts import CONVERSING, Facts
from graph.policy.reports import QUESTION_LIMIT
from graph.state import Contact, Knowledge, KnownCase, Said, Subject, Understanding
from kb.knowledge.sources import Source

flag = st.booleans()
cases = st.builds(
    KnownCase,
    id=st.just(1),
    status=st.sampled_from(["asking", "advised", "ticketed", "closed"]),
    hold=st.sampled_from([None, "legal", "safety"]),
    reports=st.integers(1, 4),
    questions_asked=st.integers(0, QUESTION_LIMIT),
    in_review=flag,
)


@st.composite
def facts(draw):
    case = draw(st.none() | cases)
    said = Said(1, "1", "1", datetime.now(UTC), "words", draw(st.sampled_from([[], ["photo"]])))
    contact = Contact(
        turn_id="",
        user_id="U2",
        channel="C1",
        audience="public",
        messages=[said],
        lead=said,
        taken_by=draw(st.sampled_from([None, "U1"])),
        mode=draw(st.sampled_from(["live", "draft", "paused"])),
        **{name: draw(flag) for name in ("addressed", "edited", "flooding")},
    )
    reading = Reading(
        intent=draw(st.sampled_from(get_args(Intent))),
        hold=draw(st.sampled_from([None, None, None, "legal", "safety"])),
        verdict=draw(st.sampled_from([None, *get_args(Verdict)])),
        manner=draw(st.frozensets(st.sampled_from(get_args(Manner)), max_size=2)),
        frustration=draw(st.integers(0, 3)),
        **{name: draw(flag) for name in ("doubtful", "vague", "recurring", "wants_person")},
    )
    subject = Subject(
        reading=reading,
        case=case,
        link=draw(st.sampled_from(["thread", "burst", "memory"])) if case else None,
        which_device=draw(st.sampled_from([[], ["Dell", "ThinkPad"]])),
        greeted=draw(flag),
    )
    return Facts(
        contact=contact,
        understanding=Understanding(reading),
        subject=subject,
        knowledge=Knowledge(source=Source(id="KB-1", title="Jam"), is_sure=draw(flag)),
        repeat_limit=3,
        may_converse=draw(flag),
    )


@settings(max_examples=1000, derandomize=True, deadline=None)
@given(facts())
def test_the_policy_keeps_its_promises(facts):
    plan, case, hold = decide(facts), facts.case, facts.reading.hold
    is_in_passing = facts.contact.edited or facts.contact.flooding

    if hold == "safety" and not (case and case.hold == "safety" and is_in_passing):
        assert (plan.action, plan.hold, plan.silent) == ("review", "safety", False)
    if hold or (case and case.status not in ("asking", "advised")):
        assert plan.action not in ("answer", "clarify")
    if (facts.contact.taken_by or facts.contact.mode == "paused") and not plan.silent:
        assert plan.hold in ("legal", "safety")
    if case and case.questions_asked == QUESTION_LIMIT:
        assert plan.action != "clarify"
    if case is None:
        assert plan.action not in ("attach", "relay", "confirm", "withdraw", "unlink")
    if plan.action == "confirm":
        assert facts.reading.intent == "fixed"
    if plan.action == "withdraw":
        assert (case.hold, case.in_review) == (None, False)
    if not facts.may_converse:
        assert plan.action not in CONVERSING
    if plan.hold == "repeat":
        assert case.reports >= 2 or case.in_review
