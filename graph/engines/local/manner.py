"""How a message is put, by its words and by what its clauses do."""

import re

from graph.engines.local.asides import (
    opening_words,
    opens_with_no,
    opens_with_yes,
    refers_back,
    tells_circumstance,
)
from graph.engines.local.asking import (
    CHASING,
    THE_WORK,
    asks,
    asks_for_news,
    asks_how,
    asks_if_ready,
)
from graph.engines.local.gist import Act, Gist
from graph.engines.local.holds import hints_at_hazard
from graph.engines.local.success import (
    denies_success,
    holds_back,
    is_good_news,
    objection_to_success,
    states_success,
)
from graph.engines.local.tone import frustration, recurring
from graph.engines.reading import Manner
from graph.language.cues import asks_for_provision, is_question, off_topic
from graph.language.phrases import phrases, plain, sentences

_THANKS = r"thank\w*|thx|ta|cheers|ok(?:ay)?|great|perfect|got it|will (?:do|try)|(?:good)?bye"
_SIGN_OFF = re.compile(rf"(?:many )?(?:{_THANKS})\b(?!.*\b(?:but|however)\b)")
_GREETING = re.compile(r"(?:good )?(?:hi|hello|hey|hiya|morning|afternoon|evening)\b")
_LONGEST_PLEASANTRY = 7
_A_CURE, _A_SETBACK = 0.55, 0.45  # to be glad of bad news is worse than to miss good news
_WANTS_NO_STEPS = phrases(
    r"(?:dont|do not) (?:tell|ask) me to|dont (?:want|need) (?:\w+ )?(?:steps|instructions)",
    r"(?:tried|done|through) (?:everything|every \w+|all the usual|the usual)",
)
_KIN = r"(?:m[ou]m|mother|dad|father|husband|wife|partner|son|daughter|brother|sister|gran\w*|nan)"
_BEREAVED = phrases(
    rf"passed away|late {_KIN}s?|{_KIN} (?:has |recently |just )?died",
    rf"(?:s?he|{_KIN}) passed (?:in|last|this|recently)",
)
_THE_RECORD = phrases(r"(?:the|my|our|that|this) (?:\w+ ){0,2}(?:request|ticket|job|quote)")
_CHANGES_THE_ASK = phrases(
    r"(?:change|update|amend|add (?:\w+ ){1,4}to) (?:the|my|our|that) (?:\w+ )?(?:request|ticket)"
)
_OF_A_JOB: tuple[Act, ...] = ("chase", "price", "timing", "terms", "arrange", "stakes", "vents")
_TROUBLE: tuple[Act, ...] = ("fault", "uncured", "worse")
_BUSINESS: tuple[Act, ...] = (*_OF_A_JOB, *_TROUBLE, "want", "ask")
_CALLED_OFF = phrases(r"(?:not|no|\w+nt) (?:\w+ ){0,4}(?:after all|go ahead)")
_RESUMES = phrases(r"after all|go ahead|re-?open|un-?cancel|changed my mind")
_ALL_OF_THEM = phrases(
    r"(?:my|our)(?! print)(?: \w+)? (?:tickets|repairs|cases|requests|jobs|issues)",
    r"(?:what|which|how many) (?:\w+ )?(?:tickets|repairs|jobs|requests) (?:have|do) i",
    r"(?:all|both|each|any) (?:of )?(?:them|the (?:tickets|repairs|cases))",
    r"(?:about|^and) the (?:others|rest|other (?:two|three|ones|things|issues))(?=\W*$)",
)
_CONTINUES = re.compile(r"(?:and|ok(?:ay)?|so|but|oh and|sorry|great|thanks|right|actually)\b")
_IS_IT_A_BOT = phrases(
    r"(?:are (?:you|u)|r u|is this|am i (?:talking|speaking|chatting) (?:to|with))(?: just| even)?"
    r" (?:an? )?(?:real |actual |live )?(?:(?:ro|chat)?bot|human|person|ai|automated|real(?=\W*$)"
    r"(?<!this real))"
)
_WHAT_ABOUT = re.compile(
    r"(?:(?:and )?(?:what|how) about|and) (?:the|my) [\w -]{2,25}\?*$"
    r"|(?:sorry,? )?(?:the|my) [\w -]{2,25},? i mean(?=[,.!?]|$)"
)
_SOMETHING_NEW = phrases(r"now|instead|worse|ask(?:s|ing) (?:me )?for|gr[ae]yed|different error")
_WORSE = phrases(r"(?<!no )(?<!any )worse|now (?:its?|the|theres|nothing|i cant)")
# "It works on my phone" is a finding, and no news that the trouble is over.
_HAS_CHANGED = phrases(
    r"now|again|all|sorted|fixed|\w*solved|(?:was|found|did) it|me in|never ?mind"
)
_MAY_CLOSE = phrases(
    r"(?:^|(?<=[,.!] )|(?<=so ))(?:(?:you|this|it|that|the ticket) (?:can|may)|(?:feel )?free to"
    r"|ok to|please) (?:close (?:this|it|that|the (?:ticket|request|job))|be closed)"
    r"(?=[\s.!]*$| now|,? thank)"
)
_IGNORE_ME = phrases(r"(?:^|(?<=[,.!] ))(?:(?:please|just) )?ignore me(?=[.!]|\W*$)")
_A_CALL = phrases(
    r"(?:can|could|will|would|please|pls) (?:\w+ ){0,3}(?:ring|call|phone) (?:me|us)",
    r"give (?:me|us) a (?:\w+ )?(?:ring|call)",
)
_NOT_A_CALL = phrases(r"(?:dont|do not|not|never) (?:\w+ )?(?:ring|call|phone)")
_TELLS_THE_DESK = phrases(
    r"i (?:gave|told|sent) you|(?:reach|call|ring|contact|text) me (?:on|at)",
    r"my (?:new |old |correct )?(?:phone |mobile )?(?:number|address)",
    r"just checking|(?:all|its?|that) (?:\w+ )?(?:lined up|in hand|on track)",
)
_IS_BACK = re.compile(
    r"(?:\w+,? )?(?:the|that|those|my|it)(?:[\w -]{0,40})"
    r"(?:(?:s|are|came|come) back(?: again)?|(?:has|have) returned|(?<!thanks) again)\W*$"
    r"|[\w, -]{0,40}(?:gone|went|died|dead|dropped|stopped|failed|broken?) again\W*$"
)
_ME_TOO = re.compile(
    r"^\+ ?1\b|\b(?:same (?:here|for|with|problem|issue|thing)|(?:me|mine|us) (?:too|as well)"
    r"|mine(?: \w+){1,3} (?:too|as well)"
    r"|(?:got|getting|have|having|had|see|seeing) (?:the same|(?:it|this|that)(?: \w+)? "
    r"(?:too|as well))|(?:me|mine) neither|ditto)\b"
)
_HAD_IT_ONCE = phrases(
    r"had (?:the same|this|that)(?: \w+){0,3} (?:till|until|once|years ago)",
    r"had (?:this|that) with (?:ours|mine)",
)
_ADVISES = phrases(
    r"you(?:ve|re|ll|r)?|have a look|worked for me|usually|i had (?:this|that)|the trick is",
    r"(?:ours|mine) (?:did|had|was)|turned out|(?:is|are|works?) fine(?! (?:but|except|apart))",
    _HAD_IT_ONCE.pattern,
    r"(?:^|(?<=[,.!] ))(?:just |and |then )?(?:try|give it|check|make sure|hold|press|pull|unplug"
    r"|turn it|switch it|use the|go to|ask|look (?:in|under|behind))",
)


