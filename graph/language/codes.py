"""Model numbers and error codes, which embeddings can hardly tell apart.

A code is written `family:key`. "error E-04" gives `e:e4` and `error:e4`; "iPhone 12" gives
`iphone:iphone12`. Two texts disagree when each has a code of one family that the other lacks.
"""

import re
from collections.abc import Collection

ERROR = "error"
MODEL = "model"

_LETTERED = r"[a-z]{1,5}-?\d[a-z0-9]{0,12}(?:-\d{1,6})?"
_UNITS = (
    r"%|:\d|\.\d| ?(?:times?|x|sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|days?|weeks?|months?|years?"
    r"|[kmgt]b|[gm]?hz|inch(?:es)?|percent|pages?|am|pm)\b"
)
_CODE = re.compile(
    r"\b(?:(?:error|err|code|fault)(?: (?:code|number|no|is))?[ :#.\"'“‘(-]{1,4}"
    rf"(?P<called_error>{_LETTERED}|\d[a-z0-9.-]{{0,15}})\b(?!{_UNITS})"
    r"|(?P<error>0x[0-9a-f]{2,16}|e[ -]?\d{1,5}|\d{1,5}[a-z]?(?= error))\b"
    rf"|(?P<lettered>{_LETTERED})\b"
    rf"|(?P<name>[a-z]{{3,20}}) (?P<number>\d{{1,5}}[a-z]{{0,3}})\b(?!{_UNITS}| error))"
)
# "my X200", "our acme X200", "Acme X200", or "X200" to begin with, but not "shows B200".
_OWNED = re.compile(
    r"(?:(?i:\b(my|our|the) (?:(?!error|code)[a-z]+ )?)|\b(?!Error|Code|\w+ing )[A-Z][a-z]+ |^)"
    rf"(?i:(?!e-?\d){_LETTERED}\b(?! error| code))"
)
# Words before a number that make it an amount, not a name.
_COUNTING = re.compile(
    "about|after|all|and|are|around|before|every|for|from|got|had|has|have|last|like|only|over"
    "|past|since|than|the|under|until|was|with|within"
)


def codes_in(text: str) -> set[str]:
    codes = set()
    for found in _CODE.finditer(text.lower()):
        if word := found["called_error"] or found["error"]:
            codes |= {f"{ERROR}:{_key(word)}", *_by_letters(word)}
        elif word := found["lettered"]:
            codes |= _by_letters(word)
        elif not _COUNTING.fullmatch(name := found["name"]):
            codes.add(f"{name}:{_key(name + found['number'])}")
    return codes


def without_models(text: str, stand_in: str) -> str:
    return _OWNED.sub(lambda found: f"{found[1] or ''} {stand_in}", text)


def as_models(codes: Collection[str]) -> set[str]:
    """Those of the codes that are no errors, put in one family: any may name a model."""
    return {f"{MODEL}:{key}" for key in keys(codes) - keys(errors(codes))}


def errors(codes: Collection[str]) -> set[str]:
    return {code for code in codes if code.startswith(f"{ERROR}:")}


def keys(codes: Collection[str]) -> set[str]:
    return {code.partition(":")[2] for code in codes}


def disagree(ours: Collection[str], theirs: Collection[str]) -> bool:
    return bool(_unmatched_families(ours, theirs) & _unmatched_families(theirs, ours))


def _unmatched_families(codes: Collection[str], others: Collection[str]) -> set[str]:
    known = keys(others)
    pairs = [code.split(":") for code in codes]
    return {family for family, _ in pairs} - {family for family, key in pairs if key in known}


def _by_letters(word: str) -> set[str]:
    letters = re.match("[a-z]+", word)
    return {f"{letters[0]}:{_key(word)}"} if letters else set()


def _key(word: str) -> str:
    """One spelling: E-04, E 4 and e04 are the same code."""
    return re.sub(r"(?<=[a-z])0+(?=\d)", "", re.sub("[ -]", "", word).rstrip("."))
