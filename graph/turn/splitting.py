"""The separate asks of one message."""

import re
from dataclasses import replace

from graph.engines.reading import EarlierProblem, LocalEngine, Message, Reading
from graph.language.asks import ailing_in, marked_as_separate, split_asks, things_in
from graph.language.phrases import plain
from graph.state import Contact

Part = tuple[str, Reading]

# "The printer is offline, my laptop cannot find it" is one fault, seen from two devices.
_OF_THE_FIRST = re.compile(
    r"\b(?:find|see|reach|detect|recogni[sz]e|to) (?:it|them)\W*$"
    r"|\b(?:says|shows|thinks) (?:that )?it(?: is| as|\W?s) \W?(?:offline|unavailable|not there)"
)
_NO_SUBJECT = re.compile(r"(?:keeps|won\W?t|doesn\W?t|isn\W?t)\b")
_SHUT_OUT = re.compile(r"^(?:so |now )?(?:i )?(?:cant|cannot) (?:get|log|sign) ?[io]n")
_THE_SAME_THING = re.compile(r"\b(?:it|that|them|another(?= for| one|\W*$)|an? new one)\b")
_OF_A_DEVICE = (
    "screen", "power", "boot", "performance", "storage", "ports", "input", "audio_camera",
    "overheating", "other_hardware",
)  # fmt: skip


async def asks_in(contact: Contact, engine: LocalEngine) -> list[Contact]:
    """The contact itself, unless two parts of its lead message each ask for something."""
    spans = split_asks(contact.lead.text) if may_split(contact) else []
    if len(spans) < 2:
        return [contact]
    parts: list[Part] = []
    for span in spans:
        reading = await engine.read(Message(span), [])
        if parts and await _belongs(engine, parts[-1], (span, reading)):
            span = f"{parts.pop()[0]} {span}"
            reading = await engine.read(Message(span), [])
        parts.append((span, reading))
    holds = [reading.hold for _, reading in parts if reading.hold]
    whole = await engine.read(Message(contact.lead.text), [])
    # A turn has one review, and no hazard may be lost between two parts.
    if len(parts) < 2 or whole.is_unread or holds != list(filter(None, [whole.hold])):
        return [contact]
    # "My laptop's wifi drops, and the hinge is loose too": a later part keeps the device.
    device = parts[0][1].product if not any(reading.product for _, reading in parts[1:]) else None
    asks = [contact.only(span, with_the_rest=span is parts[0][0]) for span, _ in parts]
    is_of_a_device = [
        reading.intent == "problem" and reading.category in _OF_A_DEVICE for _, reading in parts
    ]
    return [
        replace(ask, product=device if fits else None, is_a_part=True)
        for ask, fits in zip(asks, is_of_a_device, strict=True)
    ]


def may_split(contact: Contact) -> bool:
    return not (contact.flooding or contact.edited or contact.stated_intent)


async def _belongs(engine: LocalEngine, earlier: Part, later: Part) -> bool:
    (words, first), (span, second) = earlier, later
    if not (_is_an_ask(first) and _is_an_ask(second)):
        return True
    if second.intent == "question" and "about_the_work" in second.manner and _leans(second, span):
        return True
    if second.intent == "request" and not things_in(span) and _THE_SAME_THING.search(span):
        return True
    is_shut_out = first.category == "access" and _SHUT_OUT.search(plain(span))
    is_of_the_first = _NO_SUBJECT.match(span) or is_shut_out or _names_it_again(first, span)
    if first.intent == second.intent == "problem" and (
        is_of_the_first or _only_explains(second, span)
    ):
        return True
    if first.intent == "request" and second.intent == "problem" and not second.hold:
        return not things_in(span) and not marked_as_separate(span)  # why it is wanted
    if first.intent != "problem" or second.intent != "problem" or second.product:
        return False
    if first.category != second.category:
        return "circumstance" in second.manner
    return await engine.adds_detail(
        span, second, EarlierProblem(words, first.product, first.category)
    )


def _names_it_again(first: Reading, words: str) -> bool:
    """As "the tablet says printer not found" does, after a printer's fault."""
    return first.product is not None and things_in(words) > {first.product}


def _only_explains(reading: Reading, words: str) -> bool:
    """Another device may be named as a witness or a stopgap, with nothing wrong with it."""
    is_stated = reading.hold or ailing_in(words) or "states_fault" in reading.manner
    return bool(_OF_THE_FIRST.search(words)) or (words.startswith("I ") and not is_stated)


def _leans(reading: Reading, words: str) -> bool:
    """Whether its "it" is whatever was asked about before."""
    return reading.product is None and bool(re.search(r"\b(?:it|that|them)\b", words))


def _is_an_ask(reading: Reading) -> bool:
    if reading.intent in ("fixed", "status", "cancel", "not_fixed"):
        return True
    if reading.intent == "fragment" and "persists" in reading.manner:
        return True
    return reading.is_complaint and bool(reading.hold or reading.product or not reading.vague)
