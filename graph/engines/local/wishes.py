"""What a message wants of the desk, besides a mend. All texts here are `plain`."""

from graph.engines.local.asking import asks_if_down
from graph.engines.local.gist import Gist
from graph.engines.reading import Manner
from graph.language.cues import is_question
from graph.language.phrases import phrases

_WANTS_NO_STEPS = phrases(
    r"(?:dont|do not) (?:tell|ask) me to|dont (?:want|need) (?:\w+ )?(?:steps|instructions)",
    r"(?:tried|done|through) (?:everything|every \w+|all the usual|the usual)",
    r"(?:like|want) (?:to (?:get|have) )?(?:it|the \w+|an? new \w+) (?:replaced|fitted|swapped)",
    r"(?:chance of|(?:can|could) i (?:have|get)|like|want|just need)"
    r" (?:a new one|another one|a replacement)",
)
_NEEDS_A_PART = phrases(r"needs (?:an? )?(?:new|replacement) (?!password)\w+")
_WHAT_TO_TRY = phrases(
    r"(?:any|some)thing (?:\w+ ){0,2}(?:i|we) (?:can|could|should) (?:try|do)",
    r"(?:what|or) (?:\w+ )?(?:can|should|i) (?:i|we|can) (?:try|do)",
    r"(?:can|could) i (?:try|do) (?:any|some)thing|(?:fix|sort) (?:it|this) myself",
)
# This closes a ticket, so "it's the same problem", which is said of much else, is not enough.
_ONE_MATTER = phrases(
    r"(?:its|thats|theyre) (?:all (?:the same|the one|one)|both the same) (?:issue|problem"
    r"|request)",
    r"(?:its|thats) the same \w+(?:,? not a (?:second|new) | as (?:my|yesterdays) (?:\w+ )?)"
    r"(?:ticket|request|one)",
    r"(?:its|thats|this is) a duplicate(?= ticket| of (?:my|the) (?:\w+ )?(?:ticket|request)|\W*$)",
    r"(?<!dont )(?<!not )(?:merge|combine) (?:the|these|both|my) (?:two )?tickets",
    r"(?:dont|do not) need (?:two|2) tickets",
)
_BEYOND_THE_PAGE = phrases(
    r"wh(?:at|ere)(?:s| is| are) (?:an?|the)|how (?:do|am) i",
    r"(?:can|could|may) (?:i|we) (?:have|get)",
)
_CHANGES_THE_ASK = phrases(
    r"(?:change|update|amend|add (?:\w+ ){1,4}to) (?:the|my|our|that) (?:\w+ )?(?:request|ticket)",
    r"^(?:\w+,? ){0,2}change of plans?",
)
_CALLED_OFF = phrases(r"(?:not|no|\w+nt) (?:\w+ ){0,4}(?:after all|go ahead)")
_RESUMES = phrases(r"after all|go ahead|re-?open|un-?cancel|changed my mind")
_OF_MONEY = phrases(r"much|costs?|pric\w+|pay\w*|charged?|quote|free|fees?|money|owe|bill\w*")
_FOR_ANOTHER = phrases(r"(?:get|have|do) (?:one|it|that|the same) (?:too|as well|for)|another")
_A_NUMBER = phrases(r"number (?:that )?(?:(?:i|we) (?:can|could)|to) (?:ring|call|phone)")
_COME_TO_US = phrases(
    r"(?:(?:can|could|will|is) (?:some|any)(?:one|body)|(?:need|want) (?:some(?:one|body)"
    r"|a person))"
    r" (?:\w+ ){0,2}(?:(?:come|coming|pop|walk|run|nip) (?:up|down|over|round|out|and|to)|(?:up"
    r"|down|over) here)"
)
_A_CALL = phrases(
    r"(?:can|could|will|would|please|pls|going to|gonna) (?:\w+ ){0,4}"
    r"(?:ring|call|(?:tele)?phone) (?:me|us)",
    r"(?:^|(?<=[.,!?] ))(?:ring|call|phone) me",
    r"some(?:one|body) (?:could|can|would) (?:ring|call|(?:tele)?phone)(?= please|[.,?!]|$)",
    _A_NUMBER.pattern,
    r"give (?:me|us) a (?:\w+ )?(?:ring|call)",
    r"(?:have|get|ask|need|want|like) (?:\w+ ){1,2}(?:to )?(?:ring|call|phone) (?:me|us)",
)
_NOT_A_CALL = phrases(r"(?:dont|do not|not|never) (?:\w+ )?(?:ring|call|phone)")


def wishes_in(words: str, said: Gist) -> dict[Manner, object]:
    return {
        "wants_no_steps": _WANTS_NO_STEPS.search(words) or asks_if_down(words),
        "needs_a_part": _NEEDS_A_PART.search(words) and not is_question(words),
        "asks_what_to_try": _WHAT_TO_TRY.search(words),
        "wants_it_explained": _BEYOND_THE_PAGE.search(words),
        "changes_the_ask": _CHANGES_THE_ASK.search(words),
        "resumes": _RESUMES.search(words) and not _CALLED_OFF.search(words),
        "asks_price": said.shows("price") and _OF_MONEY.search(words),
        "asks_timing": said.shows("timing") and not _OF_MONEY.search(words),
        "asks_for_work": said.shows("want"),
        "for_another": _FOR_ANOTHER.search(words),
        "asks_for_a_number": _A_NUMBER.search(words),
        "asks_us_to_come": _COME_TO_US.search(words),
        "one_matter": _ONE_MATTER.search(words),
        "asks_for_a_call": _A_CALL.search(words) and not _NOT_A_CALL.search(words),
    }
