"""The records of a JSON or NDJSON file, each flat like a row."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kb.errors import UserError

Record = dict[str, list[str]]  # by path, such as `comments.body`: a value for each comment

_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\]])')
_SPACE = re.compile(r"[\s\ufeff]*")
_PAGES = ("tickets", "articles", "results", "result", "records", "items", "data")
_DEEPEST = 4


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def records(path: Path, text: str) -> Iterator[Record]:
    """From a list, the pages of an API, or one record a line."""
    for value in _values(path, text):
        items, people = _page(value)
        for item in items:
            if not isinstance(item, dict):
                raise UserError(f"{path} has a record that is no JSON object. Export it again.")
            yield _flat(item | _people_named(item, people))


def _values(path: Path, text: str) -> Iterator[Any]:
    decoder, place = json.JSONDecoder(strict=False, parse_float=_number), 0
    while (space := _SPACE.match(text, place)) and space.end() < len(text):
        try:
            value, place = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise UserError(
                f"{path}, line {error.lineno}: it is not whole JSON ({error.msg}). Export it again."
            ) from None
        except (RecursionError, ValueError):  # nested or long beyond reason
            raise UserError(f"{path} is JSON that cannot be read. Export it again.") from None
        yield value


def _number(text: str) -> str:
    """An id that has been through a data frame comes back as 12.0."""
    return text.removesuffix(".0")


def _page(value: Any) -> tuple[list[Any], dict[str, Any]]:
    """Its records, and the people who are listed beside them, by id."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value], {}
    lists = {name.lower(): each for name, each in value.items() if isinstance(each, list)}
    people = {_id_of(each): each for each in lists.get("users", []) if type(each) is dict}
    return next((lists[name] for name in _PAGES if name in lists), [value]), people


def _id_of(person: dict[str, Any]) -> str:
    return next((str(value) for name, value in person.items() if name.lower() == "id"), "")


def _people_named(item: dict[str, Any], people: dict[str, Any]) -> dict[str, Any]:
    """`requester` for a `requester_id`."""
    return {
        name[: -len("_id")]: people[str(value)]
        for name, value in item.items()
        if name.lower().endswith("_id") and value and str(value) in people
    }


def _flat(value: Any, path: str = "", depth: int = 0) -> Record:
    if depth > _DEEPEST:
        return {}
    if isinstance(value, dict):
        inner = (_flat(each, f"{path}.{name}", depth + 1) for name, each in value.items())
        return {name: values for each in inner for name, values in each.items()}
    if isinstance(value, list):
        # An item that lacks a key gets a blank, so that the lists of one comment stay in step.
        items = [_flat(each, path, depth + 1) for each in value]
        names = dict.fromkeys(name for each in items for name in each)
        return {name: [" ".join(each.get(name, [])) for each in items] for name in names}
    return {path.removeprefix("."): ["" if value is None else str(value)]}
