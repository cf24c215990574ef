"""What a message says about which earlier case it means."""

import calendar
import re
from dataclasses import dataclass
from datetime import date, timedelta

from graph.language.phrases import gap, phrases, plain
from graph.language.products import without_devices

_READ_CHARACTERS = 4000  # a writer says which case they mean early on

_THING = r"(?:device|one|mouse|dock|keyboard|charger|webcam|screen|machine|mac|drive)s?\b"
_MENDED = r"fixed|repaired|replaced|sorted|mended|solved|resolved|serviced|swapped|fitted"
_REPAIRED = phrases(
    rf"(?<!can )(?<!could )(?<!have )(?<!has )(?:you|youve|they|he|she|tech\w*|engineer|was|were"
    r"|supposedly|had (?:it|(?:the|my) \w+)|(?:that|one|problem|device) (?!i |is |not |be)\w+)"
    rf"(?: guys| lot| had| have| just| already)? (?:{_MENDED})",
    r"(?:since|after) (?:the|your|its|that|last \w+)(?: \w+){0,3} (?:repair|fix|replacement"
    r"|service)",
    rf"(?:got|had|came|picked|collected){gap(3)}(?:back|up) from"
    r" (?:you|your|yous|yall|(?:the )?(?:shop|store|workshop|repair\w*|service|it)|being|having)"
    r"|since i (?:got \w+ back|collected)",
    r"(?<!can )(?<!could )(?<!will )(?<!would )you (?:worked on|put (?:in|on|an? new)|changed"
    r"|did last)"
    r"|the (?:repair|fix) (?:you did|didnt|hasnt|failed)|closed (?:ticket|case)",
)
_OPEN = phrases(
    r"you(?:ve)? still (?:have|got)|(?:still|currently) (?:with you|in (?:for|the shop))"
    r"|thats still open",
    r"(?:open|outstanding|pending|ongoing|unresolved) (?:ticket|case|one|job|repair|request)s?",
    r"(?:youre|you are) (?:still )?(?:fixing|repairing|working on|looking (?:at|into))"
    r"|in for repair",
    rf"(?:(?:have|has|is|was)nt|not|never)(?: been| yet| got)* (?:{_MENDED})|being (?:{_MENDED})",
    r"still waiting (?:for|on)|(?:left|is|thats) with you",
)
_CORRECTS = phrases(
    r"^(?:no+|nope|nah|sorry|oops|actually)\W+(?:(?:no|sorry|its|it was|this is|about)\W+)*"
    rf"(?:the|my|our|\w+s) (?:[\w-]+ ){{0,2}}(?:{_THING}|problem|issue)"
    r"(?=\W*$|,| not| i | you | from| that)",
    r"i (?:meant(?! to)|mean (?:the|my))|(?:im|i am|i was) (?:talking|asking|on) about"
    r"|the other one$",
    r"not (?:that|this) (?:one|ticket|case|device)|wrong (?:one|ticket|case|device)",
    r"^(?:no\W+)?(?:its |it isnt |thats )?(?:not )?(?:the|my) (?:\w+ )?device,? not (?:the|my)",
    r"^(?:no\W+)?(?:its not|it isnt|thats not|not) (?:about )?(?:the|my) (?:\w+ )?device",
    r"^no\W+(?:its |this is )?a different|^no(?:,| -) device\W*$",
)

