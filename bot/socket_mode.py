"""Socket Mode: the connection, and noticing when it has let messages slip."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import structlog
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.socket_mode.aiohttp import SocketModeClient

from bot.slack import SLACK_FAILURES, SlackClient, error_code
from kb.errors import UserError

log = structlog.get_logger()

_PING_SECONDS = 5  # the library reconnects after four go unanswered
_CONNECT_SECONDS = 20


async def socket_url(slack: SlackClient, app_token: str) -> str:
    try:
        url: str = (await slack.apps_connections_open(app_token=app_token))["url"]
    except SLACK_FAILURES as error:
        raise UserError(
            f"Slack refused SLACK_APP_TOKEN ({error_code(error)}). Make an xapp- token with the "
            "scope connections:write under Basic Information."
        ) from error
    return url


@asynccontextmanager
async def connected_socket(
    app: AsyncApp, slack: SlackClient, app_token: str, on_reconnect: Callable[[], None]
) -> AsyncIterator[SocketModeClient]:
    url = await socket_url(slack, app_token)
    handler = AsyncSocketModeHandler(app, app_token, web_client=slack, ping_interval=_PING_SECONDS)
    greeted = asyncio.Event()

    async def on_frame(_: object, frame: dict[str, Any], __: object) -> None:
        if frame.get("type") != "hello":
            return
        if (connections := frame.get("num_connections", 1)) > 1:
            log.warning("other connections take some of this app's events", connections=connections)
        if greeted.is_set():
            on_reconnect()
        greeted.set()

    client = handler.client
    client.wss_uri = url
    client.message_listeners.append(on_frame)
    try:
        await _connect(client)
        yield client
    finally:
        await client.close()  # type: ignore[no-untyped-call]


async def _connect(client: SocketModeClient) -> None:
    try:
        async with asyncio.timeout(_CONNECT_SECONDS):
            await client.connect()  # type: ignore[no-untyped-call]
    except TimeoutError:
        raise UserError(
            "Slack's WebSocket cannot be reached. "
            "Check the network, or unset SLACK_APP_TOKEN and use HTTP."
        ) from None


async def reconnect(client: SocketModeClient) -> None:
    """A socket can answer every ping and still deliver nothing."""
    log.warning("the socket missed messages, and is being replaced")
    try:
        await client.connect_to_new_endpoint(force=True)
    except SLACK_FAILURES as error:
        log.warning("socket not replaced", error=error_code(error))
