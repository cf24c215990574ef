"""The kind of a hazard, which decides what is safe to advise."""

import re

from graph.engines.local.safety_phrases import INNOCENT
from graph.engines.reading import Danger
from graph.language.phrases import phrases, plain

# The gravest first. With anyone badly hurt, only the general advice covers all that they need.
_SIGNS: dict[Danger, re.Pattern[str]] = {
    "harm": phrases(
        r"swallow\w*|chok\w+|ate|mouth|hurt|injur\w+|bleed\w*|blister\w*|hospital|breath\w*",
        r"burn(?:s|t|ed) (?:me|my|him|his|her)|child|toddler|baby",
    ),
    "fire": phrases(
        r"fire|flames?|alight|ablaze|smok\w+|smou?lder\w+|hiss\w*|explod\w+|vent(?:ed|ing)"
    ),
    "battery": phrases(
        r"swell\w*|swoll?en|bulg\w+|puff\w+|bloat\w+|pillow|(?:track|touch) ?pad",
        r"(?:battery|power ?bank)(?: \w+){0,4} (?:hot|leak\w*|expand\w+|smell\w*)",
    ),
    "mains": phrases(
        r"spark\w*|arc(?:ed|ing)|shock\w*|zap\w*|tingl\w+|trip(?:s|ped|ping)",
        r"(?:the|its|wall) (?:plug|socket)|wir(?:es?|ing)|mains|extension",
        r"power strip|puddle|flood\w*|water (?:is )?(?:drip|leak|pour|com)\w+",
    ),
    "cut": phrases(r"(?:cut|sliced|nicked) (?:me|my|myself|him|his|her|their)|sharp|jagged"),
}


def danger_in(text: str) -> Danger | None:
    words = INNOCENT.sub("-", plain(text))
    return next((danger for danger, signs in _SIGNS.items() if signs.search(words)), None)
