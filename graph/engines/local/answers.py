"""Reading a reply against the bot's last words, where a bare "no" can mean several things."""

import re
from dataclasses import replace

from graph.engines.local.asides import opens_with_no, opens_with_yes
from graph.engines.local.asking import asks_only_of_the_work
from graph.engines.local.gist import Gist
from graph.engines.local.intent import Purpose
from graph.engines.local.progress import may_be_cured
from graph.engines.local.success import denies_success
from graph.engines.reading import Intent, Verdict
from graph.language.phrases import phrases

_ASKED_IF_SAME = re.compile(r"\bsame\b[^.?!]{0,80}\?")
_UNCHANGED = phrases(r"same|still|again")
_DIFFERENT = phrases(
    r"(?:(?<!have )(?<!get )(?<!try )(?<!tried )(?<!use )(?<!want )(?<!need )a|its|is|something)"
    r" (?:different|separate|unrelated)",
    r"not the same (?:\w+ )?(?:problem|issue|fault|thing|one)",
    r"(?:its|is) (?:a new (?:problem|issue|fault)|something else)",
)
# These turn from the fix to something else, however much they sound like a verdict on it.
_OTHER_BUSINESS = ("cancel", "erasure", "history", "last_time", "other_problem")
_WANTS_MORE = re.compile(r"(?:i |we )?still (?:need|want) (?:the|an?|my) ")
_INTENT_OF: dict[Verdict, Intent] = {
    "worked": "fixed",
    "failed": "not_fixed",
    "question": "question",
}


def as_answer(alone: Purpose, words: str, last_words: str, said: Gist) -> Purpose:
    """`alone` is how `words` read by themselves. Both texts are `plain`."""
    if _ASKED_IF_SAME.search(last_words) and (intent := _is_it_the_same(words, alone.intent)):
        return _turned(alone, intent)
    if alone.intent == "problem" and asks_only_of_the_work(words):
        return _turned(alone, "question")
    if alone.intent in ("problem", "not_fixed") and may_be_cured(words, said):
        return _turned(alone, "fragment")
    if alone.intent == "problem" and denies_success(words) and said.allows("uncured", "worse"):
        return _turned(alone, "not_fixed")
    return alone


def as_verdict(alone: Purpose, words: str, verdict: Verdict | None) -> Purpose:
    """The same after a fix, where the intent has to agree with the verdict."""
    if _has_other_business(alone, words, verdict):
        return alone
    if verdict in _INTENT_OF:
        return replace(_turned(alone, _INTENT_OF[verdict]), verdict=verdict)
    if alone.intent in ("fixed", "not_fixed"):
        # The two models disagree, so the customer had better be asked.
        return replace(_turned(alone, "fragment"), verdict="unclear")
    return replace(alone, verdict=verdict)


def _has_other_business(alone: Purpose, words: str, verdict: Verdict | None) -> bool:
    if verdict == "question" and (alone.wants_person or alone.intent == "status"):
        return True
    turns_away = alone.intent in _OTHER_BUSINESS or _WANTS_MORE.match(words)
    return bool(turns_away) and verdict != "worked" and not denies_success(words)


def _is_it_the_same(words: str, intent: Intent) -> Intent | None:
    if _DIFFERENT.search(words) or (opens_with_no(words) and not _UNCHANGED.search(words)):
        return "other_problem"
    if opens_with_yes(words) or intent == "same_here":
        return "fragment"  # confirming a report is not making another
    return None


def _turned(alone: Purpose, intent: Intent) -> Purpose:
    names_no_fault = alone.vague or alone.intent != "problem"
    return replace(alone, intent=intent, vague=intent == "not_fixed" and names_no_fault)
