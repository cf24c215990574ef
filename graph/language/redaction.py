"""Taking a customer's details out of words that other customers will read."""

import re
from collections.abc import Collection, Iterable

from graph.language import codes
from graph.language.phrases import MENTION
from graph.language.references import TICKET_REFERENCE

_NAME = r"[A-ZÀ-Þ][a-zß-ÿ’'-]+(?: [A-ZÀ-Þ][a-zß-ÿ’'-]+){0,2}"
_STREET = (
    "street|st|road|rd|avenue|ave|lane|ln|drive|dr|way|close|court|ct|place|pl|square|terrace"
    "|crescent|gardens|boulevard|blvd|row|hill|park"
)
# In each, the group `detail` is what identifies; the rest is its label, and goes with it.
_DETAILS = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<detail><[^\w\s<>][^<>]{{1,100}}>|{MENTION})",
        r"(?:mailto:)?(?P<detail>(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)",
        r"(?i)(?P<detail>\b(?:https?://|www\.)\S*[\w/]"
        r"|(?<![\w.-])[\w.-]{2,80}\.(?:com|org|net|io|co|uk|de|me|ly)\b(?:/\S*[\w/])?)",
        rf"(?i)(?:\b(?:ticket|case) )?(?P<detail>{TICKET_REFERENCE.pattern})",
        r"(?i)\b(?:serial|s/?n|imei|(?:asset|service) tag|asset|order|invoice|account|ticket|case"
        r"|rma|tracking|ref(?:erence)?|ext(?:ension)?)\b(?: ?(?:number|num|no|id|is|was)\b\.?){0,2}"
        r"[ :#=]{0,4}(?P<detail>(?=[a-z/-]{0,20}\d)[a-z0-9][a-z0-9/-]{1,40}[a-z0-9])\b",
        r"(?P<detail>(?:\b(?i:flat|apt|apartment|suite|unit) \w{1,5},? )?\b\d{1,5}[A-Za-z]?,? "
        rf"(?:(?:[A-Z][a-z’'-]+ ){{1,3}}(?i:{_STREET})"
        rf"|(?:\w+ ){{1,2}}(?:street|road|avenue|lane))\b"
        rf"(?:,? (?i:flat|apt|suite|unit) \w{{1,5}})?(?:,? (?:in )?{_NAME})?"
        r"(?:,? [A-Z]{2} \d{5})?)",
        r"(?P<detail>\b[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}\b(?<![GT]B))",
        r"(?P<detail>(?<![\w-])[+(]{0,2}\d(?:[ ().-]{0,2}\d){6,18}\b|#\d{3,}\b)",
        # An unlabelled serial number: long, with letters, and with more digits than a model has.
        r"(?i)(?P<detail>\b(?<!-)(?!0x)(?=(?:[a-z-]{0,20}\d){3})(?=[\d-]{0,30}[a-z])"
        r"(?:[a-z0-9]{9,40}|(?=[a-z0-9-]{12})[a-z0-9]+(?:-[a-z0-9]+)+|[a-z]+-\d{5,})\b)",
        r"(?P<detail>\b(?=[A-Z]*\d)[A-Z][A-Z0-9]{8,12}\b)",  # an account's id, in any system
        r"\b(?i:my name is|my name[’']s|(?:mr|mrs|ms|miss|dr)\.?|(?:my|our|her|his) (?:colleague"
        rf"|manager|boss|wife|husband|partner|son|daughter|friend),?) (?P<detail>{_NAME})",
        rf"\b(?i:hi|hello|hey|dear|thanks|regards|cheers),?\s(?P<detail>{_NAME})(?=[,.!]|$)",
    )
]
# Names that are also everyday words count only with their capital.
_ALSO_WORDS = "an art bill can chip do drew frank grant jack mark max may page ray so will"
_PLAIN_PAGE = re.compile(r"(?:https?://)?[a-z-]+(?:\.[a-z-]+)+(?:/[a-z._-]*)*")
_GAP = "\0"
_GAPS = re.compile(
    rf"(?i)(?:\b(?:for|to|at|on|from|with|by|via|under|see|of) )?(?:(?:my|your|her|his|the) )?"
    rf"{_GAP}(?:[ ,/]*(?:(?:and|or) )?{_GAP})*"
)
_CLAUSE = re.compile(r"(?<=[.!?;,])\s+|\n|[()]")
_FILLER = re.compile(
    r"(?i)\b(?:a|address|again|am|and|are|at|back|by|call|can|contact|e?-?mail|for|from|hello|here"
    r"|hi|i|in|is|it|live|m|me|mobile|my|name|no|number|of|on|or|phone|photos?|please|reach|ring"
    r"|s|see|sorry|speaking|tel|text|thanks|the|this|to|via|video|with|you|your)\b|[\W_]"
)


