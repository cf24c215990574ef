"""Putting the clues together."""

from dataclasses import replace
from typing import cast

from graph.engines.reading import Intent, Reading
from graph.language.asks import things_in
from graph.language.names import words_shared
from graph.language.products import same_kind
from graph.language.references import references_in
from graph.linking import colleagues, conversation, corrections, earlier
from graph.linking.evidence import Evidence, are_new
from graph.linking.in_context import is_good_news_of, stands_down
from graph.linking.nearness import preceding
from graph.memory.devices import Mention
from graph.memory.frustration import FRUSTRATED
from graph.priorities import Priority, highest
from graph.state import Contact, KnownCase, Link, Subject
from kb.cases.devices import Device

_A_NO = {"no", "unchanged", "persists", "circumstance"}
_MORE_TO_IT = {"untroubled", "has_a_question", "has_business"}
_TELLING_CHARACTERS = 12


def subject_of(facts: Evidence) -> Subject:
    subject = _with_what_it_follows(facts, _with_device(facts, _case_of(facts)))
    frustration = max(subject.reading.frustration, facts.recollection.frustration)
    return replace(
        subject,
        greeted=facts.greeted,
        priority=_priority(facts, subject, frustration),
        frustration=frustration,
        language=_language(facts, subject),
    )


def _with_what_it_follows(facts: Evidence, subject: Subject) -> Subject:
    """A new matter has its own case, and whoever gets it needs to know what went before."""
    if subject.case or subject.mistaken:
        return subject
    reading, after = subject.reading, preceding(facts) or earlier.just_supplied(facts)
    if reading.intent == "problem" and facts.understanding.pointer.repaired:
        return replace(subject, after=earlier.repaired(facts, reading), after_our_work=True)
    is_done = after and after.repaired and after.disclosed.ticket
    is_amiss = reading.intent == "problem" or "objects" in reading.manner
    is_amiss &= not reading.manner & {"untroubled", "partly_better"}
    is_of_it = after and not are_new(things_in(facts.contact.text), after)
    return replace(subject, after=after, after_our_work=bool(is_done and is_amiss and is_of_it))


def _language(facts: Evidence, subject: Subject) -> str:
    """A button, a thank-you or a word or two does not change a conversation's language."""
    contact, reading = facts.contact, facts.understanding.reading
    says_little = "pleasantry" in reading.manner or len(contact.text) < _TELLING_CHARACTERS
    keeps = contact.stated_intent or (says_little and subject.link != "memory")
    case = subject.question_case or subject.case
    return case.language if case and keeps else reading.language


def _case_of(facts: Evidence) -> Subject:
    contact = facts.contact
    case, how, reading = conversation.carried_on(facts)
    reading = _with_what_is_certain(reading, facts)
    if contact.stated_intent == "this_one":
        asked = [c for c in facts.recollection.cases if c.status == "asking" and c.in_this_thread]
        return Subject(
            reading=reading, case=case, link="memory", question_case=next(reversed(asked), None)
        )
    if twins := corrections.ticketed_twice(facts):
        remark = replace(reading, intent="fragment", verdict=None)
        return Subject(reading=remark, case=twins[0], link="thread", duplicate=twins[1])
    if case and corrections.takes_back(facts, reading, case):
        if target := corrections.corrected_to(facts, reading, case):
            reading = replace(reading, intent="problem", vague=False, recurring=True)
        return Subject(
            reading=reading, case=target, link="memory" if target else None, mistaken=case
        )
    if case and corrections.corrects_device(facts, reading, case) and case.status != "asking":
        reading = reading if reading.hold else replace(reading, intent="fragment", verdict=None)
        return Subject(reading=reading, case=case, link=how, corrects_device=True)
    if case and not _leaves_the_conversation(facts, reading, case):
        return Subject(reading=_in_context(contact, reading, case), case=case, link=how)
    question = case if case and case.status == "asking" else None
    return _outside_a_conversation(facts, reading, question, how)


