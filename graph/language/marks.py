"""Marks: what tells one device from its like, whoever speaks of it.

A mark is a number, spelt "#PRN0042", or a name that a workplace shares: "reception printer".
"""

import re

from graph.language.phrases import plain
from graph.language.products import around_device, serial_in, without_devices

_READ_CHARACTERS = 2000
_MOST_NUMBERS = 20

# These stand in one place for everyone, so that almost any word before them is a name.
_COMMUNAL = {
    "printer", "scanner", "tv", "projector", "router", "till", "card reader", "network switch",
}  # fmt: skip
_FIXTURE = re.compile(r"\b(?:screen|display|machine|terminal|kiosk|server)\b")
_ONE_KIND = {"desktop": "computer", "desk phone": "phone"}

_ORDINALS = {"first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th", "fifth": "5th"}
_DESCRIBES = (
    r"the|an?|our|my|your|his|her|their|this|that|and|or|with|for|from|to|of|in|on|at|is|was|but"
    r"|new\w*|old\w*|same|other|another|second(?! floor)|last|only|whole|entire|usual"
    r"|wrong|broken|faulty"
    r"|dead|damn\w*|bloody|stupid|replace\w+|repaired|wireless|wi-?fi|network|usb|smart|portable"
    r"|laser|inkjet|default|work|company|home|personal|own|living|bed|one|which|every|any|each"
)
_WORD = rf"(?!(?:{_DESCRIBES})\b)[^\W_][\w-]*"
_PLACE = (
    rf"(?:(?:{_WORD} )?(?:(?!bedroom)\w*room|office|desk|floor|bay|area|counter|station|suite"
    r"|wing|hall|studio|surgery|ward|lane|branch|lab)(?: (?:\d{1,3}[a-z]?|[b-h]))?"
    r"|reception|warehouse|kitchen|canteen|lobby|foyer|workshop|library|upstairs|downstairs"
    r"|dispatch|pharmacy|clinic|corridor|basement|garage|checkout|entrance|shop|bar|gym)"
)
_PLACE_BEFORE = re.compile(rf"\b({_PLACE})(?: {_WORD})?$")
_PLACE_AFTER = re.compile(
    rf"(?:(?:up |down )?(?:in|at|on|by|behind) (?:the |our )?|(?=\w+stairs))({_PLACE})\b"
)
_NAME_BEFORE = re.compile(rf"\b(?:the|our) ({_WORD}(?: {_WORD})?)$")
_NUMBER_AFTER = re.compile(r"(?:number |no\.? ?|#)?(\d{1,2})\b(?![.:%]| (?:times|\w+s ago))")
_SOMEBODYS = re.compile(r"\b(?:my|his|her)(?: [\w-]+){0,2}$")
_UNLABELLED = re.compile(
    r"\b(?!TKT-)(?:(?=[\d-]*[a-z])(?=[a-z-]*\d)[a-z\d][a-z\d-]{4,31}|\d[\d-]{5,31})\b",
    re.IGNORECASE,
)
_NAMING = re.compile(
    rf"\b(?:(?:in|at|on) (?:the |our )?)?{_PLACE}\b"
    r"|(?:\b(?:with|from|serial|s/?n|asset|tag|order|number|no\.?)[ :#]+)+[a-z-]*\d[\w-]*"
    rf"|{_UNLABELLED.pattern}"
)


def marks_in(text: str, serial: str | None = None) -> set[str]:
    """Those that it gives for certain. `serial` is a number that an engine saw in it."""
    opening = text[:_READ_CHARACTERS]
    number = serial or serial_in(opening)
    return set(filter(None, [number and number_mark(number), shared_name_in(opening)]))


def possible_marks_in(text: str) -> set[str]:
    """With whatever looks like a number, which is a mark only if somebody has called it one."""
    numbers = _UNLABELLED.findall(text[:_READ_CHARACTERS])[:_MOST_NUMBERS]
    return marks_in(text) | set(map(number_mark, numbers))


def without_marks(text: str) -> str:
    """What it says is wrong. A device's name would make any two of its faults look alike."""
    words = plain(re.sub(r"['’]s\b", "", text[:_READ_CHARACTERS]))
    *name, _ = (shared_name_in(text) or "-").split()
    rest = _NAMING.sub(" ", words).split()
    return " ".join(word for word in rest if word not in name)


def number_mark(number: str) -> str:
    """As the SQL function of this name spells it."""
    return "#" + re.sub("[^A-Z0-9]", "", number.upper())


def tell_apart(ours: set[str], theirs: set[str]) -> bool:
    """Two numbers are two devices, even under one name."""
    numbers = [{mark for mark in marks if mark.startswith("#")} for marks in (ours, theirs)]
    return all(numbers) and not numbers[0] & numbers[1]


def shared_name_in(text: str) -> str | None:
    """One spelling of it: "Reception's printer" and "the printer at the front desk" agree."""
    words = plain(re.sub(r"['’]s\b", "", text))
    if (found := around_device(words) or _around_fixture(words)) is None:
        return None
    before, kind, after = without_devices(found[0]), found[1], without_devices(found[2])
    if _SOMEBODYS.search(before):
        return None
    is_communal, kind = kind in _COMMUNAL, _ONE_KIND.get(kind, kind)
    if place := _PLACE_BEFORE.search(before) or _PLACE_AFTER.match(after):
        return f"{_spelt(place[1])} {kind}"
    if is_communal and (number := _NUMBER_AFTER.match(after)):
        return f"{kind} {number[1]}"
    name = _NAME_BEFORE.search(before) if is_communal else None
    return f"{_spelt(name[1])} {kind}" if name else None


def _around_fixture(words: str) -> tuple[str, str, str] | None:
    found = _FIXTURE.search(words)
    return (words[: found.start()], found[0], words[found.end() :]) if found else None


def _spelt(name: str) -> str:
    name = " ".join(_ORDINALS.get(word, word) for word in name.replace("-", " ").split())
    name = re.sub(r"^(?:front|reception) desk$", "reception", name)
    return name.replace(" room", "room")
