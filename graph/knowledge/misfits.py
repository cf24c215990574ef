"""Telling that a passage is for something else, which both models take for a small difference."""

import re

from graph.language import codes
from graph.language.products import products_in, same_kind

_SYSTEMS = {
    "Windows": r"windows",
    "macOS": r"mac(?: ?os|book)?s?|imac|os ?x",
    "Linux": r"linux|ubuntu|debian|fedora",
    "Android": r"android",
    "iOS": r"ios|iphones?|ipad(?:s|os)?",
    "ChromeOS": r"chrome(?:books?| ?os)",
}


def misfit(question: str, passage: str) -> str | None:
    """Only where both name one of a kind, and never the same."""
    asked, covered = products_in(question), products_in(passage)
    if asked and covered and not any(same_kind(one, other) for one in asked for other in covered):
        return "The best passage is about another device."
    asked, covered = _systems(question), _systems(passage)
    if asked and covered and not asked & covered:
        return "The best passage is about another operating system."
    if codes.disagree(codes.errors(codes.codes_in(question)), codes.codes_in(passage)):
        return "The best passage is about another error code."
    return None


def _systems(text: str) -> set[str]:
    return {name for name, words in _SYSTEMS.items() if re.search(rf"(?i)\b(?:{words})\b", text)}
