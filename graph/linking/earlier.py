"""The earlier case that a message returns to or asks about, by all that its words say."""

from collections.abc import Callable, Sequence

from graph.engines.reading import Reading
from graph.language.asks import things_in
from graph.language.names import name_different_things, shares_a_name, words_shared
from graph.language.pointers import Pointer
from graph.language.products import same_kind
from graph.language.references import number_of, references_in
from graph.linking.evidence import Evidence, are_new
from graph.memory.devices import Mention
from graph.state import KnownCase, Recollection

_LATELY_SECONDS = 3 * 24 * 3600
_A_REAL_QUESTION = {"asks", "has_business"}


def may_return_to(text: str, pointer: Pointer, recollection: Recollection) -> list[KnownCase]:
    """A question that is still open is not yet a problem that could come back."""
    mention = Mention.within(text)
    other_devices = mention.rules_out(recollection.devices)
    problems = [
        case
        for case in recollection.cases
        if case.account and case.status != "asking" and case.device_id not in other_devices
    ]
    return _pointed_at(problems, pointer, mention.kind)


def meant(facts: Evidence, reading: Reading) -> list[KnownCase]:
    """The cases that it may be about. With more than one, the customer must say which."""
    understanding, known, text = facts.understanding, facts.recollection.cases, facts.contact.text
    same = facts.recollection.case(understanding.returns_to)
    if named := by_number(facts):
        return named[-1:]
    if reading.intent in ("status", "cancel"):
        return [] if understanding.references else _asked_after(facts, reading, same)
    if reading.intent == "last_time":
        done = [
            c
            for c in known
            if any(line.kind != "reported" for line in c.disclosed.lines) or c.repaired
        ]
        return _pointed_at(done, understanding.pointer, reading.product)[-1:]
    still_open = [case for case in known if case.status == "ticketed"]
    if "changes_the_ask" in reading.manner and still_open and not reading.hold:
        return best_named(facts, still_open)[-1:]
    on_the_device = [case for case in still_open if case.product == reading.product is not None]
    if reading.hold == "legal" and on_the_device and not (same or understanding.ailing):
        return on_the_device[-1:]
    advised = [case for case in known if case.status == "advised" and case.in_this_channel]
    is_no_better = reading.is_complaint and "unchanged" in reading.manner and not things_in(text)
    is_verdict = reading.intent in ("fixed", "not_fixed") or (is_no_better and same is None)
    if is_verdict and advised and not reading.product:
        return advised[-1:]
    fitting = _pointed_at(known, understanding.pointer, reading.product)
    if under_way := [case for case in fitting if _is_about_the_job(facts, reading, case)]:
        return best_named(facts, under_way)[-1:]
    return _returned_to(facts, reading, same)


def repaired(facts: Evidence, reading: Reading) -> KnownCase | None:
    """The work that "since you fixed it" means."""
    done = [case for case in facts.recollection.cases if case.repaired and case.disclosed.ticket]
    return next(reversed(_pointed_at(done, facts.understanding.pointer, reading.product)), None)


def just_supplied(facts: Evidence) -> KnownCase | None:
    """A request that was met in the last days, and whose subject the words take up again."""
    met = (
        case
        for case in reversed(facts.recollection.cases)
        if case.repaired and case.category == "request" and case.idle_seconds < _LATELY_SECONDS
    )
    return next((e for e in met if words_shared(facts.contact.text, e.account)), None)


def _returned_to(facts: Evidence, reading: Reading, same: KnownCase | None) -> list[KnownCase]:
    """`same` is the case whose fault the words describe, if any is."""
    if same is None and reading.vague and "is_back" in reading.manner:
        possible = may_return_to(
            facts.contact.text, facts.understanding.pointer, facts.recollection
        )
        same = next(reversed(possible), None)
    same = same or _named_again(facts, reading)
    is_set_apart = facts.understanding.is_separate and not reading.recurring
    if is_set_apart or (same and _is_of_another_kind(facts, reading, same)):
        return []
    # Asking for a second charger is not the first request coming back, nor is "same here".
    is_new = reading.intent in ("request", "same_here", "question") and not reading.recurring
    if same is None or is_new or not (reading.is_complaint or reading.intent == "fixed"):
        return []
    if reading.wants_person and reading.vague and not reading.recurring:
        return [same] if same.status != "closed" else []
    return [same] if reading.hold or reading.intent == "fixed" else _rivals(facts, reading, same)


