"""How the trouble stands, by what a message says: mended, the same, worse or given up."""

import re

from graph.engines.local.gist import MAY_BE_CURED, SOUNDS_CURED, TROUBLE, Act, Gist
from graph.engines.local.success import (
    denies_success,
    ends_in_trouble,
    ends_well,
    has_bad_news,
    holds_back,
    is_good_news,
    objection_to_success,
    states_success,
    tells_that_it_is_gone,
)
from graph.engines.reading import Manner
from graph.language.cues import is_question, states_fault
from graph.language.phrases import phrases, plain, sentences

_DILUTION = 0.12  # of a cure, by a question beside it
_A_CURE, _A_SETBACK = 0.55, 0.45  # to be glad of bad news is worse than to miss good news
_NEWS: tuple[Act, ...] = ("cured", "uncured", "worse", "cancel", "stakes", "vents", "chase")
_SOMETHING_NEW = phrases(r"now|instead|worse|ask(?:s|ing) (?:me )?for|gr[ae]yed|different error")
_A_TURN = phrases(r"but|(?:al)?though|however|(?<=[,.] )now")
_THANKS_BUT = phrases(r"(?:thanks?(?: you)?|got it),? but (?!can|could|do|how|what|is)\w+")
_WORSE = phrases(r"(?<!no )(?<!any )worse|now (?:its?|the|theres|nothing|i cant)")
# "It works on my phone" is a finding, and no news that the trouble is over.
_HAS_CHANGED = phrases(
    r"now|again|all|sorted|fixed|\w*solved|(?:was|found|did) it|me in|never ?mind"
)
_GLADNESS = phrases(
    r"thank\w*|thx|ty|ta|cheers|sorry|worked|did the trick|back|perfect|brilliant|phew|\w+(?=!)"
)
_MAY_CLOSE = phrases(
    r"(?:^|(?<=[,.!] )|(?<=so ))(?:(?:you|u|this|it|that|the ticket) (?:can|may)|(?:feel )?free to"
    r"|ok to|please|happy (?:for (?:you|this|it) )?to)"
    r" (?:(?:close|cancel(?= the ticket)) (?:this|it|that|the)(?: (?:ticket|request|job|one"
    r"|off))?|be closed)"
    r"(?= ?[.!]|$| now| thank|, (?!but|if|when|once|after|unless))",
    r"^(?:yes,? )?(?:all good|fixed|sorted|yes)[,.!] close it(?: please| thanks)?(?=\W*$)",
    r"thats (?:all|everything) (?:i|we) (?:needed|wanted)(?: to know)?(?=[,.!]|$| cheers| thank)",
)
_STANDS_DOWN = phrases(
    r"nvm|never ?mind(?! the| about the)|ignore me|panic over|false alarm",
    r"dont worry(?=[,.!] (?:\w+ )?(?:borrowed|found|got|bought) one(?! for| more))",
    r"im (?:all )?sorted(?! for)",
    r"no need for \w+(?=\W*$)|no (?:refund|repair|replacement|visit|ticket) needed",
    r"^leave it(?: so| then)?(?=[,.!])|(?:got|bought|found) (?:it|one)[\w ,.]{0,50}th\w+ anyway",
    r"no need (?:to (?:trouble|bother|bug)(?! \w+ing| with)|(?:to send|for) (?:any|some)(?:one"
    r"|body)"
    r"|for (?:an?|the) (?:visit|engineer|technician|ticket|refund|replacement|repair))",
    r"(?:dont|doesnt|do not|does not|wont) need (?:any(?:one|body)|a ticket|to do anything)",
    r"(?:do not|neednt|need not) trouble",
)
_IS_BACK = re.compile(
    r"(?:\w+,? )?(?:the|that|those|my|it)(?:[\w -]{0,40})"
    r"(?:(?:s|are|came|come) back(?: again)?|(?:has|have) returned|(?<!thanks) again)\W*$"
    r"|[\w, -]{0,40}(?:gone|went|died|dead|dropped|stopped|failed|broken?) again\W*$"
)


