"""What only a real workspace can confirm. It posts in a channel, and deletes what it posted."""

from dataclasses import dataclass, field
from uuid import uuid4

from bot.commands.onboarding.lookups import channel_members, joined_channels
from bot.commands.onboarding.report import NotCheckedError, Report
from bot.settings import Settings
from bot.slack.client import SlackClient, audience_of, identify
from bot.slack.inbound import Json
from bot.slack.manifest import HELP_COMMAND
from kb.errors import UserError

_TEXT = "This is a set-up check by Tellonce. There is nothing for you to do."


async def check_live(report: Report, client: SlackClient, settings: Settings, channel: str) -> None:
    trial = _Trial(client)
    try:
        if await report.check("Post", trial.post(channel)):
            await report.check("Read channel", trial.read_channel())
            await report.check("Read thread", trial.read_thread())
            await report.check("Update", trial.update())
            await report.check("Ephemeral", trial.whisper_to_outsider())
    finally:
        if trial.posted:
            await report.check("Delete", trial.delete())
    report.skip("Command", f"By hand: type {settings.history_command} while the bot runs.")
    report.skip(
        "Help",
        f"By hand: type {HELP_COMMAND} help. If Slack lacks it, add it from `tellonce manifest`.",
    )
    report.skip("Outsider's click", "By hand: have one click That fixed it on their own reply.")
    report.skip("Redelivery", "By hand: write while the bot is off for 2, then 10, minutes.")


@dataclass
class _Trial:
    client: SlackClient
    channel: Json = field(default_factory=dict)
    posted: list[str] = field(default_factory=list)
    key: str = field(default_factory=lambda: uuid4().hex)

    async def post(self, wanted: str) -> str:
        self.channel = await self._find(wanted)
        await self._post(thread_ts=None)
        await self._post(thread_ts=self.posted[0])
        return "The bot posts in the channel and in a thread."

    async def read_channel(self) -> str:
        ts = self.posted[0]
        page = await self.client.conversations_history(
            channel=self.channel["id"],
            latest=ts,
            inclusive=True,
            limit=1,
            include_all_metadata=True,
        )
        return self._recognise(page["messages"], ts)

    async def read_thread(self) -> str:
        parent, reply = self.posted
        page = await self.client.conversations_replies(
            channel=self.channel["id"], ts=parent, include_all_metadata=True
        )
        return self._recognise(page["messages"], reply)

    async def update(self) -> str:
        await self.client.chat_update(
            channel=self.channel["id"], ts=self.posted[0], text="Checked."
        )
        return "The bot can change its own message, as it does with a decided card."

    async def whisper_to_outsider(self) -> str:
        outsider = await self._outsider() if audience_of(self.channel) == "shared" else None
        if outsider is None:
            raise NotCheckedError("Nobody from another organisation is in this channel.")
        await self.client.chat_postEphemeral(channel=self.channel["id"], user=outsider, text=_TEXT)
        return f"Slack took one for {outsider}, of another organisation. Ask whether they saw it."

    async def delete(self) -> str:
        # The reply goes first, or its parent would stay as a tombstone.
        for ts in reversed(self.posted):
            await self.client.chat_delete(channel=self.channel["id"], ts=ts)
        return "The test messages are gone."

    async def _find(self, wanted: str) -> Json:
        for channel in await joined_channels(self.client):
            if wanted.removeprefix("#") in (channel["id"], channel.get("name")):
                return channel
        raise UserError(f"The bot is not in {wanted}. Invite it, or name a channel that it is in.")

    async def _post(self, thread_ts: str | None) -> None:
        metadata = {"event_type": "tellonce_check", "event_payload": {"key": self.key}}
        answer = await self.client.chat_postMessage(
            channel=self.channel["id"], thread_ts=thread_ts, text=_TEXT, metadata=metadata
        )
        self.posted.append(answer["ts"])

    def _recognise(self, messages: list[Json], ts: str) -> str:
        ours = next((message for message in messages if message["ts"] == ts), {})
        if ours.get("metadata", {}).get("event_payload", {}).get("key") != self.key:
            raise UserError(
                "The bot's message did not come back with its metadata, so a post whose answer is "
                "lost could be sent twice. Ask the workspace's admin what limits this app."
            )
        return "The bot reads its message back, with the metadata that prevents double posts."

    async def _outsider(self) -> str | None:
        me = await identify(self.client)
        for member in await channel_members(self.client, self.channel["id"]):
            user = (await self.client.users_info(user=member))["user"]
            if not (me.is_ours(user) or user.get("is_bot")):
                return member
        return None