def _leaves_the_conversation(facts: Evidence, reading: Reading, case: KnownCase) -> bool:
    """An answer can show a question to be about an earlier case, and a number can name another."""
    if case.status == "asking":
        is_told_apart = reading.is_complaint and facts.contact.stated_intent is None
        return is_told_apart and len(earlier.meant(facts, reading)) == 1
    if reading.intent == "last_time":
        return all(line.kind == "reported" for line in case.disclosed.lines) and bool(
            earlier.meant(facts, reading)
        )
    asks_of_others = "all_of_them" in reading.manner or (
        facts.understanding.references and case not in earlier.by_number(facts)
    )
    is_elsewhere = not same_kind(reading.product, case.product) and earlier.meant(facts, reading)
    return reading.intent in ("status", "cancel") and bool(asks_of_others or is_elsewhere)


def _outside_a_conversation(
    facts: Evidence, reading: Reading, question: KnownCase | None, how: Link | None
) -> Subject:
    meant, references = earlier.meant(facts, reading), facts.understanding.references
    if references and reading.intent == "question" and (meant or references_in(references[0])):
        reading = replace(reading, intent="status")
    case = meant[-1] if meant else None
    if (
        others := None
        if how and not references
        else colleagues.joined_or_asked_about(facts, reading, case)
    ):
        if reading.intent == "status":
            return Subject(reading=reading, others_case=others)
        product, vague = others.product or reading.product, not others.states_fault
        is_a_want = (
            "asks_for_work" in reading.manner and "states_fault" not in reading.manner
        ) or (others.category == "request" and reading.intent != "not_fixed")
        intent: Intent = "request" if is_a_want else "problem"
        reading = replace(
            reading, intent=intent, product=product, category=others.category, vague=vague
        )
        own = colleagues.own_ticket_like(facts, others)
        return Subject(
            reading=reading, case=own, link="memory" if own else None, others_case=others
        )
    if not how and (beside := colleagues.added_to(facts, reading)):
        return Subject(reading=reading, beside=beside)
    if len(meant) > 1:
        return Subject(reading=reading, which_case=meant)
    if not (case or references or question):
        reading = _if_no_news_is_wanted(reading)
    is_unknown = references and not case and reading.intent in ("status", "question", "cancel")
    return Subject(
        reading=_in_context(facts.contact, reading, case),
        case=case,
        link="memory" if case else None,
        question_case=question,
        not_found=references[0] if is_unknown else None,
    )


def _if_no_news_is_wanted(reading: Reading) -> Reading:
    """With nothing on record, a question that only mentions a job is a question like any other."""
    wants_news = reading.manner & {"asks_if_ready", "asks_for_news", "chases", "all_of_them"}
    is_explained = reading.manner >= {"has_a_question", "has_business"}
    is_misread = reading.intent == "status" and is_explained and not wants_news
    return replace(reading, intent="question") if is_misread else reading


def _with_device(facts: Evidence, subject: Subject) -> Subject:
    question = subject.question_case
    case = None if subject.corrects_device else subject.case or question
    devices = _devices(facts, subject.reading, case, subject.link)
    if len(devices) < 2:
        return replace(subject, device_id=devices[0].id if len(devices) == 1 else None)
    if subject.link == "memory":  # no return until we know which device it is
        subject = replace(
            subject, case=question, link="thread" if question else None, question_case=None
        )
    return replace(subject, which_device=[facts.recollection.device_names[e.id] for e in devices])


