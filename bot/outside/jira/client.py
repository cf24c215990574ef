"""Jira's REST API: signing in, its failures, and its two ways of paging."""

import json
from base64 import b64encode
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import aiohttp

from bot.outside.calls import UNANSWERED_DOUBT_SECONDS, OutsideError, calling, require_success
from kb.text import excerpt

Json = dict[str, Any]

_TIMEOUT = aiohttp.ClientTimeout(total=10)
_PAGE = 100


class Client:
    def __init__(self, url: str, email: str, token: str) -> None:
        self.url = url.rstrip("/")
        self._headers = {
            "Authorization": f"Basic {b64encode(f'{email}:{token}'.encode()).decode()}",
            "Accept": "application/json",
            # Statuses and resolutions are known by name, which the account's language would change.
            "Accept-Language": "en",
            "X-Force-Accept-Language": "true",
        }
        self._session: aiohttp.ClientSession | None = None

    async def aclose(self) -> None:
        if self._session:
            await self._session.close()

    async def get(self, path: str, **query: str | int) -> Json:
        return await self._call("GET", path, params=query)

    async def post(self, path: str, body: Json) -> Json:
        return await self._call("POST", path, json=body)

    async def listed(self, path: str, *keys: str) -> list[Json]:
        """Every page of a list that is paged by offset, and held under one of these keys."""
        items: list[Json] = []
        while True:
            page = await self.get(path, startAt=len(items), maxResults=_PAGE)
            found: list[Json] = next((page[key] for key in keys if page.get(key)), [])
            items += found
            if not found or len(items) >= page.get("total", 0):
                return items

    async def search(self, jql: str, fields: Sequence[str]) -> AsyncGenerator[Json, None]:
        """Its index lags by seconds or minutes."""
        request = {"jql": jql, "fields": fields, "maxResults": _PAGE}
        while True:
            page = await self.post("search/jql", request)
            for issue in page["issues"]:
                yield issue
            if not page.get("nextPageToken"):
                return
            request["nextPageToken"] = page["nextPageToken"]

    async def _call(self, method: str, path: str, **request: Any) -> Json:
        self._session = self._session or aiohttp.ClientSession(
            headers=self._headers, timeout=_TIMEOUT, cookie_jar=aiohttp.DummyCookieJar()
        )
        url = f"{self.url}/rest/api/3/{path}"
        async with calling(self._session, method, url, **request) as response:
            body = _parsed(await response.read())
        # With a bad token, a search succeeds as nobody's, and finds nothing.
        if "FAILED" in response.headers.get("X-Seraph-LoginReason", ""):
            raise OutsideError("status 401", HTTPStatus.UNAUTHORIZED)
        fields = ", ".join((body or {}).get("errors") or ())  # their messages can quote a value
        require_success(response, f", about {excerpt(fields, 120)}" if fields else "")
        if body is None:
            raise OutsideError("not Jira's answer", doubt_seconds=UNANSWERED_DOUBT_SECONDS)
        return body


def _parsed(content: bytes) -> Json | None:
    with suppress(ValueError):
        if isinstance(body := json.loads(content or b"{}"), dict):
            return body
    return None