def redact(text: str, known: Collection[str], *, spare_pages: bool = False) -> str:
    """Without the `known` details, and without anything that looks like a detail.

    `spare_pages` keeps links that are made of plain words, and so lead to nobody's own page.
    """

    def gap(found: re.Match[str]) -> str:
        is_spared = spare_pages and _is_plain_page(found["detail"], known)
        return found[0] if is_spared or _is_error_code(found) else _GAP

    for pattern in _DETAILS:
        text = pattern.sub(gap, text)
    return _closed_up(_with_gaps(text, known))


def without(text: str, known: Collection[str]) -> str:
    """Without the `known` details and ticket numbers. Text that has none is left as it is."""
    marked = _with_gaps(TICKET_REFERENCE.sub(_GAP, text), known)
    return "\n".join(_closed_up(line) if _GAP in line else line for line in marked.split("\n"))


def details_in(texts: Iterable[str]) -> set[str]:
    found = (each for text in texts for pattern in _DETAILS for each in pattern.finditer(text))
    return {each["detail"] for each in found if not _is_error_code(each)}


def name_forms(names: Iterable[str]) -> set[str]:
    """Each name whole, and each word of it."""
    forms = {form for name in names for form in (name, *re.split(r"[\s._(),]+", name))}
    return {form for form in forms if len(form) > 1}


def _is_plain_page(detail: str, known: Collection[str]) -> bool:
    return bool(_PLAIN_PAGE.fullmatch(detail)) and _with_gaps(detail, known) == detail


def _is_error_code(found: re.Match[str]) -> bool:
    before = found.string[max(0, found.start() - 12) : found.start()]
    called_error = re.search(r"(?i)\berror(?: code)?\W{1,3}$", before)
    return bool(called_error and codes.errors(codes.codes_in(f"error {found['detail']}")))


def _with_gaps(text: str, known: Collection[str]) -> str:
    for detail in sorted(known, key=len, reverse=True):
        everyday = detail.lower() in _ALSO_WORDS.split()
        spelling = detail.capitalize() if everyday else f"(?i:{re.escape(detail)})"
        text = re.sub(rf"(?<!\w){spelling}(?:[’']s)?(?!\w)", _GAP, text)
    return text


def _closed_up(text: str) -> str:
    """Drops the clauses that were there only to give a detail, and mends the others."""
    lines = []
    for line in text.split("\n"):
        for clause in _CLAUSE.split(line):
            if _GAP in clause and not _FILLER.sub("", clause):
                ending = clause[-1] if clause[-1] in ".!?" else ""
                line = line.replace(clause, _GAP + ending, 1)
        line = re.sub(r"\([\s,]*\)|<\|?>", "", _GAPS.sub("", line))
        line = re.sub(r"[\s,;]+(?=[.,;!?](?:\s|$))", "", " ".join(line.split()))
        line = re.sub(r"(?<=[.!?])[.,](?![.\w])", "", line).lstrip(".,;:!?-– ").rstrip(",;:-– ")
        lines.append(line[:1].upper() + line[1:])
    return "\n".join(filter(None, lines))