def _with_what_is_certain(reading: Reading, facts: Evidence) -> Reading:
    contact = facts.contact
    if contact.stated_intent == "this_one":
        return Reading(intent="problem", recurring=True)
    if contact.job and contact.job["category"] != "unknown":
        reading = replace(reading, category=contact.job["category"])
    if contact.stated_intent:
        return replace(reading, intent=contact.stated_intent, vague=False, doubtful=False)
    is_a_grievance = "overcharged" in reading.concerns and reading.intent == "request"
    if facts.understanding.urgent or facts.understanding.mishap or is_a_grievance:
        stated = replace(reading, intent="problem", vague=False, doubtful=False, verdict=None)
        return replace(stated, priority=highest(reading.priority, "normal"))
    known = facts.recollection.cases
    ticketed = [case.product for case in known if case.status == "ticketed"]
    is_named = "all_of_them" in reading.manner or (
        reading.product and (reading.product in ticketed or None in ticketed)
    )
    if ticketed and is_named and ("what_about" in reading.manner or reading.intent == "history"):
        return replace(reading, intent="status", verdict=None)
    is_named_again = reading.manner >= {"says_again", "tells_of_trouble"} and any(
        words_shared(contact.text, case.account) > 1 for case in known
    )
    is_back = "is_back" in reading.manner or (is_named_again and "hopeful" not in reading.manner)
    if is_back and known and reading.intent in ("chatter", "fragment"):
        back = replace(reading, manner=reading.manner | {"is_back"}, recurring=True)
        return replace(back, intent="problem", vague=True, category="unknown")
    wordless = not any(map(str.isalnum, contact.text)) and not reading.by_model
    if contact.files and (reading.intent == "fragment" or wordless):
        return replace(reading, intent="problem", vague=True, category="unknown", verdict=None)
    return reading


def _in_context(contact: Contact, reading: Reading, case: KnownCase | None) -> Reading:
    """Words such as "same here" and "still broken" mean little without a case to lean on."""
    intent = reading.intent
    if (
        case
        and case.status == "asking"
        and intent not in ("status", "fixed", "history", "cancel", "erasure")
    ):
        states_fault = intent in ("problem", "request", "question") and not reading.vague
        return reading if states_fault else replace(reading, intent="problem", vague=True)
    goes_on = reading.manner & _MORE_TO_IT and not (reading.manner & _A_NO or reading.by_model)
    if case and case.was_answered and reading.verdict == "failed" and goes_on:
        return _as_no_failure(reading)
    if case and (is_good_news_of(case, reading) or stands_down(case, reading)):
        return replace(reading, intent="fixed")
    if case is None and intent in ("same_here", "not_fixed", "other_problem"):
        if "asks_for_work" in reading.manner:
            return replace(reading, intent="request", vague=False)
        if intent == "not_fixed" or reading.product or contact.addressed:
            return replace(reading, intent="problem", vague=reading.category == "unknown")
        return replace(reading, intent="chatter", doubtful=True)
    return reading


def _as_no_failure(reading: Reading) -> Reading:
    """To go on from an answer, with a "but" or a "can't", is not to reject it."""
    if "has_a_question" in reading.manner:
        return replace(reading, intent="question", verdict="question", vague=False)
    intent: Intent = "fragment" if "untroubled" in reading.manner else "problem"
    return replace(reading, intent=intent, verdict="unclear", vague=False)


def _devices(
    facts: Evidence, reading: Reading, case: KnownCase | None, how: Link | None
) -> list[Device]:
    """The customer's devices that it may be about."""
    owned = facts.recollection.devices
    kind = reading.product or (case.product if case and how != "memory" else None)
    candidates = Mention(facts.contact.text, kind, reading.model, reading.serial).candidates(owned)
    # "The flicker is back" names its device well enough; "the laptop is acting up" does not.
    settled = how != "memory" or (reading.recurring and not reading.vague)
    if case and case.status != "asking" and (settled or len(candidates) < 2):
        return [device for device in owned if device.id == case.device_id] or candidates[:1]
    can_wait = reading.intent in ("problem", "not_fixed") and not reading.hold
    return candidates if can_wait or len(candidates) < 2 else []


def _priority(facts: Evidence, subject: Subject, frustration: int) -> Priority:
    reading, case = subject.reading, subject.case
    if reading.hold == "safety" or facts.understanding.urgent:
        return "urgent"
    if (job := facts.contact.job) and job["priority"]:
        return cast(Priority, job["priority"])
    is_at_risk = facts.understanding.mishap or subject.after_our_work
    pressing = reading.hold or reading.wants_manager or is_at_risk or frustration >= FRUSTRATED
    if pressing:
        return highest(reading.priority, "high")
    # A question about a fix is as pressing as the fault that it leaves unmended.
    is_unmended = case and case.status == "advised" and not case.was_answered
    is_shared = subject.others_case and reading.intent == "problem"
    return highest(reading.priority, "normal") if is_unmended or is_shared else reading.priority
