"""What words mean in the conversation that they carry on, beyond what they mean alone."""

from dataclasses import replace

from graph.engines.reading import Reading
from graph.language.cues import is_question
from graph.state import Contact, KnownCase

_MAY_REPORT = ("fragment", "problem", "not_fixed")
_SIGNS_OF_A_CURE = {"all_well", "sounds_cured", "hopeful", "stands_down", "may_close", "signs_off"}


def as_follow_up(contact: Contact, reply: Reading, case: KnownCase) -> Reading:
    is_graver = "worsens" in reply.manner or (
        "hints_at_hazard" in reply.manner and not is_question(contact.text)
    )
    if case.hold == "safety" and case.status == "ticketed" and is_graver:
        return replace(reply, intent="problem", hold="safety", priority="urgent")
    if case.status == "ticketed" and _is_no_verdict(reply, case):
        return replace(reply, intent="fragment")
    if case.status == "ticketed" and "has_a_question" in reply.manner and _sounds_mended(reply):
        return replace(reply, intent="question")
    if is_good_news_of(case, reply):
        return replace(reply, intent="fixed")
    is_calm = case.status == "ticketed" and not _is_grave(case, reply)
    # "It's in good condition" mends no request, and "it's all backed up" no spill.
    may_be_mended = (case.category != "request" or "is_glad" in reply.manner) and not case.mishap
    # Its owner is told, and nothing closes, so a likely cure is enough.
    has_more = reply.recurring or "asks" in reply.manner or reply.is_pressing
    is_cured = is_calm and may_be_mended and "sounds_cured" in reply.manner and not has_more
    if stands_down(case, reply) or is_cured:
        return replace(reply, intent="fixed")
    if is_calm and "hopeful" in reply.manner and reply.intent == "status":
        return replace(reply, intent="fragment")
    if case.status == "closed" and not reply.hold:
        return _after_closing(contact, reply, case)
    return _as_a_detail(contact, reply)


def _as_a_detail(contact: Contact, reply: Reading) -> Reading:
    adds_to_it = reply.intent == "chatter" and bears_on_the_case(contact, reply)
    return replace(reply, intent="fragment") if adds_to_it else reply


def _after_closing(contact: Contact, reply: Reading, case: KnownCase) -> Reading:
    if "stands_down" in reply.manner:
        return replace(reply, intent="chatter")
    if reply.intent in ("chatter", "status") and _is_plainly_amiss(reply):
        return replace(reply, intent="problem", vague=False)
    if reply.intent not in _MAY_REPORT:
        return _as_a_detail(contact, reply)
    if is_troubled(contact, reply):
        return replace(reply, intent="problem") if reply.intent == "fragment" else reply
    # With no ticket, there is no owner to judge what is in doubt.
    is_calm = "untroubled" in reply.manner and ("is_glad" in reply.manner or not reply.recurring)
    is_explained = is_calm or "misread" in reply.concerns
    is_in_doubt = reply.intent != "fragment" and not is_explained
    is_unheard = is_in_doubt and not case.disclosed.ticket
    return reply if is_unheard else replace(reply, intent="fragment", doubtful=is_in_doubt)


def in_an_incident(reply: Reading, case: KnownCase) -> Reading:
    """To tell the police of a theft, or ask whom a leak is reported to, threatens nobody."""
    is_a_duty = "does_a_duty" in reply.manner and "displeased" not in reply.manner
    if case.incident and reply.hold == "legal" and is_a_duty:
        return replace(reply, intent="fragment", hold=None, frustration=0, vague=False)
    return reply


def _is_no_verdict(reading: Reading, case: KnownCase) -> bool:
    """ "It did it a third time" tells of no cure, and "it's still sealed" of nothing broken."""
    if reading.intent == "fixed":
        return not (reading.manner & _SIGNS_OF_A_CURE or reading.by_model)
    is_unbroken = case.category == "request" or "untroubled" in reading.manner
    return reading.intent == "not_fixed" and is_unbroken


def _sounds_mended(reading: Reading) -> bool:
    sounds_so = reading.intent == "fixed" or reading.manner & {"all_well", "sounds_cured"}
    return bool(sounds_so) and not (reading.hold or reading.recurring)


def is_troubled(contact: Contact, reading: Reading) -> bool:
    """Only trouble reopens a matter. Much else that is said of finished work reads as a report."""
    manner = reading.manner
    if contact.files or contact.stated_intent or reading.by_model:
        return reading.intent != "fragment" or bool(contact.files)
    if _is_plainly_amiss(reading) or ("objects" in manner and "untroubled" not in manner):
        return True
    is_in_doubt = reading.doubtful and "is_glad" in manner and not reading.recurring
    if "untroubled" in manner or "misread" in reading.concerns or is_in_doubt:
        return False
    is_said = manner & {"states_fault", "persists", "unchanged", "is_back"} or reading.recurring
    is_hopeful = manner & {"hopeful", "sounds_cured"} and not manner & {"states_fault", "is_back"}
    return bool(is_said or "troubled" in manner) and not is_hopeful


def _is_plainly_amiss(reading: Reading) -> bool:
    """Two signs agree, whatever thanks or question come with it."""
    signs = reading.manner & {"objects", "persists", "unchanged", "troubled"}
    is_agreed = signs > {"troubled"} or signs >= {"objects", "persists"}
    return is_agreed and "misread" not in reading.concerns


def is_good_news_of(case: KnownCase, reading: Reading) -> bool:
    """The story of a cure is full of trouble, and so is easily taken for a report."""
    may_be = reading.doubtful or reading.intent in ("chatter", "fragment", "problem", "status")
    is_past_advice = case.status in ("ticketed", "closed")
    return (
        "all_well" in reading.manner and is_past_advice and may_be and not _is_grave(case, reading)
    )


def stands_down(case: KnownCase, reading: Reading) -> bool:
    """Short of cancelling, it says that nobody need do more about an open ticket."""
    is_said = "stands_down" in reading.manner and reading.intent != "cancel"
    return is_said and case.status == "ticketed" and not _is_grave(case, reading)


def _is_grave(case: KnownCase, reading: Reading) -> bool:
    is_held = case.hold == "safety" and case.status == "ticketed"
    return bool(case.incident or is_held or reading.hold or reading.wants_person)


def bears_on_the_case(contact: Contact, reading: Reading) -> bool:
    """Whether words that would be small talk alone add to the conversation that they are in."""
    leans = contact.audience == "dm" or bool(reading.manner & {"refers_back", "vents"})
    return leans and "pleasantry" not in reading.manner
