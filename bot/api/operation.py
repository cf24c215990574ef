"""An operation of the API, and a call of it whose input has been checked."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, Generic, TypeVar

from aiohttp import web
from pydantic import BaseModel, ValidationError

from bot.api.errors import ApiError
from bot.api.shapes import MAX_BODY_BYTES, Given
from bot.context import Bot
from kb.text import excerpt, storable

IDEMPOTENCY_KEY = "Idempotency-Key"


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    run: Callable[["Call[Any]"], Awaitable[BaseModel]]  # its name and docstring are published
    takes: type[Given]  # the query of a GET, and the body of a POST
    gives: type[BaseModel]
    status: HTTPStatus = HTTPStatus.OK
    is_keyed: bool = False


Input = TypeVar("Input", bound=Given)


@dataclass(frozen=True)
class Call(Generic[Input]):
    bot: Bot
    given: Input
    reference: str
    key: str | None

    @staticmethod
    async def of(bot: Bot, operation: Operation, request: web.Request) -> "Call[Given]":
        reference = storable(request.match_info.get("reference", ""))
        key = storable(request.headers.get(IDEMPOTENCY_KEY, "")) or None
        try:
            if operation.method == "GET":
                return Call(bot, operation.takes.model_validate(_query(request)), reference, key)
            given = operation.takes.model_validate_json(await _body(request))
        except ValidationError as error:
            raise _invalid(error) from None
        return Call(bot, given, reference, key)


def _query(request: web.Request) -> dict[str, object]:
    """A name that is given twice is a list, which no parameter takes."""
    values = {name: request.query.getall(name) for name in request.query}
    return {name: each if each[1:] else each[0] for name, each in values.items()}


async def _body(request: web.Request) -> bytes:
    try:
        return await request.clone(client_max_size=MAX_BODY_BYTES).read()
    except web.HTTPRequestEntityTooLarge:
        raise ApiError(
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"A body is at most {MAX_BODY_BYTES:,} bytes."
        ) from None
    except web.RequestPayloadError:
        raise ApiError(HTTPStatus.BAD_REQUEST, "The body could not be read.") from None


def _invalid(error: ValidationError) -> ApiError:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return ApiError(HTTPStatus.BAD_REQUEST, f"{first['msg']}.")
    place = excerpt(".".join(map(str, first["loc"])), 60) or "The request"
    cause = first["msg"].removeprefix("Value error, ")
    return ApiError(HTTPStatus.UNPROCESSABLE_ENTITY, f"{place} is not valid: {cause}.")
