"""What a message is for, from the model's scores and a few rules of conversation."""

import re
from dataclasses import dataclass

from graph.engines.local.asides import asks, asks_for_news, asks_how, asks_if_ready
from graph.engines.local.classifier import Scores, best
from graph.engines.local.gist import UNJUDGED, Gist
from graph.engines.local.success import is_good_news, objection_to_success
from graph.engines.local.tone import frustration
from graph.engines.reading import Intent, Verdict
from graph.language.cues import (
    asks_for_provision,
    concerns_the_desk,
    describes_a_device,
    is_question,
    is_specific,
    off_topic,
    orders_work,
    states_fault,
    tells_of_damage,
)
from graph.language.phrases import phrases, plain, sentences
from graph.language.products import without_devices

# The model's labels, and the intent that each stands for.
_COMPLAINTS: dict[str, Intent] = {
    "problem": "problem",
    "vague": "problem",
    "person": "problem",
    "request": "request",
    "question": "question",
    "not_fixed": "not_fixed",
    "same_here": "same_here",
}
_FOLLOW_UPS: dict[str, Intent] = {
    "status": "status",
    "fixed": "fixed",
    "other_problem": "other_problem",
    "history": "history",
    "cancel": "cancel",
    "last_time": "last_time",
    "erasure": "erasure",
}
_QUIET: dict[str, Intent] = {"chatter": "chatter", "fragment": "fragment", "detail": "fragment"}
_INTENTS = _COMPLAINTS | _FOLLOW_UPS | _QUIET

_STATED = ("problem", "request", "question")
_REPORTS = (*_STATED, "vague")
# Labels narrow enough to be believed whenever they come first.
_SET_PHRASES = ("detail", "person", "not_fixed", "same_here", *_FOLLOW_UPS)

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
_CLEAR_SENTENCE = 0.6
_ANGRY = 2
_HINT_OF_STATUS = 0.3

