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
from graph.engines.local.gist import TROUBLE, Act, Gist
from graph.engines.local.holds import hints_at_hazard
from graph.engines.local.legal_phrases import does_a_duty
from graph.engines.local.progress import is_over, progress_in
from graph.engines.local.tone import CAN_WAIT, frustration, recurring
from graph.engines.local.wishes import wishes_in
from graph.engines.reading import Manner
from graph.language.cues import asks_for_provision, is_question, off_topic
from graph.language.incidents import tells_of_a_leak
from graph.language.phrases import phrases, sentences

_THANKS = r"thank\w*|thx|ta|cheers|ok(?:ay)?|kk?|great|perfect|got it|will (?:do|try)|(?:good)?bye"
_SIGN_OFF = re.compile(rf"(?:many )?(?:{_THANKS})\b(?!.*\b(?:but|however|also|still|missing)\b)")
_GREETING = re.compile(r"(?:good )?(?:hi|hello|hey|hiya|morning|afternoon|evening)\b")
_LONGEST_PLEASANTRY = 7
_WILL_TRY = phrases(
    r"(?:ill|i will|(?<=[.,!] )will|going to|gonna) (?:just |get \w+ \w+ to )?"
    r"(?:try|give (?:it|that) a|have a go|pay|buy|do that)",
    r"(?:installing|updating|downloading|restarting|trying (?:it|that)) now",
)
_SHAKEN = phrases(
    r"(?<!not )(?:shaken|shaking(?= like|\W*$)|frightened|terrified|distraught|in tears|upset)",
    r"(?:really|so|very|pretty) (?:worried|scared)|feels? (?:such a fool|sick)",
)
_AGAIN = phrases(r"again|is back")
_DISCOVERS = re.compile(r"(?:o+h+|a+h+a?|omg|oops|lol|ha(?:ha)*|duh|doh)\b|.*\bturn(?:s|ed) out\b")
_POINTS_BACK = phrases(r"its?|that|this|she|shes|hes?|his|her|him|them|their|same|afterwards|else")
_KIN = r"(?:m[ou]m|mother|dad|father|husband|wife|partner|son|daughter|brother|sister|gran\w*|nan)"
_BEREAVED = phrases(
    rf"passed away|late {_KIN}s?|{_KIN} (?:has |recently |just )?died",
    rf"(?:s?he|{_KIN}) passed (?:in|last|this|recently|and|on)",
)
_THE_RECORD = phrases(r"(?:the|my|our|that|this) (?:\w+ ){0,2}(?:request|ticket|job|quote)")
_OF_A_JOB: tuple[Act, ...] = ("chase", "price", "timing", "terms", "arrange", "stakes", "vents")
_BUSINESS: tuple[Act, ...] = (*_OF_A_JOB, *TROUBLE, "want", "ask")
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
_TELLS_THE_DESK = phrases(
    r"i (?:gave|told|sent) you|(?:reach|call|ring|contact|text) me (?:on|at)",
    r"my (?:new |old |correct )?(?:phone |mobile )?(?:number|address)",
    r"just checking|(?:all|its?|that) (?:\w+ )?(?:lined up|in hand|on track)",
)
_ME_TOO = re.compile(
    r"^\+ ?1\b|\b(?:same (?:here|for|with|in|on|at|problem|issue|thing)"
    r"|(?:me|mine|us) (?:too|as well)|mine(?: \w+){1,3} (?:too|as well)"
    r"|(?:got|getting|have|having|had|see|seeing) (?:the same|(?:it|this|that)(?: \w+)? "
    r"(?:too|as well))|(?:me|mine) neither|ditto)\b"
)
_HAD_IT_ONCE = phrases(
    r"had (?:the same|this|that)(?: \w+){0,3} (?:till|until|once|years ago)",
    r"had (?:this|that) with (?:ours|mine)",
)
_ADVISES = phrases(
    r"you(?:ve|re|ll|r)?|have a look|worked for me|usually|the trick is"
    r"|i had (?:this|that)(?! (?:one )?(?:too|as well))",
    r"(?:ours|mine) (?:did|had|was)|turned out|(?:is|are|works?) fine(?! (?:but|except|apart))",
    _HAD_IT_ONCE.pattern,
    r"(?:^|(?<=[,.!] ))(?:just |and |then )?(?:try|give it|check|make sure|hold|press|pull|unplug"
    r"|turn it|switch it|use the|go to|ask|look (?:in|under|behind))",
)


