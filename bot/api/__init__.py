"""The API under /api/v1: who may call it, and how a request reaches its operation."""

import hmac
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus

from aiohttp import web

from bot.api import openapi
from bot.api.errors import ApiError, as_json
from bot.api.operation import Call, Operation
from bot.api.tickets import OPERATIONS
from bot.context import Bot

PREFIX = "/api"


@dataclass
class Api:
    token: str
    bot: Bot | None = None  # while the process takes work in

    def application(self) -> web.Application:
        """To be mounted at PREFIX."""
        app = web.Application(middlewares=[as_json])
        document = openapi.document(f"{PREFIX}/v1", OPERATIONS)

        async def describe(_: web.Request) -> web.Response:
            return web.json_response(document)

        app.router.add_get("/v1/openapi.json", describe)
        for each in OPERATIONS:
            app.router.add_route(each.method, f"/v1{each.path}", partial(self._answer, each))
        return app

    async def _answer(self, operation: Operation, request: web.Request) -> web.Response:
        self._require_token(request)
        if self.bot is None:
            raise ApiError(HTTPStatus.SERVICE_UNAVAILABLE, "Not taking requests. Try again.")
        answer = await operation.run(await Call.of(self.bot, operation, request))
        return web.json_response(answer.model_dump(mode="json"), status=operation.status)

    def _require_token(self, request: web.Request) -> None:
        scheme, _, given = request.headers.get("Authorization", "").partition(" ")
        is_right = hmac.compare_digest(_bytes(given.strip()), _bytes(self.token))
        if not (is_right and scheme.lower() == "bearer"):
            raise ApiError(
                HTTPStatus.UNAUTHORIZED, "Send TELLONCE_API_TOKEN as `Authorization: Bearer TOKEN`."
            )


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
