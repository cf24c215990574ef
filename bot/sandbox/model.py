"""Who and what is in the local workspace, and how Slack describes each."""

import mimetypes
import secrets
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bot.sandbox.surfaces import Message, View

Json = dict[str, Any]

TEAM = "T0LOCAL"
OTHER_TEAM = "T0OUTSIDE"
APP = "A0TELLONCE"


class SlackError(Exception):
    """Slack's refusal: one of its error codes, and what was wrong."""

    def __init__(self, code: str, *details: str) -> None:
        super().__init__(": ".join([code, *details]))
        self.code = code
        self.details = details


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
        return OTHER_TEAM if self.external else TEAM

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
        }

    def stub(self) -> Json:
        return {"id": self.id, "mode": "file_access", "file_access": "check_file_info"}
