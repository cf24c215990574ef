"""Reading a reply against the bot's last words, where a bare "no" can mean several things."""

import re

from graph.engines.reading import Intent
from graph.language.phrases import phrases

_ASKED_IF_SAME = re.compile(r"\bsame\b[^.?!]{0,80}\?")
_ASKED_IF_FIXED = re.compile(
    r"\b(?:did|does|has|is)\b[^.?!]{0,40}\b(?:fix|work|help|solv|sort)[^.?!]{0,40}\?"
)

_YES = re.compile(r"(?:yes|yeah|yep|yup|correct|exactly)\b|it (?:is|did|has)\W*$")
# "No picture on the monitor" is no answer.
_NO = re.compile(
    r"(?:thanks,? but )?(?:no(?= ?[^\w ]|$| (?:its?|i|ive|th\w+|my|not?|but|still|same|sorry|sadly"
    r"|unfortunately|didnt|doesnt|nothing|something|different|new|good)\b)"
    r"|nope|nah|not really|not quite|it isnt|it didnt|it hasnt)\b"
)
_NOT_YET = re.compile(r"(?:no,? )?(?:not yet|(?:i )?havent (?:tried|had))")
_UNCHANGED = phrases(r"same|still|again")
_DIFFERENT = phrases(
    r"(?:a|its|is|something) (?:different|separate|unrelated)",
    r"not the same (?:\w+ )?(?:problem|issue|fault|thing|one)",
    r"(?:its|is) (?:a new (?:problem|issue|fault)|something else)",
)
_FAILED = phrases(
    r"still(?! (?:works|working|fine|ok|good))|no (?:change|difference|luck|joy|better)|persists",
    r"(?:didnt|did not|hasnt|has not|not) (?:worked|help|fix|solve|change|stop)\w*",
    r"(?:didnt|did not) (?:work|do)",
)
_SYMPTOM_GONE = phrases(
    r"(?:not|isnt|doesnt|no longer|no more|stopped)"
    r" (?:flicker|flash|crash|freez|jam|overheat|drop|lag|stick|drain|happen|doing it)\w*"
)
_RESERVATION = phrases(r"but|and|same|again|will|ill|try|trying")
_LONGEST_BARE_YES = 3


def as_answer(words: str, last_words: str, intent: Intent) -> Intent:
    """`intent` is how `words` read alone. Both texts are `plain`."""
    if _ASKED_IF_SAME.search(last_words) and (answer := _is_it_the_same(words, intent)):
        return answer
    if _ASKED_IF_FIXED.search(last_words) and (answer := _did_it_work(words, intent)):
        return answer
    if intent in ("problem", "fixed") and _FAILED.search(words):
        return "not_fixed"
    if intent == "problem" and _SYMPTOM_GONE.search(words) and not _RESERVATION.search(words):
        return "fixed"
    return intent


def _is_it_the_same(words: str, intent: Intent) -> Intent | None:
    if _DIFFERENT.search(words) or (_NO.match(words) and not _UNCHANGED.search(words)):
        return "other_problem"
    if _YES.match(words) or intent == "same_here":
        return "fragment"  # confirming a report is not making another
    return None


def _did_it_work(words: str, intent: Intent) -> Intent | None:
    if _NOT_YET.match(words):
        return "chatter"
    if intent == "same_here" or (_NO.match(words) and intent not in ("other_problem", "fixed")):
        return "not_fixed"
    bare = len(words.split()) <= _LONGEST_BARE_YES
    if bare and _YES.match(words) and not (_RESERVATION.search(words) or _FAILED.search(words)):
        return "fixed"
    return None