def manner_of(text: str, said: Gist) -> frozenset[Manner]:
    words = opening_words(text)
    awaits_answer = asks(words) or said.shows("want", "price", "timing")
    awaits_answer |= bool(said.concerns & {"too_late", "visit"})
    wishes = wishes_in(words, said)
    awaits_answer |= bool(wishes["asks_for_a_call"])
    says_little = len(words.split()) <= _LONGEST_PLEASANTRY and not awaits_answer
    signs_off = says_little and _SIGN_OFF.match(words)
    greets = says_little and _GREETING.match(words)
    is_a_bystander = said.shows("advice") and not words.startswith("+")
    sounds_like_a_leak = said.shows("data_leak") and not said.shows("want")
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
        "asks_for_news": asks_for_news(said),
        "will_try": _WILL_TRY.search(words),
        "can_wait": CAN_WAIT.search(words),
        "names_the_record": _THE_RECORD.search(words),
        "asks_in_general": said.shows("ask") or asks_how(words),
        "bereaved": _BEREAVED.search(words),
        "shaken": _SHAKEN.search(words) and not said.suggests("vents"),
        "does_a_duty": does_a_duty(words),
        "says_again": _AGAIN.search(words),
        "discovers": _DISCOVERS.match(words),
        "points_back": _POINTS_BACK.search(words),
        "follows_up": _follows_up(words, said),
        "has_business": len(words.split()) > _LONGEST_PLEASANTRY and said.suggests(*_BUSINESS),
        "hints_at_hazard": hints_at_hazard(words),
        "tells_of_a_leak": tells_of_a_leak(text, sounds_like_one=sounds_like_a_leak),
        "tells_the_desk": _TELLS_THE_DESK.search(words),
        "asks_how": asks_how(words),
        "chases": CHASING.search(words) or _has_been_kept_waiting(words, said),
        "asks_if_ready": asks_if_ready(words),
        "asks_if_bot": _IS_IT_A_BOT.search(words),
        "what_about": _WHAT_ABOUT.match(words),
        "has_a_question": any(is_question(e) and len(e.split()) > 2 for e in sentences(words)),
        "displeased": said.shows("vents") or (said.suggests("vents") and not said.is_calm),
        "me_too": _ME_TOO.search(words) and not is_a_bystander,
        "advises": (_ADVISES.search(words) or is_a_bystander) and not awaits_answer,
        "all_of_them": _ALL_OF_THEM.search(words),
        **wishes,
        **progress_in(words, said, awaits_answer=awaits_answer),
    }
    return frozenset(manner for manner, found in shown.items() if found)


def _has_been_kept_waiting(words: str, said: Gist) -> bool:
    """To ask for news is not yet to complain."""
    return said.shows("chase") and not (said.suggests("cured") or is_question(words))


def _follows_up(words: str, said: Gist) -> bool:
    is_about_a_job = said.shows(*_OF_A_JOB) and not said.suggests("want", "ask")
    return (is_about_a_job or bool(_THE_RECORD.search(words))) and not said.suggests("fault")


def may_be_a_return(text: str) -> bool:
    """Whether it says that something of ours is as it was before, and is not glad of it."""
    words = opening_words(text)
    is_glad = _SIGN_OFF.match(words) or is_over(words)
    return recurring(words) and not (off_topic(words) or is_glad)
