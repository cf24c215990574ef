"""The case that a message carries on: in its thread, or soon after it.

The burden of proof is on a new matter. A detail on the wrong ticket still reaches a person, while
a stray ticket splits one conversation between two.
"""

from graph.engines.reading import Reading
from graph.language.asks import things_in
from graph.language.cues import is_question
from graph.language.names import words_shared
from graph.language.phrases import sentences
from graph.language.products import products_in, same_kind
from graph.linking.corrections import corrects_device, takes_back
from graph.linking.evidence import Evidence, are_new
from graph.linking.in_context import as_follow_up, bears_on_the_case, in_an_incident, is_troubled
from graph.linking.nearness import Nearness, nearby
from graph.memory.devices import Mention
from graph.state import Contact, KnownCase, Link

# After this a question or a want is a new one, unless a ticket is open in this DM.
_SOON_SECONDS = 3600
_JUST_NOW_SECONDS = 600
_MAKE_SENSE_ALONE = {"halted", "thanks_staff", "overcharged", "liquid", "failing_drive"}
_ABOUT_THE_CASE = ("status", "fixed", "history", "other_problem", "cancel", "erasure")


def carried_on(facts: Evidence) -> tuple[KnownCase | None, Link | None, Reading]:
    """The case that the message carries on, if any, and how its words then read."""
    contact, alone = facts.contact, facts.understanding.reading
    reply = alone.as_reply or alone
    near = nearby(contact, facts.recollection, facts.burst_seconds)
    near.sort(key=lambda each: _fit(contact, reply, each[0]), reverse=True)
    for case, nearness in near:
        goes_on = (
            _is_a_last_word(facts, reply, case)
            if nearness == "parting"
            else _carries_on(facts, reply, case, nearness)
        )
        if case.id == contact.case_id or goes_on:
            if reply.intent not in _ABOUT_THE_CASE:
                reply = facts.understanding.as_answer.get(case.id, reply)
            link: Link = "burst" if nearness == "burst" else "thread"
            return case, link, as_follow_up(contact, in_an_incident(reply, case), case)
    return None, None, alone


def _fit(contact: Contact, reply: Reading, case: KnownCase) -> tuple[int, ...]:
    """Of several cases, the one whose device is named. A verdict is on one that had a fix."""
    is_verdict = reply.verdict in ("worked", "failed") or reply.intent in ("fixed", "not_fixed")
    return (
        reply.product is not None and reply.product == case.product,
        words_shared(contact.text, case.account) > 0 and case.status != "closed",
        same_kind(reply.product, case.product),
        is_verdict and case.status == "advised",
        case.status != "closed",
        case.awaits_them_here,
        words_shared(contact.text, case.account),
        case.category != "request" or "asks" in reply.manner,
    )


def _carries_on(facts: Evidence, reply: Reading, case: KnownCase, nearness: Nearness) -> bool:
    contact, intent, is_asking = facts.contact, reply.intent, case.status == "asking"
    is_a_correction = takes_back(facts, reply, case) or corrects_device(facts, reply, case)
    goes_on = _only_goes_on(facts, case) or _tells_what_came_of_it(facts, reply, case)
    if is_a_correction or goes_on or _is_a_concern_about_it(facts, case):
        return True
    if (contact.taken_by and case.status != "closed") or (
        contact.flooding and nearness != "afterthought"
    ):
        return not _is_another_unit(facts, case)
    if intent == "other_problem":
        return nearness == "thread" and (is_asking or case.follows is not None)
    if is_asking:
        return _answers_us(facts, reply, case, nearness)
    if _is_a_matter_of_its_own(facts, case):
        return False
    if nearness == "awaited":
        return _is_the_awaited_answer(facts, reply, case)
    if nearness != "thread":
        is_a_detail = nearness == "burst" and not (
            reply.is_complaint and "adds_detail" not in reply.manner
        )
        is_elsewhere = _is_another_unit(facts, case) and not is_a_detail
        return not is_elsewhere and _follows_on(facts, reply, case, nearness)
    if intent == "question" and case.disclosed.ticket:
        return case.status != "closed" or _is_a_last_word(facts, reply, case)
    if case.was_withdrawn:
        return "resumes" in reply.manner or reply.recurring or not _is_an_ask(reply)
    is_a_remark = "stands_down" in reply.manner or _reports_nothing(facts)
    is_new_ask = case.status == "closed" and _is_an_ask(reply) and not is_a_remark
    return not is_new_ask or (intent == "problem" and _may_be_back(facts, reply, case))


