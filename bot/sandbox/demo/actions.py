"""What the page can ask for on a person's behalf. Each action checks its own fields."""

from abc import abstractmethod
from collections.abc import Iterable
from datetime import timedelta
from typing import Self, TypeVar

from pydantic import Base64Bytes, BaseModel, Field, model_validator

from bot.sandbox.controls import Control, controls
from bot.sandbox.demo.stage import Stage
from bot.sandbox.errors import SlackError
from bot.sandbox.limits import POSTED_TEXT
from bot.sandbox.model import Channel, Message, Upload, View
from bot.sandbox.people import Person
from bot.slack.files import is_document

Item = TypeVar("Item")

_READING_SECONDS = 600


def first(candidates: Iterable[Item], what: str) -> Item:
    for candidate in candidates:
        return candidate
    raise SlackError("not_found", f"That {what} is not there any more.")


class Action(BaseModel):
    """`channel` is the one on screen, and `target` a message's ts or a view's id."""

    person: str
    channel: str = ""
    target: str | None = None

    @abstractmethod
    async def run(self, stage: Stage, person: Person) -> str | None:
        """It may give a line for the page to show."""

    def find_channel(self, person: Person) -> Channel:
        visible = filter(person.can_see, person.workspace.channels.values())
        return first((each for each in visible if each.id == self.channel), "channel")

    def find_message(self, person: Person) -> Message:
        messages = [*self.find_channel(person).by_ts.values(), *person.ephemerals]
        return first((each for each in messages if each.ts == self.target), "message")

    def find_surface(self, person: Person) -> Message | View:
        for view in (person.modal, person.home):
            if view and view.id == self.target:
                return view
        return self.find_message(person)


class Attachment(BaseModel):
    name: str = Field(min_length=1, max_length=255)
    content: Base64Bytes


class Say(Action):
    text: str = Field(max_length=POSTED_TEXT)
    broadcast: bool = False
    files: list[Attachment] = Field([], max_length=10)

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.text.strip() and not self.files:
            raise ValueError("a message needs words or a file")
        return self

    async def run(self, stage: Stage, person: Person) -> None:
        channel = self.find_channel(person)
        if self.text.startswith("/"):
            await person.command(channel, self._command(stage))
            return
        person.say(
            channel,
            self.text,
            thread=self.find_message(person) if self.target else None,
            broadcast=self.broadcast,
            files=[Upload(each.name, each.content) for each in self.files],
        )

    def _command(self, stage: Stage) -> str:
        name = self.text.partition(" ")[0]
        if name not in stage.commands:
            raise SlackError("unknown_command", f"{name} is not a command here.")
        if self.target:
            raise SlackError("not_allowed", f"{name} does not work in threads.")
        return self.text


class AddDocument(Action):
    """As in Slack: the supervisor sends it to the bot, and presses its button."""

    document: Attachment

    async def run(self, stage: Stage, person: Person) -> str:
        supervisor, upload = (
            stage.cast.supervisor,
            Upload(self.document.name, self.document.content),
        )
        if not is_document({"id": "new", "name": upload.name, "mimetype": upload.mimetype}):
            raise SlackError("not_allowed", f"{upload.name} is not a document.")
        card = await stage.slack.reply_to(supervisor.say(supervisor.dm, files=[upload]))
        await supervisor.click(card, "Add for everyone")
        # The card gains a second line when the bot has finished with the file.
        await stage.slack.wait_for(
            lambda: "\n" in card.words and not card.buttons, _READING_SECONDS
        )
        name, outcome = card.words.split("\n", 1)
        told = f"{name.strip('*')}: {outcome}"
        if not outcome.startswith("Added"):
            raise SlackError("not_added", told)
        return f"{told} Now ask about it."


class Edit(Action):
    text: str = Field(min_length=1, max_length=POSTED_TEXT)

    async def run(self, stage: Stage, person: Person) -> None:
        person.edit(self.find_message(person), self.text)


class Delete(Action):
    async def run(self, stage: Stage, person: Person) -> None:
        person.delete(self.find_message(person))


class Shortcut(Action):
    name: str

    async def run(self, stage: Stage, person: Person) -> None:
        await person.shortcut(self.find_message(person), self.name)


class Entry(BaseModel):
    block_id: str
    action_id: str
    choice: str | list[str] | None = None

    def control(self, surface: Message | View) -> Control:
        key = (self.block_id, self.action_id)
        return first((each for each in controls(surface.blocks) if each.key == key), "control")


class Operate(Action, Entry):
    async def run(self, stage: Stage, person: Person) -> None:
        surface = self.find_surface(person)
        await person.operate(surface, self.control(surface), self.choice)


class Submit(Action):
    entries: list[Entry]

    async def run(self, stage: Stage, person: Person) -> None:
        dialog = self.find_surface(person)
        for entry in self.entries:
            dialog.enter(entry.control(dialog), entry.choice)
        await person.submit()


class Dismiss(Action):
    async def run(self, stage: Stage, person: Person) -> None:
        await person.dismiss()


class OpenHome(Action):
    async def run(self, stage: Stage, person: Person) -> None:
        person.open_home()


class InviteBot(Action):
    async def run(self, stage: Stage, person: Person) -> None:
        stage.slack.invite(self.find_channel(person), stage.slack.bot, by=person)


class Share(Action):
    async def run(self, stage: Stage, person: Person) -> None:
        channel = self.find_channel(person)
        if channel.dm_with:
            raise SlackError("not_allowed", "A direct message cannot be shared.")
        stage.slack.share(channel)
        for outsider in stage.cast.outsiders:
            stage.slack.invite(channel, outsider, by=person)


class Advance(Action):
    hours: int = Field(ge=1, le=7 * 24)

    async def run(self, stage: Stage, person: Person) -> None:
        await stage.advance(timedelta(hours=self.hours))


ACTIONS: dict[str, type[Action]] = {
    "say": Say,
    "add-document": AddDocument,
    "edit": Edit,
    "delete": Delete,
    "shortcut": Shortcut,
    "operate": Operate,
    "submit": Submit,
    "dismiss": Dismiss,
    "open-home": OpenHome,
    "invite-bot": InviteBot,
    "share": Share,
    "advance": Advance,
}
