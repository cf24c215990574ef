"""The kind of a hazard, which decides what is safe to advise."""

import re

from graph.engines.local.safety_phrases import FIRM, HINT, INNOCENT
from graph.engines.reading import Danger
from graph.language.phrases import phrases, plain

# The gravest first. With anyone hurt, only the general advice covers all that they need.
_SIGNS: dict[Danger, re.Pattern[str]] = {
    "harm": phrases(
        r"swallow\w*|chok\w+|ate|mouth|hurt|injur\w+|bleed\w*|blister\w*|cut|hospital|breath\w*",
        r"burn(?:s|t|ed) (?:me|my|him|his|her)|child|toddler|baby",
    ),
    "fire": phrases(
        r"fire|flames?|alight|ablaze|smok\w+|smou?lder\w+|hiss\w*|explod\w+|vent(?:ed|ing)"
    ),
    "battery": phrases(
        r"swell\w*|swoll?en|bulg\w+|puff\w+|bloat\w+|pillow|(?:track|touch) ?pad",
        r"(?:back|screen|cover|case|bottom)(?: \w+){0,8} (?:lift|push|bow|separat)(?:ing|ed)",
        r"(?:battery|power ?bank)(?: \w+){0,4} (?:hot|leak\w*|expand\w+|smell\w*)",
    ),
    "mains": phrases(
        r"spark\w*|arc(?:ed|ing)|shock\w*|zap\w*|tingl\w+|trip(?:s|ped|ping)",
        r"(?:the|its|wall) (?:plug|socket)|wir(?:es?|ing)|mains|extension",
        r"power strip|puddle|flood\w*|water (?:is )?(?:drip|leak|pour|com)\w+",
    ),
}
_A_CUT = phrases(
    r"(?:cut|sliced|nicked) (?:me|my|myself|him|his|her|their)",
    r"(?:sharp|jagged) (?:edge|corner|glass)s?",
)


def danger_in(text: str) -> Danger | None:
    words = INNOCENT.sub("-", plain(text))
    if _is_only_a_cut(words):
        return "cut"
    return next((danger for danger, signs in _SIGNS.items() if signs.search(words)), None)


def _is_only_a_cut(words: str) -> bool:
    """The advice for a cut says nothing of power or fire, so it must be the only danger."""
    rest, cuts = _A_CUT.subn("-", words)
    return cuts > 0 and not any(signs.search(rest) for signs in (FIRM, HINT, *_SIGNS.values()))
