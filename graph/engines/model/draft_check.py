"""Whether a model's draft says only what the records back.

The patterns lean towards refusing, since a refused draft costs no more than the template's
stiffer words.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import partial

from graph.engines.reading import Brief

MAX_DRAFT_CHARS = 1000

_pattern = partial(re.compile, flags=re.VERBOSE)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_MONTH_END = r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b"

_MARKUP = _pattern(r"<\S | <[^<>]*> | \]\( | @\w(?![\w-]*\.[^\W\d_]{2})")
_TICKET = _pattern(r"""
    \btkt\W*\d | \b(?:inc|req|rma)-?\d{3} | \#\s?\d{3}
    | \b(?:ticket|case|reference|ref)\b (?:\s+(?:number|no|id|is))* [\s:.\#]* [a-z-]*\d{2}
""")
_LINK = _pattern(r"""
    (?: \b[a-z][a-z0-9+]{0,20}:// | \b(?:mailto|tel): ) [^\s<>|]+
    | (?<![\w.@+-]) [\w@+-]+ (?:\.[\w@+-]+)* \.[^\W\d_]{2,} [^\s<>|]*
    | \b\d{1,3}(?:\.\d{1,3}){3} [^\s<>|]*
""")
_LONG_NUMBER = _pattern(r"\d(?:[ ()-]{0,2}\d){6,}")
_DATE = _pattern(rf"""
    \b(\d\d?)(?:st|nd|rd|th)?\ (?:of\ )?({_MONTH}){_MONTH_END}
    | \b({_MONTH}){_MONTH_END}\ (\d\d?)(?:st|nd|rd|th)?\b
    | \b(\d\d?/\d\d?)\b
""")
_REPAIR = _pattern(r"\b(?:replaced|repaired|swapped|reinstalled|refitted|shipped|dispatched)\b")
_ESCALATION = _pattern(r"""
    \b(?: escalat | senior\b | supervisor | manager | specialist | prioriti[sz] | expedit
        | fast.?track | (?:top|high|highest|urgent)\ priority )
""")
_NEW_TICKET = _pattern(
    r"\b(?:open|rais|creat|logg?|fil)(?:e|ed|ing)?\ (?:a|your)\ (?:new\ )?ticket"
)
_PROMISE = _pattern(rf"""
    \b(?: refund | reimburs | money\ back | charge.?back | compensat | voucher | coupon | discount
        | gift\ card | goodwill | waive | credit(?!\ card) | (?:for|a)\ free\b | free\ of\ charge
        | (?:no|without)\ (?:extra\ )?(?:cost|charge) | on\ the\ house | pay\ you
        | approv | authori[sz]ed | granted | guarantee | promise | covered\ (?:by|under)
        | replace\b | replacement | replacing | exchange | swap\b | loaner | brand.new
        | be(?:ing)?\ (?:replaced|repaired|fixed|swapped|shipped|delivered|collected)
        | (?:send|sending|sent|ship|shipping|give|get|receive)\b.{{0,20}}\b(?:new|another)\b
        | tomorrow | tonight | next\ (?:week|month|business|working)
        | end\ of\ (?:the\ )?(?:day|week)
        | (?:by|before|until|next)\ (?:\w+day\b|noon|\d|the\ \d|{_MONTH}{_MONTH_END})
        | (?:within|in)\ (?:the\ next\ |the\ )?(?:[\w-]+\ ){{0,3}}(?:minute|hour|day|week)s?\b
        | (?:will|ll|shall|expect)\b.*\b(?:\w+day|this\ (?:morning|afternoon|evening|week))\b )
    | [$£€]\s?\d | \d\s?(?:%|dollars|pounds|euros)
""")
_QUOTATION = _pattern(r""" “[^”]*” | "[^"]*" """)
_SENTENCE_END = _pattern(r"(?<=[.!?])\s+")


def objection(draft: str, brief: Brief) -> str | None:
    """Why the draft may not be sent, in fixed words that are safe to log, or None if it may."""
    if len(draft) > MAX_DRAFT_CHARS:
        return "too long"
    text = _plain(draft)
    template = _plain(brief.template)
    recalled = [_plain(f"{memory.date}: {memory.text}") for memory in brief.memories]
    records = "\n".join([template, *recalled])
    unreferenced = _without(brief.tickets, text)
    objections = {
        "empty": not any(character.isalpha() for character in text),
        "mention or markup": _MARKUP.search(text),
        "unknown ticket": _TICKET.search(unreferenced),
        "unknown link": _links(text) - _links(records),
        "unknown number": _numbers(unreferenced) - _numbers(f"{records}\n{brief.text}"),
        "unknown date": _dates(text) - _dates(records),
        "unknown repair": set(_REPAIR.findall(text)) - set(_REPAIR.findall(records)),
        "promise": _promises_more(text, template),
        "no ticket was opened": brief.route in ("clarify", "answer") and _NEW_TICKET.search(text),
    }
    return next((reason for reason, found in objections.items() if found), None)


def _plain(text: str) -> str:
    """Lower case, without the look-alike and invisible characters that would hide a match."""
    folded = unicodedata.normalize("NFKC", text).casefold().replace("。", ".")
    visible = (character for character in folded if unicodedata.category(character) != "Cf")
    line = "".join("-" if unicodedata.category(each) == "Pd" else each for each in visible)
    return " ".join(line.split())


def _without(references: Iterable[str], text: str) -> str:
    for reference in references:
        text = re.sub(rf"(?<![\w-]){re.escape(_plain(reference))}(?!-?\w)", "…", text)
    return text


def _links(text: str) -> set[str]:
    return {link.rstrip(".,;:!?)'\"”’") for link in _LINK.findall(text)}


def _numbers(text: str) -> set[str]:
    return {re.sub(r"\D", "", number) for number in _LONG_NUMBER.findall(text)}


def _dates(text: str) -> set[frozenset[str]]:
    """Each date as its day and month, in whichever order they were written."""
    return {frozenset(part.lstrip("0") for part in date if part) for date in _DATE.findall(text)}


def _promises_more(text: str, template: str) -> bool:
    # One word can turn "we cannot refund it" round, so such a sentence must be the template's own.
    added = set(_SENTENCE_END.split(text)) - set(_SENTENCE_END.split(template))
    # What a template quotes is the customer's wish, not our word.
    escalated = _ESCALATION.search(_QUOTATION.sub("", template))
    return any(
        _PROMISE.search(sentence) or (_ESCALATION.search(sentence) and not escalated)
        for sentence in added
    )
