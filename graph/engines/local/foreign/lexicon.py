"""What is listed for each language. All of it is spelt as `folded` spells it."""

import re
import unicodedata
from dataclasses import dataclass

from graph.language.phrases import plain

_APOSTROPHES = re.compile("['’`´]")  # noqa: RUF001
_ACCENTS = re.compile("[\u0300-\u036f]")


@dataclass(frozen=True, kw_only=True)
class Lexicon:
    common: frozenset[str]  # everyday words, for messages too short for the detector
    thanks: frozenset[str]
    greetings: frozenset[str]
    padding: frozenset[str]  # may stand beside those two, and state nothing
    innocent: re.Pattern[str]  # denials, and harmless uses of the words below
    safety: re.Pattern[str]
    legal: re.Pattern[str]


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def folded(text: str) -> str:
    """Plain text with no accents, which people often leave out: "L’écran" is "l ecran"."""
    spaced = plain(_APOSTROPHES.sub(" ", text)).replace("ß", "ss")
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", spaced)))


def denied(denial: str, filler: str, danger: str, conjunction: str) -> str:
    """Only a filler may part a denial from its danger: "won't stop smoking" denies nothing."""
    named = rf"(?:(?:{filler}) ){{0,4}}(?:{danger})"
    return rf"(?:{denial}) {named}(?:,? (?:{conjunction}) {named}){{0,3}}"
