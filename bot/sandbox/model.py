"""What a workspace is made of: people, channels and files, and the messages and views they see."""

import mimetypes
import secrets
from collections import defaultdict
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Self

from bot.sandbox import markup
from bot.sandbox.controls import Choice, Control, controls, with_ids
from bot.sandbox.errors import SlackError
from bot.slack.inbound import Json

TEAM = "T0LOCAL"
OTHER_TEAM = "T0OUTSIDE"
APP = "A0TELLONCE"


@dataclass(frozen=True)
class Credentials:
    bot_token: str = field(default_factory=lambda: f"xoxb-{secrets.token_hex(12)}")
    app_token: str = field(default_factory=lambda: f"xapp-{secrets.token_hex(12)}")
    signing_secret: str = field(default_factory=lambda: secrets.token_hex(16))


@dataclass(eq=False, kw_only=True)
class User:
    id: str
    name: str
    email: str | None = None
    guest: bool = False
    external: bool = False
    organisation: str = OTHER_TEAM  # if they are external
    bot_id: str | None = None
    deactivated: bool = False
    ephemerals: list["Message"] = field(default_factory=list, repr=False)
    modals: list["View"] = field(default_factory=list, repr=False)
    home: "View | None" = field(default=None, repr=False)

    @property
    def mention(self) -> str:
        return f"<@{self.id}>"

    @property
    def team(self) -> str:
        return self.organisation if self.external else TEAM

    @property
    def handle(self) -> str:
        return self.name.lower().replace(" ", ".")

    def describe(self, with_email: bool) -> Json:
        profile = {"real_name": self.name, "display_name": self.name, "team": self.team}
        if with_email and self.email and not self.external:
            profile["email"] = self.email
        return {
            "id": self.id,
            "team_id": self.team,
            "name": self.handle,
            "real_name": self.name,
            "deleted": self.deactivated,
            "is_bot": self.bot_id is not None,
            "is_restricted": self.guest,
            "is_ultra_restricted": False,
            "profile": profile,
        }


@dataclass(eq=False)
class Group:
    id: str
    handle: str
    members: list[str]


@dataclass(eq=False, kw_only=True)
class Channel:
    id: str
    name: str
    private: bool = False
    shared: bool = False
    archived: bool = False
    dm_with: str | None = None
    members: dict[str, User] = field(default_factory=dict, repr=False)
    timeline: list["Message"] = field(default_factory=list, repr=False)
    by_ts: dict[str, "Message"] = field(default_factory=dict, repr=False)

    @property
    def kind(self) -> str:
        """The `channel_type` of its messages."""
        if self.dm_with:
            return "im"
        return "group" if self.private else "channel"

    def describe(self, viewer: User) -> Json:
        common = {"id": self.id, "is_archived": self.archived, "is_im": bool(self.dm_with)}
        if self.dm_with:
            return common | {"user": self.dm_with, "is_org_shared": False}
        return common | {
            "name": self.name,
            "is_channel": True,
            "is_mpim": False,
            "is_private": self.private,
            "is_member": viewer.id in self.members,
            "is_shared": self.shared,
            "is_ext_shared": self.shared,
            "is_pending_ext_shared": False,
            "is_org_shared": False,
        }


@dataclass(frozen=True)
class Upload:
    """A file to attach. One that is not `readable` reaches the app as a stub that stays one."""

    name: str
    content: bytes = field(repr=False)
    readable: bool = True
    details: Json = field(default_factory=dict)  # what else Slack says of it, as of a clip

    @property
    def mimetype(self) -> str:
        return mimetypes.guess_type(self.name)[0] or "application/octet-stream"


@dataclass(frozen=True)
class File:
    id: str
    upload: Upload
    url: str

    def describe(self) -> Json:
        return {
            "id": self.id,
            "name": self.upload.name,
            "title": self.upload.name,
            "mimetype": self.upload.mimetype,
            "filetype": self.upload.name.rpartition(".")[2],
            "size": len(self.upload.content),
            "mode": "hosted",
            "url_private": self.url,
            "url_private_download": self.url,
            "permalink": self.url,
            **self.upload.details,
        }

    def stub(self) -> Json:
        return {"id": self.id, "mode": "file_access", "file_access": "check_file_info"}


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
    reactions: list[str] = field(default_factory=list)  # the bot's, by name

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
