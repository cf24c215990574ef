"""What listeners, posts and scheduled work have at hand."""

from dataclasses import dataclass, field
from datetime import datetime

from bot.background import Background
from bot.precedence import Urgent
from bot.settings import Settings
from bot.slack.client import Identity, SlackClient
from bot.slack.directory import Directory
from graph.desk.office import Office, Team
from graph.language.embedding import Embedder
from graph.memory.hindsight import Memory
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
    embedder: Embedder
    first_started_at: datetime
    # Slack allows an acknowledgement 3 seconds, and an outbreak is due within a minute.
    acknowledgements: Urgent = field(default_factory=lambda: Urgent(rush_from=1, longest_wait=3))
    turns: Urgent = field(default_factory=lambda: Urgent(rush_from=10, longest_wait=20))
    background: Background = field(default_factory=Background)

    @property
    def team(self) -> Team:
        return self.office.team()

    def now(self) -> datetime:
        return self.office.now()
