"""The routes on PORT. They answer from the moment it is bound, while the rest is still starting."""

import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.async_app import AsyncApp
from slack_sdk.signature import SignatureVerifier

from bot import metrics
from bot.api import PREFIX, Api
from bot.settings import Settings
from bot.slack.inbound import MALFORMED
from kb.errors import UserError

MAX_BODY_BYTES = 2**20


@dataclass
class Site:
    verifier: SignatureVerifier | None
    port: int = 0
    bolt: AsyncApp | None = None
    api: Api | None = None
    readiness: Callable[[], Awaitable[dict[str, object]]] | None = None
    measure: Callable[[], Awaitable[None]] | None = None

    async def healthz(self, _: web.Request) -> web.Response:
        return web.Response(text="ok")

    async def readyz(self, _: web.Request) -> web.Response:
        parts = await self.readiness() if self.readiness else {"ready": False, "memory": "down"}
        return web.json_response(parts, status=200 if parts["ready"] else 503)

    async def measurements(self, _: web.Request) -> web.Response:
        if self.measure:
            await self.measure()
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def slack_events(self, request: web.Request) -> web.Response:
        if (size := request.content_length or 0) > MAX_BODY_BYTES:
            raise web.HTTPRequestEntityTooLarge(MAX_BODY_BYTES, size)
        if not self._is_signed(await request.read(), request):
            raise web.HTTPUnauthorized(text="The signature is wrong.")
        if self.bolt is None:
            raise web.HTTPServiceUnavailable(text="Not taking messages.")
        metrics.LAST_EVENT.set_to_current_time()
        try:
            response = await self.bolt.async_dispatch(await to_bolt_request(request))
        except MALFORMED:
            raise web.HTTPBadRequest(text="The body is not one of Slack's.") from None
        return await to_aiohttp_response(response)

    def _is_signed(self, body: bytes, request: web.Request) -> bool:
        try:
            return bool(self.verifier and self.verifier.is_valid_request(body, request.headers))
        except (ValueError, TypeError):  # a timestamp that is no number, or bytes that are no text
            return False


@asynccontextmanager
async def listening(settings: Settings) -> AsyncIterator[Site]:
    secret = settings.slack_signing_secret
    site = Site(SignatureVerifier(secret.get_secret_value()) if secret else None)
    app = web.Application(client_max_size=MAX_BODY_BYTES)
    app.router.add_get("/healthz", site.healthz)
    app.router.add_get("/readyz", site.readyz)
    app.router.add_get("/metrics", site.measurements)
    app.router.add_post("/slack/events", site.slack_events)
    if settings.api_token:
        site.api = Api(settings.api_token.get_secret_value())
        app.add_subapp(PREFIX, site.api.application())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=3)
    await runner.setup()
    try:
        await _bind(runner, settings)
        site.port = runner.addresses[0][1]
        yield site
    finally:
        await runner.cleanup()


async def _bind(runner: web.AppRunner, settings: Settings) -> None:
    try:
        await web.TCPSite(runner, settings.host, settings.port, backlog=1024).start()
    except OSError as error:
        cause = (
            os.strerror(error.errno).lower() if error.errno and error.errno > 0 else "unknown host"
        )
        raise UserError(
            f"Cannot listen on {settings.host} port {settings.port}: {cause}. "
            "Stop what is using it, or set another PORT."
        ) from error
