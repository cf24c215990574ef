"""Finding, in what staff write in English, what they undertake to do by when."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from graph.hours import BusinessHours
from graph.language.deadlines import Deadline, deadline_in, without_deadline
from graph.language.phrases import MENTION, gap, phrases

_CHARACTERS_READ = 4000  # it is read while Slack waits for its acknowledgement
_LONGEST_SENTENCE = 400
_MOST = 5

_QUOTED = re.compile(r'^>.*|```.*?```|"[^"\n]{12,}"|“[^”\n]{12,}”', re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<![ap]\.m\.)\s+|(?<=[ap]\.m\.) (?=[A-Z])|\n")
_ADDRESSEE = re.compile(rf"^(?:{MENTION}[,:]? )+(?!will|is )")
_SUBJECT = (
    r"(?:i|ill|we|you|it|its|he|she|they|that|this(?! (?:morning|afternoon|evening|week))|there"
    r"|the(?! \d| day| end)|your|our|my|someone|\w+ will|\w+'ll|will|please|let|is|does|can|could"
    r"|would|ok|okay|expect|just|should|sorry|no(?! later))\b"
)
_CLAUSE_END = re.compile(
    rf"(?:[,:]| [-–]| ?—) ?(?={_SUBJECT})|; "
    r"|,? (?=(?:but|so|because|since|although|though|once|when|if|unless|while|which|why|what"
    r"|how|whether|that (?:you|\w+ed|ran|was|came|went))\b"
    rf"|as {_SUBJECT}|and (?!\d|a half))| (?=(?:i|we)(?:'ll| will) )"
)
_CARRIES_ON = re.compile(rf"and (?!(?:then )?{_SUBJECT}|.*\b(?:is|are|was|has|\w+ed it)\b)")

_FINISHED = (
    r"ready|done|fixed|sorted|repaired|finished|completed?|resolved|replaced|restored|working"
    r"|back (?:with|to|in your|on your|up|online)|up and running|returned|with you|yours"
)
_HANDLED = (
    rf"{_FINISHED}|shipped|sent|posted|dispatched|delivered|couriered|collected|picked up|issued"
    r"|refunded|credited|processed|installed|fitted|set up|created|unlocked|reset|swapped|tested"
    r"|deployed|rolled out|looked at|emailed|ordered|activated|enabled|granted|live|active"
    r"|in touch|in contact|there|over|round|out to"
    r"|on ?site|on (?:its|the) way|(?:at|in|on) your|in the (?:post|mail)"
    r"|waiting|calling|coming|going out|available (?:for|to) (?:pick|collect)\w*|back(?= by| in)"
)
_ACTS = (
    r"call|ring|phone|contact|e-?mail|message|text|update you|reply|respond|reach|visit|come|pop"
    r"|drop|bring|deliver|collect|pick|ship|send|arrive|land|go (?:out|in)|get|follow up|fix"
    r"|(?:take a )?look|sort|fit"
    r"|replace|swap|set|check|have|let you|give you|swing|stop by|meet|hit your|confirm"
)
_UNDER_WAY = (
    r"(?:send|shipp|post|call|ring|com|bring|dropp|order|popp|head|deliver|fitt|dispatch|email"
    r"|collect|swapp|replac|issu|refund|gett|pick)ing"
)
_WILL = r"(?:'ll| will| shall|(?:'m| am|'re| are|'s| is) (?:going to|gonna))"
_ADVERB = r"(?: (?:\w+ly|also|then|now|still|just|all|both))*"
_COMMITS = phrases(
    rf"(?:i|we){_WILL}|ill|im (?:going to|gonna)|^(?:will|shall|gonna|going to) (?!you|it|th)\w+",
    r"^well (?:have|get|call|send|be)|(?:i|we) (?:promise|guarantee|commit)|my word|promise$",
    rf"you(?:{_WILL}| should){_ADVERB} (?:have|get|hear|receive|see|be (?:able|back|up|contacted))",
    rf"(?:{_WILL[3:-1]}| should|^should){_ADVERB} be{_ADVERB} (?:{_HANDLED})",
    rf"(?!you|customer)\b\w+{_WILL}{_ADVERB} (?:{_ACTS})|^should have|(?:i|we) should have",
    rf"(?:i|we) can{_ADVERB} (?:have|get|do|be there|be with|{_ACTS})|let me (?!know)\w+",
    rf"(?:^|(?:i'?m|i am|we're|we are|is|'s) ){_UNDER_WAY}|(?:goes|going) out|ships",
    rf"(?:^|, )(?:all |be |it's )?(?:{_FINISHED}|back|there|update|more news"
    rf"|(?:a )?call(?:back| back)){gap(3)}(?:by|in|within|before|tomorrow)",
    r"^ready|to follow|you can (?:pick|collect|have)",
    r"(?:^|you can |please )expect|eta|give (?:me|us)(?! a (?:call|ring|shout))|leave it with",
    r"count on|consider it done|on my way|(?:booked|scheduled)(?: \w+){1,4} (?:for|to)",
)
_REVISES = phrases(
    r"make (?:that|it)|(?:it|that)(?:'ll| will)(?: now)? be(?= (?:\w+day|tomorrow|next|the \d))",
    r"(?:push|mov|slipp)(?:ed|ing)(?: \w+){0,3} to|new (?:date|eta)",
)
_HEDGES = phrases(
    r"might|may(?! \d)(?<!\d may)(?<!th may)|maybe|perhaps|possibly|probably|(?:un)?likely"
    r"|hop(?:e|ing) to|hopefully|try (?:to|and|for|my)|trying|aim(?:ing)?|i think"
    r"|(?:do|doing) (?:my|our) best|see if (?:i|we)|(?:'ll|will) see(?! you| to)"
    r"|doubt|not sure|fingers crossed|with (?:any |a bit of )?luck|ideally|in theory"
    r"|usually|normally|typically|generally|always",
)
_DISCLAIMS = phrases(
    r"no (?:promises?|guarantees?)|(?:can'?t|cannot|won'?t|not) (?:promise|guarantee|commit|say)",
    r"not a promise|don'?t hold me|just kidding|^(?:hopefully|i hope|i think|i doubt|not sure)",
    r"^(?:can|could|would|shall|should|do|does|did|is|are|will) (?:i|we|you|it|that)\b.*(?=\?)",
)
_DENIES = phrases(r"won'?t|(?:will|'ll|can|shall|should|am|'m|'re|are|is) (?:not|never)|can'?t")
_REPORTS = phrases(
    r"said|says?|told|tells? (?:me|us)|mentioned|wrote|claims?|reckons?|according to|asked|promised"
)
# What will happen, and is no service to the customer.
_OTHERWISE = phrases(
    r"be (?:out(?! to)|off|away|closed|closing|shut|open|unavailable|offline|down|busy|travelling"
    r"|traveling|around|here|working (?:from|remotely)|in (?:a |the )?(?:meetings?|training|office)"
    r"|on (?:annual |sick )?(?:leave|holiday|vacation|a course|call|shift|lunch)|at (?:a|lunch))",
    r"(?:i|we)(?:'ll| will) be (?:back(?! (?:to|with|in touch|at your))|in(?! touch| contact))",
    r"^back (?:on|in the office|from|at my)|(?:'ll|will|to) (?:need|have to|want|wait|expect|miss)",
    r"(?:'ll|will) (?:close|open|reopen|shut)(?: early)? (?:at|on|for|early)",
    r"automatically|expires?|(?:'ll|will) (?:leave early|note)|deadline",
    r"(?:i|we) can see|give (?:me|us) (?:the|your)",
    r"i'?m (?:heading|popping) (?:out|home|off|to lunch)",
)
_CONDITION = re.compile(r"(?:if|unless|assuming|provided|as long as) (?!you|that|it'?s ok|not|so)")
_FINDS_OUT = phrases(rf"(?:know|see|check|confirm|tell you){gap(4)}if")
_SUBORDINATE = re.compile(r"(?:if|unless|when|once|since|because|while|as|why|what|how)\b")
_SAME_TIME = phrases(r"(?:the )?same day|that (?:day|morning|afternoon|evening)|by then|then$")

# Two promises of one deed are one promise with a new date.
_DEEDS = {
    "call": phrases(r"call(?:ing|back)?|ring|phone you"),
    "write": phrases(r"update you|an update|let you know|(?<!it )get back to|in touch|hear from"),
    "visit": phrases(r"visit|come (?:over|round|by|out)|pop \w+|be (?:there|over|round)|on ?site"),
    "finish": phrases(rf"{_FINISHED}|(?:it|\w+ \w+) back|fix|finish"),
}


@dataclass(frozen=True)
class Commitment:
    text: str
    deadline: Deadline


def commitments_in(text: str, said_at: datetime, hours: BusinessHours) -> list[Commitment]:
    """One for each deadline, with the sentence that names it."""
    found: dict[datetime, Commitment] = {}
    for sentence in _sentences(text):
        for deadline in _deadlines(_folded(sentence), said_at, hours):
            found.setdefault(deadline.at, Commitment(sentence, deadline))
    return list(found.values())[:_MOST]


def deed_in(text: str) -> str | None:
    """What is promised, if it is one of the things that a ticket has one date for."""
    words = _folded(text)
    named = next((deed for deed, pattern in _DEEDS.items() if pattern.search(words)), None)
    return named or ("finish" if _REVISES.search(words) else None)


def _sentences(text: str) -> list[str]:
    """Its own, and not those that it quotes. A time that stands alone ends the one before."""
    sentences: list[str] = []
    for part in _SENTENCE_END.split(_QUOTED.sub("", text[:_CHARACTERS_READ])):
        sentence = _ADDRESSEE.sub("", part.strip())[:_LONGEST_SENTENCE]
        if sentences and _is_only_a_time(_folded(sentence)):
            sentences[-1] = f"{sentences[-1]} {sentence}"[:_LONGEST_SENTENCE]
        elif sentence:
            sentences.append(sentence)
    return sentences


def _deadlines(sentence: str, said_at: datetime, hours: BusinessHours) -> Iterator[Deadline]:
    clauses = _clauses(sentence)
    is_conditional = any(map(_CONDITION.match, clauses)) and not _FINDS_OUT.search(sentence)
    if is_conditional or _DISCLAIMS.search(sentence):
        return
    commits, earlier, before = False, None, ""
    for clause in clauses:
        is_hearsay = _REPORTS.search(before) and before.endswith(("said", "says", "that", "me"))
        commits = _commits(clause, follows_one=commits) and not is_hearsay
        deadline = deadline_in(clause, said_at, hours)
        meant = earlier if _SAME_TIME.search(clause) and earlier else deadline
        if commits and meant:
            yield meant
        earlier, before = deadline or earlier, clause


def _clauses(sentence: str) -> list[str]:
    """A time that stands alone opens the next one."""
    clauses: list[str] = []
    for clause in filter(None, map(str.strip, _CLAUSE_END.split(sentence))):
        if clauses and _is_only_a_time(clauses[-1]):
            clause = f"{clause} {clauses.pop()}"
        clauses.append(clause)
    return clauses


def _commits(clause: str, *, follows_one: bool) -> bool:
    words = re.sub(r"^(?:and|but|so|then|ok|okay|yes|yep|sure)\b,? ", "", clause).rstrip(".! ")
    if words.endswith("?") or _SUBORDINATE.match(words):
        return False
    if any(each.search(words) for each in (_HEDGES, _DENIES, _OTHERWISE)):
        return False
    if found := _COMMITS.search(words) or _REVISES.search(words):
        return not _REPORTS.search(words, 0, found.start())
    return follows_one and bool(_CARRIES_ON.match(clause))


def _is_only_a_time(words: str) -> bool:
    return any(map(str.isalnum, words)) and not any(map(str.isalnum, without_deadline(words)))


def _folded(text: str) -> str:
    """Unlike `plain` it keeps apostrophes, which tell "we'll" from "well"."""
    return " ".join(re.sub(r"[*_]", "", text).replace("’", "'").lower().split())
