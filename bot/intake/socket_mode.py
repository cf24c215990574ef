"""Socket Mode: the connection, and noticing when it has let messages slip."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from time import monotonic
from typing import Any

import structlog
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.socket_mode.aiohttp import SocketModeClient

from bot import metrics
from bot.background import in_background
from bot.slack.client import NO_SOCKET, SlackClient, socket_url
from kb.errors import UserError

log = structlog.get_logger()

_PING_SECONDS = 5  # the library reconnects after four go unanswered
_CONNECT_SECONDS = 20
_QUIET_SECONDS = 5  # longer than an event takes to arrive
_WATCH_SECONDS = 0.5


class Socket:
    """The library reconnects by itself. This replaces its client when that has not helped."""

    def __init__(
        self, app: AsyncApp, slack: SlackClient, app_token: str, on_reconnect: Callable[[], None]
    ) -> None:
        self._app = app
        self._slack = slack
        self._app_token = app_token
        self._on_reconnect = on_reconnect
        self._client: SocketModeClient | None = None
        self._greeted = False
        self._heard_at = monotonic()
        self._missed_at = -math.inf

    async def is_connected(self) -> bool:
        return self._client is not None and await self._client.is_connected()

    def note_missed_messages(self) -> None:
        self._missed_at = monotonic()

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        try:
            await self._connect()
            async with in_background(self._keep_alive()):
                yield
        finally:
            await self._close()

    async def _keep_alive(self) -> None:
        while True:
            await self._until_useless()
            log.warning("the socket is silent, and is being replaced")
            await self._close()
            while not await self.is_connected():
                try:
                    await self._connect()
                except UserError as error:
                    log.error("socket not replaced", cause=str(error))
                    await self._close()
                    await asyncio.sleep(_PING_SECONDS)

    async def _until_useless(self) -> None:
        """The library can retry a spent URL for ever, and a socket can pong yet bring nothing."""
        connected_at = monotonic()
        while monotonic() - connected_at < _CONNECT_SECONDS:
            await asyncio.sleep(_WATCH_SECONDS)
            if self._heard_at + _QUIET_SECONDS < self._missed_at < monotonic() - _QUIET_SECONDS:
                return
            if await self.is_connected():
                connected_at = monotonic()

    async def _connect(self) -> None:
        url = await socket_url(self._slack, self._app_token)
        self._client = AsyncSocketModeHandler(
            self._app, self._app_token, web_client=self._slack, ping_interval=_PING_SECONDS
        ).client
        self._client.wss_uri = url
        self._client.message_listeners.append(self._on_frame)
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                await self._client.connect()  # type: ignore[no-untyped-call]
        except TimeoutError:
            raise UserError(NO_SOCKET) from None

    async def _close(self) -> None:
        if self._client:
            await self._client.close()  # type: ignore[no-untyped-call]
            self._client = None

    async def _on_frame(self, _: object, frame: dict[str, Any], __: object) -> None:
        self._heard_at = monotonic()
        if frame.get("type") != "hello":
            metrics.LAST_EVENT.set_to_current_time()
            return
        if (connections := frame.get("num_connections", 1)) > 1:
            log.warning("other connections take some of this app's events", connections=connections)
        if self._greeted:
            self._on_reconnect()
        self._greeted = True
