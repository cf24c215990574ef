"""The case that a message carries on: in its thread, or soon after it."""

from dataclasses import replace
from typing import Literal

from graph.engines.reading import Reading
from graph.language.products import same_kind
from graph.linking.evidence import Evidence
from graph.memory.devices import Mention
from graph.state import Contact, KnownCase, Link, Recollection

# People in a DM answer a question in the main window, and not always at once.
_ANSWER_SECONDS = 24 * 3600
# In a channel, a later remark is soon about something else.
_AFTERTHOUGHT_SECONDS = 600
# What comes sooner than this after a question was typed before the question was read.
_READING_SECONDS = 10
_FLOOD_SECONDS = 60
_CASES_TRIED = 3
_ABOUT_THE_CASE = ("status", "fixed", "history", "other_problem", "cancel", "erasure")

# In its thread; or at the top level, straight after it, after its question, or a while later.
Nearness = Literal["thread", "burst", "answer", "afterthought"]


def nearby(
    contact: Contact, recollection: Recollection, burst_seconds: float
) -> list[tuple[KnownCase, Nearness]]:
    """The cases that the message may be carrying on, by place and time alone, the latest first."""
    cases = recollection.cases[::-1]
    if stated := recollection.case(contact.case_id):
        return [(stated, "thread")]
    if contact.in_thread:
        return [(case, "thread") for case in cases if case.in_this_thread]
    here = [case for case in cases if case.in_this_channel]
    return [
        (case, nearness)
        for case in here
        if (nearness := _nearness(case, contact, burst_seconds, is_latest=case is here[0]))
    ][:_CASES_TRIED]


def language_so_far(contact: Contact, recollection: Recollection, burst_seconds: float) -> str:
    near = nearby(contact, recollection, burst_seconds)
    return near[0][0].language if near and not contact.stated_intent else "en"


def _nearness(
    case: KnownCase, contact: Contact, burst_seconds: float, is_latest: bool
) -> Nearness | None:
    silence = case.silence_seconds
    if case.status == "closed":
        return None
    if contact.flooding and silence < max(burst_seconds, _FLOOD_SECONDS):
        return "burst"
    if case.status == "asking":
        if silence < min(burst_seconds, _READING_SECONDS):
            return "burst"
        return "answer" if silence < _ANSWER_SECONDS else None
    if silence < burst_seconds:
        return "burst"
    lingers = _ANSWER_SECONDS if contact.audience == "dm" else _AFTERTHOUGHT_SECONDS
    return "afterthought" if is_latest and silence < lingers else None


def carried_on(facts: Evidence) -> tuple[KnownCase | None, Link | None, Reading]:
    """The case that the message carries on, if any, and how its words then read."""
    contact, alone = facts.contact, facts.understanding.reading
    reply = alone.as_reply or alone
    near = nearby(contact, facts.recollection, facts.burst_seconds)
    # One thread can hold several cases. A verdict is on the one that had a fix.
    is_verdict = reply.verdict or reply.intent in ("fixed", "not_fixed")
    near.sort(
        key=lambda each: (
            not same_kind(reply.product, each[0].product),
            bool(is_verdict) and each[0].status != "advised",
        )
    )
    for case, nearness in near:
        if case.id == contact.case_id or _carries_on(facts, reply, case, nearness):
            if reply.intent not in _ABOUT_THE_CASE:
                reply = facts.understanding.as_answer.get(case.id, reply)
            if reply.intent == "chatter" and _bears_on_the_case(contact, alone):
                reply = replace(reply, intent="fragment")
            return case, "burst" if nearness == "burst" else "thread", reply
    return None, None, alone


def _carries_on(facts: Evidence, reply: Reading, case: KnownCase, nearness: Nearness) -> bool:
    alone = facts.understanding.reading
    contact, intent, is_asking = facts.contact, reply.intent, case.status == "asking"
    complains = intent in ("problem", "request") or (
        intent == "question" and case.status == "closed"
    )
    if takes_back(facts, reply, case):
        return True
    if (
        reply.verdict
        and same_kind(reply.product, case.product)
        and (nearness == "thread" or not alone.is_complaint)
    ):
        return True
    if case.device_id in Mention.within(contact.text).rules_out(facts.recollection.devices):
        # "It's the Dell" puts a case's device right; a complaint about the Dell is another case.
        return is_asking or not (complains or nearness == "afterthought")
    if intent == "other_problem" and not contact.taken_by:
        return nearness == "thread" and is_asking
    if _is_about_the_work(facts, reply, case, nearness):
        return True
    if nearness == "afterthought" and not _is_afterthought(contact, case, reply):
        return False
    if (
        (contact.taken_by and case.status != "closed")
        or contact.flooding
        or (nearness == "thread" and (is_asking or not complains))
    ):
        return True
    if is_asking and intent == "chatter":
        return _bears_on_the_case(contact, reply) or "off_topic" not in reply.manner
    return intent not in ("status", "question") and case.id in facts.understanding.adds_to


def takes_back(facts: Evidence, reply: Reading, case: KnownCase) -> bool:
    """Whether it says that their last report was not about this case: "No, the laptop"."""
    pointer = facts.understanding.pointer
    names_another = not same_kind(reply.product, case.product) or (
        pointer.whose not in (None, case.whose) and case.whose is not None
    )
    denies = reply.intent == "other_problem" or (pointer.corrects and names_another)
    return (
        denies
        and case.reports > 1
        and case.status == "ticketed"
        and not (facts.contact.taken_by or reply.hold)
    )


def _is_about_the_work(
    facts: Evidence, reply: Reading, case: KnownCase, nearness: Nearness
) -> bool:
    """In an open ticket's thread, a price, a loan or a booking is asked of its owner."""
    is_near = nearness == "thread" or "refers_back" in reply.manner
    wants = reply.intent in ("request", "question") or ("asks" in reply.manner and reply.vague)
    return (
        wants
        and is_near
        and case.status == "ticketed"
        and same_kind(reply.product, case.product)
        and not reply.hold
    )


def _is_afterthought(contact: Contact, case: KnownCase, reply: Reading) -> bool:
    """After the burst, only an answer or a detail belongs. To state the problem is a report."""
    if reply.hold or not same_kind(reply.product, case.product):
        return False
    match reply.intent:
        case "fixed" | "not_fixed":
            return case.status == "advised"
        case "cancel":
            return True
        case "problem":
            return "circumstance" in reply.manner
        case "fragment":
            return bool(reply.manner & {"refers_back", "vents"})
        case "chatter" if contact.audience == "dm":
            return "pleasantry" not in reply.manner
        case "chatter":
            return bool(reply.manner & {"circumstance", "vents"})
        case _:
            return False


def _bears_on_the_case(contact: Contact, reading: Reading) -> bool:
    """Whether words that would be small talk alone add to the conversation that they are in."""
    leans = contact.audience == "dm" or bool(reading.manner & {"refers_back", "vents"})
    return leans and "pleasantry" not in reading.manner
