"""What the app can put in front of a person: messages, modals and its Home tab."""

import secrets
from collections import defaultdict
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Self

from bot.sandbox import markup
from bot.sandbox.controls import Choice, Control, controls, with_ids
from bot.sandbox.model import APP, TEAM, Channel, Json, SlackError, User


@dataclass(eq=False, kw_only=True, repr=False)
class Surface:
    blocks: list[Json] = field(default_factory=list)
    entered: dict[tuple[str, str], Any] = field(default_factory=dict)

    @property
    def content(self) -> list[Json]:
        return self.blocks

    @property
    def words(self) -> str:
        """All that a person can read here, unescaped. A mention stays `<@U1>`."""
        return markup.words(self.content)

    @property
    def links(self) -> list[tuple[str, str]]:
        return markup.links(self.content)

    @property
    def buttons(self) -> list[str]:
        return [each.label for each in controls(self.blocks) if each.kind == "button"]

    @property
    def fields(self) -> dict[str, Control]:
        return {each.label: each for each in controls(self.blocks) if each.is_field}

    def control(self, label: str, near: str = "") -> Control:
        """The first control with this label or option, from the block that says `near` on."""
        saying = (at for at, block in enumerate(self.blocks) if near in markup.words(block))
        for each in controls(self.blocks[next(saying, len(self.blocks)) :]):
            if label == each.label or label in each.options:
                return each
        raise SlackError("no_such_control", f"no {label!r} on {self!r}")

    def enter(self, control: Control, choice: Choice) -> None:
        self.entered[control.key] = control.value_of(choice)

    def value(self, control: Control) -> Any:
        return self.entered.get(control.key, control.initial)

    def state(self) -> Json:
        values: defaultdict[str, Json] = defaultdict(dict)
        for each in controls(self.blocks):
            if each.kind not in ("button", "overflow"):
                block_id, action_id = each.key
                values[block_id][action_id] = each.report(self.value(each))
        return {"values": dict(values)}

    def snapshot(self) -> Self:
        """As a screen that misses later updates would go on showing it, buttons and all."""
        return copy(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.words!r})"


@dataclass(eq=False, kw_only=True, repr=False)
class Message(Surface):
    channel: Channel
    ts: str
    author: User
    text: str
    thread_ts: str | None = None
    subtype: str | None = None
    metadata: Json | None = None
    link_names: bool = False
    only_for: User | None = None
    extra: Json = field(default_factory=dict)
    replies: list["Message"] = field(default_factory=list)

    @property
    def content(self) -> list[Json]:
        """The blocks, and the notification's text where it says something more."""
        text = {"type": "mrkdwn", "text": self.text, "verbatim": not self.link_names}
        repeats = markup.words(text) in markup.words(self.blocks)
        return self.blocks if repeats else [text, *self.blocks]

    @property
    def pings(self) -> set[str]:
        """The user and group ids, and any of "here", "channel" and "everyone", it notifies."""
        text = {"type": "mrkdwn", "text": self.text, "verbatim": not self.link_names}
        return markup.pings([text, *self.blocks])

    @property
    def deleted(self) -> bool:
        return self.subtype == "tombstone" or self.ts not in self.channel.by_ts

    def describe(self, all_metadata: bool = True) -> Json:
        metadata = self.metadata
        if metadata and not all_metadata:
            metadata = {"event_type": metadata["event_type"]}
        optional = {
            "subtype": self.subtype,
            "thread_ts": self.thread_ts,
            "blocks": self.blocks,
            "metadata": metadata,
        }
        return {
            "type": "message",
            "ts": self.ts,
            "text": self.text,
            **self._authorship(),
            **{key: value for key, value in optional.items() if value},
            **self._thread_summary(),
            **self.extra,
        }

    def _authorship(self) -> Json:
        author = self.author
        if self.subtype == "bot_message":
            return {"bot_id": author.bot_id, "username": author.name}
        if author.bot_id:
            profile = {"id": author.bot_id, "name": author.name, "team_id": author.team}
            return {"user": author.id, "bot_id": author.bot_id, "bot_profile": profile}
        return {"user": author.id, "team": author.team}

    def _thread_summary(self) -> Json:
        if not self.replies:
            return {}
        return {
            "thread_ts": self.ts,
            "reply_count": len(self.replies),
            "latest_reply": self.replies[-1].ts,
        }


@dataclass(eq=False, kw_only=True, repr=False)
class View(Surface):
    """A modal or a Home tab. `errors` are those shown under its fields, by label."""

    id: str
    definition: Json = field(default_factory=dict)
    hash: str = ""
    errors: dict[str, str] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return markup.words(self.definition.get("title"))

    @property
    def content(self) -> list[Json]:
        return [self.definition.get("title", {}), *self.blocks]

    def show(self, definition: Json) -> None:
        """Take new content. What was typed stays in the fields that keep their ids."""
        self.definition = definition
        self.blocks = with_ids(definition["blocks"])
        kept = {each.key for each in self.fields.values()}
        self.entered = {key: value for key, value in self.entered.items() if key in kept}
        self.hash = secrets.token_hex(8)
        self.errors = {}

    def describe(self) -> Json:
        return {
            "private_metadata": "",
            "callback_id": "",
            **self.definition,
            "id": self.id,
            "team_id": TEAM,
            "app_id": APP,
            "app_installed_team_id": TEAM,
            "blocks": self.blocks,
            "hash": self.hash,
            "state": self.state(),
        }
