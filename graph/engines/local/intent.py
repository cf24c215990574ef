"""What a message is for, from the model's scores and a few rules of conversation."""

import re
from dataclasses import dataclass

from graph.engines.local.asking import asks
from graph.engines.local.classifier import Scores, best
from graph.engines.local.gist import Gist
from graph.engines.local.intent_labels import (
    COMPLAINTS,
    FAR_REACHING,
    INTENTS,
    QUIET,
    REPORTS,
    SET_PHRASES,
    STATED,
)
from graph.engines.local.intent_rules import ONLY_MENTIONED, SOMEONE_ELSE_TALKS, corrected
from graph.engines.reading import Intent, Verdict
from graph.language.cues import (
    concerns_the_desk,
    describes_a_device,
    off_topic,
    orders_work,
    states_fault,
)
from graph.language.phrases import phrases, plain

# A missed complaint costs more than a needless reply.
_BENEFIT_OF_DOUBT = 0.03
# What the words add to the model's lean towards a complaint.
_FAULT_STATED = 0.17
_DESK_ASKED = 0.35
_DEVICE_KNOWN = 0.2
_WORK_ORDERED = 0.5
_DEVICE_DESCRIBED = 0.25
_NOTHING_OF_OURS = -0.1

_CLOSE_CALL = 0.25
_SURE_OF_A_PHRASE = 0.33
_CLEAR_SENTENCE = 0.6

_PERSON = phrases(
    r"(?:talk|speak|chat)(?:ing)? (?:to|with) (?:an? |the |your |some )?(?:real |actual |live )?"
    r"(?:human|person|agent|manager|supervisor|technician|representative|some(?:one|body))",
    r"(?:get|give|want|need|find)(?: me)? an? (?:real |actual |live )?(?:human|person)",
    r"(?:human|real person|agent|operator),? please|put me through",
)
_MANAGER = phrases(
    r"manager|management|supervisor|boss|owner|team lead\w*|in charge|higher up|more senior"
)
_ESCALATE = phrases(r"(?:who|how) (?:can|do|should) (?:i|we) (?:escalate|complain)")
_WANTS_MANAGER = phrases(
    r"(?:talk|speak|word|escalate\w*|complain|through)(?: \w+){0,2} (?:to|with)"
    rf" (?!my |our )(?:\w+ ){{0,2}}{_MANAGER.pattern}",
    r"(?:(?:get|give|find)(?: me)?|want|need|demand|ask\w* for|hear from|call(?: ?back)? from)"
    rf" (?:an?|the|your) {_MANAGER.pattern}(?!s| approv| to (?:sign|ok|approve)| role| report)",
    rf"(?:can|could|have|get|like|is|will) (?:an?|the|your) {_MANAGER.pattern}"
    r" (?:please |(?:going )?to |ever )?(?:call|ring|phone|contact|give me|get (?:back|in touch)"
    r"|look)",
    r"who(?:s| is) in charge(?= here| of this|\?)|who runs (?:this (?:shop|place"
    r"|department|desk)|the shop)",
    _ESCALATE.pattern,
)


@dataclass(frozen=True)
class Purpose:
    intent: Intent
    doubtful: bool = False
    vague: bool = False
    wants_person: bool = False
    wants_manager: bool = False
    verdict: Verdict | None = None


def purpose_of(text: str, scored: dict[str, Scores], said: Gist, device_known: bool) -> Purpose:
    """`scored` has the model's scores for the text, and for its sentences if it has several.

    `device_known`: it came with a device, as on a form, and so is less likely to be small talk.
    """
    words = plain(text)
    if not re.search(r"[^\W_]", words):
        return Purpose("chatter")
    label, lean = _best_label(text, scored, device_known)
    summons = _summons_someone(words)
    if summons and label in (*QUIET, "question", "cancel", "other_problem"):
        label = "person"
    label = corrected(words, label, scored[text], said)
    wants_person = summons or label == "person"
    means_a_manager = _MANAGER.search(ONLY_MENTIONED.sub("", words)) or _WANTS_MANAGER.search(words)
    return Purpose(
        INTENTS[label],
        doubtful=label == "detail" or (abs(lean) < _CLOSE_CALL and label not in SET_PHRASES),
        vague=label in COMPLAINTS and label not in STATED,
        wants_person=wants_person,
        wants_manager=wants_person and bool(means_a_manager),
    )


def _summons_someone(words: str) -> bool:
    summons = _PERSON.search(words) or _WANTS_MANAGER.search(words)
    return bool(summons) and not SOMEONE_ELSE_TALKS.search(words)


def _best_label(text: str, scored: dict[str, Scores], device_known: bool) -> tuple[str, float]:
    """Small talk around a complaint dilutes it, so one sentence that is clearly one is enough."""
    weighed = {part: _weigh(part, scores, device_known) for part, scores in scored.items()}
    label, _ = whole = weighed[text]
    if label not in (*QUIET, "vague", "fixed"):
        return whole
    wanted = REPORTS if label in QUIET else ("problem",)
    clear = [
        (part_label, lean)
        for part, (part_label, lean) in weighed.items()
        if part_label in wanted and lean >= _CLEAR_SENTENCE
        if asks(plain(part)) or not off_topic(part)
        if label != "fixed" or plain(part).startswith(("but ", "however", "except "))
    ]
    return min(clear, key=lambda found: wanted.index(found[0]), default=whole)


def _weigh(text: str, scores: Scores, device_known: bool) -> tuple[str, float]:
    """The best label, and a lean: above zero for a complaint, below it for what may pass."""
    # Summed, since a text may be torn between two labels of one side.
    lean = sum(scores[label] for label in REPORTS) - scores["chatter"] - scores["fragment"]
    lean += _BENEFIT_OF_DOUBT + _worth_of_cues(text, device_known)
    top = best(scores)
    is_a_guess = top in FAR_REACHING and scores[top] < _SURE_OF_A_PHRASE
    if top in SET_PHRASES and scores[top] > scores["problem"] + scores["vague"] and not is_a_guess:
        return top, lean
    return max(REPORTS if lean > 0 else QUIET, key=scores.__getitem__), lean


def _worth_of_cues(text: str, device_known: bool) -> float:
    asking = asks(plain(text))
    return (
        _FAULT_STATED * states_fault(text)
        + _DESK_ASKED * (asking and concerns_the_desk(text))
        + _DEVICE_KNOWN * device_known
        + _WORK_ORDERED * orders_work(text)
        + _DEVICE_DESCRIBED * describes_a_device(text)
        + _NOTHING_OF_OURS * (off_topic(text) and not (asking or device_known))
    )
