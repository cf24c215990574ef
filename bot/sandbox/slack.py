"""The local Slack as a whole: its server, its people, and reading what the bot did there."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from typing import Literal, Self

from aiohttp import web

from bot.sandbox.api.server import Call, WebApi
from bot.sandbox.clock import Found
from bot.sandbox.faults import Faults
from bot.sandbox.model import OTHER_TEAM, Channel, Message
from bot.sandbox.people import Person
from bot.sandbox.workspace import Workspace

_PATIENCE_SECONDS = 30


class LocalSlack(Workspace):
    """Make it inside a running loop. Its clock begins at `start`, and `seed` fixes its faults."""

    def __init__(self, start: datetime | None = None, seed: int = 0) -> None:
        super().__init__(start)
        self.faults = Faults(seed)
        self.calls: list[Call] = []
        app = web.Application()
        app.add_routes(WebApi(self, self.faults, self.calls).routes())
        app.router.add_get("/link", self.delivery.sockets.accept)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.faults.clear()
        await self.delivery.close()
        await self._runner.cleanup()

    def environment(self, transport: Literal["http", "socket"]) -> dict[str, str]:
        """The variables that connect a bot. For HTTP, also set `delivery.url` once it listens."""
        variables = {
            "SLACK_API_URL": f"{self.url}/api/",
            "SLACK_BOT_TOKEN": self.credentials.bot_token,
        }
        if transport == "socket":
            return variables | {"SLACK_APP_TOKEN": self.credentials.app_token}
        return variables | {"SLACK_SIGNING_SECRET": self.credentials.signing_secret}

    def add_user(
        self,
        name: str,
        *,
        email: str | None = None,
        guest: bool = False,
        external: bool = False,
        organisation: str = OTHER_TEAM,
        app: bool = False,
    ) -> Person:
        """A member; or a guest, someone of another organisation, or another app's bot user."""
        person = Person(
            workspace=self,
            id=self.new_id("U"),
            name=name,
            email=email,
            guest=guest,
            external=external,
            organisation=organisation,
            bot_id=self.new_id("B") if app else None,
        )
        self.users[person.id] = person
        return person

    def replies(self, message: Message) -> list[Message]:
        """The bot's messages in the thread that this one starts or stands in."""
        parent = message.channel.by_ts.get(message.thread_ts or message.ts, message)
        return [each for each in parent.replies if each.author is self.bot]

    def posts(self, channel: Channel) -> list[Message]:
        """The bot's messages at the top level of a channel."""
        return [
            each
            for each in channel.timeline
            if each.author is self.bot and each.subtype != "channel_join"
        ]

    def calls_to(self, method: str) -> list[Call]:
        """A Web API method's calls, or those to "response_url" or the "file" host."""
        return [each for each in self.calls if each.method == method]

    @property
    def refusals(self) -> list[Call]:
        """The calls that Slack itself would have refused. Injected faults are not among them."""
        return [each for each in self.calls if each.refusal]

    async def wait_for(
        self, condition: Callable[[], Found | None], seconds: float = _PATIENCE_SECONDS
    ) -> Found:
        """The condition's first true value. It is tried whenever this Slack changes."""
        try:
            async with asyncio.timeout(seconds):
                return await self.changes.until(condition)
        except TimeoutError:
            refused = [f"{each.method}: {each.refusal}" for each in self.refusals[-3:]]
            raise TimeoutError(f"Not so after {seconds} s. Last refusals: {refused}") from None

    async def reply_to(self, message: Message, seconds: float = _PATIENCE_SECONDS) -> Message:
        """Wait for the bot's first message after this one in its thread."""
        return await self.wait_for(
            lambda: next((each for each in self.replies(message) if each.ts > message.ts), None),
            seconds,
        )

    async def connected(self, sockets: int = 1) -> None:
        await self.wait_for(lambda: self.delivery.sockets.connections >= sockets)

    async def delivered(self) -> None:
        """Wait until every event so far is acknowledged, or has had its last retry."""
        await self.wait_for(lambda: self.delivery.idle)