def manner_of(text: str, said: Gist) -> frozenset[Manner]:
    words = opening_words(text)
    awaits_answer = asks(words) or said.shows("want", "price", "timing")
    says_little = len(words.split()) <= _LONGEST_PLEASANTRY and not awaits_answer
    signs_off = says_little and _SIGN_OFF.match(words)
    greets = says_little and _GREETING.match(words)
    is_a_bystander = said.shows("advice") and not words.startswith("+")
    whats_new = _SOMETHING_NEW.search(words)
    shown: dict[Manner, object] = {
        "pleasantry": greets or signs_off or not re.search(r"\w", words),
        "signs_off": signs_off,
        "refers_back": refers_back(text),
        "circumstance": tells_circumstance(text),
        "vents": frustration(words, said),
        "adds_detail": said.shows("detail", "arrange") and not said.shows("fault", "want", "ask"),
        "off_topic": off_topic(text),
        "possessive": re.search(r"\b(?:my|mine)\b", words),
        "wants_supplying": asks_for_provision(text),
        "asks": awaits_answer,
        "yes": opens_with_yes(words),
        "no": opens_with_no(words),
        "continues": _CONTINUES.match(words),
        "about_the_work": THE_WORK.search(words) or said.shows("price", "timing", "terms"),
        "asks_price": said.shows("price"),
        "asks_timing": said.shows("timing"),
        "asks_for_work": said.shows("want"),
        "asks_for_news": asks_for_news(said),
        "asks_for_a_call": _A_CALL.search(words) and not _NOT_A_CALL.search(words),
        "may_cancel": said.suggests("cancel") and not said.suggests("want", *_TROUBLE),
        "may_close": _MAY_CLOSE.search(words),
        "names_the_record": _THE_RECORD.search(words),
        "states_fault": said.shows("fault"),
        "persists": said.shows("uncured") and denies_success(words) and not said.shows("cured"),
        "asks_in_general": said.shows("ask") or asks_how(words),
        "wants_no_steps": _WANTS_NO_STEPS.search(words),
        "bereaved": _BEREAVED.search(words),
        "follows_up": _follows_up(words, said),
        "changes_the_ask": _CHANGES_THE_ASK.search(words),
        "has_business": len(words.split()) > _LONGEST_PLEASANTRY and said.suggests(*_BUSINESS),
        "hints_at_hazard": hints_at_hazard(words),
        "resumes": _RESUMES.search(words) and not _CALLED_OFF.search(words),
        "hopeful": _is_hopeful(said),
        "sounds_cured": _sounds_cured(words, said),
        "tells_the_desk": _TELLS_THE_DESK.search(words),
        "asks_how": asks_how(words),
        "chases": CHASING.search(words),
        "asks_if_ready": asks_if_ready(words),
        "asks_if_bot": _IS_IT_A_BOT.search(words),
        "what_about": _WHAT_ABOUT.match(words),
        "all_well": _is_all_well(words, said) and (said.shows("cured") or not awaits_answer),
        "unchanged": denies_success(words) and not whats_new,
        "tells_whats_new": whats_new,
        "worsens": _WORSE.search(words)
        and said.suggests("worse", "uncured")
        and not states_success(words),
        "tells_a_change": said.shows("worse", "uncured", "cured"),
        "is_back": _IS_BACK.match(words) and not is_good_news(words),
        "me_too": _ME_TOO.search(words) and not is_a_bystander,
        "advises": (_ADVISES.search(words) or is_a_bystander) and not awaits_answer,
        "all_of_them": _ALL_OF_THEM.search(words),
    }
    return frozenset(manner for manner, found in shown.items() if found)


