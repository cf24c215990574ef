"""The page's server. It has no sign-in, so it answers only its own page, on loopback."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from bot.features.report import formats
from bot.sandbox.demo.actions import ACTIONS, first
from bot.sandbox.demo.screen import screen
from bot.sandbox.demo.stage import Stage, open_stage
from bot.sandbox.demo.story import Story
from bot.sandbox.demo.whereabouts import Whereabouts, announced
from bot.sandbox.errors import SlackError
from bot.settings import Settings
from graph.language.embedding import Embedder
from kb.reports import figures

_STATIC = Path(__file__).with_name("static")
_MOST_MEGABYTES = 20
# The clock and the state of memory change unannounced, so a quiet poll ends this soon.
_POLL_SECONDS = 2
_PHOTO_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
# The report carries its own styles, and its own policy for them.
_REPORTS_HEADERS = {"Content-Security-Policy": "frame-ancestors 'none'"}


@asynccontextmanager
async def serving_page(settings: Settings, listener: socket.socket) -> AsyncIterator[Stage]:
    embedder = Embedder(settings.embedding_model_folder)
    async with open_stage(settings, embedder) as stage, announced(stage) as whereabouts:
        story = Story(partial(open_stage, settings, embedder), stage.slack.changes.announce)
        app = _Page(stage, story, whereabouts).app()
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield stage
        finally:
            await runner.cleanup()
            await story.stop()


class _Page:
    def __init__(self, stage: Stage, story: Story, whereabouts: Whereabouts) -> None:
        self._stage = stage
        self._story = story
        self._whereabouts = whereabouts

    def app(self) -> web.Application:
        app = web.Application(
            middlewares=[_own_page_only, _explain], client_max_size=_MOST_MEGABYTES * 2**20
        )
        app.router.add_get("/", self._index)
        app.router.add_get("/screen", self._screen)
        app.router.add_get("/files/{id}/{name}", self._file)
        app.router.add_get("/report", self._report)
        app.router.add_post("/play", self._play)
        app.router.add_post("/act/{name}", self._act)
        app.router.add_static("/static", _STATIC)
        return app

    async def _index(self, _: web.Request) -> web.FileResponse:
        return web.FileResponse(_STATIC / "index.html")

    async def _screen(self, request: web.Request) -> web.Response:
        """Answers once anything has changed since the version that the page has `seen`."""
        stage, query, changes = self._stage, request.query, self._stage.slack.changes
        with suppress(TimeoutError):
            async with asyncio.timeout(_POLL_SECONDS):
                await changes.until(lambda: str(changes.count) != query.get("seen"))
        if request.transport is None:  # the page has gone, and the bot may have too
            raise web.HTTPNoContent
        version = changes.count
        people = {each.id: each for each in stage.cast.roles}
        person = people.get(query.get("person", ""), stage.cast.colleagues[0])
        return web.json_response(
            {
                **await screen(stage, person, query.get("channel", "")),
                "version": version,
                "memory": await stage.memory_is_up(),
                "story": self._story.describe(),
            }
        )

    async def _file(self, request: web.Request) -> web.Response:
        file = self._stage.slack.files.get(request.match_info["id"])
        if file is None:
            raise web.HTTPNotFound
        # Anything else, such as HTML or SVG, could run as this page.
        is_photo = file.upload.mimetype in _PHOTO_TYPES
        content_type = file.upload.mimetype if is_photo else "application/octet-stream"
        return web.Response(body=file.upload.content, content_type=content_type)

    async def _report(self, _: web.Request) -> web.Response:
        now, zone = self._stage.slack.clock.now(), self._stage.settings.time_zone
        week = figures.Week.up_to(now.astimezone(zone).date(), zone)
        async with self._stage.service.db.connection() as conn:
            page = formats.as_page(await figures.of_week(conn, week, now))
        return web.Response(text=page, content_type="text/html", headers=_REPORTS_HEADERS)

    async def _play(self, _: web.Request) -> web.Response:
        self._story.play()
        return web.Response()

    async def _act(self, request: web.Request) -> web.Response:
        if request.match_info["name"] not in ACTIONS:
            raise web.HTTPNotFound
        action = ACTIONS[request.match_info["name"]].model_validate_json(await request.read())
        people = self._stage.cast.roles
        person = first((each for each in people if each.id == action.person), "person")
        notice = await action.run(self._stage, person)
        self._whereabouts.note()
        return web.Response(text=notice)


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    # Checking the host stops a site that points its own name at loopback.
    is_local = request.url.host in ("127.0.0.1", "localhost")
    is_ours = request.headers.get("Origin") == f"http://{request.host}"
    if not is_local or not (is_ours or request.method in ("GET", "HEAD")):
        raise web.HTTPForbidden(text="The demo answers only its own page, on localhost.")
    response = await handler(request)
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


@web.middleware
async def _explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Turns a refusal into one line for the page to show."""
    try:
        return await handler(request)
    except SlackError as error:
        return web.Response(status=400, text=" ".join(error.details) or error.code)
    except ValidationError as error:
        return web.Response(status=400, text=f"That was not sent. {error.errors()[0]['msg']}.")
    except web.HTTPRequestEntityTooLarge:
        return web.Response(status=413, text=f"That is over {_MOST_MEGABYTES} MB once encoded.")
