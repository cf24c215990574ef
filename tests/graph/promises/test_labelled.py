"""Model-labelled messages, written with no sight of the rules. docs/figures.md has the figures."""

import json
from datetime import UTC, datetime, time
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from graph.hours import BusinessHours
from graph.language.commitments import commitments_in

HOURS = BusinessHours(ZoneInfo("UTC"), ["mon", "tue", "wed", "thu", "fri"], time(9), time(17), ())
SAID_AT = datetime(2027, 3, 9, 10, tzinfo=UTC)


def read(file):
    """Each row, with the dates that were found in it."""
    rows = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    for row in rows:
        found = commitments_in(row["text"], SAID_AT, HOURS)
        row["found"] = [each.deadline.at.isoformat() for each in found]
    return rows


def is_dated_rightly(row):
    return any(each.startswith(row["due"] or "") for each in row["found"])


@pytest.mark.parametrize("file", ["first.jsonl", "second.jsonl"])
def test_precision_and_recall(file):
    rows = read(Path(__file__).with_name(file))
    right = [row for row in rows if row["found"] and row["promise"]]

    assert len(right) / sum(bool(row["found"]) for row in rows) >= 0.9
    assert len(right) / sum(row["promise"] for row in rows) >= 0.8
    assert sum(map(is_dated_rightly, right)) / len(right) >= 0.9