def _is_hopeful(said: Gist) -> bool:
    is_troubled = said.suggests(*_TROUBLE) or said.shows("chase")
    is_only_a_finding = said.shows("detail") and not said.shows("cured")
    return said.suggests("cured") and not (is_only_a_finding or is_troubled)


def _sounds_cured(words: str, said: Gist) -> bool:
    is_troubled = said.shows("fault", "chase") or said.highest("uncured", "worse") >= _A_SETBACK
    return said.highest("cured") >= _A_CURE and not (is_troubled or holds_back(words))


def _follows_up(words: str, said: Gist) -> bool:
    is_about_a_job = said.shows(*_OF_A_JOB) and not said.suggests("want", "ask")
    return (is_about_a_job or bool(_THE_RECORD.search(words))) and not said.suggests("fault")


def _is_all_well(words: str, said: Gist) -> bool:
    """The last sentence counts by itself, since the story of a cure is full of trouble."""
    parts = [words, *sentences(words)[-1:]]
    is_over = any(is_good_news(each) and _HAS_CHANGED.search(each) for each in parts)
    if _MAY_CLOSE.search(words) or _IGNORE_ME.search(words):
        return True
    is_a_finding = said.shows("detail") and not said.suggests("cured", "cancel")
    has_more = is_a_finding or said.shows("worse", "stakes", "want")
    if has_more or not said.bears_out(is_over, "cured"):
        return False
    stated = " ".join(each for each in sentences(words) if not is_question(each))
    is_doubted = objection_to_success(stated) == "failed" or said.suggests("fault", "uncured")
    cures = [plain(each) for each in said.parts("cured")]
    is_plain = any(is_good_news(each) for each in cures)
    return is_over or (is_plain and not is_doubted)


def may_be_a_return(text: str) -> bool:
    """Whether it says that something of ours is as it was before, and is not glad of it."""
    words = opening_words(text)
    is_glad = _SIGN_OFF.match(words) or (is_good_news(words) and _HAS_CHANGED.search(words))
    return recurring(words) and not (off_topic(words) or is_glad)