def _tells_what_came_of_it(facts: Evidence, reply: Reading, case: KnownCase) -> bool:
    """An attempt names other devices, which were only tried: "no better on my monitor"."""
    understanding = facts.understanding
    is_a_conversation = facts.contact.in_thread or (
        facts.contact.audience == "dm" and case.silence_seconds < _SOON_SECONDS
    )
    is_open = case.status in ("advised", "ticketed") and case.category != "request"
    if not (is_a_conversation and is_open) or understanding.stands_alone:
        return False
    if understanding.tried and "circumstance" in reply.manner:
        return True
    has_failed = reply.verdict == "failed" and reply.manner >= {"unchanged", "refers_back"}
    tried_the_fix = understanding.tried and case.status == "advised"
    goes_on = has_failed or (tried_the_fix and words_shared(facts.contact.text, case.account))
    return bool(goes_on) and not are_new(understanding.ailing, case)


def _may_be_back(facts: Evidence, reply: Reading, case: KnownCase) -> bool:
    """After a repair any trouble with the device may be ours. After mere advice it must be said."""
    is_said = reply.recurring or reply.manner & {"persists", "unchanged"} or reply.vague
    is_the_same = facts.understanding.returns_to == case.id and "has_a_question" not in reply.manner
    is_of_it = case.id in facts.understanding.adds_to and not case.was_answered
    return is_of_it and bool(case.disclosed.ticket or is_said or is_the_same)


def _is_a_last_word(facts: Evidence, reply: Reading, case: KnownCase) -> bool:
    """Whether it is a question or a remark on finished work, and no fault or want."""
    if _is_a_concern_about_it(facts, case) or _reports_nothing(facts):
        return True
    understanding, manner = facts.understanding, reply.manner
    is_its_own = understanding.stands_alone or understanding.references
    if is_its_own or are_new(things_in(facts.contact.text), case):
        return False
    is_of_the_work = "about_the_work" in manner and not manner & {"wants_supplying", "for_another"}
    if reply.intent == "question" or (reply.intent == "request" and is_of_the_work):
        is_new = case.was_withdrawn or manner & {
            "asks_in_general",
            "asks_for_work",
            "for_another",
            "objects",
        }
        is_of_it = facts.contact.in_thread or _speaks_of(case, facts.contact.text, reply)
        return is_of_it and ("about_the_work" in manner or not is_new)
    is_a_remark = reply.intent in ("chatter", "fragment", "fixed", "problem")
    return is_a_remark and not is_troubled(facts.contact, reply)


def _is_a_concern_about_it(facts: Evidence, case: KnownCase) -> bool:
    """Whether it asks what would mean nothing without the case: "is it safe to use again?"."""
    understanding, reading = facts.understanding, facts.understanding.reading
    is_stated = understanding.ailing or reading.manner & {"states_fault", "asks_for_work"}
    concerns = reading.concerns - _MAKE_SENSE_ALONE
    return bool(concerns and case.disclosed.ticket) and not (
        is_stated or understanding.stands_alone
    )


def _reports_nothing(facts: Evidence) -> bool:
    """Whether it is a remark, which may name any device and yet tell of nothing wrong with it."""
    understanding, reading = facts.understanding, facts.understanding.reading
    is_a_remark = reading.intent in ("problem", "not_fixed", "fragment", "chatter")
    is_calm = "untroubled" in reading.manner and "pleasantry" not in reading.manner
    return is_a_remark and is_calm and not (understanding.stands_alone or understanding.mishap)


def _speaks_of(case: KnownCase, text: str, reading: Reading) -> bool:
    """With no thread to show it, the words must."""
    leans = reading.manner & {"asks_price", "continues", "points_back", "is_glad", "follows_up"}
    return bool(leans or words_shared(text, case.account))


