"""Small rules for the shape of JSON. A rule yields what is wrong with a value, and where."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

Rule = Callable[[Any, str], Iterator[str]]


def length(text: str) -> int:
    """In UTF-16 units: Slack does not say how it counts, and this is the stricter way."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def check(test: Callable[[Any], bool], complaint: str) -> Rule:
    def rule(value: Any, path: str) -> Iterator[str]:
        if not test(value):
            yield f"{path} {complaint}"

    return rule


def string(most: int, least: int = 1) -> Rule:
    return check(
        lambda value: isinstance(value, str) and least <= length(value) <= most,
        f"must be text of {least} to {most} characters",
    )


def one_of(*choices: object) -> Rule:
    return check(lambda value: value in choices, f"must be one of {choices}")


def items(item: Rule, most: int, least: int = 1) -> Rule:
    def rule(value: Any, path: str) -> Iterator[str]:
        if not isinstance(value, list) or not least <= len(value) <= most:
            yield f"{path} must be a list of {least} to {most} items"
            return
        for index, each in enumerate(value):
            yield from item(each, f"{path}/{index}")

    return rule


def shape(required: Mapping[str, Rule], **optional: Rule) -> Rule:
    known = {**required, **optional}

    def rule(value: Any, path: str) -> Iterator[str]:
        if not isinstance(value, dict):
            yield f"{path} must be an object"
            return
        yield from (f"{path}/{key} is missing" for key in required if key not in value)
        for key, each in value.items():
            if key in known:
                yield from known[key](each, f"{path}/{key}")
            elif key != "type":
                yield f"{path}/{key} is not allowed"

    return rule


def by_type(rules: Mapping[str, Rule]) -> Rule:
    def rule(value: Any, path: str) -> Iterator[str]:
        kind = str(value.get("type")) if isinstance(value, dict) else ""
        if kind in rules:
            yield from rules[kind](value, path)
        else:
            yield f"{path}/type must be one of {', '.join(rules)}"

    return rule


def all_of(*rules: Rule) -> Rule:
    """Each rule in turn, so that a later one can count on the earlier ones."""

    def rule(value: Any, path: str) -> Iterator[str]:
        for each in rules:
            if problems := list(each(value, path)):
                yield from problems
                return

    return rule


def unique(key: str) -> Rule:
    def distinct(objects: list[dict[str, Any]]) -> bool:
        values = [each[key] for each in objects if key in each]
        return len(values) == len(set(values))

    return check(distinct, f"must not repeat a {key}")
