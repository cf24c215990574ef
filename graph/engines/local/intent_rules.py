"""Where the words, or one clause, know better than the classifier. All texts are `plain`."""

import re

from graph.engines.local.asking import asks, asks_for_news, asks_how, asks_if_down, asks_if_ready
from graph.engines.local.classifier import Scores
from graph.engines.local.gist import UNJUDGED, Gist
from graph.engines.local.intent_labels import (
    QUIET,
    REPORTS,
    SET_PHRASES,
)
from graph.engines.local.success import is_good_news, objection_to_success
from graph.engines.local.tone import frustration
from graph.language.cues import (
    asks_for_provision,
    concerns_the_desk,
    is_question,
    is_specific,
    off_topic,
    states_fault,
    tells_of_damage,
)
from graph.language.phrases import phrases, sentences
from graph.language.products import without_devices

_ANGRY = 2
_HINT_OF_STATUS = 0.3
SOMEONE_ELSE_TALKS = phrases(
    r"(?:ill|i will|nice|good|great|was|were|been) (?:talk|speak|chat)\w*",
    r"(?:talk|speak|chat)\w* (?:to|with) my",
)
ONLY_MENTIONED = phrases(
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
    r"(?:^|[,.!] | so | but )(?:(?:actually|oh|ok|sorry|please|pls|just|you can|can you),? )*"
    r"(?:(?:scrap|scratch|cancel|disregard|forget) (?:that|this|it)(?=[,.!?]|$| please| then| one)"
    r"|(?:cancel|withdraw) (?:the|my|that)(?: \w+){0,2} (?:request|ticket)\b"
    r"|(?:leave|skip|dont bother with) the \w+ (?:actually|after all|for now)"
    r"|(?:i|we) wont bother(?=[,.!]|$)"
    r"|no need (?:for (?:an?|the) (?:repair|ticket|visit)|any ?more|to (?:do anything|trouble))"
    r"|(?:i |we )?dont need anything(?: else| now)?\W*$"
    r"|nothing (?:else |more )?(?:is )?(?:needed|required)"
    r"|(?:nvm,? |i |ive )*(?:got|had) it (?:done|fixed|repaired|sorted) "
    r"(?:elsewhere|somewhere else|at (?:the|an?|another) (?:place|shop|stall))"
    r"|(?:i |we )?(?:no longer need|dont need (?:it|this|that) (?:any ?more|now|after all)))"
)
_STANDS_DOWN = phrases(
    r"cancel|withdraw|stop (?:the )?work|no longer need|dont need to|dont worry about (?:it|this)",
    r"(?:ill|i will|well|lets) leave it|forget (?:the|it|that)|scrap|stand down",
    r"^n(?:ever ?mind|vm)|(?:wont|dont) bother|drop (?:my|the|that) (?:\w+ )?(?:request|ticket)",
)
_OF_US = phrases(r"to you|with you|(?:do|can|will|would) you|(?:i|we) need|should (?:i|we)")
_GIVES_UP = phrases(
    r"cancel\w*|withdraw\w*|never ?mind|nvm|no longer|need\w*|required|bother\w*|forget|scrap",
    r"scratch|disregard|ignore|close|drop|leave (?:it|the)|off|worry|mind|proceed\w*",
    r"(?:not|wont|dont) go ahead|mistake|skip|stop|stand down",
)
_COUNTERMANDED = phrases(
    r"(?:dont|do not|never|not to)(?: want \w+ to)? (?:cancel|close|delete|erase)",
    r"(?<=[,.!] )(?:just|only) the \w+|(?:still|just|only) (?:want|need)",
    r"(?:i|we|it) (?:can only|cant|cannot|wont|tried to|couldnt|did) (?:\w+ ){0,2}(?:cancel|close)",
    r"(?:cancel|clos)\w* (?:\w+ ){0,2}(?:jobs|printing|queue|window|app|tabs?|download|update)",
)
_ANY_NEWS = phrases(
    r"any (?:news|updates?|progress|word)|(?:status|update|eta) (?:of|on|for) (?:my|the|our)",
    r"any(?:one|body) (?:(?:looked|looking|working) (?:at|into|on)|seen this)",
    r"(?:ready|fixed|repaired) yet",
)
_WHAT_BECAME = phrases(r"what ?ever (?:happened|became) (?:with|to|of) (?:my|our|that)")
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
_STILL_LACKS = phrases(
    r"(?:im|i am|were) (?:also|still) missing (?!you\b)\w+",
    r"(?:i|we) (?:still )?(?:dont have|havent got) (?:\w+ ){1,3}either",
)
_CHASES_A_NUMBER = re.compile(r"(?:\w+,? )?chasing (?:\w+ ){1,3}#?[\w-]*\d{3,}")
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


