"""A project's newest issues, with those that search does not show yet.

Search lags by seconds or minutes, but reading by key does not, and keys are given out in order.
"""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import datetime, timedelta
from http import HTTPStatus

from bot.outside.calls import OutsideError
from bot.outside.jira.client import Client, Json

_FIELDS = ("created", "labels", "summary")
_CLOCK_SKEW = timedelta(minutes=5)
_GAP_IN_KEYS = 3  # left by issues that were deleted, or that failed to be made


async def made_since(client: Client, project: str, since: datetime) -> AsyncGenerator[Json, None]:
    listed, older = set(), None
    jql = f'project = "{project}" ORDER BY created DESC'
    async with aclosing(client.search(jql, _FIELDS)) as newest:
        async for issue in newest:
            listed.add(number := int(issue["key"].rpartition("-")[2]))
            if datetime.fromisoformat(issue["fields"]["created"]) < since - _CLOCK_SKEW:
                older = number
                break
            yield issue
    number, last = older or max(min(listed, default=0) - _GAP_IN_KEYS, 0), max(listed, default=0)
    while (number := number + 1) <= last + _GAP_IN_KEYS:
        if number not in listed and (unlisted := await _read(client, f"{project}-{number}")):
            last = max(last, number)
            yield unlisted


async def _read(client: Client, key: str) -> Json | None:
    try:
        return await client.get(f"issue/{key}", fields=",".join(_FIELDS))
    except OutsideError as error:
        if error.status != HTTPStatus.NOT_FOUND:
            raise
        return None
