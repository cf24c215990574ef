"""What follows a fix or an answer, short of a plain yes or no."""

from graph.language.cues import states_fault
from graph.policy.facts import Facts
from graph.state import Plan

_A_FACT_WORDS, _SLIGHT_WORDS, _WEIGHTY_WORDS = 5, 6, 15
_NO_BARE_FACT = {
    "discovers", "stands_down", "sounds_cured", "tells_a_change", "all_well", "refers_back",
    "pleasantry", "will_try",
}  # fmt: skip


def goes_to_try(facts: Facts) -> Plan | None:
    """Whoever says what they will do next needs nothing of us yet."""
    is_advised = facts.case and facts.case.status == "advised" and facts.in_conversation
    manner, is_settled = facts.reading.manner, facts.reading.verdict == "worked"
    has_more = manner & {"asks", "troubled", "unchanged"} or facts.reading.wants_person
    if is_advised and "will_try" in manner and not (is_settled or has_more):
        return Plan("attach", "They are yet to try it.", silent=not facts.owed_a_word, reacts=True)
    return None


def after_a_fix(facts: Facts) -> Plan | None:
    """Only a plain yes closes a case, which `follow_up` sees to. A no is a complaint."""
    case, verdict, said = facts.case, facts.reading.verdict, facts.understanding.said_before
    if (
        not (case and case.status == "advised" and facts.in_conversation)
        or facts.reading.wants_person
    ):
        return None
    if facts.reading.intent == "not_fixed":
        has_more = facts.knowledge.steps_left and "next_steps" not in said and facts.may_converse
        manner = facts.reading.manner
        may_go_on = has_more and "unchanged" in manner and "partly_better" not in manner
        return Plan("next_steps", "Some of the fix's steps are untried.") if may_go_on else None
    is_thanks = (
        case.was_answered and "signs_off" in facts.reading.manner and not facts.reading.is_complaint
    )
    if facts.reading.intent in ("fixed", "cancel") or is_thanks or facts.gives_leave_to_close:
        return None
    if facts.reading.is_pressing or facts.reading.intent == "status":
        return Plan("ticket", "The customer is still waiting for help, after the fix.")
    asks = verdict == "question" or facts.awaits_answer
    if facts.knowledge.answer and facts.may_converse and (asks or case.was_answered):
        return Plan("answer", "A further question, which something on file answers.")
    if asks:
        return Plan("ticket", "The customer has a question about the fix.")
    may_check = (
        (verdict == "unclear" or facts.reading.manner & {"hopeful", "stands_down"})
        and not {"check_in", "answer_check"} & set(said)
        and facts.may_converse
    )
    if may_check and not (facts.understanding.mishap or _tells_of_more_trouble(facts)):
        return Plan("check", "It does not say whether the fix worked.")
    is_news = facts.subject.link == "thread" or facts.contact.audience == "dm"
    if is_news and (_rules_the_fix_out(facts) or _tells_of_a_finding(facts)):
        return Plan("ticket", "The customer tells of an obstacle or a finding after the fix.")
    if verdict == "unclear" and not facts.reading.manner & {"pleasantry", "is_glad"}:
        return Plan("ticket", "It is still unclear whether the fix worked.")
    return None


def _tells_of_more_trouble(facts: Facts) -> bool:
    manner = facts.reading.manner
    is_a_fault = "troubled" in manner or (
        "states_fault" in manner and "tells_a_change" not in manner
    )
    return (is_a_fault and not manner & {"hopeful", "all_well"}) or _rules_the_fix_out(facts)


def _rules_the_fix_out(facts: Facts) -> bool:
    """A bare fact says why an answer does not apply, or is one that the fix leaves to us."""
    manner, understanding = facts.reading.manner, facts.understanding
    is_short = len(facts.contact.text.split()) < _A_FACT_WORDS
    if is_short or understanding.tried or manner & _NO_BARE_FACT:
        return False
    is_an_exception = facts.reading.verdict == "unclear" and "adds_detail" in manner
    was_answered = facts.case is not None and facts.case.was_answered
    return understanding.fix_may_need_us or (was_answered and is_an_exception)


def _tells_of_a_finding(facts: Facts) -> bool:
    """Which "it's the USB one" does not, while they have yet to try the fix."""
    manner, text = facts.reading.manner, facts.contact.text
    is_a_detail, words = "adds_detail" in manner, len(text.split())
    leans = manner & {"refers_back", "circumstance"}
    is_content = "untroubled" in manner and (
        manner & {"hopeful", "is_glad"} or (facts.case and facts.case.was_answered)
    )
    if (
        is_content
        or "all_well" in manner
        or (leans and words <= _SLIGHT_WORDS and not states_fault(text))
    ):
        return False
    is_its_answer = is_a_detail and not (leans or facts.case is None or facts.case.was_answered)
    is_weighty = is_a_detail and words >= _WEIGHTY_WORDS
    return facts.reading.intent == "problem" or is_its_answer or is_weighty
