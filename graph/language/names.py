"""The words by which people pick out one of their cases, whether or not we know the thing."""

import re

from graph.language.cues import concerns_the_desk
from graph.language.phrases import phrases, plain, spoken
from graph.language.products import product_in, without_devices

_READ_CHARACTERS = 600
_OPENING_WORDS = 4
_COMMON = phrases(
    r"again|still|back|keeps?|that|this|with|have|from|when|after|been|very|really|just|time",
    r"wont|cant|doesnt|isnt|work\w*|problem|issue|broken|stopped|started|every|please|help|same",
    r"there|they|does|doing|will|what|today|anymore|making|makes|getting|goes|going|turn\w*",
)
_OF_THE_DESK = phrases(
    r"about|until|also|could|would|need\w*|news|updates?|ticket|request|thank\w*|your"
)
_NAME = re.compile(r"(?<=[a-z,] )(?!\w+day\b|Thanks|Please)[A-Z][A-Za-z]{2,}\b")
_SUBJECT = re.compile(
    r"(?:\W*(?:hi|hello|help|urgent|all|the|our)\b)*\W*(?!(?:my|its?|this"
    r"|that)\b)((?:[\w-]+ )??[\w-]+?)"
    r"(?:s| is| are| has| have)? (?:down|offline|off|gone|wont|not|isnt|stopped)\b"
)
_OUT_OF_REACH = phrases(r"down|offline|\w*(?:load|connect|respon|work)\w*|(?:get|log|sign) ?in\w*")
_THEIR_THING = re.compile(r"(?:my|our) (\w+?)s? (?:\w+ )?(?=(?:is|has|wont|keeps)\b)")
_PROPER_NAME = re.compile(r"\b(?:[Mm]y|[Oo]ur) ([A-Z][a-z]+)\b")


def stems(text: str) -> set[str]:
    """The first four letters of its telling words, so that "crackle" meets "crackling"."""
    return set(re.findall(r"\b[a-z]{4}", _COMMON.sub("", _words(text))))


def words_shared(message: str, account: str) -> int:
    return len(stems(_OF_THE_DESK.sub("", _words(message))) & stems(account))


def shares_a_name(message: str, account: str) -> bool:
    """Whether it repeats the name of a person or a program, which small talk seldom would."""
    return _repeats_a_name(message, account) or _repeats_a_name(account, message)


def _repeats_a_name(text: str, source: str) -> bool:
    names, words = _NAME.findall(source[:_READ_CHARACTERS]), _words(text)
    return any(re.search(rf"\b{name.lower()}s?\b", words) for name in names)


def cannot_reach_the_same(message: str, account: str) -> bool:
    """Whether it cannot reach what the account opens with: "Sage is down for all of us"."""
    subject = _SUBJECT.match(plain(spoken(account[:_READ_CHARACTERS])))
    opening = " ".join(plain(message).split()[:_OPENING_WORDS])
    is_named = subject and re.search(rf"\b{re.escape(subject[1])}\b", opening)
    return bool(is_named and _OUT_OF_REACH.search(plain(message)))


def name_different_things(one: str, other: str) -> bool:
    """Whether one is about a thing of no kind that we know, and the other about something else."""
    both_are_named = all(_THEIR_THING.match(_words(each)) for each in (one, other))
    if both_are_named and bool(product_in(one)) != bool(product_in(other)):
        return not words_shared(one, other)
    return any(
        (name := _unknown_name(ours))
        and name not in _words(theirs)
        and (product_in(theirs) or _unknown_name(theirs) or _THEIR_THING.match(_words(theirs)))
        for ours, theirs in ((one, other), (other, one))
    )


def _unknown_name(text: str) -> str | None:
    if product_in(text):
        return None
    if found := _PROPER_NAME.search(text[:_READ_CHARACTERS]):
        return without_devices(found[1])
    theirs = _THEIR_THING.match(_words(text))
    return theirs[1] if theirs and not concerns_the_desk(theirs[0]) else None


def _words(text: str) -> str:
    return plain(spoken(text[:_READ_CHARACTERS]))
