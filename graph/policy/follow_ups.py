"""Words about a case that report nothing: details, questions, good news and cancelling."""

from graph.language.asks import things_in
from graph.language.names import words_shared
from graph.memory.frustration import FRUSTRATED
from graph.policy.facts import Facts
from graph.state import Plan

WANTED_AFTER_ALL = Plan("ticket", "What was withdrawn is wanted after all.")
_A_LONG_WAIT, _NEGLECT = 4 * 3600, 4 * 24 * 3600  # seconds
_NEWS = {"worsens", "persists", "hopeful", "has_news", "bereaved", "shaken"}


def follow_up(facts: Facts) -> Plan | None:
    """Messages that are about a case, and report nothing."""
    intent, case = facts.reading.intent, facts.case
    if facts.subject.mistaken and case is None:
        return Plan("unlink", "The customer says that this is a different problem.")
    is_a_return = intent == "not_fixed" or (
        facts.subject.link == "memory" and facts.reading.recurring
    )
    if facts.reading.wants_person and not is_a_return:
        if facts.has_open_ticket:
            return Plan("status", "The customer asked for a person.")
        return Plan("ticket", "The customer asked for a person.", is_report=case is None)
    if intent == "cancel" or facts.gives_leave_to_close:
        return _cancellation(facts)
    is_asking = facts.reading.manner & {"has_a_question", "asks_for_work"}
    if facts.understanding.was_misread and facts.has_open_ticket and not is_asking:
        return Plan("confirm", "The customer says that nothing is wrong.")
    if intent == "fixed" and case and (facts.contact.stated_intent or case.status != "closed"):
        return Plan("confirm", "The customer says that it works now.")
    return None


def _cancellation(facts: Facts) -> Plan | None:
    """It closes only a case that it surely means, and never one that is held."""
    case, text = facts.case, facts.contact.text
    is_named = facts.reading.product or (case and words_shared(text, case.account))
    is_meant = facts.in_conversation or is_named or facts.understanding.references
    if facts.subject.which_case and (is_meant or facts.contact.addressed):
        return Plan("status", "It cancels one of several tickets.")
    if case is None or case.status == "closed" or not (is_meant or facts.contact.addressed):
        return None
    if case.hold or case.in_review:
        return Plan("relay", "It cancels a case that is held.")
    if case.category == "request" and set() < things_in(text) < things_in(case.account):
        return Plan("relay", "It cancels only a part of what was asked for.")
    return Plan("withdraw", "The customer no longer needs it.")


def after_closing(facts: Facts) -> Plan | None:
    """Only a fault reopens a ticket's matter. All else but thanks is for whoever had it."""
    case, reading = facts.case, facts.reading
    if not (case and case.status == "closed" and case.disclosed.ticket and facts.in_conversation):
        return None
    if case.was_withdrawn and "resumes" in reading.manner:
        return WANTED_AFTER_ALL
    is_a_remark = reading.intent in ("question", "request", "chatter", "fragment")
    if not is_a_remark or "pleasantry" in reading.manner:
        return None
    is_thanks = "sounds_cured" in reading.manner and "has_a_question" not in reading.manner
    if (facts.awaits_answer and not is_thanks) or reading.manner >= {"about_the_work", "asks"}:
        return Plan("relay", "A question about a closed ticket.", doubtful=True)
    may_be_amiss = reading.manner & {"displeased", "objects"} or reading.doubtful
    silent = not (may_be_amiss or facts.owed_a_word)
    return Plan("attach", "A remark on a closed ticket.", silent=silent, reacts=True)


def detail(facts: Facts) -> Plan:
    in_thread, manner = facts.subject.link == "thread", facts.reading.manner
    is_heated = facts.reading.is_pressing or facts.reading.frustration >= FRUSTRATED
    needs_words = (
        (in_thread and "about_the_work" in manner)
        or (is_heated and facts.subject.link != "burst")
        or "may_cancel" in manner
        or facts.reading.need
    )
    if facts.has_open_ticket and manner & {"persists", "unchanged"} and _has_waited(facts):
        return Plan("status", "The problem is still there, and its ticket is open.")
    if _is_neglected(facts) and not manner & {"pleasantry", "can_wait"}:
        return Plan("status", "The customer has written again, and has had no answer.")
    if facts.case and facts.has_open_ticket and (facts.awaits_answer or needs_words):
        is_impatient = (
            manner & {"chases", "asks_for_news"} or facts.reading.frustration >= FRUSTRATED
        )
        if is_impatient and not facts.case.hold:
            return Plan("status", "The customer is tired of waiting.")
        return Plan("relay", "A question for the ticket's owner.")
    # With no ticket there is no owner to read it, so staff get it listed.
    pressing = in_thread or facts.reading.recurring
    unheard = pressing and not facts.has_open_ticket and facts.reading.is_complaint
    answers_us = facts.has_open_ticket and (
        facts.understanding.was_asked or (facts.case and facts.case.awaits_acceptance)
    )
    is_grave = facts.case is not None and facts.case.is_urgent and "pleasantry" not in manner
    is_a_fault = "states_fault" in manner and not manner & {"refers_back", "circumstance"}
    has_changed = manner & _NEWS or is_a_fault or facts.reading.concerns - {"thanks_staff"}
    is_news = facts.has_open_ticket and (
        has_changed or facts.understanding.mishap or facts.understanding.was_thought_over
    )
    # A mark on a new thread would not say where its words have gone.
    is_adrift = (
        facts.subject.link == "memory" and facts.has_open_ticket and not facts.subject.greeted
    )
    is_spoken_to = in_thread or facts.contact.addressed
    is_owed = facts.owed_a_word or answers_us or is_adrift
    silent = not (is_owed or (is_spoken_to and (is_grave or is_news)))
    return Plan("attach", "A further detail.", silent=silent, reacts=True, doubtful=unheard)


def _is_neglected(facts: Facts) -> bool:
    case = facts.case
    ticket = case.disclosed.ticket if case and facts.has_open_ticket else None
    is_unanswered = ticket and not (ticket.responded_at or ticket.stage or facts.awaits_answer)
    return bool(case and is_unanswered and case.idle_seconds > _NEGLECT)


def _has_waited(facts: Facts) -> bool:
    return facts.case is not None and facts.case.idle_seconds > _A_LONG_WAIT and not facts.case.hold
