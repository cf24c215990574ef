"""A script's side of the API."""

import json

import aiohttp

TOKEN = "a-token-for-tests"


def client_of(url):
    """Calls a path under /api/v1, and gives the status and the JSON."""

    async def call(method, path, body=None, headers=None):
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        headers = {"Authorization": f"Bearer {TOKEN}"} | (headers or {})
        async with aiohttp.request(
            method, f"{url}/api/v1{path}", data=data, headers=headers
        ) as response:
            return response.status, await response.json()

    return call