def progress_in(words: str, said: Gist, *, awaits_answer: bool) -> dict[Manner, object]:
    whats_new = _SOMETHING_NEW.search(words)
    is_a_glad_reply = said.as_verdict is not None and tells_that_it_is_gone(words)
    is_partly_better = _is_partly_better(words, said)
    is_unmended = said.shows("uncured") and denies_success(words) and not said.shows("cured")
    return {
        "may_cancel": said.suggests("cancel") and not said.suggests("want", *TROUBLE),
        "stands_down": _stands_down(words, said),
        "may_close": _MAY_CLOSE.search(words),
        "states_fault": said.shows("fault") and not is_a_glad_reply,
        "persists": is_unmended or (is_partly_better and denies_success(_A_TURN.split(words)[-1])),
        "hopeful": is_a_glad_reply or _is_hopeful(said) or may_be_cured(words, said),
        "sounds_cured": _sounds_cured(words, said),
        "all_well": _is_all_well(words, said) and (said.shows("cured") or not awaits_answer),
        "is_glad": _HAS_CHANGED.search(words) or _GLADNESS.search(words),
        "unchanged": denies_success(words) and not whats_new,
        "tells_whats_new": whats_new,
        "worsens": _WORSE.search(words)
        and said.suggests("worse", "uncured")
        and not states_success(words),
        "tells_a_change": said.shows("worse", "uncured", "cured"),
        "tells_of_trouble": said.suggests(*TROUBLE) or has_bad_news(words) or states_fault(words),
        "troubled": said.is_troubled,
        "untroubled": said.is_calm,
        "objects": _THANKS_BUT.search(words) or is_partly_better,
        "has_news": said.suggests(*_NEWS),
        "partly_better": is_partly_better,
        "is_back": _IS_BACK.match(words) and not is_good_news(words),
    }


def is_over(words: str) -> bool:
    return is_good_news(words) and bool(_HAS_CHANGED.search(words))


def may_be_cured(words: str, said: Gist) -> bool:
    return said.cure >= MAY_BE_CURED and ends_well(words)


def _is_hopeful(said: Gist) -> bool:
    is_troubled = said.suggests(*TROUBLE) or said.shows("chase")
    is_only_a_finding = said.shows("detail") and not said.shows("cured")
    return said.suggests("cured") and not (is_only_a_finding or is_troubled)


def _stands_down(words: str, said: Gist) -> bool:
    """It has to be their last word, but for thanks."""
    found = _STANDS_DOWN.search(words)
    rest = words[found.end() :] if found else ""
    has_more = (_A_TURN.search(rest) and not is_good_news(rest)) or is_question(rest)
    return bool(found) and not (has_more or ends_in_trouble(rest) or said.shows("want", "worse"))


def _is_partly_better(words: str, said: Gist) -> bool:
    """Good news, and then a turn to what is not."""
    before, *after = _A_TURN.split(words, maxsplit=1)
    cures = (plain(each) for each in said.parts("cured"))
    has_a_cure = is_good_news(before) or any(each in before for each in ["no more ", *cures])
    return bool(after) and has_a_cure and not holds_back(before)


def _sounds_cured(words: str, said: Gist) -> bool:
    if said.as_verdict:
        bar = SOUNDS_CURED - _DILUTION * is_question(words)
        return said.cure >= bar and ends_well(_statements_in(words))
    is_troubled = said.shows("fault", "chase") or said.highest("uncured", "worse") >= _A_SETBACK
    is_troubled |= ends_in_trouble(words)
    return said.highest("cured") >= _A_CURE and not (is_troubled or holds_back(words))


def _statements_in(words: str) -> str:
    return " ".join(each for each in sentences(words) if not is_question(each))


def _is_all_well(words: str, said: Gist) -> bool:
    """The last sentence counts by itself, since the story of a cure is full of trouble."""
    is_said = any(map(is_over, [words, *sentences(words)[-1:]]))
    if _MAY_CLOSE.search(words):
        return True
    is_a_finding = said.shows("detail") and not said.suggests("cured", "cancel")
    is_a_report = said.shows("fault") and not said.shows("cured") and not _GLADNESS.search(words)
    has_more = is_a_finding or is_a_report or said.shows("worse", "stakes", "want")
    has_more |= _is_partly_better(words, said) and not is_good_news(_A_TURN.split(words)[-1])
    if has_more or ends_in_trouble(words) or not said.bears_out(is_said, "cured"):
        return False
    is_doubted = objection_to_success(_statements_in(words)) == "failed" or said.suggests(
        "fault", "uncured"
    )
    cures = [plain(each) for each in said.parts("cured")]
    is_plain = any(is_good_news(each) for each in cures)
    return is_said or (is_plain and not is_doubted)
