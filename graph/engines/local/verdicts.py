"""What a reply says of a fix: the model's best label, checked against the words."""

import re

from graph.engines.local.asides import opens_with_no, opens_with_yes
from graph.engines.local.asking import asks
from graph.engines.local.classifier import Scores, best
from graph.engines.local.gist import MAY_BE_CURED, PLAINLY_CURED, SOUNDS_CURED, Gist
from graph.engines.local.success import (
    denies_success,
    ends_well,
    has_bad_news,
    is_good_news,
    objection_to_success,
    states_success,
    tells_a_result,
)
from graph.engines.reading import Verdict
from graph.language.cues import is_question
from graph.language.phrases import phrases, sentences
from graph.language.products import without_devices

_SURE_OF_SUCCESS = 0.35
_SURE_OF_FAILURE = 0.6
_HINT_OF_SUCCESS = 0.25
_HINT_OF_FAILURE = 0.12

_ASKED_IF_FIXED = re.compile(
    r"\b(?:did|does|has|is)\b[^.?!]{0,40}\b(?:fix|work|help|solv|sort|answer)[^.?!]{0,40}\?"
)
_STANDS_US_DOWN = phrases(r"never ?mind|nvm|no worries|false alarm|(?:no|dont) need|let me in")
# The fix cannot be followed, or has been already.
_OBSTACLE = re.compile(
    r"^(?:i )?(?:cant|cannot|couldnt) (?:even )?(?:get (?:in|to|past)|open|boot)|\bgr[ae]yed out"
    r"|\bi dont have (?:the|admin|permission|access)|^(?:i |ive |i have )?already \w+(?:ed|did|one)"
    r"|\bi(?:ve)? tried (?:all )?(?:that|those)(?: (?:also|too|already))?\W*$"
)
_NOT_YET_TRIED = re.compile(r"\b(?:havent|not) (?:tried|done)(?: it| that)? yet|\byet to try")
_ANOTHER_MATTER = re.compile(r"also,? (?:the|my|our) ")
# What is left of "monitor sorted" without its device.
_BARE_SUCCESS = re.compile(
    r"(?:(?:the |my )?(?:i?s )?(?:all )?(?:sorted|fixed|(?:re)?solved)(?: now)?|success|good to go"
    r"|(?:its |it is |is )?(?:ok(?:ay)?|fine|good) now|now (?:its|it is|is) (?:ok(?:ay)?|fine"
    r"|good))"
    r"(?:,? thanks)?[ .!]*"
)
_UNSURE = re.compile(r"(?:im |i am )?not (?:\w+ )?sure(?: yet| to be honest| tbh| really)?[ .!]*")
_BARE_YES = re.compile(
    r"(?:y|ye[sap]|yeah|yup|it (?:is|did|has|does))"
    r"(?:[ ,.!]+(?:it (?:is|did|has|does)|thanks?|you|(?:so|very) much|a lot|thx|ta|cheers))*[ .!]*"
)


def asked_if_fixed(last_words: str) -> bool:
    return bool(_ASKED_IF_FIXED.search(last_words))


def verdict_of(words: str, last_words: str, said: Gist) -> Verdict | None:
    """Both texts are `plain`. Where the clauses are sure, they outweigh a doubtful whole."""
    verdict = _as_a_whole(words, last_words, said)
    if verdict in ("unclear", None) and said.is_troubled and said.shows("uncured"):
        return "failed"
    if verdict == "failed" and _NOT_YET_TRIED.search(words):
        return "question" if asks(words) else None
    is_mended = said.is_calm and said.shows("cured") and ends_well(words)
    return "unclear" if verdict == "failed" and is_mended else verdict


def _as_a_whole(words: str, last_words: str, said: Gist) -> Verdict | None:
    scores = said.as_verdict
    assert scores
    label = best(scores)
    if plainly := _by_its_words(words, last_words, label):
        return plainly
    if label == "worked":
        says_yes = opens_with_yes(words) and asked_if_fixed(last_words) and said.suggests("cured")
        is_stated = says_yes or states_success(words)
        is_a_detail = not is_stated and said.shows("detail") and said.cure < MAY_BE_CURED
        return None if is_a_detail else _success(words, said, is_stated=is_stated)
    if label == "failed":
        return _failure(words, scores, said)
    if label == "other" and _hints_at_failure(words, scores):
        return "failed"
    # Words like "sort of?" are hesitant, and ask nothing.
    asking = asks(words.rstrip("?") if label == "unclear" else words)
    if label == "question" or (asking and scores["question"] >= scores[label] / 2):
        return "question"
    return "unclear" if label == "unclear" or (label == "other" and states_success(words)) else None


def _by_its_words(words: str, last_words: str, label: str) -> Verdict | None:
    if not re.search(r"\w", words):
        return "unclear"  # a thumb may mean "done" or "will do"
    if _UNSURE.fullmatch(words):
        return "unclear"
    if _BARE_YES.fullmatch(words):
        return "worked" if asked_if_fixed(last_words) else "unclear"
    if _STANDS_US_DOWN.search(words) and is_good_news(words):
        return "worked"
    if _BARE_SUCCESS.fullmatch(without_devices(words)):
        return "worked"
    is_stuck = _OBSTACLE.search(words) and not (asks(words) or states_success(words))
    return "failed" if is_stuck and label not in ("trying", "question") else None


def _failure(words: str, scores: Scores, said: Gist) -> Verdict | None:
    if _ANOTHER_MATTER.match(words):
        return None
    # "The mute switch was on" sounds like a fault, and may well be its cure.
    is_borne_out = has_bad_news(words) or scores["failed"] >= _SURE_OF_FAILURE
    is_borne_out &= not _only_tells_a_step(words, said)
    return "failed" if is_borne_out and not _hints_at_success(words, scores) else "unclear"


def _success(words: str, said: Gist, *, is_stated: bool) -> Verdict:
    if any(map(is_question, sentences(words)[1:])):
        return "question"  # to close on it would leave the question unheard
    if said.cure >= (SOUNDS_CURED if is_stated else PLAINLY_CURED) and ends_well(words):
        return "worked"  # whatever trouble its story began with
    sure = said.as_verdict and said.as_verdict["worked"] >= _SURE_OF_SUCCESS and is_stated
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