_MONTHS = [name.lower() for name in calendar.month_name[1:]]
_WEEKDAYS = [name.lower() for name in calendar.day_name]
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}
_UNIT_DAYS = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "year": 365}
# The most and the fewest days ago. People are loose about these, so they overlap.
_DAYS_AGO = {
    "today": (1, 0),
    "this morning": (1, 0),
    "yesterday": (2, 1),
    "last night": (2, 0),
    "the other day": (10, 1),
    "the weekend": (9, 0),
    "this week": (7, 0),
    "last week": (16, 2),
    "the other week": (35, 5),
    "this month": (31, 0),
    "last month": (65, 7),
    "last year": (730, 14),
}
_TIME = phrases(
    rf"(?P<named>{'|'.join(_DAYS_AGO)})s?|(?P<weekday>{'|'.join(_WEEKDAYS)})s?",
    rf"(?P<month>(?<=in )may|{'|'.join(f'{m[:3]}(?:{m[3:]})?' for m in _MONTHS if m != 'may')})",
    rf"(?P<count>\d{{1,2}}|few|couple of|{'|'.join(_COUNTS)}) (?P<unit>{'|'.join(_UNIT_DAYS)})s?"
    r" (?:ago|back)",
)
_HANDLED = (
    rf"(?:{_MENDED}|reported|raised|logged(?! in| on)|opened(?= a ticket| on| last| yest)"
    r"|told you|mentioned|asked about|brought|sent"
    r"|(?:dropped|left)(?: \w+){0,2} (?:off|in|with you)|looked at|worked on|collected|picked"
    r"|got(?: \w+){1,2} back|you (?:did|changed|put)|came in)"
)
# Any of these between the handling and a time gives the time to the present symptom instead.
_NOW = (
    r"is|its|has|are|was|and|but|since|again|began|broke\w*|froze|went|came|by|until|keeps|\w+ed"
    r"|(?:wo|is|does|did|would|ca)nt"
)
_DATES_CASE_BEFORE = re.compile(
    rf"\b(?:(?<!be )(?<!get it ){_HANDLED}(?: (?!(?:{_NOW})\b)[\w-]+){{0,7}}"
    rf"|(?:same|like|back)(?: \w+){{0,2}} as(?: \w+)?"
    r"|(?:the|that|my)(?: \w+){1,2} (?:from|i had)(?: (?:in|on|an?|back|last|about)){0,2}"
    r"|the (?:repair|fix)(?: on| in)?) $"
)
_DATES_CASE_AFTER = re.compile(
    rf"(?: (?:you|i|we|they) {_HANDLED}| (?:ticket|case|one|repair|job|fix)\b"
    r"| (?:problem|issue|fault)\b)"
)

_RELATIONS = (
    r"son|daughter|wife|husband|partner|mum|dad|colleague|boss|manager|sister|friend|kid|gran"
)
_PLACE = (
    r"(?:(?:meeting|conference|board|staff|training|server|post|stock|living) ?room|room)"
    r"(?: \d{1,3})?"
    r"|(?:ground|first|second|third|top|\d\w\w) floor|(?:front|back|main) (?:desk|office|counter)"
    r"|reception|warehouse|kitchen|lobby|workshop|showroom|library|lab|bedroom|upstairs|downstairs"
    r"|accounts|finance|sales|marketing|hr|dispatch|spare|shared|loan"
)
_NOBODY = r"it|that|there|here|what|who|let|he|she|device|\w*day|week|month|year|one|\w+thing"
_OWNER = phrases(
    rf"(?!(?:{_NOBODY})')(?P<person>[^\W\d]+)'s (?:(?:new|old|work|own) )?{_THING}",
    rf"(?P<relation>{_RELATIONS})(?:s'? (?:\w+ )?|(?: \w+){{1,3}} (?:his|her|their) ){_THING}",
    rf"(?:for|it'?s) my (?P<relative>{_RELATIONS})(?=(?:'s)?\W*$|'s,)",
    rf"(?P<place>{_PLACE})(?:'s)? (?:(?:label|laser|colou?r) )?{_THING}",
    rf"{_THING} (?:in|at|on|from) (?:the |our )?(?P<location>{_PLACE})"
    rf"|{_THING} (?P<floor>\w+stairs)",
    rf"my (?!(?:{_RELATIONS}|{_PLACE})s?\b)(?:[\w-]+ ){{0,2}}?{_THING}|mine",
)
_SAME_OWNER = {"mom": "mum", "mother": "mum", "father": "dad", "front desk": "reception"}

