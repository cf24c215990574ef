"""Where the bot says little or nothing: small talk, taken threads and paused channels."""

from dataclasses import replace

from graph.policy.facts import CONVERSING, Facts
from graph.policy.follow_ups import detail
from graph.state import Plan

_A_WAIT = 1200  # seconds


def small_talk(facts: Facts) -> Plan:
    reading, link = facts.reading, facts.subject.link
    about_the_case = reading.intent == "fragment" or reading.frustration > 0
    is_ongoing = link == "thread" and facts.case is not None and facts.case.status != "closed"
    if is_ongoing or (facts.in_conversation and about_the_case) or link == "memory":
        return detail(facts)
    if facts.knowledge.answer and facts.case is None and facts.may_converse:
        return Plan("answer", "Something on file answers it.", is_report=True)
    if facts.knowledge.source and facts.case is None and "has_a_question" in reading.manner:
        return Plan("ticket", "It is a question that something on file may answer.", is_report=True)
    if facts.owed_a_word:
        return Plan("greet", "It is addressed to the bot, and states no problem.")
    return Plan(
        "ignore",
        "It states no problem.",
        silent=True,
        reacts=facts.contact.audience == "dm" or link == "thread",
        doubtful=reading.doubtful,
    )


def hushed_if_need_be(plan: Plan, facts: Facts) -> Plan:
    is_left_to_staff = facts.contact.taken_by and not _tells_of_a_promise(plan, facts)
    return _hushed(plan, facts) if is_left_to_staff or facts.contact.mode == "paused" else plan


def _hushed(plan: Plan, facts: Facts) -> Plan:
    """Where the bot keeps quiet, a complaint goes to a person and the rest is passed on."""
    is_owed_its_number = facts.contact.by_staff and facts.contact.mode != "paused"
    action, quiet = plan.action, replace(plan, silent=not is_owed_its_number, reacts=False)
    if action in (*CONVERSING, "review"):
        why = "Staff have taken the thread." if facts.contact.taken_by else "The channel is paused."
        return replace(quiet, action="ticket", hold=None, why=why)
    if action in ("ignore", "greet", "history", "status", "recall", "withdraw", "merge"):
        is_news = facts.subject.link == "thread" or action in ("status", "withdraw")
        action = "attach" if is_news and facts.case else "ignore"
    # Whoever has taken the thread may be slow, and a mark shows that they have been chased.
    is_slow = facts.contact.taken_by and facts.case and facts.case.idle_seconds > _A_WAIT
    is_kept_waiting = is_slow and facts.has_open_ticket and facts.reading.is_chasing
    if is_kept_waiting and action in ("attach", "relay"):
        return replace(quiet, action="attach", reacts=True, chases=True)
    return replace(quiet, action=action)


def _tells_of_a_promise(plan: Plan, facts: Facts) -> bool:
    """To promise in a thread is to take it over, which must not hide the date from its customer."""
    told = facts.subject.others_case or (facts.case and facts.case.disclosed)
    return plan.action == facts.reading.intent == "status" and bool(told and told.promises)
