"""Where a customer puts us right: the wrong device, the wrong case, or two tickets for one."""

from graph.engines.reading import Reading
from graph.language.products import same_kind
from graph.linking.earlier import best_named, may_return_to
from graph.linking.evidence import Evidence
from graph.state import KnownCase

_JUST_OPENED_SECONDS = 3600


def corrects_device(facts: Evidence, reply: Reading, case: KnownCase) -> bool:
    """Whether it says that a first report named the wrong device: "I meant my tablet"."""
    is_first = case.reports == 1 and case.status != "closed"
    return (
        is_first
        and facts.understanding.pointer.corrects
        and not same_kind(reply.product, case.product)
    )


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


def ticketed_twice(facts: Evidence) -> tuple[KnownCase, KnownCase] | None:
    """The earlier case and the one just opened, if the customer says that they are one matter."""
    understanding, reading = facts.understanding, facts.understanding.reading
    tells_of_the_fault = understanding.tried or understanding.was_asked or reading.recurring
    if "one_matter" not in reading.manner or tells_of_the_fault or understanding.stands_alone:
        return None
    here = sorted(
        (c for c in facts.recollection.cases if c.status == "ticketed" and c.in_this_channel),
        key=lambda case: case.id,
    )
    if len(here) < 2:
        return None
    *before, latest = here
    if latest.hold or latest.incident or latest.follows:
        return None
    is_at_hand = latest.in_this_thread or facts.contact.audience == "dm"
    is_fresh = latest.reports == 1 and latest.idle_seconds < _JUST_OPENED_SECONDS
    named = best_named(facts, before)
    return (named[0], latest) if is_at_hand and is_fresh and len(named) == 1 else None


def corrected_to(facts: Evidence, reading: Reading, mistaken: KnownCase) -> KnownCase | None:
    """The case that "No, the laptop" means, if the words point to one."""
    pointer = facts.understanding.pointer
    if reading.intent == "other_problem" and same_kind(reading.product, mistaken.product):
        return None
    others = may_return_to(facts.contact.text, pointer, facts.recollection)
    fitting = [c for c in others if c is not mistaken and (c.product or pointer.whose)]
    same = facts.recollection.case(facts.understanding.returns_to)
    return same if same in fitting else next(reversed(fitting), None)