def _named_again(facts: Evidence, reading: Reading) -> KnownCase | None:
    """The one case that "the Teams mic has gone again" can mean, however unlike its first words."""
    text, pointer = facts.contact.text, facts.understanding.pointer
    if not (reading.recurring and "says_again" in reading.manner and things_in(text)):
        return None
    possible = may_return_to(text, pointer, facts.recollection)
    named = [
        case
        for case in possible
        if words_shared(text, case.account) and not are_new(facts.understanding.ailing, case)
    ]
    return named[0] if len(named) == 1 else None


def _is_of_another_kind(facts: Evidence, reading: Reading, case: KnownCase) -> bool:
    """A fault is no return of a question or a request, however alike their subjects."""
    is_a_fault = reading.intent == "problem" and not (reading.vague or "chases" in reading.manner)
    names_more = are_new(things_in(facts.contact.text), case)
    if is_a_fault and case.was_answered and names_more:
        return True
    if reading.recurring:
        return False
    if is_a_fault and case.status == "closed" and case.was_answered:
        return True
    was_only_advised = case.status == "closed" and not case.disclosed.reference
    is_another_device = reading.product not in (None, case.product)
    asks_of_another = is_another_device and "has_a_question" in reading.manner
    if was_only_advised and (names_more or asks_of_another):
        return True
    is_apart = is_a_fault and (case.category == "request" or facts.ails_apart_from(case))
    return is_apart or name_different_things(facts.contact.text, case.account)


def _is_about_the_job(facts: Evidence, reading: Reading, case: KnownCase) -> bool:
    """Whether it asks about an open ticket's work, or adds to it, however much later."""
    text, manner = facts.contact.text, reading.manner
    is_named = "names_the_record" in manner and words_shared(text, case.account) > 0
    if case.status == "ticketed" and is_named and not (reading.hold or facts.understanding.urgent):
        return True
    if case.status != "ticketed" or facts.understanding.ailing or facts.understanding.references:
        return False
    if facts.understanding.is_separate:
        return False
    is_dm = facts.contact.audience == "dm"
    if is_dm and reading.is_complaint and _only_follows_up(facts, reading, case):
        return True
    leans = "refers_back" in manner and not things_in(text)
    names_it = words_shared(text, case.account) > 0
    is_plain = bool(manner & {"chases", "asks_for_news", "tells_the_desk"}) or shares_a_name(
        text, case.account
    )
    if reading.intent in ("chatter", "fragment"):
        is_plain |= names_it and "has_news" in manner and "has_business" in manner
        goes_on = leans or names_it or manner & {"about_the_work", "adds_detail"}
        is_meant = (
            is_plain or (is_dm and bool(goes_on)) or (names_it and manner >= _A_REAL_QUESTION)
        )
        return (is_dm or case.in_this_channel) and is_meant and "pleasantry" not in manner
    if reading.intent == "question" and "asks_how" not in manner:
        is_its_device = reading.product is not None and (
            reading.product == case.product or _is_wanted_in(reading.product, case)
        )
        if is_plain or is_its_device or (is_dm and "about_the_work" in manner):
            return True
    # What was asked for changes: its date moves, or the person that it was for has trouble.
    is_the_request = case.category == "request" and not are_new(things_in(text), case)
    if is_the_request and (
        words_shared(text, case.account) > 1 or shares_a_name(text, case.account)
    ):
        return "states_fault" not in manner and "asks_how" not in manner
    is_theirs = "possessive" in manner if reading.product else names_it
    is_asked = reading.intent in ("question", "request")
    return is_asked and (leans or "chases" in manner or (is_theirs and "about_the_work" in manner))


