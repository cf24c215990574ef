"""The scale of priorities."""

from typing import Literal, get_args

Priority = Literal["low", "normal", "high", "urgent"]
PRIORITIES: tuple[Priority, ...] = get_args(Priority)


def highest(*priorities: str) -> Priority:
    return max((each for each in PRIORITIES if each in priorities), key=PRIORITIES.index)


def one_higher(priority: str) -> Priority:
    return PRIORITIES[min(PRIORITIES.index(highest(priority)) + 1, len(PRIORITIES) - 1)]
