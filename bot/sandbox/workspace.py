"""The workspace's state. Each change sends the event that Slack would, if the app subscribes."""

from datetime import datetime
from itertools import count
from typing import Any
from urllib.parse import quote

from bot.sandbox.clock import Changes, Clock
from bot.sandbox.delivery import Delivery, Envelope
from bot.sandbox.grants import Grants
from bot.sandbox.model import (
    APP,
    TEAM,
    Channel,
    Credentials,
    File,
    Group,
    Message,
    Upload,
    User,
    View,
)
from bot.slack.inbound import Json
from bot.slack.manifest import EVENTS, SCOPES

_MESSAGE_EVENTS = {"channel": "message.channels", "group": "message.groups", "im": "message.im"}
_SLACKBOT = User(id="USLACKBOT", name="Slackbot")


class Workspace:
    def __init__(self, start: datetime | None) -> None:
        self.url = ""
        self.scopes = set(SCOPES)
        self.page_size = 1000
        self.credentials = Credentials()
        self.clock = Clock(start)
        self.changes = Changes()
        self.grants = Grants(self.clock)
        self.delivery = Delivery(self.credentials.signing_secret, self.changes)
        self.bot = User(id="U0TELLONCE", name="Tellonce", bot_id="B0TELLONCE")
        self.users = {self.bot.id: self.bot}
        self.groups: dict[str, Group] = {}
        self.channels: dict[str, Channel] = {}
        self.files: dict[str, File] = {}
        self.views: dict[str, View] = {}
        self._first_events: dict[str, Envelope] = {}
        self._serial = count(1)

    def new_id(self, prefix: str) -> str:
        return f"{prefix}{next(self._serial):08d}"

    def add_channel(
        self,
        name: str,
        *members: User,
        private: bool = False,
        shared: bool = False,
        with_bot: bool = True,
    ) -> Channel:
        """A channel as it has long been: nobody is told. See `invite` for joining one."""
        channel = Channel(id=self.new_id("C"), name=name, private=private, shared=shared)
        channel.members = {each.id: each for each in (*members, *[self.bot] * with_bot)}
        self.channels[channel.id] = channel
        return channel

    def dm(self, user: User) -> Channel:
        channel_id = f"D{user.id[1:]}"
        if channel_id not in self.channels:
            members = {user.id: user, self.bot.id: self.bot}
            self.channels[channel_id] = Channel(
                id=channel_id, name=user.handle, dm_with=user.id, members=members
            )
        return self.channels[channel_id]

    def invite(self, channel: Channel, user: User, by: User) -> None:
        channel.members[user.id] = user
        joined = {"user": user.id, "channel": channel.id, "team": user.team, "inviter": by.id}
        kind = "G" if channel.private else "C"
        self.emit({"type": "member_joined_channel", "channel_type": kind, **joined}, channel)
        text = f"{user.mention} has joined the channel"
        self.post(channel, user, text, subtype="channel_join", extra={"inviter": by.id})

    def share(self, channel: Channel, shared: bool = True) -> None:
        channel.shared = shared
        kind = "channel_shared" if shared else "channel_unshared"
        self.emit({"type": kind, "channel": channel.id}, channel)

    def change_id(self, channel: Channel) -> None:
        """As Slack may when a private channel is shared."""
        old_id, channel.id = channel.id, self.new_id("C")
        self.channels[channel.id] = self.channels.pop(old_id)
        ids = {"old_channel_id": old_id, "new_channel_id": channel.id}
        self.emit({"type": "channel_id_changed", **ids}, channel)

    def add_group(self, handle: str, *members: User) -> Group:
        group = Group(self.new_id("S"), handle, [each.id for each in members])
        self.groups[group.id] = group
        return group

    def set_members(self, group: Group, *members: User) -> None:
        before, group.members = set(group.members), [each.id for each in members]
        change = {
            "added_users": sorted(set(group.members) - before),
            "removed_users": sorted(before - set(group.members)),
        }
        self.emit({"type": "subteam_members_changed", "subteam_id": group.id, **change})

    def set_active(self, user: User, active: bool) -> None:
        user.deactivated = not active
        self.emit({"type": "user_change", "user": user.describe(with_email=True)})

    def store(self, upload: Upload) -> File:
        file_id = self.new_id("F")
        url = f"{self.url}/files/{file_id}/{quote(upload.name, safe='')}"
        self.files[file_id] = File(file_id, upload, url)
        return self.files[file_id]

    def new_view(self, definition: Json) -> View:
        view = View(id=self.new_id("V"))
        view.show(definition)
        self.views[view.id] = view
        return view

    def permalink(self, message: Message) -> str:
        link = f"{self.url}/archives/{message.channel.id}/p{message.ts.replace('.', '')}"
        return f"{link}?thread_ts={message.thread_ts}" if message.thread_ts else link

    def post(
        self, channel: Channel, author: User, text: str, thread_ts: str | None = None, **rest: Any
    ) -> Message:
        """Add a message. As in Slack, a reply to one that is gone lands at the top level."""
        message = Message(channel=channel, ts=self.clock.stamp(), author=author, text=text, **rest)
        channel.by_ts[message.ts] = message
        if parent := channel.by_ts.get(thread_ts or ""):
            parent = channel.by_ts[parent.thread_ts or parent.ts]
            message.thread_ts = parent.ts
            message.extra["parent_user_id"] = parent.author.id
            parent.replies.append(message)
        if not parent or message.subtype == "thread_broadcast":
            channel.timeline.append(message)
        if envelope := self._emit_message(channel, message.describe()):
            self._first_events[message.ts] = envelope
        return message

    def whisper(
        self, channel: Channel, user: User, text: str, thread_ts: str | None = None, **rest: Any
    ) -> Message:
        """Add an ephemeral message. As in Slack, one for a thread with no replies is not shown."""
        ts = self.clock.stamp()
        message = Message(channel=channel, ts=ts, author=self.bot, text=text, only_for=user, **rest)
        message.thread_ts = thread_ts
        parent = channel.by_ts.get(thread_ts or "")
        if not thread_ts or (parent and parent.replies):
            user.ephemerals.append(message)
        self.changes.announce()
        return message

    def change(self, message: Message, **changes: Any) -> None:
        """Send `message_changed`. With no changes, it is what an unfurl or a new reply causes."""
        previous = message.describe()
        vars(message).update(changes)
        if message.only_for:
            self.changes.announce()
        else:
            self._emit_hidden("message_changed", message, previous, message=message.describe())

    def remove(self, message: Message) -> None:
        channel = message.channel
        if message.only_for:
            message.only_for.ephemerals.remove(message)
            self.changes.announce()
        elif message.replies:
            blank: Json = {"blocks": [], "extra": {"hidden": True}, "metadata": None}
            text = "This message was deleted."
            self.change(message, subtype="tombstone", author=_SLACKBOT, text=text, **blank)
        else:
            del channel.by_ts[message.ts]
            if message in channel.timeline:
                channel.timeline.remove(message)
            self._emit_hidden("message_deleted", message, message.describe(), deleted_ts=message.ts)
            if message.thread_ts:
                self._leave_thread(channel.by_ts[message.thread_ts], message)

    def redeliver(self, message: Message) -> Envelope:
        """Send a message's own event again, as a retry, also if an outage lost it."""
        return self.delivery.send(self._first_events[message.ts].payload, retry=1)

    def emit(self, event: Json, channel: Channel | None = None) -> Envelope | None:
        """Wrap an event and deliver it, if the app subscribes to it and is in the channel."""
        self.changes.announce()
        name = event["type"]
        if channel and name == "message":
            name = _MESSAGE_EVENTS[channel.kind]
        if name not in EVENTS or (channel and self.bot.id not in channel.members):
            return None
        installation = {"enterprise_id": None, "team_id": TEAM, "user_id": self.bot.id}
        return self.delivery.send(
            {
                "type": "event_callback",
                "team_id": TEAM,
                "api_app_id": APP,
                "event": {"event_ts": event.get("ts") or self.clock.stamp(), **event},
                "event_id": self.new_id("Ev"),
                "event_time": int(self.clock.now().timestamp()),
                "authorizations": [installation | {"is_bot": True, "is_enterprise_install": False}],
                "is_ext_shared_channel": bool(channel and channel.shared),
            }
        )

    def _leave_thread(self, parent: Message, reply: Message) -> None:
        parent.replies.remove(reply)
        if parent.subtype == "tombstone" and not parent.replies:
            self.remove(parent)

    def _emit_message(self, channel: Channel, event: Json) -> Envelope | None:
        return self.emit(event | {"channel": channel.id, "channel_type": channel.kind}, channel)

    def _emit_hidden(self, subtype: str, about: Message, previous: Json, **rest: Any) -> None:
        event = {"type": "message", "subtype": subtype, "hidden": True, "ts": self.clock.stamp()}
        self._emit_message(about.channel, event | {"previous_message": previous, **rest})
