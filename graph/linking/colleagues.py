"""Another customer's case, which a message joins, asks about or only adds to."""

from dataclasses import replace

from graph.engines.reading import Reading
from graph.language.products import same_kind
from graph.language.references import references_in
from graph.linking.evidence import Evidence
from graph.memory.audience import Disclosure
from graph.state import ERRANDS, KnownCase, Subject


def joined_or_asked_about(
    facts: Evidence, reading: Reading, own: KnownCase | None
) -> Disclosure | None:
    in_thread, is_named = facts.contact.in_thread, bool(facts.understanding.references)
    fitting = [each for each in facts.others_cases if same_kind(reading.product, each.product)]
    if reading.intent != "status":
        is_bare = reading.vague and reading.intent == "problem" and not reading.wants_person
        joins = (
            reading.intent in ("same_here", "not_fixed") or "me_too" in reading.manner or is_bare
        ) and not (reading.hold or "advises" in reading.manner)
        return fitting[0] if fitting and joins and in_thread and not is_named else None
    # A bare "any news?" from someone with a case of their own is about that one.
    is_elsewhere = own and own.status == "closed" and reading.product not in (None, own.product)
    if (own and not (in_thread or is_elsewhere)) or (
        "possessive" in reading.manner and not is_named
    ):
        return None
    written = facts.understanding.references
    return next(
        (e for e in reversed(fitting) if e.ticket and (e.reference in written or not is_named)),
        None,
    )


def added_to(facts: Evidence, reading: Reading) -> Disclosure | None:
    """In their thread, all but a fault or a hazard of the writer's own is for that case's owner."""
    if not (facts.contact.in_thread and facts.others_cases) or facts.understanding.references:
        return None
    theirs, understanding = facts.others_cases[0], facts.understanding
    is_theirs = reading.manner & {"refers_back", "circumstance", "adds_detail", "advises"}
    is_mine = "possessive" in reading.manner and not reading.manner & {"advises", "all_well"}
    # Where nothing is broken, "get Windows, it won't run on a Mac" is advice.
    comes_late = reading.matter and not facts.contact.text.startswith(reading.matter)
    is_an_aside = comes_late and theirs.is_ticketed and theirs.category in ERRANDS
    tells_a_fault = understanding.ailing or ("states_fault" in reading.manner and not is_an_aside)
    is_a_guess = reading.doubtful or "has_news" not in reading.manner
    is_a_remark = "off_topic" in reading.manner or (is_a_guess and not tells_a_fault)
    is_mine &= not (theirs.is_ticketed and is_a_remark)
    would_be_lost = "states_fault" in reading.manner and not theirs.is_ticketed
    is_stated = is_mine or would_be_lost or (tells_a_fault and not (is_theirs or reading.doubtful))
    is_a_tip = "advises" in reading.manner and not reading.manner & {"possessive", "me_too"}
    is_own = reading.intent == "problem" and ((is_stated and not is_a_tip) or understanding.urgent)
    is_private = reading.intent in ("history", "erasure") or (
        reading.wants_person and "adds_detail" not in reading.manner
    )
    is_an_ask = reading.intent in ("request", "question") and "advises" not in reading.manner
    is_pressing = reading.is_complaint and reading.is_pressing
    is_unheard = (is_an_ask or is_pressing) and not theirs.is_ticketed
    return (
        None
        if is_own or is_private or is_unheard or reading.hold or understanding.is_separate
        else theirs
    )


def own_ticket_like(facts: Evidence, others: Disclosure) -> KnownCase | None:
    """Someone who says "same here" in two threads about one outage needs one ticket."""
    fault = ("ticketed", others.product, others.category)
    alike = [c for c in facts.recollection.cases if (c.status, c.product, c.category) == fault]
    return alike[-1] if alike else None


def with_their_ticket(facts: Evidence, subject: Subject) -> Subject:
    """Whether it joins, stays with or leaves a colleague's ticket on its device, or asks of one."""
    case, reading, shared = subject.case, subject.reading, subject.shared
    is_its_own = reading.hold or facts.understanding.urgent or subject.corrects_device
    if case and case.follows:
        if not (is_its_own or reading.intent == "other_problem"):
            return replace(subject, joins=case.follows)
        told = replace(case.disclosed, is_ticketed=False, ticket=None, in_review=False)
        alone = replace(case, status="following", follows=None, in_review=False, disclosed=told)
        return replace(subject, case=alone)
    if is_its_own or (case and case.status == "ticketed"):
        return subject
    asks_after_it = reading.intent == "status" or subject.not_found
    with_tickets = [each.disclosed for each in shared.heard if each.disclosed.ticket]
    if (
        asks_after_it
        and with_tickets
        and not (subject.which_case or references_in(facts.contact.text))
    ):
        theirs = max(reversed(with_tickets), key=lambda each: each.is_ticketed)
        if case is None or theirs.is_ticketed:
            asking = replace(reading, intent="status")
            return replace(subject, reading=asking, case=None, others_case=theirs, not_found=None)
    if shared.reports and (subject.which_case or subject.which_device):  # its marks say which
        subject = replace(subject, which_case=(), which_device=())
    return replace(subject, joins=shared.open_case)