_PERSON = phrases(
    r"(?:talk|speak|chat)(?:ing)? (?:to|with) (?:an? |the |your |some )?(?:real |actual |live )?"
    r"(?:human|person|agent|manager|supervisor|technician|representative|some(?:one|body))",
    r"(?:get|give|want|need|find)(?: me)? an? (?:real |actual |live )?(?:human|person|manager)",
    r"(?:human|real person|agent|operator),? please|put me through",
)
_MANAGER = phrases(
    r"manager|management|supervisor|boss|owner|team lead\w*|in charge|higher up|more senior"
)
_ESCALATE = phrases(r"(?:who|how) (?:can|do|should) (?:i|we) (?:escalate|complain)")
_WANTS_MANAGER = phrases(
    r"(?:talk|speak|word|escalate\w*|complain|through)(?: \w+){0,2} (?:to|with)"
    rf" (?!my |our )(?:\w+ ){{0,2}}{_MANAGER.pattern}",
    rf"(?:get me|want|need|demand) (?:an?|the|your) {_MANAGER.pattern}(?!s| approval)",
    rf"(?:can|could|have|get|like) (?:an?|the|your) {_MANAGER.pattern} (?:please |to )?"
    r"(?:call|ring|phone|contact|give me|get (?:back|in touch)|look)",
    _ESCALATE.pattern,
)
_SOMEONE_ELSE_TALKS = phrases(
    r"(?:ill|i will|nice|good|great|was|were|been) (?:talk|speak|chat)\w*",
    r"(?:talk|speak|chat)\w* (?:to|with) my",
)
_ONLY_MENTIONED = phrases(
    r"(?:my|our|her|his|their|task|device|password) (?:line )?(?:manager|boss|supervisor)"
)
_PERSONAL_DATA = phrases(
    r"data|history|details|information|info|records?|gdpr|erasure|forg[eo]t\w*|memory|personal",
    r"(?:about|on|of) me|everything|conversations?|messages|profile|remember\w*|stored?|me from",
)
_RECORDS = phrases(
    _PERSONAL_DATA.pattern,
    r"tickets|cases|repairs|issues|problems|report\w*|past|previous|earlier|before|file|contacted",
)
_BORNE_OUT_BY = {"erasure": _PERSONAL_DATA, "history": _RECORDS}
_WHAT_IS = re.compile(r"what(?:s| is| are) (?!\w+ing\b|the\b|my\b|up\b|new\b|next\b|left\b)")
_CALLS_OFF = re.compile(
    r"(?:^|[,.!] | so )(?:(?:actually|oh|ok|sorry|please|pls|just|you can|can you),? )*"
    r"(?:(?:scrap|scratch|cancel|disregard|forget) (?:that|this|it)(?=[,.!?]|$| please| then| one)"
    r"|(?:cancel|withdraw) (?:the|my|that)(?: \w+){0,2} (?:request|ticket)\b"
    r"|(?:leave|skip|dont bother with) the \w+ (?:actually|after all|for now)"
    r"|(?:i|we) wont bother(?=[,.!]|$)"
    r"|no need (?:for (?:an?|the) (?:repair|ticket|visit)|any ?more)"
    r"|nothing (?:else |more )?(?:is )?(?:needed|required)"
    r"|(?:i |we )?(?:no longer need|dont need (?:it|this|that) (?:any ?more|now|after all)))"
)
_STANDS_DOWN = phrases(
    r"cancel|withdraw|stop (?:the )?work|no longer need|dont need to|dont worry about (?:it|this)",
    r"(?:ill|i will|well|lets) leave it|forget (?:the|it|that)|scrap|stand down",
    r"(?:wont|dont) bother|drop (?:my|the|that) (?:\w+ )?(?:request|ticket)",
)
_OF_US = phrases(r"to you|with you|(?:do|can|will|would) you|(?:i|we) need|should (?:i|we)")
_GIVES_UP = phrases(
    r"cancel\w*|withdraw\w*|never ?mind|nvm|no longer|need\w*|required|bother\w*|forget|scrap",
    r"scratch|disregard|ignore|close|drop|leave (?:it|the)|off|worry|mind|proceed\w*",
    r"(?:not|wont|dont) go ahead|mistake|skip|stop|stand down",
)
_COUNTERMANDED = phrases(
    r"(?:dont|do not|never|not to)(?: want \w+ to)? (?:cancel|close|delete|erase)"
)
_ANY_NEWS = phrases(
    r"any (?:news|updates?|progress|word)|(?:status|update|eta) (?:of|on|for) (?:my|the|our)",
    r"any(?:one|body) (?:(?:looked|looking|working) (?:at|into|on)|seen this)",
    r"(?:ready|fixed|repaired) yet",
)
_HOW_LONG = re.compile(
    r"(?:(?:im|were|i am) )?still waiting\W*$|when (?:will|can|is) (?:some|any)(?:one|body) "
    r"(?:come|coming|look)|how (?:much )?long(?:er)? (?:will|is) (?:it|this|that) \D{0,12}take\W*$"
)
_UNHEARD = phrases(r"(?:ive|have|still) heard nothing|(?:havent|not) heard (?:anything|back)")
_CAN_YOU_MEND = phrases(
    r"(?:can|could) (?:you|someone|it be)(?: \w+)? (?:fix|repair|mend|sort|look|check|restor|do)\w*"
)
_REPAIR_FAILED = phrases(
    r"(?:repair|fix) (?:didnt|did not|hasnt|has not) (?:hold|held|last|work)\w*"
)
_TOLD_BEFORE = phrases(
    r"(?:second|third|fourth|fifth|2nd|3rd|[4-9]th) time (?:\w+ ){0,4}"
    r"(?:report|complain|rais|contact)\w*|already (?:reported|raised|complained about) (?:it|this)"
)
# What is bought or booked has no ticket, so to ask after it or cancel it is a new matter.
_PURCHASE = phrases(
    r"orders?|po|rma|parcel|package|shipment|delivery|refund|subscription|booking|appointment"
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
    if summons and label in (*_QUIET, "question", "cancel", "other_problem"):
        label = "person"
    label = _checked(words, _by_its_clauses(words, _by_rule(words, label, scored[text]), said))
    wants_person = summons or label == "person"
    means_a_manager = _MANAGER.search(_ONLY_MENTIONED.sub("", words)) or _ESCALATE.search(words)
    return Purpose(
        _INTENTS[label],
        doubtful=label == "detail" or (abs(lean) < _CLOSE_CALL and label not in _SET_PHRASES),
        vague=label in _COMPLAINTS and label not in _STATED,
        wants_person=wants_person,
        wants_manager=wants_person and bool(means_a_manager),
    )


def _summons_someone(words: str) -> bool:
    summons = _PERSON.search(words) or _WANTS_MANAGER.search(words)
    return bool(summons) and not _SOMEONE_ELSE_TALKS.search(words)


def _best_label(text: str, scored: dict[str, Scores], device_known: bool) -> tuple[str, float]:
    """Small talk around a complaint dilutes it, so one sentence that is clearly one is enough."""
    weighed = {part: _weigh(part, scores, device_known) for part, scores in scored.items()}
    label, _ = whole = weighed[text]
    if label not in (*_QUIET, "vague", "fixed"):
        return whole
    wanted = _REPORTS if label in _QUIET else ("problem",)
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
    lean = sum(scores[label] for label in _REPORTS) - scores["chatter"] - scores["fragment"]
    lean += _BENEFIT_OF_DOUBT + _worth_of_cues(text, device_known)
    top = best(scores)
    if top in _SET_PHRASES and scores[top] > scores["problem"] + scores["vague"]:
        return top, lean
    return max(_REPORTS if lean > 0 else _QUIET, key=scores.__getitem__), lean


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


def _by_rule(words: str, label: str, scores: Scores) -> str:
    """The few things that the words tell better than the model does."""
    if follow_up := _set_follow_up(words, label, scores):
        return follow_up
    if label in ("problem", *_QUIET) and _REPAIR_FAILED.search(words) and not is_specific(words):
        return "not_fixed"
    if label in _QUIET and _TOLD_BEFORE.search(words):
        label = "vague"
    if _TICKET.search(words) and label in _QUIET and "thank" not in words:
        return "status"
    if label == "chatter" and frustration(words, UNJUDGED) >= _ANGRY and not off_topic(words):
        label = "vague"
    if label == "question" and _CAN_YOU_MEND.search(words) and states_fault(words):
        return "problem"
    if label == "question" and asks_for_provision(words):
        return "request"
    if _names_no_fault(words) and label not in _SET_PHRASES:
        return "vague"
    return "problem" if label == "vague" and is_specific(words) else label


def _by_its_clauses(words: str, label: str, said: Gist) -> str:
    """One clause can say what the message is for, however the whole of it sounds."""
    is_ours = concerns_the_desk(words) or (tells_of_damage(words) and said.shows("fault"))
    has_fault = is_ours and said.bears_out(tells_of_damage(words), "fault")
    if label in (*_QUIET, *_REPORTS) and not has_fault:
        if _STANDS_DOWN.search(words) and said.suggests("cancel") and not is_question(words):
            return "fixed" if is_good_news(sentences(words)[0]) else "cancel"
        if label != "request" and asks_for_news(said) and not states_fault(words):
            return "status"
    if label not in (*_QUIET, "request", "question"):
        return label
    is_a_want = label == "request" and asks_for_provision(words)
    if has_fault and not (is_a_want or asks_how(words) or said.shows("cured")):
        return "problem"
    wants = said.bears_out(asks_for_provision(words), "want")
    if wants and (is_ours or label == "question"):
        return "request"
    is_serious = said.shows("fault", "stakes") and not said.suggests("chat", "cured")
    if label == "chatter" and is_serious and said.suggests("fault"):
        return "problem"
    is_put_to_us = (
        is_question(words) and _OF_US.search(words) and said.suggests("ask", "terms", "want")
    )
    return "question" if label in _QUIET and is_put_to_us else label


def _set_follow_up(words: str, label: str, scores: Scores) -> str | None:
    if _PLUS_ONE.fullmatch(words):
        return "same_here"
    wants_news = (_ANY_NEWS.search(words) and scores["status"] >= _HINT_OF_STATUS) or (
        _UNHEARD.search(words) and not is_specific(words)
    )
    if wants_news or _HOW_LONG.match(words) or asks_if_ready(words):
        return "status"
    calls_off = _CALLS_OFF.search(words) and not is_good_news(words)
    return "cancel" if calls_off and label != "erasure" and not states_fault(words) else None


def _checked(words: str, label: str) -> str:
    """The labels that end a case, or look one up, must be borne out by the words."""
    if label == "fixed" and (objection := objection_to_success(words)):
        if objection == "unclear":
            return "detail"
        return "problem" if is_specific(words) else "not_fixed"
    if label == "person" and _SOMEONE_ELSE_TALKS.search(words):
        return "detail"
    if label == "person" and _ONLY_MENTIONED.search(words):
        return "detail"
    if label in _BORNE_OUT_BY and not _BORNE_OUT_BY[label].search(words):
        return "question" if asks(words) else "detail"
    if label == "status" and _WHAT_IS.match(words) and not _TICKET.search(words):
        return "question"
    if label == "cancel" and not _GIVES_UP.search(words):
        return "detail"
    if label in ("cancel", "erasure") and _COUNTERMANDED.search(words):
        return "detail"
    if label in ("status", "cancel") and _PURCHASE.search(words) and not _TICKET.search(words):
        return "question" if label == "status" else "request"
    return label


def _names_no_fault(words: str) -> bool:
    rest, troubles = _TROUBLE.subn(" ", without_devices(words))
    return troubles > 0 and not re.search(r"\w", _SAYS_NOTHING.sub(" ", rest))
