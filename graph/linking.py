"""Which case and device a message belongs to: a pure function of its reading and the records."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from graph.engines.reading import Reading
from graph.language.products import same_kind
from graph.language.references import references_in
from graph.memory.audience import Disclosure
from graph.memory.devices import Mention
from graph.memory.frustration import FRUSTRATED
from graph.priorities import Priority, highest
from graph.state import Contact, KnownCase, Link, Recollection, Subject, Understanding
from kb.cases.devices import Device

# People in a DM answer a question in the main window, and not always at once.
_ANSWER_SECONDS = 24 * 3600
# In a channel, a later remark is soon about something else.
_AFTERTHOUGHT_SECONDS = 600
# What comes sooner than this after a question was typed before the question was read.
_READING_SECONDS = 10
_FLOOD_SECONDS = 60
_CASES_TRIED = 3
_ABOUT_THE_CASE = ("status", "fixed", "history", "other_problem")

# In its thread; or at the top level, straight after it, after its question, or a while later.
Nearness = Literal["thread", "burst", "answer", "afterthought"]


@dataclass(frozen=True)
class Evidence:
    contact: Contact
    recollection: Recollection
    understanding: Understanding
    burst_seconds: float
    others_cases: Sequence[Disclosure] = ()  # in this thread, or with a ticket in this channel
    greeted: bool = False


def link(facts: Evidence) -> Subject:
    case, how, reading = _conversation(facts)
    reading, question = _with_what_is_certain(reading, facts.contact), None
    recalled = _recalled_case(facts, reading)
    if recalled and (case is None or (case.status == "asking" and reading.is_complaint)):
        case, how, question = recalled, "memory", case
    others = _others_case(facts, reading, case, how)
    reading = _in_context(facts.contact, reading, case, others)
    if others:
        case = None if reading.intent == "status" else _own_ticket_like(facts, others)
        how = "memory" if case else None
    devices = _devices(facts, reading, case or question, how)
    if len(devices) > 1 and how == "memory":  # no return until we know which device it is
        case, how, question = question, "thread" if question else None, None
    frustration = max(reading.frustration, facts.recollection.frustration)
    names = [facts.recollection.device_names[device.id] for device in devices]
    return Subject(
        reading=reading,
        case=case,
        link=how,
        question_case=question,
        device_id=devices[0].id if len(devices) == 1 else None,
        which_device=names if len(devices) > 1 else (),
        others_case=others,
        greeted=facts.greeted,
        priority=_priority(reading, frustration),
        frustration=frustration,
    )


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


def _conversation(facts: Evidence) -> tuple[KnownCase | None, Link | None, Reading]:
    """The case that the message carries on, if any, and how its words then read."""
    contact, alone = facts.contact, facts.understanding.reading
    reply = alone.as_reply or alone
    near = nearby(contact, facts.recollection, facts.burst_seconds)
    if reply.intent in ("fixed", "not_fixed"):  # a verdict is on the case that had a fix
        near.sort(key=lambda each: each[0].status != "advised")
    for case, nearness in near:
        if case.id == contact.case_id or _carries_on(facts, reply, case, nearness):
            if reply.intent not in _ABOUT_THE_CASE:
                reply = facts.understanding.as_answer.get(case.id, reply)
            if reply.intent == "chatter" and _bears_on_the_case(contact, alone):
                reply = replace(reply, intent="fragment")
            return case, "burst" if nearness == "burst" else "thread", reply
    return None, None, alone


def _carries_on(facts: Evidence, reply: Reading, case: KnownCase, nearness: Nearness) -> bool:
    contact, intent, is_asking = facts.contact, reply.intent, case.status == "asking"
    complains = intent in ("problem", "request")
    if case.device_id in Mention.within(contact.text).rules_out(facts.recollection.devices):
        # "It's the Dell" puts a case's device right; a complaint about the Dell is another case.
        return is_asking or not (complains or nearness == "afterthought")
    if intent == "other_problem" and not contact.taken_by:
        is_a_return = case.reports > 1 and same_kind(reply.product, case.product)
        return is_a_return or (nearness == "thread" and is_asking)
    if nearness == "afterthought" and not _is_afterthought(contact, case, reply):
        return False
    if (
        contact.taken_by
        or contact.flooding
        or (nearness == "thread" and (is_asking or not complains))
    ):
        return True
    if is_asking and intent == "chatter":
        return _bears_on_the_case(contact, reply) or "off_topic" not in reply.manner
    return intent != "status" and case.id in facts.understanding.adds_to


def _is_afterthought(contact: Contact, case: KnownCase, reply: Reading) -> bool:
    """After the burst, only an answer or a detail belongs. To state the problem is a report."""
    if reply.hold or not same_kind(reply.product, case.product):
        return False
    match reply.intent:
        case "fixed" | "not_fixed":
            return case.status == "advised"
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


def _with_what_is_certain(reading: Reading, contact: Contact) -> Reading:
    if contact.stated_intent:
        return replace(reading, intent=contact.stated_intent, vague=False, doubtful=False)
    wordless = not any(map(str.isalnum, contact.text)) and not reading.by_model
    if contact.files and (reading.intent == "fragment" or wordless):
        return replace(reading, intent="problem", vague=True, category="unknown")
    return reading


def _recalled_case(facts: Evidence, reading: Reading) -> KnownCase | None:
    known, references = facts.recollection.cases, references_in(facts.contact.text)
    named = next((c for c in reversed(known) if c.disclosed.reference in references), None)
    same = facts.recollection.case(facts.understanding.returns_to)
    if reading.intent == "status":
        return named if references else _asked_after(known, reading, same)
    if reading.intent in ("fixed", "not_fixed") and not (named or reading.product):
        advised = [case for case in known if case.status == "advised" and case.in_this_channel]
        if advised:
            return advised[-1]
    # Asking for a second charger is not the first request coming back, nor is "same here".
    is_new = reading.intent in ("request", "same_here") and not reading.recurring
    if is_new or not (reading.is_complaint or reading.intent == "fixed"):
        return None
    if reading.wants_person and reading.vague and not (reading.recurring or named):
        return same if same and same.status != "closed" else None
    return named or same


def _asked_after(
    known: Sequence[KnownCase], reading: Reading, same: KnownCase | None
) -> KnownCase | None:
    """News is wanted of an open ticket, if there is one that fits."""
    fitting = [case for case in known if same_kind(reading.product, case.product)]
    still_open = [case for case in fitting if case.status == "ticketed"]
    if same in still_open or not still_open:
        return same or (fitting[-1] if fitting else None)
    return still_open[-1]


def _others_case(
    facts: Evidence, reading: Reading, own: KnownCase | None, how: Link | None
) -> Disclosure | None:
    """Another customer's case that the message joins or asks about."""
    in_thread, is_named = facts.contact.in_thread, bool(references_in(facts.contact.text))
    if how in ("thread", "burst") and not is_named:
        return None
    fitting = [each for each in facts.others_cases if same_kind(reading.product, each.product)]
    if reading.intent != "status":
        joins = reading.intent in ("same_here", "not_fixed") or reading.vague
        return fitting[0] if fitting and joins and in_thread and not is_named else None
    # A bare "any news?" from someone with a case of their own is about that one.
    is_elsewhere = own and own.status == "closed" and reading.product not in (None, own.product)
    if (own and not (in_thread or is_elsewhere)) or (
        "possessive" in reading.manner and not is_named
    ):
        return None
    return next((each for each in reversed(fitting) if each.ticket), None)


