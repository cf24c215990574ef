"""What a message is for, from the model's scores and a few rules of conversation."""

import re
from dataclasses import dataclass

from graph.engines.local.answers import as_answer
from graph.engines.local.classifier import Scores, best
from graph.engines.local.tone import frustration
from graph.engines.reading import Intent
from graph.language.cues import is_specific, off_topic, states_fault
from graph.language.phrases import phrases, plain
from graph.language.products import without_devices

# The model's labels, and the intent that each stands for.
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

_REPORTS = ("problem", "vague", "request")
# Labels narrow enough to be believed whenever they come first.
_SET_PHRASES = ("detail", "person", "not_fixed", "same_here", *_FOLLOW_UPS)

# A missed complaint costs more than a needless reply.
_BENEFIT_OF_DOUBT = 0.08
_FAULT_STATED = 0.12
_CLOSE_CALL = 0.25
_CLEAR_SENTENCE = 0.6
_ANGRY = 2
_HINT_OF_STATUS = 0.3

_PERSON = phrases(
    r"(?:talk|speak|chat)(?:ing)? (?:to|with) (?:an? |the |your |some )?(?:real |actual |live )?"
    r"(?:human|person|agent|manager|supervisor|technician|representative|some(?:one|body))",
    r"(?:get|give|want|need|find)(?: me)? an? (?:real |actual |live )?(?:human|person|manager)",
    r"(?:human|real person|agent|operator),? please|put me through",
)
_SOMEONE_ELSE_TALKS = phrases(
    r"(?:ill|i will|nice|good|great|was|were|been) (?:talk|speak|chat)\w*"
)
_ANY_NEWS = phrases(
    r"any (?:news|updates?|progress|word)|(?:status|update|eta) (?:of|on|for) (?:my|the|our)",
    r"any(?:one|body) (?:looked|looking|working) (?:at|into|on)|(?:ready|fixed|repaired) yet",
)
_HOW_LONG = re.compile(
    r"(?:(?:im|were|i am) )?still waiting\W*$|when (?:will|can|is) (?:some|any)(?:one|body) "
    r"(?:come|coming|look)|how (?:much )?long(?:er)? (?:will|is) (?:it|this|that) \D{0,12}take\W*$"
)
_REPAIR_FAILED = phrases(
    r"(?:repair|fix) (?:didnt|did not|hasnt|has not) (?:hold|held|last|work)\w*"
)
_TOLD_BEFORE = phrases(
    r"(?:second|third|fourth|fifth|2nd|3rd|[4-9]th) time (?:\w+ ){0,4}"
    r"(?:report|complain|rais|contact)\w*|already (?:reported|raised|complained about) (?:it|this)"
)
_PLUS_ONE = re.compile(r"\+ ?1\W*")
_TICKET = phrases(r"tkt-\d{4}-\d+")
_TROUBLE = phrases(
    r"(?:act|play|mess)\w* up|broken?|faulty?|problems?|issues?|trouble|wrong|misbehav\w+",
    r"(?:not|isnt|arent|doesnt|dont|wont|stopped) work\w*",
)
_SAYS_NOTHING = phrases(
    r"i|im|ive|my|our|the|an?|this|that|its?|with|on|of|and|so",
    r"is|are|was|has|have|having|got|been|keeps",
    r"hi|hey|hello|morning|please|help|again|still|now|today|just|some\w*|there\w*|seems?|to be",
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
    label = "person" if asks and label in _QUIET else _by_rule(words, label, scored[text])
    intent = as_answer(words, plain(answering), _INTENTS[label]) if answering else _INTENTS[label]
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
    # Summed, since a text may be torn between two labels of one side.
    lean = sum(scores[label] for label in _REPORTS) - scores["chatter"] - scores["fragment"]
    lean += _BENEFIT_OF_DOUBT + _FAULT_STATED * states_fault(text)
    top = best(scores)
    if top in _SET_PHRASES and scores[top] > scores["problem"] + scores["vague"]:
        return top, lean
    return max(_REPORTS if lean > 0 else _QUIET, key=scores.__getitem__), lean


def _by_rule(words: str, label: str, scores: Scores) -> str:
    """The few things that the words tell better than the model does."""
    if _PLUS_ONE.fullmatch(words):
        return "same_here"
    if _ANY_NEWS.search(words) and scores["status"] >= _HINT_OF_STATUS:
        return "status"
    if _HOW_LONG.match(words):
        return "status"
    if label in ("problem", *_QUIET) and _REPAIR_FAILED.search(words) and not is_specific(words):
        return "not_fixed"
    if label in _QUIET and _TOLD_BEFORE.search(words):
        label = "vague"
    if _TICKET.search(words) and label in _QUIET and "thank" not in words:
        return "status"
    if label == "chatter" and frustration(words) >= _ANGRY and not off_topic(words):
        label = "vague"
    if _names_no_fault(words) and label not in _SET_PHRASES:
        return "vague"
    return "problem" if label == "vague" and is_specific(words) else label


def _names_no_fault(words: str) -> bool:
    rest, troubles = _TROUBLE.subn(" ", without_devices(words))
    return troubles > 0 and not re.search(r"\w", _SAYS_NOTHING.sub(" ", rest))
