"""The deadline that some English words name. Patterns find its parts, and dateutil reckons it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import product

from dateutil import parser
from dateutil.relativedelta import FR, MO, SU, relativedelta, weekday
from dateutil.rrule import DAILY, rrule

from graph.hours import BusinessHours

_NUMBERS = {
    "a": 1, "an": 1, "the": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6,
    "seven": 7, "eight": 8, "nine": 9, "ten": 10, "eleven": 11, "twelve": 12, "fourteen": 14,
    "fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "forty-five": 45, "forty five": 45,
    "sixty": 60, "ninety": 90, "half an": 0.5, "a half": 0.5, "the half": 0.5, "half a": 0.5,
    "a quarter of an": 0.25, "a couple of": 2, "a couple": 2, "couple of": 2, "a few": 3, "few": 3,
}  # fmt: skip
_UNITS = {"m": timedelta(minutes=1), "h": timedelta(hours=1), "d": timedelta(1), "w": timedelta(7)}
_ENDS_AT = {"first": time(12), "morning": time(12), "lunch": time(14), "night": time(23, 59)}
_LAST_MINUTE = time(23, 59)
# "By 9am" at ten is a slip or a memory. In the evening it means tomorrow.
_JUST_GONE = timedelta(hours=4)
_HALF_A_YEAR = timedelta(days=183)

_NUMBER = rf"\d{{1,3}}(?:\.\d)?|{'|'.join(sorted(_NUMBERS, key=len, reverse=True))}"
_WEEKDAY = (
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri"
    r"|(?<!the )(?:sat|sun)(?! (?!at \d|by |morning|afternoon)[a-z])"
)
_MONTH = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_NTH = r"\d\d?(?:st|nd|rd|th)"
_HOUR = r"\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
# What can follow a number that is a time or a date, and so counts nothing.
_NO_NOUN = (
    r"(?= ?[,.!;)?](?!\d)|$| (?:on|at|to|and|or|so|for|with|if|by|this|today|tonight"
    rf"|tomorrow|sharp|i|we|latest|next|in the|{_WEEKDAY})\b)"
)


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w/:.-])(?:{source})(?![\w'/])", re.IGNORECASE)


_SPAN = _pattern(
    r"(?:(?:with)?in|inside(?: of)?|give (?:me|us)|over(?= the next)|(?:eta|allow):?)"
    r"(?: (?:the next|about|around|roughly|approx\.?|under|less than|another|just|up to))* ~?"
    rf"(?:(?:{_NUMBER})(?: ?[-–] ?| to | or ))?(?:(?P<count>{_NUMBER})[ -]?)?"
    r"(?:(?P<working>working|business) )?(?P<unit>minutes?|mins?|hours?|hrs?|days?|weeks?"
    r"|fortnight|(?<=\d)[mh])(?P<half> and a half)?(?P<or_two> or two)?'?(?: time)?"
    rf"|(?:in|give (?:me|us)) (?P<minutes>\d?[05]|five|ten|fifteen|twenty){_NO_NOUN}"
)
_DAY = _pattern(
    rf"(?:(?:{_WEEKDAY}),? )?(?:(?P<iso>\d{{4}}-\d\d-\d\d)"
    rf"|(?:the )?(?P<date>(?:(?:{_NTH}|\d\d?) (?:of )?(?:{_MONTH})"
    rf"|(?:{_MONTH})\.? (?:the )?(?:{_NTH}|\d\d?(?![:.]\d)))(?:,? 20\d\d)?)"
    r"|(?P<numeric>(?!24/7)\d\d?/\d\d?(?:/(?:20)?\d\d)?)"
    rf"|(?:the )?(?P<nth>{_NTH}){_NO_NOUN})"
    r"|(?P<overmorrow>(?:the )?day after tomorrow)|(?P<tomorrow>tomm?orr?ow|tmrw?|tmw|overnight)"
    r"|(?P<working>(?:the )?next (?:working|business) day)"
    r"|(?:(?P<week_on>a week (?:on|from))|this coming|this|(?P<next>next))? ?"
    rf"(?P<weekday>{_WEEKDAY})(?: (?:of )?(?P<of_next>next week))?"
    r"|(?P<a_week>a week (?:from )?today|this time next week)"
    r"|(?:(?P<early>early|(?:the )?(?:start|beginning) of) |(?P<mid>mid|(?:the )?middle of)[ -]"
    r"|(?:the )?end of )?(?P<next_week>next week)"
    r"|(?P<week>(?:the )?end of (?:the |this )?week|eow|this week|the week(?: is|'s) out"
    r"|(?<=before )the weekend|(?<=by )the weekend|(?<=for )the weekend)"
    r"|(?P<weekend>(?:this|(?<=over )the|(?<=at )the) weekend)"
    r"|(?P<month>(?:the )?end of (?:the |this )?month|month[ -]end|eom)"
    rf"|(?:the )?end of (?P<named_month>{_MONTH})|today"
)
_CLOCK = _pattern(
    r"(?P<noon>noon|midday)|(?P<midnight>midnight)"
    rf"|half (?:past )?(?P<half_past>{_HOUR}){_NO_NOUN}"
    r"|(?:\d\d?(?::\d\d)?[-–])?(?P<hour>\d\d?)"
    r"(?=[:.]\d\d ?[ap]\.?m|:\d\d| ?[ap]\.?m\b| o'?clock)"
    r"(?:[:.](?P<minute>\d\d))? ?(?:(?P<m>[ap])\.?m|o'?clock)?"
    r"|(?:by|at|before|around|until|till|between \S+ and|for (?:the|my|our|an?)(?= \d\d?\.\d\d))"
    r" (?:about |around )?"
    rf"(?P<bare>{_HOUR})(?:\.(?P<dotted>[0-5][05]))?(?: o'?clock|ish|(?<=\.\d\d)(?= (?:meeting"
    rf"|call|train|bus|class))|{_NO_NOUN})"
)
_PART = _pattern(
    r"(?P<first>first thing)|(?:(?P<this>this )|in the )?"
    r"(?:(?P<morning>morning)|afternoon|arvo|(?P<evening>evening))|(?P<night>(?:to)?night)"
    r"|after lunch|(?P<lunch>lunch ?(?:time)?)|(?:the )?end of (?:the |my )?(?:working |business )?"
    r"(?:day|play|shift|business)|eod|eob|cob|cop|close of (?:business|play|day)|closing time"
    r"|(?<=by )clos(?:e|ing)|(?<=before )(?:clos(?:e|ing)|we (?:close|shut)"
    r"|(?:i|you) (?:leave|go home|finish|head home|log off))|the day(?: is|'s) out"
)
# A time that is named only to be left behind.
_SET_ASIDE = re.compile(
    r"\b(?:last|since|(?<!it )(?<!up )(?<!collect )(?<!collection )from|every"
    r"|each|instead of|rather than|not|good|yesterday|earlier|was)"
    r" (?:on |by |at |the )?$",
    re.IGNORECASE,
)
_REFUSED = re.compile(r" is (?:too late|no good|not ok)", re.IGNORECASE)
_AT_ONCE = re.compile(
    r"\b(?:needs? (?:some(?:one|body)|help|it|this)|(?:can|could) (?:it be|this be|you|some\w+)"
    r"|please(?! close| note| see| be | let))\b[^,.?!]{0,30}(?<!for)(?<!by) (?:now|right away"
    r"|immediately|at once)"
    r"(?= please| rather| instead|[,.?!]|$)"
    r"|(?:^|(?<=[,.!] ))(?:this|it)(?: is|['’]?s) (?:now |really |very )?urgent"
    r"|\b(?:can|could) some(?:one|body) (?:just )?come (?:up|down|over)(?= please|[.?!]|$)",
    re.IGNORECASE,
)
_OR_LATER = re.compile(r" ?(?:or|to|/|-|–|and) ?(?:on |by )?", re.IGNORECASE)
_ANY_PART = re.compile(
    r"(?:\b(?:by|on|at|before|until|till|for|no later than|later|around|early) )*\0"
    r"(?: at the (?:very )?latest)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Deadline:
    at: datetime
    timed: bool  # a time was given, and not only a day or a part of one


def deadline_in(words: str, said_at: datetime, hours: BusinessHours) -> Deadline | None:
    """None if they name none, or one that had passed when they were said."""
    now = said_at.astimezone(hours.zone)
    with suppress(ValueError, OverflowError):  # 31 February, 25:00
        found = _named(words, now, hours) or _counted(words, now, hours)
        if found and found.at > said_at:
            return Deadline(found.at.astimezone(UTC), found.timed)
    return None


def names_a_time(words: str) -> bool:
    return any(_meant(pattern, words) for pattern in (_SPAN, _CLOCK, _DAY, _PART))


def names_an_hour(words: str) -> bool:
    """Whether they name a time of day, or one that is counted from now."""
    return any(_meant(pattern, words) for pattern in (_SPAN, _CLOCK))


def wants_it_now(words: str) -> bool:
    return bool(_AT_ONCE.search(words))


def without_deadline(words: str) -> str:
    """ "I'll call you by 3pm on Friday." gives "I'll call you."."""
    for pattern in (_SPAN, _CLOCK, _DAY, _PART):
        words = pattern.sub("\0", words)
    return re.sub(r"[ ,]+(?=[,.!]|$)|(?<= ) +|^[ ,]+", "", _ANY_PART.sub("", words))


def _named(words: str, now: datetime, hours: BusinessHours) -> Deadline | None:
    named, clock, part = (_meant(pattern, words) for pattern in (_DAY, _CLOCK, _PART))
    if not named and _SPAN.search(words):
        return None
    day = _day(named, now.date(), hours) if named else now.date()
    if clock:
        at = datetime.combine(day, _time(clock, part), hours.zone)
        is_tomorrow = not named and now - at > _JUST_GONE
        return Deadline(at + timedelta(days=is_tomorrow), timed=True)
    if part and not named and (part["first"] or part["morning"]) and not part["this"]:
        day = _working_day(day, 1, hours) if part["first"] else day + timedelta(days=1)
    return Deadline(_end_of(day, part, now, hours), timed=False) if named or part else None


def _counted(words: str, now: datetime, hours: BusinessHours) -> Deadline | None:
    if (span := _SPAN.search(words)) is None:
        return None
    count = _number(span["minutes"] or span["count"] or "1")
    count += 0.5 * bool(span["half"]) + bool(span["or_two"])
    unit = (span["unit"] or "m")[0].lower()
    length = count * _UNITS.get(unit, timedelta(days=14))
    if unit in "mh":
        at = hours.after(now, length) if span["working"] else now.astimezone(UTC) + length
        return Deadline(at, timed=True)
    days = 0 if span[0].lower().endswith("the day") else length.days
    day = _working_day(now.date(), days, hours) if span["working"] else now.date() + timedelta(days)
    return Deadline(_end_of(day, None, now, hours), timed=False)


def _meant(pattern: re.Pattern[str], words: str) -> re.Match[str] | None:
    """The first, unless it only opens a range: "Thursday or Friday" is Friday."""
    chosen = None
    for found in pattern.finditer(words):
        if _SET_ASIDE.search(words, 0, found.start()) or _REFUSED.match(words, found.end()):
            continue
        is_the_limit = words[found.end() :].lower().startswith((" at the latest", " latest"))
        if not chosen or is_the_limit or _OR_LATER.fullmatch(words, chosen.end(), found.start()):
            chosen = found
    return chosen


def _day(named: re.Match[str], today: date, hours: BusinessHours) -> date:
    if named["iso"] or named["date"] or named["numeric"] or named["named_month"]:
        return _calendar_day(named, today)
    next_monday = today + relativedelta(days=1, weekday=MO)
    if named["weekday"]:
        which = weekday(parser.parserinfo().weekday(named["weekday"][:3]) or 0)
        if named["next"] or named["of_next"]:
            return next_monday + relativedelta(weekday=which)
        return today + relativedelta(days=8 if named["week_on"] else 1, weekday=which)
    if named["next_week"]:
        return next_monday + timedelta(days=1 if named["early"] else 2 if named["mid"] else 4)
    if named["nth"]:
        number = int(named["nth"][:-2])
        return (today + relativedelta(months=number < today.day, day=1)).replace(day=number)
    if named["working"]:
        return _working_day(today, 1, hours)
    steps = {
        "tomorrow": relativedelta(days=1),
        "overmorrow": relativedelta(days=2),
        "a_week": relativedelta(weeks=1),
        "week": relativedelta(weekday=FR),
        "weekend": relativedelta(weekday=SU),
        "month": relativedelta(day=31),
    }
    return today + steps.get(named.lastgroup or "", relativedelta())


def _calendar_day(named: re.Match[str], today: date) -> date:
    """With no year it is the nearest such day. 11/3 is whichever reading comes sooner."""
    if named["iso"]:
        return date.fromisoformat(named["iso"])
    written = re.sub(r"(?i)\bthe ", "", named["date"] or named["numeric"] or named["named_month"])
    days = set()
    for years, day_first in product((-1, 0, 1), (True, False)):
        default = datetime.combine(today + relativedelta(years=years, month=1, day=31), time())
        with suppress(ValueError):  # 29 February, in most years
            days.add(parser.parse(written, default=default, dayfirst=day_first).date())
    near = [day for day in days if abs(day - today) <= _HALF_A_YEAR] or days
    return min(near, key=lambda day: abs(day - today) * (3 if day < today else 1))


def _working_day(start: date, count: int, hours: BusinessHours) -> date:
    weekdays = rrule(DAILY, start + timedelta(days=1), byweekday=range(5))
    working = (each.date() for each in weekdays if each.date() not in hours.holidays)
    return next(day for number, day in enumerate(working, start=1) if number >= count)


def _time(clock: re.Match[str], part: re.Match[str] | None) -> time:
    if clock["noon"] or clock["midnight"]:
        return time(12) if clock["noon"] else _LAST_MINUTE
    written = clock["hour"] or clock["bare"] or clock["half_past"]
    hour = int(_number(written))
    minute = 30 if clock["half_past"] else int(clock["minute"] or clock["dotted"] or 0)
    if clock["m"]:
        return parser.parse(f"{hour}:{minute:02} {clock['m']}m").time()
    is_late = part and (part["evening"] or part["night"])
    is_early = written.startswith("0") or (part and part["morning"])
    return time(hour + 12 if hour < (12 if is_late else 8) and not is_early else hour, minute)


def _end_of(day: date, part: re.Match[str] | None, now: datetime, hours: BusinessHours) -> datetime:
    """A day ends when the desk closes, unless it has closed already."""
    named = part.lastgroup if part else None
    closing = hours.closes_at if hours.closes_at > hours.opens_at else _LAST_MINUTE
    end = _ENDS_AT.get("night" if named == "evening" else named or "", closing)
    at = datetime.combine(day, end, hours.zone)
    return datetime.combine(day, _LAST_MINUTE, hours.zone) if at <= now and end == closing else at


def _number(word: str) -> float:
    return _NUMBERS.get(word.lower()) or float(word)