def _answers_us(facts: Evidence, reply: Reading, case: KnownCase, nearness: Nearness) -> bool:
    if nearness == "thread" or _is_another_unit(facts, case):
        return True  # "It's the Dell" puts the case's device right
    if reply.intent == "chatter":
        return bears_on_the_case(facts.contact, reply) or "off_topic" not in reply.manner
    return reply.intent not in ("status", "question") and case.id in facts.understanding.adds_to


def _only_goes_on(facts: Evidence, case: KnownCase) -> bool:
    """Soon after a ticket, in its DM, what states no fault is about it, whatever it mentions."""
    understanding, alone = facts.understanding, facts.understanding.reading
    is_under_way = case.status == "ticketed" and case.silence_seconds < _SOON_SECONDS
    if facts.contact.audience != "dm" or not is_under_way:
        return False
    if _reports_nothing(facts):
        return True
    is_other = are_new(understanding.ailing, case) or understanding.is_separate
    has_sequels = case.incident or (case.mishap and not understanding.urgent)
    if has_sequels and not (alone.hold or is_other):
        return True
    only_explains = "adds_detail" in alone.manner and not (is_other or alone.recurring)
    is_stated = not only_explains and (
        understanding.ailing or ("states_fault" in alone.manner and not _leans(alone))
    )
    if is_stated or understanding.stands_alone:
        return False
    speaks_to_us = alone.manner & {"tells_the_desk", "follows_up", "refers_back"}
    brings_in_more = are_new(things_in(facts.contact.text), case) or (
        alone.serial and not _leans(alone)
    )
    goes_on = alone.intent == "problem" and (speaks_to_us or not brings_in_more)
    is_a_remark = alone.intent in ("chatter", "fragment") and "pleasantry" not in alone.manner
    is_more = goes_on or is_a_remark or _adds_to_the_job(facts, case)
    return bool(is_more) or "asks_for_a_call" in alone.manner


def _adds_to_the_job(facts: Evidence, case: KnownCase) -> bool:
    """As "please forward his e-mail too" does, which leans on it and wants nothing supplied."""
    reading, text = facts.understanding.reading, facts.contact.text
    is_just_after = reading.intent == "request" and case.silence_seconds < _JUST_NOW_SECONDS
    is_its_own = "wants_supplying" in reading.manner or are_new(products_in(text), case)
    return is_just_after and "points_back" in reading.manner and not is_its_own


def _is_a_matter_of_its_own(facts: Evidence, case: KnownCase) -> bool:
    """It is marked as separate, or says that something else is in trouble."""
    understanding, alone = facts.understanding, facts.understanding.reading
    if not alone.is_complaint or _reports_nothing(facts):
        return False
    if understanding.is_separate:
        return True
    is_new_unit = alone.serial and "adds_detail" not in alone.manner
    is_stated = alone.intent == "problem" and (is_new_unit or not _leans(alone))
    if is_stated and _is_another_unit(facts, case):
        return True
    if alone.hold:
        is_about_the_hazard = case.hold == "safety" and "asks" in alone.manner
        is_about_the_hazard &= not (
            are_new(understanding.ailing, case) or "states_fault" in alone.manner
        )
        return not is_about_the_hazard and not same_kind(alone.product, case.product)
    is_a_new_fault = "states_fault" in alone.manner and are_new(things_in(facts.contact.text), case)
    is_a_new_want = alone.intent == "request" and case.status == "advised"
    if facts.contact.is_a_part and (is_a_new_fault or is_a_new_want):
        return True
    is_other = facts.ails_apart_from(case) or (
        are_new(understanding.ailing, case) and case.id not in understanding.adds_to
    )
    return is_other and not (understanding.urgent and case.is_urgent)


