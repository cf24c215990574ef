"""What a project's statuses and resolutions mean, and which transition leads where."""

import re
from collections.abc import Collection, Sequence

from bot.outside.jira.client import Json
from bot.outside.jira.forms import name_of
from kb.cases.tickets import Outcome
from kb.sheets.endings import outcome_named

# Every project has names of its own, as in "Cancel request". None of those is taken for a fix.
_REFUSALS: dict[Outcome, str] = {
    "duplicate": r"duplicate",
    "no_fault": r"reproduc|as (designed|intended|expected)|by design|not a (bug|fault)|no fault",
    "withdrawn": r"cancel|withdrawn|abandon|no longer",
    "not_a_case": r"invalid|spam",
    "declined": r"won.?t|will not|declin|reject|denied|out of scope",
}
_ONLY_CLOSED = "closed"


def is_done(status: Json) -> bool:
    return bool(status["statusCategory"]["key"] == "done")


def meaning_of(name: str) -> Outcome | None:
    found = (each for each, words in _REFUSALS.items() if re.search(words, name.lower()))
    return outcome_named(name) or next(found, None)


def outcome_of(status: Json, resolution: Json | None) -> Outcome | None:
    """Both must agree on a fix: a team-managed project resolves even its "Won't Do" as "Done"."""
    names = [name_of(each) for each in (resolution, status) if each]
    meanings = [meaning_of(name) for name in names if name.lower() != _ONLY_CLOSED]
    if set(meanings) == {"fixed"}:
        return "fixed"
    return next((each for each in meanings if each not in (None, "fixed")), None)


def best_for(outcome: Outcome | None, options: Sequence[Json]) -> Json | None:
    """The status or resolution that is truest to an outcome. A fix never gets a refusal's."""

    def unfitness(option: Json) -> tuple[bool, bool, bool]:
        meaning = meaning_of(name_of(option))
        return meaning != outcome, meaning == "fixed", meaning not in (None, "declined")

    fit = [o for o in options if outcome != "fixed" or meaning_of(name_of(o)) in (None, "fixed")]
    return min(fit, key=unfitness, default=None)


def to_close(transitions: Sequence[Json], outcome: Outcome | None) -> Json | None:
    ends = [each for each in transitions if is_done(each["to"])]
    # "Resolve" and "Decline" may both lead to "Closed", and then their own names tell them apart.
    named = [each | {"name": _telling_name(each)} for each in ends]
    return best_for(outcome, named)


def to_open(transitions: Sequence[Json], passed: Collection[str] = ()) -> Json | None:
    """To a status that is not done, and not among the ids of those already `passed`."""
    ways = [t for t in transitions if not is_done(t["to"]) and t["to"]["id"] not in passed]
    return min(ways, key=lambda each: "progress" not in name_of(each["to"]).lower(), default=None)


def _telling_name(transition: Json) -> str:
    status = name_of(transition["to"])
    return status if meaning_of(status) else name_of(transition)
