"""What listeners, posts and scheduled work have at hand."""

from dataclasses import dataclass, field
from datetime import datetime

from bot.background import Background
from bot.directory import Directory
from bot.right_of_way import RightOfWay
from bot.settings import Settings
from bot.slack import Identity, SlackClient
from graph.desk.office import Office, Team
from graph.memory import Memory
from kb.db import Database


@dataclass(frozen=True)
class Bot:
    settings: Settings
    db: Database
    slack: SlackClient
    identity: Identity
    directory: Directory
    office: Office
    memory: Memory
    first_started_at: datetime
    acknowledging: RightOfWay = field(default_factory=RightOfWay)
    background: Background = field(default_factory=Background)

    @property
    def team(self) -> Team:
        return self.office.team()

    def now(self) -> datetime:
        return self.office.now()
