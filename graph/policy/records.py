"""Questions about the bot and its records, and corrections to them."""

from graph.language.references import references_in
from graph.policy.facts import Facts
from graph.state import Plan

_AT_LENGTH = 15  # words


def about_us(facts: Facts) -> Plan | None:
    is_asked = "asks_if_bot" in facts.reading.manner and (
        facts.contact.addressed or facts.in_conversation
    )
    has_no_more = facts.reading.vague or facts.reading.intent != "problem"
    return Plan("greet", "It asks whether this is a bot.") if is_asked and has_no_more else None


def correction(facts: Facts) -> Plan | None:
    if facts.subject.duplicate:
        return Plan("merge", "The customer says that two tickets are one matter.")
    if not facts.subject.corrects_device:
        return None
    return Plan("attach", "The customer named the wrong device.")


def enquiry(facts: Facts) -> Plan | None:
    intent, subject = facts.reading.intent, facts.subject
    is_for_us = facts.contact.addressed or facts.in_conversation
    if subject.not_found and not references_in(subject.not_found):
        return Plan("ticket", "It asks about a reference that is not on record.", is_report=True)
    if intent == "erasure" or (intent == "history" and is_for_us):
        return Plan("history", "The customer asked what is remembered, or to have it erased.")
    if intent == "last_time" and (is_for_us or facts.case or subject.shared.last_repair):
        return Plan("recall", "The customer asked what was done before.")
    is_stuck = facts.in_conversation and facts.case and facts.case.status == "advised"
    if (intent != "status" or is_stuck) and not subject.not_found:
        return None
    is_listing = subject.open_here is not None
    is_on_record = facts.case or subject.which_case or subject.others_case or is_listing
    is_of_a_repair = "asks_if_ready" in facts.reading.manner and facts.reading.product
    is_meant = is_for_us or facts.contact.in_thread or facts.reading.product
    is_at_length = len(facts.contact.text.split()) >= _AT_LENGTH
    is_explained = is_at_length or (is_meant and "has_business" in facts.reading.manner)
    if (is_of_a_repair or is_explained) and not (is_on_record or subject.not_found):
        return Plan("ticket", "It asks after work that is not on record.", is_report=True)
    is_named = facts.reading.product or facts.reading.manner & {"possessive", "all_of_them"}
    means_a_ticket = subject.not_found or is_named
    if is_on_record or is_for_us or means_a_ticket:
        return Plan(
            "status", "A question about a ticket's state.", doubtful=bool(subject.not_found)
        )
    return Plan("ignore", "It asks for news of nothing on record.", silent=True, doubtful=True)
