"""The catalogue and the code name the same phrases."""

import ast
import re
from pathlib import Path

from graph.language.catalogue import phrase

ROOT = Path(__file__).parents[2]
CATALOGUE = (ROOT / "graph/language/locales/en.ftl").read_text()
PHRASES = set(re.findall(r"^([a-z][\w-]*) =", CATALOGUE, re.MULTILINE))
CODE = [
    node
    for package in ("bot", "graph")
    for path in (ROOT / package).rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text()))
]
ASKED_FOR = [
    node.args[0]
    for node in CODE
    if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "phrase"
]


def patterns(name):
    """What an expression can give, with a wildcard for each gap of an f-string."""
    match name:
        case ast.Constant(value=str(text)):
            return [re.escape(text)]
        case ast.IfExp():
            return patterns(name.body) + patterns(name.orelse)
        case ast.JoinedStr():
            return ["".join(next(iter(patterns(part)), ".+") for part in name.values)]
    return []


def matching(pattern):
    return {name for name in PHRASES if re.fullmatch(pattern, name)}


def test_every_phrase_that_the_code_names_exists():
    assert [each for name in ASKED_FOR for each in patterns(name) if not matching(each)] == []


def test_every_phrase_is_used():
    asked = {found for name in ASKED_FOR for each in patterns(name) for found in matching(each)}
    # A name can reach `phrase` through a variable, and one phrase can hold another.
    spelt = {node.value for node in CODE if isinstance(node, ast.Constant)}
    nested = set(re.findall(r"\{ ([a-z][\w-]*) \}", CATALOGUE))

    assert PHRASES - asked - spelt - nested == set()


def test_numbers_are_grouped_and_nouns_agree_with_them():
    assert phrase("history-cases", count=1, words=None, page=1, pages=1) == "1 case"
    assert (
        phrase("history-cases", count=1200, words="fan", page=2, pages=3)
        == "1,200 cases about “fan” · page 2 of 3"
    )