def corrected(words: str, label: str, scores: Scores, said: Gist) -> str:
    return _checked(words, _by_its_clauses(words, _by_rule(words, label, scores), said))


def _by_rule(words: str, label: str, scores: Scores) -> str:
    """The few things that the words tell better than the model does."""
    if follow_up := _set_follow_up(words, label, scores):
        return follow_up
    if label in ("problem", *QUIET) and _REPAIR_FAILED.search(words) and not is_specific(words):
        return "not_fixed"
    if label in QUIET and _TOLD_BEFORE.search(words):
        label = "vague"
    if _TICKET.search(words) and label in QUIET and "thank" not in words:
        return "status"
    if label == "chatter" and frustration(words, UNJUDGED) >= _ANGRY and not off_topic(words):
        label = "vague"
    asks_for_a_repair = label == "question" and _CAN_YOU_MEND.search(words) and states_fault(words)
    if asks_for_a_repair or (label in QUIET and asks_if_down(words)):
        return "problem"
    if (
        label == "request"
        and states_fault(words)
        and not (asks(words) or asks_for_provision(words))
    ):
        return "problem"
    is_lacking = label in (*QUIET, "vague") and _STILL_LACKS.search(words)
    if is_lacking or (label == "question" and asks_for_provision(words)):
        return "request"
    if _names_no_fault(words) and label not in SET_PHRASES:
        return "vague"
    return "problem" if label == "vague" and is_specific(words) else label


def _by_its_clauses(words: str, label: str, said: Gist) -> str:
    """One clause can say what the message is for, however the whole of it sounds."""
    is_ours = concerns_the_desk(words) or (tells_of_damage(words) and said.shows("fault"))
    has_fault = is_ours and said.bears_out(tells_of_damage(words), "fault")
    if label in (*QUIET, *REPORTS) and not has_fault:
        if _STANDS_DOWN.search(words) and said.suggests("cancel") and not is_question(words):
            return "fixed" if is_good_news(sentences(words)[0]) else "cancel"
        if label != "request" and asks_for_news(said) and not states_fault(words):
            return "status"
    if label == "problem" and _only_wants(words, said):
        return "request"
    if label not in (*QUIET, "request", "question"):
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
    return "question" if label in QUIET and is_put_to_us else label


def _only_wants(words: str, said: Gist) -> bool:
    has_trouble = states_fault(words) or tells_of_damage(words)
    return said.shows("want") and not (
        has_trouble or said.suggests("fault", "uncured", "worse", "detail")
    )


def _set_follow_up(words: str, label: str, scores: Scores) -> str | None:
    if _PLUS_ONE.fullmatch(words):
        return "same_here"
    wants_news = (_ANY_NEWS.search(words) and scores["status"] >= _HINT_OF_STATUS) or (
        _UNHEARD.search(words) and not is_specific(words)
    )
    wants_news = wants_news or bool(_CHASES_A_NUMBER.match(words))
    if wants_news or _WHAT_BECAME.search(words) or _HOW_LONG.match(words) or asks_if_ready(words):
        return "status"
    calls_off = _CALLS_OFF.search(words) and not is_good_news(words)
    return "cancel" if calls_off and label != "erasure" and not states_fault(words) else None


def _checked(words: str, label: str) -> str:
    """The labels that end a case, or look one up, must be borne out by the words."""
    if label == "fixed" and (objection := objection_to_success(words)):
        if objection == "unclear":
            return "detail"
        return "problem" if is_specific(words) else "not_fixed"
    if label == "person" and asks_for_provision(words):
        return "request"
    if label == "person" and (SOMEONE_ELSE_TALKS.search(words) or ONLY_MENTIONED.search(words)):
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
