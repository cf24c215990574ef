"""The support team, its hours and its clock."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from graph.hours import BusinessHours
from graph.language.catalogue import phrase
from kb.messaging.channels import Mode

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
    draft_channels: Collection[str] = ()
    targets: Mapping[str, timedelta] = field(default_factory=dict)  # for a response, by priority
    webhooks: bool = False
    tracking: Literal["always", "button"] | None = None  # when a ticket becomes an issue

    def mode(self, channel: str, chosen: Mode | None) -> Mode:
        """What a supervisor has chosen for a channel, or else what the settings say."""
        return chosen or ("draft" if {channel, "all"} & set(self.draft_channels) else "live")

    def closed_notice(self) -> str | None:
        if self.hours.is_open(now := self.now()):
            return None
        return phrase("desk-closed", when=self.hours.time_of(self.hours.next_open(now)))