def _own_ticket_like(facts: Evidence, others: Disclosure) -> KnownCase | None:
    """Someone who says "same here" in two threads about one outage needs one ticket."""
    fault = ("ticketed", others.product, others.category)
    alike = [c for c in facts.recollection.cases if (c.status, c.product, c.category) == fault]
    return alike[-1] if alike else None


def _in_context(
    contact: Contact, reading: Reading, case: KnownCase | None, others: Disclosure | None
) -> Reading:
    """Words such as "same here" and "still broken" mean little without a case to lean on."""
    intent = reading.intent
    if others and intent != "status":
        product, vague = others.product or reading.product, not others.states_fault
        return replace(
            reading, intent="problem", product=product, category=others.category, vague=vague
        )
    if case and case.status == "asking" and intent not in ("status", "fixed", "history"):
        states_fault = intent in ("problem", "request") and not reading.vague
        return reading if states_fault else replace(reading, intent="problem", vague=True)
    if case is None and intent in ("same_here", "not_fixed", "other_problem"):
        if intent == "not_fixed" or reading.product or contact.addressed:
            return replace(reading, intent="problem", vague=reading.category == "unknown")
        return replace(reading, intent="chatter", doubtful=True)
    return reading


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


def _priority(reading: Reading, frustration: int) -> Priority:
    if reading.hold == "safety":
        return "urgent"
    pressing = reading.hold or frustration >= FRUSTRATED
    return highest(reading.priority, "high") if pressing else reading.priority
