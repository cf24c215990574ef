"""Damage that gets worse if the device is used while its ticket waits."""

from collections.abc import Collection
from typing import Literal

from graph.language.cues import tells_of_damage
from graph.language.phrases import gap, phrases, plain
from graph.language.products import without_devices

Mishap = Literal["liquid", "failing_drive", "passcode"]

_READ_CHARACTERS = 2000
_LIQUID = (
    r"water|coffee|tea|latte|juice|wine|beer|coke|cola|soda|squash|milk|soup|drinks?|liquid"
    r"|(?:a|my) (?:mug|cup|glass|pint|can|bottle)"
)
_WATERS = r"sea|pool|bath|sink|toilet|loo|lake|river|canal|pond|puddle|water|wash|washing machine"
_OURS = r"(?:device|keyboard|keys|controller|mouse|charger|it)"
_SIGNS: dict[Mishap, list[str]] = {
    "liquid": [
        r"(?:it|device) in(?:to)? (?:a \w+ of |some )?rice|bottom of the (?:pool|sea|bath|lake"
        r"|pond)",
        rf"(?:spil\w+|tipped|poured|knocked an? whole){gap(5)}(?:on|over|into|across) "
        rf"(?:my|our|the|his|her) (?:\w+ )?{_OURS}",
        rf"(?:spil\w+|knocked|tipped|poured|splashed){gap(4)}(?:{_LIQUID}){gap(7)}{_OURS}",
        rf"(?:{_LIQUID}){gap(2)}(?:spil\w+|went|gone|got|leaked|all) "
        rf"(?:on|in|over)\w*{gap(3)}{_OURS}",
        rf"{_OURS}{gap(3)}(?:fell|went|dropped|been|ended up|got) "
        rf"(?:in|into|down|through) (?:the|an?|some)(?: \w+)? (?:{_WATERS})",
        rf"dropped{gap(3)}{_OURS}{gap(1)}(?:in|into|down) (?:(?:the|an?)(?: \w+)? )?(?:{_WATERS})",
        rf"{_OURS}{gap(2)}(?:got|is|was) (?:\w+ )?(?:wet|soaked|drenched)",
    ],
    "failing_drive": [
        r"card (?:cannot|cant) be accessed",
        r"(?:card|drive|dis[ck]|stick) (?:is not|isnt|needs (?:to be )?)\s?formatt\w+",
        r"(?:drive|disk|hdd|nas)\b[^.?!]{0,70} "
        r"(?:(?:cl|t)ick(?:s|ing| (?:cl|t)ick| noise| sound)|grind\w+|scraping)"
        r"(?! on| it| the)",
        rf"(?:(?:ask|say|tell|prompt|offer)\w*|wants){gap(5)}(?:format|initiali[sz])\w* "
        r"(?:it|(?:the|this|my) (?:\w+ )?(?:drive|dis[ck]|card|stick))",
    ],
    "passcode": [
        r"(?:pass)?code\b.{0,120}\b(?:unavailable|disabled),? try again",
        r"guess\w*\b.{0,80}\b(?:unavailable|disabled)|device (?:says |is )(?:unavailable|disabled)"
        r"\b.{0,80}\b(?:wrong|too many)",
        r"(?:nobody knows|(?:dont|do not|doesnt) know|forg[eo]t\w*) (?:the|his|her|my"
        r"|its) passcode",
    ],
}
_PATTERNS = {mishap: phrases(*signs) for mishap, signs in _SIGNS.items()}
_WET = phrases(_LIQUID, _WATERS, r"wet|soak\w+|rain\w*|moisture|damp")
# Denied, supposed, or so long ago that drying it is beside the point.
_NOT_NOW = phrases(
    r"(?:never|not|no|if|\w+nt)(?: \w+){0,3} (?:spil\w+|dropped|wet|got|been)",
    r"(?:weeks?|months?|years?) ago|last (?:month|year|summer)",
)


def mishap_in(text: str, sounds_like: Collection[str] = ()) -> Mishap | None:
    """`sounds_like` has those that a classifier heard, in words that no pattern knows."""
    words = without_devices(plain(text[:_READ_CHARACTERS]), "device")
    # A phone that is dropped and smashed sounds much like one that is dropped and soaked.
    if tells_of_damage(words) and not _WET.search(words):
        sounds_like = {*sounds_like} - {"liquid"}
    found = next(
        (
            mishap
            for mishap, sign in _PATTERNS.items()
            if mishap in sounds_like or sign.search(words)
        ),
        None,
    )
    return None if found == "liquid" and _NOT_NOW.search(words) else found