_REFERENCE = re.compile(
    r"\b(?:order|p\.?o\.?|purchase order|rma|invoice|inv|job|ticket|case|ref(?:erence)?|quote"
    r"|receipt|return(?= [a-z]{2,4}-\d| n| #| ref)|booking|repair(?= n| #| ref| \d)|tracking)"
    r"(?: (?:number|num|no\.?|id|ref)(?: is)?)?[ :#-]{0,3}"
    r"(?!TKT-)(?:[a-z]{1,4}-?)?\d{3,}(?:[-/]?[a-z]{0,2}\d+){0,4}\b(?![.,]\d)"
    r"|\bticket (?:number |no\.? |#)?\d\d?(?=[?,!]|\.?$|\. | please)"
    r"|(?:(?<=news on )|(?<=update on )|(?<=status of ))(?!TKT-)[a-z]{2,4}-\d{3,}\b"
    r"|\b(?:INC|REQ|RITM|CHG|ORD)-?\d{3,}\b|(?<![\w&#])#\d{3,}\b",
    re.IGNORECASE,
)
_NOT_A_REFERENCE = re.compile(
    r"(?i)\b(?:error|code|serial|s/n|model|asset|tag|imei|room|ext|colou?r|to|please|i|we"
    r"|you)\W{1,3}$"
)


@dataclass(frozen=True)
class Pointer:
    repaired: bool | None = None
    between: tuple[date, date] | None = None  # when it was reported or repaired, ends included
    whose: str | None = None
    corrects: bool = False


def pointer_in(text: str, today: date) -> Pointer:
    words = without_devices(plain(text[:_READ_CHARACTERS]), "device")
    words = re.sub(r"device(?: device)+", "device", words)
    return Pointer(
        _repaired(words), _between(words, today), whose_in(text), bool(_CORRECTS.search(words))
    )


def whose_in(text: str) -> str | None:
    """Whose device is meant: "my" for the writer's own, or else a person or a place."""
    words = without_devices(text[:_READ_CHARACTERS].replace("’", "'"), "device")
    found = _OWNER.search(
        re.sub(r"(?:\bnot|n't) (?:mine|(?:my|the|\w+'s) [^,.;]{1,30})", "", words)
    )
    if not found:
        return None
    owner = found[found.lastgroup] if found.lastgroup else "my"
    return _SAME_OWNER.get(owner, re.sub(r"(?<=board|staff|stock)room", " room", owner))


def outside_references(text: str) -> list[str]:
    """Numbers of orders, invoices and other systems' tickets, as written and with their labels."""
    references = (
        found[0]
        for found in _REFERENCE.finditer(text)
        if not _NOT_A_REFERENCE.search(text[max(0, found.start() - 12) : found.start()])
    )
    return list(dict.fromkeys(references))


def _repaired(words: str) -> bool | None:
    """By the first that is said, less any that is denied: "not the one you fixed"."""
    words = re.sub(r"\bnot (?:the|my|that) [^,.;]{1,40}", "", words)
    said = [
        (hit.start(), cue is _REPAIRED) for cue in (_REPAIRED, _OPEN) if (hit := cue.search(words))
    ]
    return min(said)[1] if said else None


def _between(words: str, today: date) -> tuple[date, date] | None:
    for time in _TIME.finditer(words):
        before = words[max(0, time.start() - 80) : time.start()]
        after = words[time.end() : time.end() + 80]
        if before in ("", "on ", "in "):  # "Last week, you fixed it", but not "It died today, you…"
            after = after.removeprefix(",")
        if _DATES_CASE_BEFORE.search(before) or _DATES_CASE_AFTER.match(after):
            most, fewest = _days_ago(time, today)
            return today - timedelta(most), today - timedelta(max(fewest, 0))
    return None


def _days_ago(time: re.Match[str], today: date) -> tuple[int, int]:
    if time["named"]:
        return _DAYS_AGO[time["named"]]
    if time["weekday"]:
        days = (today.weekday() - _WEEKDAYS.index(time["weekday"])) % 7
        may_be_a_week_more = days == 0 or time.string.endswith("last ", 0, time.start())
        return days + (8 if may_be_a_week_more else 1), days - 1
    if time["month"]:
        month = [name[:3] for name in _MONTHS].index(time["month"][:3]) + 1
        days = (today - date(today.year - (month > today.month), month, 1)).days
        return days + 7, days - 37
    unit, count = _UNIT_DAYS[time["unit"]], time["count"]
    if count in ("few", "couple of"):
        return 6 * unit, unit
    days = unit * (_COUNTS.get(count) or int(count))
    return days + days // 2 + 2, days // 2
