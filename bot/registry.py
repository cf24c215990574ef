"""What the features declare: their buttons and events, their posts, and their background work."""

import re
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Literal

from bot.context import Bot
from bot.interaction import Handler
from bot.slack.blocks import Rendered
from bot.slack.inbound import Json
from graph.desk.office import Team
from kb.messaging.outbox import Kind, Post

Guard = Callable[[Team, str], None]
Renderer = Callable[[Bot, Post], Awaitable[Rendered]]
Work = Callable[[], Awaitable[object]]


@dataclass(frozen=True)
class Listener:
    """It stores and returns within Slack's 3 seconds, or raises RefusedError."""

    kind: Literal["action", "view", "shortcut", "command"]
    name: str | re.Pattern[str]
    handler: Handler
    only: Guard | None


@dataclass
class Registry:
    bot: Bot
    listeners: list[Listener] = field(default_factory=list)
    events: dict[str, Callable[[Bot, Json], Awaitable[None]]] = field(default_factory=dict)
    after_interaction: list[Handler] = field(default_factory=list)
    posts: dict[Kind, Renderer] = field(default_factory=dict)  # each reads the records as they are
    jobs: dict[str, Callable[[str], Awaitable[None]]] = field(default_factory=dict)  # by queue
    ticks: list[tuple[float, Work]] = field(default_factory=list)
    # Each runs on every worker, until it is cancelled.
    loops: list[Callable[[], Coroutine[None, None, None]]] = field(default_factory=list)

    def click(
        self, name: str | re.Pattern[str], handler: Handler, only: Guard | None = None
    ) -> None:
        self.listeners.append(Listener("action", name, handler, only))

    def submit(self, name: str, handler: Handler, only: Guard | None = None) -> None:
        self.listeners.append(Listener("view", name, handler, only))

    def dialog(
        self, name: str, opens: Handler, submits: Handler, only: Guard | None = None
    ) -> None:
        """A button, and the dialog of the same name that it opens."""
        self.click(name, opens, only)
        self.submit(name, submits, only)

    def shortcut(self, name: str, handler: Handler, only: Guard) -> None:
        self.listeners.append(Listener("shortcut", name, handler, only))

    def command(self, name: str, handler: Handler) -> None:
        self.listeners.append(Listener("command", name, handler, None))

    def every(self, seconds: float, work: Work) -> None:
        """On every worker, so `work` must claim its rows. It waits while there is a rush."""
        self.ticks.append((seconds, work))
