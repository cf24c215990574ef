"""Reading a call's arguments, which arrive as JSON values or as the strings of a form."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.sandbox.errors import SlackError
from bot.sandbox.model import Channel, User
from bot.sandbox.workspace import Workspace
from bot.slack.inbound import Json

Item = TypeVar("Item")

_SCOPE_PREFIXES = {"channel": "channels", "group": "groups", "im": "im"}


@dataclass(frozen=True)
class Arguments:
    workspace: Workspace
    values: Json

    def text(self, name: str) -> str:
        value = self.values.get(name)
        return "" if value is None else str(value)

    def required(self, name: str) -> str:
        if not self.text(name):
            raise SlackError("invalid_arguments", f"missing required field: {name}")
        return self.text(name)

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in ("1", "true")

    def structure(self, name: str, error: str) -> Any:
        value = self.values.get(name)
        try:
            return json.loads(value) if isinstance(value, str) else value
        except ValueError:
            raise SlackError(error) from None

    def user(self, name: str) -> User:
        if user := self.workspace.users.get(self.required(name)):
            return user
        raise SlackError("user_not_found")

    def channel(self) -> Channel:
        """The channel named, if the bot may know that it exists."""
        channel = self.workspace.channels.get(self.required("channel"))
        if channel is None or (channel.private and self.workspace.bot.id not in channel.members):
            raise SlackError("channel_not_found")
        return channel

    def joined_channel(self) -> Channel:
        channel = self.channel()
        if self.workspace.bot.id not in channel.members:
            raise SlackError("not_in_channel")
        return channel

    def need(self, scope: str) -> None:
        if scope not in self.workspace.scopes:
            raise SlackError("missing_scope", scope)

    def need_for(self, kind: str, access: str) -> None:
        self.need(f"{_SCOPE_PREFIXES.get(kind, kind)}:{access}")

    def page_size(self) -> int:
        limit = self.text("limit") or "0"
        if not limit.isdecimal():
            raise SlackError("invalid_limit")
        return min(int(limit) or 100, self.workspace.page_size)

    def cursor(self) -> str:
        cursor = self.text("cursor")
        if cursor and not cursor.removeprefix("next:").replace(".", "", 1).isdecimal():
            raise SlackError("invalid_cursor")
        return cursor.removeprefix("next:")

    def page(self, name: str, everything: Sequence[Item], describe: Callable[[Item], Any]) -> Json:
        start = int(float(self.cursor() or 0))
        end = start + self.page_size()
        return {
            name: [describe(item) for item in everything[start:end]],
            **continuation(str(end) if end < len(everything) else None),
        }


def continuation(position: str | None) -> Json:
    return {"response_metadata": {"next_cursor": f"next:{position}" if position else ""}}


Method = Callable[[Arguments], Json]
