"""What a message is for, from the model's scores and a few rules of conversation."""

import re
from dataclasses import dataclass

from graph.engines.base import Intent
from graph.engines.local.classifier import Scores, best
from graph.engines.local.phrases import phrases, plain
from graph.products import without_devices

# The model's labels. Each side's scores are summed, as a text may be torn between two neighbours.
_COMPLAINTS: dict[str, Intent] = {
    "problem": "problem",
    "vague": "problem",
    "person": "problem",
    "request": "request",
    "not_fixed": "not_fixed",
    "same_here": "same_here",
}
_FOLLOW_UPS: dict[str, Intent] = {
    "status": "status",
    "fixed": "fixed",
    "other_problem": "other_problem",
    "history": "history",
}
_QUIET: dict[str, Intent] = {"chatter": "chatter", "fragment": "fragment", "detail": "fragment"}
_INTENTS = _COMPLAINTS | _FOLLOW_UPS | _QUIET

# A missed complaint costs more than a needless reply.
_BENEFIT_OF_DOUBT = 0.05
_CLOSE_CALL = 0.2
_CLEAR_SENTENCE = 0.7

_PERSON = phrases(
    r"(?:talk|speak|chat)(?:ing)? (?:to|with) (?:an? |the |your |some )?(?:real |actual |live )?"
    r"(?:human|person|agent|manager|supervisor|technician|representative|some(?:one|body))",
    r"(?:get|give|want|need|find)(?: me)? an? (?:real |actual |live )?(?:human|person|manager)",
    r"(?:human|real person|agent|operator),? please|put me through",
)
_SOMEONE_ELSE_TALKS = phrases(
    r"(?:ill|i will|let me|nice|good|great|was|were|been) (?:talk|speak|chat)\w*"
)
_TICKET = phrases(r"tkt-\d{4}-\d+")
_YES = re.compile(r"(?:yes|yeah|yep|yup|correct|exactly|it is|it did|it has)\b")
_NO = re.compile(r"(?:no|nope|nah|not really|not quite|it isnt|it didnt|it hasnt)\b")
_ASKED_IF_SAME = re.compile(r"\bsame\b[^.?!]*\?")
_ASKED_IF_FIXED = re.compile(
    r"\b(?:did|does|has|is)\b[^.?!]*\b(?:fix|work|help|solv|sort)[^.?!]*\?"
)
_FAILED = phrases(
    r"still|no (?:change|difference|luck|joy|better)|persists",
    r"(?:didnt|did not|hasnt|has not) (?:work|help|fix|solve|change|do)\w*",
)
_DIFFERENT = phrases(
    r"(?:a|its|is|something) (?:different|separate|unrelated)|not the same (?:\w+ )?"
    r"(?:problem|issue|fault|thing|one)|(?:its|is) (?:a new (?:problem|issue|fault)|something else)"
)
_TROUBLE = phrases(
    r"(?:act|play|mess)\w* up|broken?|faulty?|problems?|issues?|trouble|wrong|misbehav\w+",
    r"(?:not|isnt|arent|doesnt|dont|wont|stopped) work\w*",
)
_SAYS_NOTHING = phrases(
    r"i|im|ive|my|our|the|an?|this|that|its?|is|are|was|has|have|having|got|been|with|on|of|and|so",
    r"hi|hey|hello|morning|please|help|again|still|now|today|just|some\w*|there\w*|seems?|to be|keeps",
    r"properly|right|at all|any ?more|really|totally|completely|new|old|work|office|device|machine",
)


@dataclass(frozen=True)
class Purpose:
    intent: Intent
    doubtful: bool = False
    vague: bool = False
    wants_person: bool = False


def purpose_of(text: str, answering: str | None, whole: Scores, parts: list[Scores]) -> Purpose:
    """`whole` scores the text, and `parts` its sentences if it has several."""
    words = plain(text)
    if not re.search(r"[^\W_]", words):
        return Purpose("chatter")
    scores = _telling(whole, parts)
    label = _label(scores)
    asks = bool(_PERSON.search(words)) and not _SOMEONE_ELSE_TALKS.search(words)
    if _names_no_fault(words) and label not in ("not_fixed", "same_here", *_FOLLOW_UPS):
        label = "vague"
    elif asks and label in _QUIET:
        label = "person"
    intent = _in_conversation(words, plain(answering or ""), _INTENTS[label])
    return Purpose(
        intent,
        doubtful=abs(_lean(scores)) < _CLOSE_CALL and label not in _FOLLOW_UPS,
        vague=intent in _COMPLAINTS.values() and label not in ("problem", "request"),
        wants_person=asks or label == "person",
    )


def _telling(whole: Scores, parts: list[Scores]) -> Scores:
    """Small talk around a fault dilutes it, so one sentence that clearly states it is enough."""
    clearest = max(parts, key=lambda part: part["problem"], default=whole)
    diluted = _label(whole) in (*_QUIET, "vague")
    return clearest if diluted and clearest["problem"] >= _CLEAR_SENTENCE else whole


def _label(scores: Scores) -> str:
    top = best(scores)
    if top in _FOLLOW_UPS and scores[top] > scores["problem"] + scores["vague"]:
        return top
    side = _COMPLAINTS if _lean(scores) > -_BENEFIT_OF_DOUBT else _QUIET
    return max(side, key=scores.__getitem__)


def _lean(scores: Scores) -> float:
    """Above zero for a complaint, below it for something to let pass."""
    return sum(scores[label] for label in _COMPLAINTS) - sum(scores[label] for label in _QUIET)


def _names_no_fault(words: str) -> bool:
    rest, troubles = _TROUBLE.subn(" ", without_devices(words))
    return troubles > 0 and not re.search(r"\w", _SAYS_NOTHING.sub(" ", rest))


def _in_conversation(words: str, question: str, intent: Intent) -> Intent:
    if _TICKET.search(words) and (intent in (*_QUIET.values(), "request") and "thank" not in words):
        return "status"
    if _ASKED_IF_SAME.search(question):
        if _DIFFERENT.search(words) or (_NO.match(words) and not re.search(r"\bsame\b", words)):
            return "other_problem"
        if _YES.match(words) or intent == "same_here":
            return "fragment"  # confirming a report is not making another
    if _ASKED_IF_FIXED.search(question) and intent in _QUIET.values() and len(words.split()) <= 3:
        return "fixed" if _YES.match(words) else "not_fixed" if _NO.match(words) else intent
    if question and intent in ("problem", "fixed") and _FAILED.search(words):
        return "not_fixed"
    return intent
