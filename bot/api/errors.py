"""Whatever goes wrong with a request, as one shape of JSON under the status that fits."""

from http import HTTPStatus

import psycopg
import structlog
from aiohttp import web
from aiohttp.typedefs import Handler

from bot.api.shapes import Problem
from graph.desk.access import RefusedError
from graph.desk.lifecycle import GoneError

log = structlog.get_logger()

NO_TICKET = "No ticket has that reference."
_HEADERS = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "5"},
}


class ApiError(Exception):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


@web.middleware
async def as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except ApiError as error:
        return _response(error.status, str(error))
    except GoneError:
        return _response(HTTPStatus.NOT_FOUND, NO_TICKET)
    except RefusedError as refusal:
        return _response(HTTPStatus.CONFLICT, str(refusal))
    except web.HTTPMethodNotAllowed as error:
        allowed = error.headers["Allow"]
        return _response(HTTPStatus.METHOD_NOT_ALLOWED, f"Use {allowed}.", Allow=allowed)
    except web.HTTPNotFound:
        return _response(HTTPStatus.NOT_FOUND, "There is no such route. See /api/v1/openapi.json.")
    except psycopg.OperationalError:
        return _response(HTTPStatus.SERVICE_UNAVAILABLE, "The database is away. Try again.")
    except Exception:
        log.exception("API request failed")
        return _response(HTTPStatus.INTERNAL_SERVER_ERROR, "It failed. The log says where.")


def _response(status: HTTPStatus, message: str, **headers: str) -> web.Response:
    problem = Problem(error=message).model_dump()
    return web.json_response(problem, status=status, headers=_HEADERS.get(status, {}) | headers)
