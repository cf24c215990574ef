"""What a message is for, from the model's scores and a few rules of conversation."""

import re
from dataclasses import dataclass

from graph.engines.base import Intent
from graph.engines.local.classifier import Scores, best
from graph.engines.local.cues import off_topic, states_fault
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

# Labels narrow enough to be believed whenever they come first.
_SET_PHRASES = ("detail", "person", "not_fixed", "same_here", *_FOLLOW_UPS)

# A missed complaint costs more than a needless reply, unless it is about nothing that we support.
_BENEFIT_OF_DOUBT = 0.05
_OFF_TOPIC = -0.15
_FAULT_STATED = 0.25
_CLOSE_CALL = 0.25
_CLEAR_SENTENCE = 0.6

_PERSON = phrases(
    r"(?:talk|speak|chat)(?:ing)? (?:to|with) (?:an? |the |your |some )?(?:real |actual |live )?"
    r"(?:human|person|agent|manager|supervisor|technician|representative|some(?:one|body))",
    r"(?:get|give|want|need|find)(?: me)? an? (?:real |actual |live )?(?:human|person|manager)",
    r"(?:human|real person|agent|operator),? please|put me through",
)
_SOMEONE_ELSE_TALKS = phrases(
    r"(?:ill|i will|let me|nice|good|great|was|were|been) (?:talk|speak|chat)\w*"
)
_PLUS_ONE = re.compile(r"\+ ?1\W*")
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


def purpose_of(text: str, answering: str | None, scored: dict[str, Scores]) -> Purpose:
    """`scored` has the model's scores for the text, and for its sentences if it has several."""
    words = plain(text)
    if not re.search(r"[^\W_]", words):
        return Purpose("chatter")
    label, lean = _verdict(text, scored)
    asks = bool(_PERSON.search(words)) and not _SOMEONE_ELSE_TALKS.search(words)
    if _PLUS_ONE.fullmatch(words):
        label = "same_here"
    elif _names_no_fault(words) and label not in _SET_PHRASES:
        label = "vague"
    elif asks and label in _QUIET:
        label = "person"
    intent = _in_conversation(words, plain(answering or ""), _INTENTS[label])
    return Purpose(
        intent,
        doubtful=label == "detail" or (abs(lean) < _CLOSE_CALL and label not in _SET_PHRASES),
        vague=intent in _COMPLAINTS.values() and label not in ("problem", "request"),
        wants_person=asks or label == "person",
    )


def _verdict(text: str, scored: dict[str, Scores]) -> tuple[str, float]:
    """Small talk around a complaint dilutes it, so one sentence that is clearly one is enough."""
    verdicts = {passage: _weigh(passage, scores) for passage, scores in scored.items()}
    label, _ = whole = verdicts[text]
    if label not in (*_QUIET, "vague", "fixed"):
        return whole
    wanted = ("problem", "request", "vague") if label in _QUIET else ("problem",)
    clear = [
        (part_label, lean)
        for part, (part_label, lean) in verdicts.items()
        if part_label in wanted and lean >= _CLEAR_SENTENCE and not off_topic(part)
        if label != "fixed" or plain(part).startswith(("but ", "however", "except "))
    ]
    return min(clear, key=lambda verdict: wanted.index(verdict[0]), default=whole)


def _weigh(text: str, scores: Scores) -> tuple[str, float]:
    """The best label, and a lean: above zero for a complaint, below it for what may pass."""
    lean = sum(scores[label] for label in _COMPLAINTS) - scores["chatter"] - scores["fragment"]
    top = best(scores)
    if top in _SET_PHRASES and scores[top] > scores["problem"] + scores["vague"]:
        return top, lean
    if states_fault(text):
        lean += _FAULT_STATED
    elif off_topic(text) and top != "vague":
        lean += _OFF_TOPIC
    else:
        lean += _BENEFIT_OF_DOUBT
    side = ("problem", "vague", "request") if lean > 0 else _QUIET
    return max(side, key=scores.__getitem__), lean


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
