"""All that a person can do in the local Slack, and what only they can see."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from uuid import uuid4

from bot.sandbox import interactions, markup
from bot.sandbox.controls import Choice, Control
from bot.sandbox.errors import SlackError
from bot.sandbox.model import Channel, Message, Upload, User, View
from bot.sandbox.workspace import Workspace
from bot.slack.inbound import Json
from bot.slack.manifest import SHORTCUTS


@dataclass(eq=False, kw_only=True)
class Person(User):
    """Also has `id`, `mention`, `ephemerals` and `home`."""

    workspace: Workspace = field(repr=False)

    @property
    def dm(self) -> Channel:
        return self.workspace.dm(self)

    @property
    def dms(self) -> list[Message]:
        """What the bot has written in this person's DM, threads included, oldest first."""
        return [each for each in self.dm.by_ts.values() if each.author is self.workspace.bot]

    @property
    def modal(self) -> View | None:
        return self.modals[-1] if self.modals else None

    def can_see(self, channel: Channel) -> bool:
        is_open = channel.kind == "channel" and not (self.guest or self.external)
        return is_open or self.id in channel.members

    def say(
        self,
        channel: Channel,
        text: str = "",
        *,
        thread: Message | None = None,
        broadcast: bool = False,
        files: Sequence[Upload] = (),
        forward: Message | None = None,
        subtype: str | None = None,
        raw: bool = False,
    ) -> Message:
        """Write a message. Its text is escaped but for mentions (`ann.mention`), unless `raw`."""
        self._enter(channel)
        extra: Json = {} if self.bot_id else {"client_msg_id": str(uuid4())}
        if files:
            subtype, extra["files"] = "file_share", [self._attach(channel, each) for each in files]
        if forward:
            extra["attachments"] = [self._quote(forward)]
        if thread and broadcast:
            subtype, extra["root"] = "thread_broadcast", thread.describe()
        sent = text if raw else markup.typed(text)
        thread_ts = thread.ts if thread else None
        return self.workspace.post(channel, self, sent, thread_ts, subtype=subtype, extra=extra)

    def reply(self, to: Message, text: str) -> Message:
        """Write in the thread that a message starts or stands in."""
        return self.say(to.channel, text, thread=to)

    def edit(self, message: Message, text: str) -> None:
        self._own(message, "cant_update_message")
        edited = {"edited": {"user": self.id, "ts": self.workspace.clock.stamp()}}
        self.workspace.change(message, text=markup.typed(text), extra=message.extra | edited)

    def delete(self, message: Message) -> None:
        self._own(message, "cant_delete_message")
        self.workspace.remove(message)

    def open_home(self) -> None:
        opened = {"type": "app_home_opened", "user": self.id, "channel": self.dm.id, "tab": "home"}
        self.workspace.emit(opened | ({"view": self.home.describe()} if self.home else {}))

    async def click(self, on: Message | View, label: str, near: str = "") -> None:
        """Press a button, or pick a menu's option. `near` picks a row by its words."""
        await self.operate(on, on.control(label, near), label)

    async def choose(self, on: Message | View, label: str, choice: Choice, near: str = "") -> None:
        """Set the select, checkboxes or picker that has this label or placeholder."""
        await self.operate(on, on.control(label, near), choice)

    async def operate(self, on: Message | View, control: Control, choice: Choice) -> None:
        if isinstance(on, Message):
            self._enter(on.channel)
        await interactions.operate(self.workspace, self, on, control, choice)

    async def submit(self, answers: Mapping[str, Choice] | None = None) -> dict[str, str]:
        """Fill in the open dialog by field label and submit it. Returns its errors, by label."""
        view = self._open_modal()
        for label, choice in (answers or {}).items():
            view.enter(view.control(label), choice)
        return await interactions.submit(self.workspace, self, view)

    async def dismiss(self) -> None:
        await interactions.dismiss(self.workspace, self, self._open_modal())

    async def command(self, channel: Channel, line: str) -> None:
        """Run a slash command, such as "/history laptop"."""
        self._belong("slash commands")
        self._enter(channel)
        await interactions.command(self.workspace, self, channel, markup.typed(line))

    async def shortcut(self, message: Message, name: str) -> None:
        self._belong("shortcuts")
        if name not in SHORTCUTS:
            raise SlackError("not_found", f"There is no shortcut named {name!r}.")
        self._enter(message.channel)
        await interactions.shortcut(self.workspace, self, message, SHORTCUTS[name])

    def _enter(self, channel: Channel) -> None:
        if not self.can_see(channel):
            raise SlackError("not_in_channel", f"{self.name} is not in #{channel.name}")
        channel.members[self.id] = self

    def _belong(self, feature: str) -> None:
        if self.external:
            raise SlackError(
                "not_allowed", f"Slack lets nobody from another organisation use our {feature}."
            )

    def _own(self, message: Message, error: str) -> None:
        if message.author is not self or message.deleted:
            raise SlackError(error)

    def _open_modal(self) -> View:
        if self.modal is None:
            raise SlackError("not_found", f"{self.name} has no dialog open")
        return self.modal

    def _attach(self, channel: Channel, upload: Upload) -> Json:
        file = self.workspace.store(upload)
        return file.stub() if channel.shared or not upload.readable else file.describe()

    def _quote(self, message: Message) -> Json:
        return {
            "is_share": True,
            "is_msg_unfurl": True,
            "author_id": message.author.id,
            "author_name": message.author.name,
            "channel_id": message.channel.id,
            "ts": message.ts,
            "text": message.text,
            "from_url": self.workspace.permalink(message),
            **({"files": message.extra["files"]} if "files" in message.extra else {}),
        }
