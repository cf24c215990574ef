"""Whether another desk's ticket is over, and how it ended, from that desk's words for it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from kb.cases.tickets import Outcome
from kb.sheets import help_desks
from kb.sheets.reading import Row

_OUTCOME_OF = {word: outcome for outcome, words in help_desks.OUTCOMES.items() for word in words}
_NO_CODE = ("", "unresolved", "none")
_LONGEST_CODE = 100


@dataclass(frozen=True)
class Ending:
    is_open: bool
    outcome: Outcome | None = None
    words: str | None = None  # on what was done
    is_stated: bool = False  # so that no comment can make a repair of it
    is_guessed: bool = False  # its status is no word that we know


def ending_of(row: Row, *, closed_in_doubt: bool) -> Ending:
    """Only a code that we know to mean it, or words with no code against them, make it fixed."""
    words, status = row.optional("resolution"), _plain(row.cells.get("status", ""))
    code = _plain(row.cells.get("outcome", ""))
    if _plain(words) in _OUTCOME_OF:  # as in Jira, whose resolution is "Won't Do"
        code, words = code or _plain(words), ""
    code = "" if code in _NO_CODE else code
    stated = _is_open(_plain(row.cells.get("stage", "")), status)
    has_ended = closed_in_doubt or code or words or row.cells.get("closed") or not status
    is_guessed = stated is None and bool(status)
    if stated or (stated is None and not has_ended):
        return Ending(True, words=words or None, is_guessed=is_guessed)
    tags = [_plain(tag) for each in row.lists.get("tags", ()) for tag in re.split(r"[\s,]+", each)]
    # "Solved" as a status says only that it is closed, and a tag of a desk's own says nothing.
    against = [status, *(tag for tag in tags if tag.startswith("closed "))]
    code = next((each for each in against if _OUTCOME_OF.get(each, "fixed") != "fixed"), code)
    outcome = _OUTCOME_OF.get(code) if code else "fixed" if words else None
    return Ending(False, outcome, words or None, bool(code), is_guessed)


def outcome_named(code: str) -> Outcome | None:
    return _OUTCOME_OF.get(_plain(code))


def priority_of(row: Row) -> str:
    given = _plain(row.cells.get("priority", ""))
    named = (each for each, words in help_desks.PRIORITIES.items() if _has(given, words))
    return next(named, "normal")


@lru_cache(maxsize=256)
def _is_open(*states: str) -> bool | None:
    """By the first that tells."""
    for state in states:
        if _has(state, help_desks.OPEN_WORDS) and not state.startswith(help_desks.CLOSED_WORDS):
            return True
        if state in _OUTCOME_OF or state.startswith(help_desks.CLOSED_WORDS):
            return False
    return None


def _has(text: str, words: Sequence[str]) -> bool:
    return any(f" {word} " in f" {text} " for word in words)


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’`]", "", text[:_LONGEST_CODE].casefold())))
