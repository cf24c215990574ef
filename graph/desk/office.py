"""The support team, its hours and its clock."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from graph.hours import BusinessHours

Clock = Callable[[], datetime]


@dataclass(frozen=True)
class Team:
    supervisors: tuple[str, ...]
    technicians: tuple[str, ...]
    channel: str | None  # the staff channel, while only insiders can read it

    def is_supervisor(self, user_id: str) -> bool:
        return user_id in self.supervisors

    def is_staff(self, user_id: str) -> bool:
        return user_id in self.technicians or user_id in self.supervisors


@dataclass(frozen=True)
class Office:
    team: Callable[[], Team]  # user groups change while the bot runs
    hours: BusinessHours
    now: Clock
