"""What a text states that can be looked up: its links, references, dates, amounts and numbers."""

import re
import unicodedata
from functools import partial

pattern = partial(re.compile, flags=re.VERBOSE)

MONTH = (
    r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b"
)
_REFERENCE = pattern(r"""
    \btkt\W*\d[\d-]*\d | \b(?:inc|req|rma)-?\d{3,} | (?<=\#)\d{3,}
    | \b(?:ticket|case|reference|ref)\b (?:\s+(?:number|no|id|is))* [\s:.\#]* (\d{2,})
""")
_LINK = pattern(r"""
    (?: \b[a-z][a-z0-9+]{0,20}:// | \b(?:mailto|tel): ) [^\s<>|\]]+
    | (?<![\w.@+-]) [\w@+-]+ (?:\.[\w@+-]+)* \.[^\W\d_]{2,} [^\s<>|\]]*
    | \b\d{1,3}(?:\.\d{1,3}){3} [^\s<>|\]]*
""")
_DATE = pattern(rf"""
    \b(\d\d?)(?:st|nd|rd|th)?\ (?:of\ )?{MONTH} | \b{MONTH}\ (\d\d?)(?:st|nd|rd|th)?\b
    | \b(\d\d?/\d\d?)\b | \b((?:mon|tues|wednes|thurs|fri|satur|sun)day)
""")
_NUMBER = pattern(r"\d+(?:[.,:]\d+)*")
_SPELT = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
    "nine": 9, "ten": 10, "twelve": 12, "fourteen": 14, "fifteen": 15, "twenty": 20, "thirty": 30,
    "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90, "hundred": 100,
}  # fmt: skip
_FIGURE = rf"(?:{_NUMBER.pattern}|\b(?:{'|'.join(_SPELT)})\b)"
_UNITS = {"pound": "£", "gbp": "£", "dollar": "$", "usd": "$", "euro": "€", "eur": "€"}
_AMOUNT = pattern(rf"""
    (?P<sign>[$£€])\ ?(?P<price>{_FIGURE})
    | (?P<count>{_FIGURE}) [ -]? (?:(?:working|business|calendar)[ -])?
      (?P<unit>[$£€%]|(?:hour|day|week|month|year|{"|".join(_UNITS)})(?=s?\b))
""")
_LIST_MARK = re.compile(r"^[ \t]*(?:\d{1,2}[.)]|[-*•])[ \t]+", re.MULTILINE)


def folded(text: str) -> str:
    """Lower case, without the look-alike and invisible characters that would hide a match."""
    lower = unicodedata.normalize("NFKC", _LIST_MARK.sub("", text)).casefold()
    visible = (each for each in lower if unicodedata.category(each) != "Cf" and each not in "*`\\")
    plain = "".join("-" if unicodedata.category(each) == "Pd" else each for each in visible)
    return re.sub(r"[^\S\n]+", " ", plain).replace("。", ".").replace("’", "'")


def listed_steps(text: str) -> list[str]:
    return [_LIST_MARK.sub("", line) for line in text.splitlines() if _LIST_MARK.match(line)]


def references(text: str) -> set[str]:
    return {found[1] or found[0] for found in _REFERENCE.finditer(text)}


def links(text: str) -> set[str]:
    return {link.rstrip(".,;:!?)'\"”") for link in _LINK.findall(text)}


def dates(text: str) -> set[frozenset[str]]:
    """Each as its day and month, in whichever order they were written, or as its weekday."""
    return {frozenset(part.lstrip("0") for part in date if part) for date in _DATE.findall(text)}


def amounts(text: str) -> set[tuple[str, str]]:
    """Prices and periods with their units, since 12 days are not 12 months."""
    found = ((e["price"] or e["count"], e["sign"] or e["unit"]) for e in _AMOUNT.finditer(text))
    return {(_digits(figure), _UNITS.get(unit, unit)) for figure, unit in found}


def numbers(text: str, *, spelt: bool = False) -> set[str]:
    return set(map(_digits, re.findall(_FIGURE if spelt else _NUMBER, text)))


def _digits(figure: str) -> str:
    """One spelling for 9:00 and 9, and for 1,5 and 1.5."""
    whole = re.sub(r"[.,:]00$", "", str(_SPELT.get(figure, figure)))
    return re.sub(r"[.,](?=\d{3}\b)", "", whole).replace(",", ".").lstrip("0")
