"""Telling that a passage is for something else, which both models take for a small difference."""

import re
from collections.abc import Callable
from operator import eq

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
    if _differ(question, passage, products_in, same_kind):
        return "The best passage is about another device."
    if _differ(question, passage, _systems, eq):
        return "The best passage is about another operating system."
    errors = codes.errors(codes.codes_in(question))
    if errors and codes.disagree(errors, codes.codes_in(passage)):
        return "The best passage is about another error code."
    return None


def _differ(
    question: str, passage: str, named: Callable[[str], set[str]], same: Callable[[str, str], bool]
) -> bool:
    asked = named(question)
    covered = named(passage) if asked else set()
    return bool(covered) and not any(same(one, other) for one in asked for other in covered)


def _systems(text: str) -> set[str]:
    return {name for name, words in _SYSTEMS.items() if re.search(rf"(?i)\b(?:{words})\b", text)}