def _follows_on(facts: Evidence, reply: Reading, case: KnownCase, nearness: Nearness) -> bool:
    """Outside the thread, a fault or a want that makes sense by itself is a new one."""
    contact, alone = facts.contact, facts.understanding.reading
    fits = same_kind(reply.product, case.product)
    is_detail = nearness == "burst" and case.id in facts.understanding.adds_to
    is_waiting = case.status == "ticketed" and contact.audience == "dm"
    is_soon = case.silence_seconds < _SOON_SECONDS or is_waiting
    if alone.hold or facts.understanding.urgent:
        is_a_sequel = case.is_urgent or ("refers_back" in alone.manner and not alone.hold)
        return is_detail or (is_a_sequel and is_soon and fits and contact.audience == "dm")
    is_on_the_fix = reply.verdict == "worked" or (reply.verdict and fits and not alone.is_complaint)
    if is_on_the_fix and (fits or contact.audience == "dm"):
        return True
    if alone.wants_person and alone.vague:
        return is_soon
    match alone.intent:
        case "status":
            return False  # it may be about any of their cases
        case "fixed" | "not_fixed":
            is_just_told = is_waiting and case.silence_seconds < _SOON_SECONDS
            return is_detail or (fits and (case.status == "advised" or is_just_told))
        case "cancel":
            return fits
        case "request" | "question":
            return (is_detail and alone.intent == "request") or (
                is_soon and _asks_more(facts, case)
            )
        case "problem":
            is_more = is_soon and _tells_more(facts, case)
            return is_detail or is_more or (fits and "circumstance" in alone.manner)
        case _:
            is_remark = contact.audience == "dm" or alone.manner & {"circumstance", "vents"}
            leans = is_remark or (alone.intent == "fragment" and _leans(alone))
            return is_detail or bool(fits and leans and "pleasantry" not in alone.manner)


def _tells_more(facts: Evidence, case: KnownCase) -> bool:
    """Whether what reads as a fault only goes on from the case. To restate it is a report."""
    reading = facts.understanding.reading
    is_dm, named = facts.contact.audience == "dm", things_in(facts.contact.text)
    if reading.recurring or facts.understanding.ailing or (reading.vague and (named or not is_dm)):
        return False
    explains_the_ask = case.category == "request" and not named
    has_no_subject = not are_new(named, case) and "states_fault" not in reading.manner
    says_little = (
        reading.doubtful or has_no_subject or bool(reading.manner & {"off_topic", "about_the_work"})
    )
    return _leans(reading) or (is_dm and (says_little or explains_the_ask))


def _asks_more(facts: Evidence, case: KnownCase) -> bool:
    """Whether a question or a want goes on from the case, and brings in nothing else."""
    reading, named = facts.understanding.reading, things_in(facts.contact.text)
    is_its_own = reading.manner & {"asks_in_general", "asks_for_work", "wants_supplying"}
    is_a_sequel = case.is_urgent or (facts.contact.audience == "dm" and not is_its_own)
    if _asks_of_a_reference(facts) or (are_new(named, case) and not is_a_sequel):
        return False
    is_of_its_device = facts.contact.audience == "dm" and case.status == "ticketed" and named
    if is_of_its_device or reading.manner & {"refers_back", "about_the_work", "what_about"}:
        return True
    goes_on = facts.contact.audience == "dm" or "continues" in reading.manner
    is_named = named and is_its_own and case.status != "advised"
    names_nothing = not (is_named or "wants_supplying" in reading.manner)
    return goes_on and (reading.intent == "question" or case.category == "request" or names_nothing)


def _asks_of_a_reference(facts: Evidence) -> bool:
    """Beside a question, a number that is only stated is a detail."""
    asked = [each for each in sentences(facts.contact.text) if is_question(each)]
    written = facts.understanding.references
    return any(not asked or any(number in each for each in asked) for number in written)


def _is_another_unit(facts: Evidence, case: KnownCase) -> bool:
    """Whether it names another of their devices than the case's."""
    return case.device_id in Mention.within(facts.contact.text).rules_out(
        facts.recollection.devices
    )


def _is_an_ask(reading: Reading) -> bool:
    return reading.intent in ("problem", "request", "question")


def _leans(reading: Reading) -> bool:
    return bool(reading.manner & {"refers_back", "circumstance", "adds_detail"})


def _is_the_awaited_answer(facts: Evidence, reply: Reading, case: KnownCase) -> bool:
    """Anything is, but a pleasantry or another matter."""
    if not same_kind(reply.product, case.product):
        return False
    if reply.is_complaint:
        is_detail = case.id in facts.understanding.adds_to or _tells_more(facts, case)
        return reply.vague or is_detail
    return reply.intent != "status" and "pleasantry" not in reply.manner
