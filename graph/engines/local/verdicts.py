"""What a reply says of a fix: the model's best label, checked against the words."""

import re

from graph.engines.local.asides import opens_with_no, opens_with_yes
from graph.engines.local.asking import asks
from graph.engines.local.classifier import Scores, best
from graph.engines.local.gist import Gist
from graph.engines.local.success import (
    denies_success,
    has_bad_news,
    is_good_news,
    objection_to_success,
    states_success,
    tells_a_result,
)
from graph.engines.reading import Verdict
from graph.language.cues import is_question
from graph.language.phrases import sentences
from graph.language.products import without_devices

_SURE_OF_SUCCESS = 0.35
_SURE_OF_FAILURE = 0.6
_HINT_OF_SUCCESS = 0.25
_HINT_OF_FAILURE = 0.12

_ASKED_IF_FIXED = re.compile(
    r"\b(?:did|does|has|is)\b[^.?!]{0,40}\b(?:fix|work|help|solv|sort|answer)[^.?!]{0,40}\?"
)
_STANDS_US_DOWN = re.compile(r"\b(?:never ?mind|nvm|no worries|false alarm|let me in)\b")
_OBSTACLE = re.compile(r"(?:i )?(?:cant|cannot|couldnt) (?:even )?(?:get (?:in|to|past)|open|boot)")
# What is left of "monitor sorted" without its device.
_BARE_SUCCESS = re.compile(
    r"(?:the |my )?(?:i?s )?(?:all )?(?:sorted|fixed|(?:re)?solved)(?: now)?(?:,? thanks)?[ .!]*"
)
_BARE_YES = re.compile(
    r"(?:y|ye[sap]|yeah|yup|it (?:is|did|has|does))"
    r"(?:[ ,.!]+(?:it (?:is|did|has|does)|thanks?|you|(?:so|very) much|a lot|thx|ta|cheers))*[ .!]*"
)


def asked_if_fixed(last_words: str) -> bool:
    return bool(_ASKED_IF_FIXED.search(last_words))


def verdict_of(words: str, last_words: str, scores: Scores, said: Gist) -> Verdict | None:
    """Both texts are `plain`. The scores are those of the model of replies, for `words`."""
    if not re.search(r"\w", words):
        return "unclear"  # a thumb may mean "done" or "will do"
    if _BARE_YES.fullmatch(words):
        return "worked" if asked_if_fixed(last_words) else "unclear"
    if _STANDS_US_DOWN.search(words) and is_good_news(words):
        return "worked"
    if _BARE_SUCCESS.fullmatch(without_devices(words)):
        return "worked"
    label = best(scores)
    if label != "trying" and _OBSTACLE.match(words) and not asks(words):
        return "failed"
    if label == "worked":
        says_yes = opens_with_yes(words) and asked_if_fixed(last_words) and said.suggests("cured")
        tells_a_cure = said.shows("cured") and not said.suggests("fault", "uncured", "worse")
        return _success(words, scores, is_stated=says_yes or tells_a_cure or states_success(words))
    if label == "failed":
        # "The mute switch was on" sounds like a fault, and may well be its cure.
        is_borne_out = has_bad_news(words) or scores["failed"] >= _SURE_OF_FAILURE
        is_borne_out &= not _only_tells_a_step(words, said)
        return "failed" if is_borne_out and not _hints_at_success(words, scores) else "unclear"
    if label == "other" and _hints_at_failure(words, scores):
        return "failed"
    # Words like "sort of?" are hesitant, and ask nothing.
    asking = asks(words.rstrip("?") if label == "unclear" else words)
    if label == "question" or (asking and scores["question"] >= scores[label] / 2):
        return "question"
    return "unclear" if label == "unclear" or (label == "other" and is_good_news(words)) else None


def _success(words: str, scores: Scores, *, is_stated: bool) -> Verdict:
    if any(map(is_question, sentences(words)[1:])):
        return "question"  # to close on it would leave the question unheard
    sure = scores["worked"] >= _SURE_OF_SUCCESS and is_stated
    return objection_to_success(words) or ("worked" if sure else "unclear")


def _only_tells_a_step(words: str, said: Gist) -> bool:
    """As "I put the code in again" does, which may yet work."""
    has_a_result = tells_a_result(words) or said.suggests("uncured", "worse")
    return said.suggests("detail", "cured") and not has_a_result


def _hints_at_success(words: str, scores: Scores) -> bool:
    return is_good_news(words) and scores["worked"] >= _HINT_OF_SUCCESS


def _hints_at_failure(words: str, scores: Scores) -> bool:
    denies = denies_success(words) or opens_with_no(words)
    return denies and scores["failed"] >= _HINT_OF_FAILURE
