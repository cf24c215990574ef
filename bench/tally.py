"""Counting what was lost or doubled, from what people can see in Slack and nothing else."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bench.workplace import Workplace
from bot.sandbox import Message

KINDS = ("replies", "staff cards", "tickets", "webhooks", "issues")


@dataclass(frozen=True)
class Complaint:
    message: Message
    held: bool  # so it is owed a holding line, a review card and, once approved, the draft


@dataclass
class Tally:
    expected: Counter[str] = field(default_factory=Counter)
    lost: Counter[str] = field(default_factory=Counter)
    doubled: Counter[str] = field(default_factory=Counter)

    def expect(self, kind: str, wanted: int, found: int) -> None:
        self.expected[kind] += wanted
        self.lost[kind] += max(wanted - found, 0)
        self.doubled[kind] += max(found - wanted, 0)

    @property
    def clean(self) -> bool:
        return not (self.lost.total() or self.doubled.total())


def count(place: Workplace, complaints: Sequence[Complaint]) -> Tally:
    slack, tally = place.slack, Tally()
    board = slack.posts(place.staff_channel)
    on_board = _references(each for each in board if "Close" in each.buttons)
    dms = (each for person in place.technicians for each in person.dms)
    with_owner = _references(each for each in dms if "Close" in each.buttons)
    in_review = _references(each for each in board if "Draft reply" in each.words)
    unclaimed = set(on_board) | set(with_owner)
    for complaint in complaints:
        thread = slack.replies(complaint.message)
        approved = sum("supervisor has looked" in each.words for each in thread)
        prompts = sum(map(_is_review_prompt, thread))
        tally.expect("replies", 1, len(thread) - approved - prompts)
        tally.expect("replies", complaint.held, approved)
        tally.expect("staff cards", min(prompts, complaint.held), prompts)
        named = set(_references(thread))
        tally.expect("tickets", 1, len(named & unclaimed))  # one named to two people counts once
        unclaimed -= named
        for reference in named:
            tally.expect("staff cards", 1, on_board[reference])
            tally.expect("staff cards", 1, with_owner[reference])
            tally.expect("staff cards", complaint.held, in_review[reference])
    tally.expect("tickets", 0, len(unclaimed))
    for channel in {each.message.channel for each in complaints}:
        tally.expect("replies", 0, len(slack.posts(channel)))
    return tally


def tickets_named(place: Workplace, complaints: Sequence[Complaint]) -> set[str]:
    return {name for each in complaints for name in _references(place.slack.replies(each.message))}


def _references(messages: Iterable[Message]) -> Counter[str]:
    """The first ticket that each message names."""
    found = (re.search(r"TKT-\d{4}-\d{5}", each.words) for each in messages)
    return Counter(match[0] for match in found if match)


def _is_review_prompt(message: Message) -> bool:
    return "Approve" in message.buttons or message.words.endswith("is handling this.")
