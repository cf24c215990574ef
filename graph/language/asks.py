"""The separate asks of one message. In doubt a clause stays with the ask before it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from graph.language.attempts import tried_in, without_denials
from graph.language.phrases import phrases, plain
from graph.language.products import products_in, same_kind, without_places

MOST_ASKS = 6
_READ_CHARACTERS = 6000  # anything later stays with the last ask

# Between clauses: the mark of a list's item, the end of a sentence, or a comma or conjunction.
_BREAK = re.compile(
    r"(?P<item>(?:^|\n)[ \t]*(?:[-*•◦–]|\(?(?:\d|[a-f])[.):])[ \t]+"
    r"|(?<!step)(?<!code)\s\(?(?:\d\)|[a-f]\)|•)\s+|(?<=[:.,;])\s\d\.\s+"
    r"|\s[2-6]\.\s(?=(?-i:[a-z])))"
    r"|(?P<stop>\n|(?<=[.!?;])[ ](?!\(?\d[.)]\s))"
    r"|,[ ](?!\(?\d[.)]\s)|[ ][-–—+&][ ]|(?<!\boh)[ ](?=(?:and|but|plus|oh and|btw"
    r"|separately(?= \w|,)|unrelated|(?<!and )also (?:my|the|our|can|could|i))\b)",
    re.IGNORECASE,
)
_BUT = re.compile(r",? but\b", re.IGNORECASE)
_JOINT = re.compile(r"^(?:and|but|plus)\b[ ,]*", re.IGNORECASE)
_NEW_SUBJECT = phrases(
    r"(?:^|(?<=[,.!?;:] )|(?<=and )|(?<=also ))separately|unrelated|on (?:another|a \w+) note",
    r"while (?:im (?:here|at it)|youre (?:here|there|at it)|(?:i have|ive got|i got) you)",
    r"other (?:problem|issue|thing)(?= is\b|:)",
    r"(?:different|new) (?:question|topic|subject)|^different (?:thing|issue|problem)(?=[,:.])",
    r"(?:another|(?:one|the) (?:more|other|last)|second|third|separate) (?:thing|issue|problem"
    r"|question|request|matter|job|repair)(?! (?:i|ive) (?:tried|noticed|did))",
)
_ADDITION = phrases(
    r"also|by the way|btw|ps|additionally|on top of that|(?:too|as well)(?=\W*$)",
    r"^(?:and )?(?:oh,? and|plus|and (?:how|what|when|do you|are you)|second(?:ly)?|third(?:ly)?"
    r"|finally|lastly)",
)
_COUNTED = phrases(r"(?:two|three|four|five|[2-6]|few|couple(?: of)?) (?:\w+ )?(?:things|requests)")
_COUNTED_IN_LINE = re.compile(rf"{_COUNTED.pattern}[\w ]{{0,20}}: an? ")
_AN_ITEM = re.compile(r"(?:and )?an? \w+ \w+ \w")
_THANKS = phrases(
    r"thanks?|thx|cheers|ta|(?:that|it) (?:worked|fixed it)|sorted|did it",
    r"(?:works|working|fine|ok|okay|good|fixed) now",
)
_NO_BETTER = phrases(r"still the same|no (?:better|change|luck|joy|difference)|didnt (?:work|help)")
_AND_MINE = re.compile(r"and (?:now )?(?:my|our) ")
_FAULT = phrases(
    r"no|not|nothing|cannot|unable|(?:wo|ca|do|does|is|are|has|have)nt|keeps?|stop(?:s|ped)|needs",
    r"broke\w*|crack\w+|smash\w+|shatter\w+|damaged|fault\w*|fail\w*|errors?|dead|die[sd]|crash\w*",
    r"st[ui]ck\w*|jam\w*|slow\w*|lag\w*|loose|missing|lost|down|hangs|drop\w*|flicker\w*",
    r"fr[eo]+z\w+|blank|black|loud|flat",
    r"overheat\w*|drain\w*|locked|offline|expired|forgot\w*|out of|low on|full|swollen|snapped",
    r"(?:act|play)\w+ up|(?:cut|tim)\w+ out|disconnect\w+|buzz\w+|leak\w+|wobbl\w+|streak\w+|bent",
    r"smok\w+|frayed|refus\w+|declin\w+|noisy|rattl\w+|smudg\w+|double.click\w+|drift\w*|flaky",
    r"noises?|grind\w+|crackl\w+|beep\w*|blurry|lines?|only|barely|glitch\w*|weird|problems? with",
)
_REQUEST = phrases(
    r"(?:can|could|may|would|do|are|will) (?:i|we|you|some\w+)|need|want|please|[iw]e?d like",
    r"how (?:do|much|long)|whats|(?:what|when|where) (?:is|are|will|time)"
    r"|any (?:news|update|chance)",
    r"\w+(?=\?)",
)
_REMARK = re.compile(r"(?:(?:and|also|oh|plus|btw),? )*(?:my|our|the) \S+ \S+ \S")
_ALL_WELL = phrases(
    r"fine|ok|okay|works|working|fixed|great|same|new|(?:is|its) an?|plugged|connected"
)
# A request for something, which is never a symptom.
_PROVISION = phrases(
    r"(?:need|get|have|order|like) (?:an? new|new|another|access|an? \w+ licen[cs]e)"
    r"(?! (?:one|password)\b)",
    r"(?:give|grant) (?:me|us) access|order (?:me|us) an?",
    r"(?:can|could|may) (?:i|we) (?:also |please )?(?:have|get|order) an?(?! (?:\w+ )?(?:update"
    r"|one|hand|quote|price|refund|replacement|call|loan\w*|spare|eta|estimate|tech\w+|engineer|slot))",
    r"(?:need|get|have)(?: \w+){1,3} installed|(?:you|please) install|how much (?:is|are) an?",
)
# It leans on what came before: a pronoun, a consequence, a circumstance, or a plea.
_DEPENDENT = phrases(
    r"^(?:(?:and|but|also|plus|now|still|oh|btw|by the way),? )*(?:its?|this|that|they|theyre|so"
    r"|which|because|then|not|no (?:luck|joy|rush|idea|change)|nothing|same|(?:does|did|wo|is)nt)",
    r"(?:fix|at|from|to|do|sort|repair|collect|bring|send|replace|about|with|need|will) "
    r"(?:it|this|that)",
    r"(?:shows?|says|gives|throws|displays)(?: me)? (?:an? )?error|borrow|spare|loan\w*|either"
    r"|any ideas?|(?:please|you|\w+one) (?:help|hurry|advise)",
    r"i (?:dont (?:know|think|mind)|cant work|am not|wont be)|im not|let me know",
)
_REACHING = phrases(
    r"\w*connect\w*|online|offline|both down|internet|signal|load\w*|sync\w*|reach|see|print"
)
_PARTS = {
    "screen": phrases(r"screen|display|flicker\w*|backlight"),
    "power": phrases(r"battery|charg\w+|(?:turn|power|switch)\w* on|power|boot\w*"),
    "casing": phrases(r"hinges?|lid|casing"),
    "keys": phrases(r"keyboard|keys?|space ?bar|t(?:rack|ouch)pad"),
    "sound": phrases(r"speakers?|sound|audio|mic|microphone"),
    "cooling": phrases(r"fans?|overheat\w*|hot"),
}
_SERVICES = {
    "network": phrases(r"wi-?fi|internet|network|broadband|router"),
    "vpn": phrases(r"vpn"),
    "mail": phrases(r"outlook|gmail|mailbox|inbox|my e-?mails?"),
    "calls": phrases(r"teams|zoom|webex"),
    "files": phrases(r"excel|powerpoint|onedrive|sharepoint|shared (?:drive|folder)"),
    "account": phrases(r"password|locked out|mfa|2fa|authenticator"),
}
# What may stand before a clause's subject, and the words that show the subject to be over.
_OPENERS = re.compile(r"(?:(?:and|also|oh|plus|btw|hi|hey|hello|ok|so|ugh|but)\b\W*)*")
_PAST_THE_SUBJECT = phrases(
    r"i|im|ive|we|you|its?|they|th(?:is|at|ere)s?|now|when\w*|if|after|since|even|only|tried|same",
    r"is|are|was|has|have|[a-z]{3,}ed|goes|says|seems|on|in|at|to|from|with|through|via|for|using",
    _FAULT.pattern,
)
_ALSO_A_THING = re.compile(r"(?:(?:and|oh),? )*(?:also|plus),? (?:my|our)\b")
_CARRIERS = {"network", "vpn", "dock"}  # when one fails, whatever is reached through it fails too
_ON_A_DOCK = {"monitor", "screen", "keyboard", "keys", "mouse"}
_RUN_SOFTWARE = {"computer", "laptop", "desktop", "phone", "tablet"}


@dataclass
class _Ask:
    start: int
    end: int
    topics: set[str] = field(default_factory=set)
    stated: bool = False
    thanks: bool = False
    no_better: bool = False


def split_asks(text: str) -> list[str]:
    """Verbatim spans that may each be an ask, in order. Usually the whole text alone."""
    asks = [_Ask(0, 0)]
    listing = counted = False
    for start, end, is_item in _clauses(text[:_READ_CHARACTERS]):
        ask, words = asks[-1], plain(text[start:end])
        if not start and _COUNTED_IN_LINE.search(words):
            counted = True
        elif is_item and len(asks) == 1 and not listing and not ask.stated:
            listing, counted = True, bool(_COUNTED.search(plain(text[:start])))
            ask.topics.clear()
        elif len(asks) < MOST_ASKS and (
            (counted and (is_item or _AN_ITEM.match(words)))
            or _begins_ask(words, ask, listed=is_item and listing)
        ):
            asks.append(ask := _Ask(start, end))
        ask.end = end
        ask.topics |= _topics(words)
        ask.no_better |= bool(_NO_BETTER.search(words))
        ask.thanks |= bool(_THANKS.search(words))
        is_conceded = _BUT.match(text, end)  # "my console turns on, but…"
        ask.stated |= _is_ask(words) or (_describes_something(words) and not is_conceded)
    if len(asks) == 1:
        return [text]
    asks[-1].end = len(text)
    return [_JOINT.sub("", text[ask.start : ask.end].strip()).rstrip(",; ") for ask in asks]


def marked_as_separate(text: str) -> bool:
    """Whether the writer says that they are turning to another matter."""
    words = plain(text[:_READ_CHARACTERS])
    return bool(_NEW_SUBJECT.search(words) or _ALSO_A_THING.match(words))


def ailing_in(text: str) -> set[str]:
    """The devices and services that are the subject of a clause which tells of trouble."""
    found: set[str] = set()
    for start, end, _ in _clauses(text[:_READ_CHARACTERS]):
        words = _NEW_SUBJECT.sub("", plain(text[start:end])).lstrip(",: ")
        words = _OPENERS.sub("", words, count=1)
        if _FAULT.search(without_denials(words)):
            found |= things_in(_PAST_THE_SUBJECT.split(words)[0])
    return found


def things_in(text: str) -> set[str]:
    """The devices and services that it names."""
    return _topics(without_places(plain(text[:_READ_CHARACTERS]))) - _PARTS.keys()


def _clauses(text: str) -> Iterator[tuple[int, int, bool]]:
    """Each clause's bounds, and whether it begins an item of a list."""
    start, is_item = 0, False
    for found in _BREAK.finditer(text):
        words = plain(text[start : found.start()])
        if words and not (found["item"] or found["stop"]) and _leads_in(words, is_item):
            continue
        if words:
            yield start, found.start(), is_item
        start, is_item = found.end(), bool(found["item"])
    yield start, len(text), is_item


