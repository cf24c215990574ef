"""Answering the app over HTTP: tokens are checked, faults strike and every call is recorded."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from aiohttp import web

from bot.sandbox.api import chat, conversations, directory, views
from bot.sandbox.api.arguments import Arguments
from bot.sandbox.errors import SlackError
from bot.sandbox.faults import Faults
from bot.sandbox.workspace import Workspace
from bot.slack.inbound import Json

METHODS = chat.METHODS | conversations.METHODS | directory.METHODS | views.METHODS


@dataclass(eq=False)
class Call:
    """`refusal` is Slack's own objection, `fault` an injected one, and `at` is monotonic time."""

    method: str
    arguments: Json
    refusal: SlackError | None = None
    fault: str | None = None
    at: float = field(default_factory=time.monotonic, repr=False)


class WebApi:
    def __init__(self, workspace: Workspace, faults: Faults, calls: list[Call]) -> None:
        self._workspace = workspace
        self._faults = faults
        self._calls = calls

    def routes(self) -> list[web.RouteDef]:
        return [
            web.route("*", "/api/{method}", self._method),
            web.post("/respond/{key}", self._response_url),
            web.get("/files/{id}/{name}", self._file),
        ]

    async def _method(self, request: web.Request) -> web.Response:
        call = Call(request.match_info["method"], await _arguments(request))
        token = call.arguments.pop("token", None) or _bearer(request)

        def work() -> Json:
            if call.method not in METHODS:
                raise SlackError("unknown_method")
            self._authenticate(call.method, token)
            return METHODS[call.method](Arguments(self._workspace, call.arguments))

        return await self._answer(request, call, work, refusal_status=200)

    async def _response_url(self, request: web.Request) -> web.Response:
        call = Call("response_url", await _arguments(request))

        def work() -> Json:
            responder = self._workspace.grants.use_responder(request.match_info["key"])
            return chat.respond(Arguments(self._workspace, call.arguments), responder)

        return await self._answer(request, call, work, refusal_status=404)

    async def _file(self, request: web.Request) -> web.Response:
        file = self._workspace.files.get(request.match_info["id"])
        call = Call("file", {"file": request.match_info["id"]})

        def perform() -> web.Response:
            token, scopes = self._workspace.credentials.bot_token, self._workspace.scopes
            if (
                file
                and file.upload.readable
                and _bearer(request) == token
                and "files:read" in scopes
            ):
                return web.Response(body=file.upload.content, content_type=file.upload.mimetype)
            # Slack's file host does not refuse: it shows its sign-in page.
            call.refusal = SlackError("not_authed")
            return web.Response(text="<h1>Sign in to Slack</h1>", content_type="text/html")

        return await self._run(request, call, perform)

    def _authenticate(self, method: str, token: str) -> None:
        credentials = self._workspace.credentials
        if not token:
            raise SlackError("not_authed")
        if token not in (credentials.bot_token, credentials.app_token):
            raise SlackError("invalid_auth")
        if (token == credentials.app_token) != (method == "apps.connections.open"):
            raise SlackError("not_allowed_token_type")

    async def _answer(
        self, request: web.Request, call: Call, work: Callable[[], Json], refusal_status: int
    ) -> web.Response:
        def perform() -> web.Response:
            headers = {"x-oauth-scopes": ",".join(sorted(self._workspace.scopes))}
            try:
                return web.json_response({"ok": True, **work()}, headers=headers)
            except SlackError as error:
                call.refusal = error
                return web.json_response(_refusal(error), status=refusal_status, headers=headers)
            finally:
                self._workspace.changes.announce()

        return await self._run(request, call, perform)

    async def _run(
        self, request: web.Request, call: Call, perform: Callable[[], web.Response]
    ) -> web.Response:
        self._calls.append(call)
        self._workspace.changes.announce()
        fault = self._faults.strike(call.method, call.arguments)
        if fault is None:
            return perform()
        call.fault = fault.name
        response = await fault.effect(perform)
        if response is not None:
            return response
        if request.transport:
            request.transport.abort()
        return web.Response()


async def _arguments(request: web.Request) -> Json:
    if request.content_type != "application/json" or not await request.read():
        return {**request.query, **await request.post()}
    try:
        body = {**await request.json()}
    except (ValueError, TypeError):
        refusal = '{"ok": false, "error": "invalid_json"}'
        raise web.HTTPOk(text=refusal, content_type="application/json") from None
    return {**request.query, **{key: value for key, value in body.items() if value is not None}}


def _bearer(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def _refusal(error: SlackError) -> Json:
    answer = {"ok": False, "error": error.code}
    if error.code == "missing_scope":
        return answer | {"needed": error.details[0]}
    if error.details:
        return answer | {"response_metadata": {"messages": [f"[ERROR] {d}" for d in error.details]}}
    return answer