def _only_follows_up(facts: Evidence, reading: Reading, case: KnownCase) -> bool:
    text = facts.contact.text
    brings_in_more = are_new(things_in(text), case) and not words_shared(text, case.account)
    is_apart = reading.hold or facts.understanding.urgent
    is_a_detail = "adds_detail" in reading.manner and not reading.recurring
    wants_a_person = reading.wants_person and not reading.product
    presses = reading.intent == "request" and reading.doubtful and reading.is_pressing
    is_its_own = reading.manner & {"states_fault", "asks_in_general", "for_another"}
    names_it = words_shared(text, case.account) and "points_back" in reading.manner
    takes_it_up = names_it and not (is_its_own or reading.recurring)
    goes_on = "follows_up" in reading.manner or is_a_detail or wants_a_person or presses
    goes_on |= bool(takes_it_up)
    return goes_on and not (brings_in_more or is_apart)


def by_number(facts: Evidence) -> list[KnownCase]:
    """Our own references are given whole. Any other must have the digits of a ticket or order."""
    written = facts.understanding.references
    whole = references_in(" ".join(written))
    numbers = {number_of(each) for each in written if each not in whole}
    return [c for c in facts.recollection.cases if set(whole) & c.numbers or numbers & c.numbers]


def _rivals(facts: Evidence, reading: Reading, same: KnownCase) -> list[KnownCase]:
    """Any case fits words that name no fault, and the same fault fits on another's device too."""
    others = may_return_to(facts.contact.text, facts.understanding.pointer, facts.recollection)

    def fits_as_well(case: KnownCase) -> bool:
        if reading.vague:
            return case.category != "request" and (case.product is not None or not reading.product)
        is_anothers = (case.product, case.whose) != (same.product, same.whose)
        return (
            is_anothers
            and bool(case.product and same.product)
            and case.category == same.category
            and reading.recurring
            and not reading.product
        )

    return best_named(facts, [c for c in others if c is same or fits_as_well(c)] or [same])


def _asked_after(facts: Evidence, reading: Reading, same: KnownCase | None) -> list[KnownCase]:
    """News is wanted of the open tickets that fit, or else of the latest case."""
    fitting = _pointed_at(facts.recollection.cases, facts.understanding.pointer, reading.product)
    still_open = [case for case in fitting if case.status == "ticketed"] or [
        case
        for case in facts.recollection.cases
        if case.status == "ticketed" and shares_a_name(facts.contact.text, case.account)
    ]
    on_the_device = [case for case in still_open if reading.product and case.product]
    is_of_its_kind = same and same.category == reading.category not in ("unknown", "request")
    names_its_fault = is_of_its_kind and same in still_open
    if "all_of_them" in reading.manner and still_open:
        return on_the_device or still_open
    if same and names_its_fault:
        return [same]
    return best_named(facts, on_the_device or still_open) or ([same] if same else fitting[-1:])


def _is_wanted_in(product: str | None, case: KnownCase) -> bool:
    """A request may be for several things, where a fault has one device."""
    return case.category == "request" and product in things_in(case.account)


def best_named(facts: Evidence, cases: list[KnownCase]) -> list[KnownCase]:
    """Those that have most words in common with the message."""
    shared = [words_shared(facts.contact.text, case.account) for case in cases]
    return [case for case, count in zip(cases, shared, strict=True) if count == max(shared)]


def _pointed_at(
    cases: Sequence[KnownCase], pointer: Pointer, product: str | None
) -> list[KnownCase]:
    """Another device or owner rules a case out. People misremember the rest, which only narrows."""
    fitting = [
        case
        for case in cases
        if (same_kind(product, case.product) or _is_wanted_in(product, case))
        and not (pointer.whose and case.whose and pointer.whose != case.whose)
    ]
    clues: list[Callable[[KnownCase], object]] = [
        lambda case: pointer.whose in (None, "my", case.whose),
        lambda case: pointer.repaired in (None, case.repaired),
        lambda case: (span := pointer.between) and any(span[0] <= d <= span[1] for d in case.days),
    ]
    for clue in clues:
        fitting = list(filter(clue, fitting)) or fitting
    return fitting