def _leads_in(words: str, is_item: bool) -> bool:
    """Whether it waits for the rest of its sentence, as "Also, when I print," does."""
    opens = is_item or _NEW_SUBJECT.search(words) or _ADDITION.search(words)
    subject = re.fullmatch(r"(?:and )?(?:my|our|the) \w+", words)
    return len(words) < 100 and bool(opens or subject) and not _is_ask(words)


def _begins_ask(words: str, last: _Ask, listed: bool) -> bool:
    if _NEW_SUBJECT.search(words):
        return last.stated or last.thanks or bool(last.topics)
    if last.no_better and not last.topics and _AND_MINE.match(words):
        return bool(things_in(words)) and _adds_ask(words, last, listed)
    if not (last.stated or last.thanks):
        return False
    if listed or not last.stated or _ADDITION.search(words):
        return _adds_ask(words, last, listed)
    return _is_ask(words) and not _DEPENDENT.search(words) and _stands_apart(words, last.topics)


def _adds_ask(words: str, last: _Ask, listed: bool) -> bool:
    """Whether an item, an "also" or what follows thanks is more than a detail of the last ask."""
    if not (_is_ask(words) or _describes_something(words)):
        return False
    topics = _topics(words)
    new = topics - last.topics
    if _DEPENDENT.search(words):  # only another part will do: "It also has a cracked screen"
        return last.stated and bool(new & _PARTS.keys() and _FAULT.search(words))
    # A fault with no topic, after thanks for a device, is that device's.
    has_unknown_topic = not topics and (last.stated or not last.topics)
    return listed or bool(new or has_unknown_topic or _REQUEST.search(words))


