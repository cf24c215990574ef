"""Messages that lean on what went before, and would mean little alone."""

import re

from graph.engines.local.tone import recurring
from graph.language.phrases import phrases, plain, spoken
from graph.language.products import serial_in

_READ_CHARACTERS = 600
_LEAD_IN = r"(?:(?:and|but|oh|btw|fyi|ps|ok|well|plus),? )?"
# The when and where of a fault, or what was tried.
_CIRCUMSTANCE = re.compile(
    rf"{_LEAD_IN}(?:(?:it|this|that)s? )?(?:"
    r"(?:(?:only|mostly|usually|first|also) )?"
    r"(?:started|began|seems to happen|happens|happened|does it|gets worse|worse)"
    r"|(?:only|mostly|mainly|especially|usually) (?:when|while|on|in|at|with|if|after|during)"
    r"|error code|says|(?:the )?(?:error|message|code) (?:says|is|reads)"
    r"|i (?:dropped|bought|need|think) it"
    r"|(?:i |ive |i have )?(?:also )?(?:already|tried(?! to\b)|checked|restarted|rebooted"
    r"|reinstalled|reset|updated|unplugged|swapped)(?!.* now\b))\b"
)
# These may also open a whole complaint: "When I print, the page is blank."
_CLAUSE = re.compile(
    rf"{_LEAD_IN}(?:even|since|ever since|after|when|whenever"
    r"|(?:i )?(?:forgot to|should) (?:say|mention|add))\b"
)
_PRONOUN = re.compile(
    rf"{_LEAD_IN}(?:(?:its?|they|theyre)\b(?! (?:is )?about)|is |(?:this|that)(?:s| is)\b"
    r"|(?:can|could|will|would|should|does|do|how) (?:\w+ ){0,3}(?:it|them)\b"
    r"|(?:i )?(?:bought|got|had|dropped) (?:it|them)\b)"
)
_ERROR_SHOWN = phrases(r"(?:shows?|showing|says?|reads?|error|code) (?:error )?[a-z]{0,2}-?\d\w+")
_ANSWER = re.compile(r"(?:yes|yeah|yep|yup|no(?! \w)|nope|nah|correct|exactly|same(?!.* again))\b")
_YES = re.compile(
    r"(?:(?:oh|ah|um|well),? )?(?:ye[sap]|yeah|yup|correct|exactly|thats (?:right|the one))\b"
    r"|(?:y|it (?:is|did|has))\W*$"
)
# "No picture on the monitor" and "no problem" deny nothing.
_NO = re.compile(
    r"(?:(?:oh|ah|um|well|sorry|thanks,? but),? )?"
    r"(?:no(?= ?[^\w ]|$| (?:its?|i|ive|th\w+|my|not?|but|still|same|sorry|sadly"
    r"|unfortunately|didnt|doesnt|nothing|something|different|new|good)\b)"
    r"|nope|nah|not really|not quite|it (?:isnt|didnt|hasnt)(?=\W*$))\b"
)


def opens_with_yes(words: str) -> bool:
    return bool(_YES.match(words))


def opens_with_no(words: str) -> bool:
    return bool(_NO.match(words))


def tells_circumstance(text: str) -> bool:
    """Whether it says when a fault shows, or what was tried, and not that it is back."""
    return bool(_CIRCUMSTANCE.match(opening_words(text))) and not recurring(text[:_READ_CHARACTERS])


def refers_back(text: str) -> bool:
    """Whether it has no subject of its own: "it's the one upstairs", "since Monday", "yes"."""
    words = opening_words(text)
    opens_so = any(each.match(words) for each in (_CIRCUMSTANCE, _CLAUSE, _PRONOUN, _ANSWER))
    return opens_so or bool(_ERROR_SHOWN.search(words) or serial_in(words))


def opening_words(text: str) -> str:
    return plain(spoken(text[:_READ_CHARACTERS]))
