"""Calling another system over HTTP, and what a failure says about trying again."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Any

import aiohttp

# For how long a request may yet take effect: one that nobody answered, and one that failed there.
UNANSWERED_DOUBT_SECONDS = 45
_FAILED_DOUBT_SECONDS = 3
_LONGEST_REST_SECONDS = 3600
_GATEWAY_GAVE_UP = (HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT)


class OutsideError(Exception):
    """Its text is stored, logged and shown to operators, so it never quotes an answer."""

    def __init__(
        self, reason: str, status: int = 0, *, rest_seconds: float = 0, doubt_seconds: float = 0
    ) -> None:
        super().__init__(reason)
        self.status = status
        self.rest_seconds = rest_seconds
        self.doubt_seconds = doubt_seconds


@asynccontextmanager
async def calling(
    session: aiohttp.ClientSession, method: str, url: str, **request: Any
) -> AsyncIterator[aiohttp.ClientResponse]:
    """A redirect is not followed: it would take customers' data to a place that nobody chose."""
    try:
        async with session.request(method, url, allow_redirects=False, **request) as response:
            yield response
    except (aiohttp.ClientConnectorError, aiohttp.InvalidURL) as error:
        raise OutsideError("no connection") from error
    except (aiohttp.ClientError, TimeoutError) as error:
        raise OutsideError("no answer", doubt_seconds=UNANSWERED_DOUBT_SECONDS) from error


def require_success(response: aiohttp.ClientResponse, detail: str = "") -> None:
    if HTTPStatus.OK <= (status := response.status) < HTTPStatus.MULTIPLE_CHOICES:
        return
    doubt = _FAILED_DOUBT_SECONDS if status >= HTTPStatus.INTERNAL_SERVER_ERROR else 0
    raise OutsideError(
        f"status {status}{detail}",
        status,
        rest_seconds=min(_seconds(response.headers.get("Retry-After", "")), _LONGEST_REST_SECONDS),
        doubt_seconds=UNANSWERED_DOUBT_SECONDS if status in _GATEWAY_GAVE_UP else doubt,
    )


def _seconds(retry_after: str) -> float:
    """It is a number of seconds, or a date."""
    with suppress(ValueError):
        return max(0, float(retry_after))
    with suppress(ValueError, TypeError):
        return max(0, (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds())
    return 0