def _stands_apart(words: str, earlier: set[str]) -> bool:
    """Whether, with no word to mark the change, it is about something else altogether."""
    topics = _topics(words)
    new = topics - earlier
    if _PROVISION.search(words) and topics <= _SERVICES.keys() - earlier:
        return True
    if not earlier or not (_FAULT.search(words) or _PROVISION.search(words)):
        return False
    devices, known = (each - _PARTS.keys() - _SERVICES.keys() for each in (new, earlier))
    if "dock" in earlier and new <= _ON_A_DOCK:
        return False
    if earlier & _CARRIERS and (_REACHING.search(words) or not (new - _SERVICES.keys())):
        return False
    if devices:
        owns_part = not known and not earlier & _SERVICES.keys()
        return not owns_part and not any(same_kind(a, b) for a in devices for b in known)
    if new & _SERVICES.keys():
        one_device_ails = known & _RUN_SOFTWARE and not earlier & {"screen", "casing", "keys"}
        return not one_device_ails and not topics & earlier and "account" not in earlier
    return bool(new - {"screen", "sound"}) and earlier <= _SERVICES.keys()


def _is_ask(words: str) -> bool:
    return not tried_in(words) and bool(
        _FAULT.search(without_denials(words)) or _REQUEST.search(words)
    )


def _describes_something(words: str) -> bool:
    """Faults are too many to list, so any remark on a device but praise may be one."""
    return bool(_REMARK.match(words) and _topics(words)) and not _ALL_WELL.search(words)


def _topics(words: str) -> set[str]:
    named = {topic for topic, name in (_PARTS | _SERVICES).items() if name.search(words)}
    return named | products_in(re.sub(r"\bprint(?:s|ing)?\b", "printer", words))
