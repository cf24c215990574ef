"""Reaching Hindsight from a command."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic

import click

from bot.resources import open_hindsight
from bot.settings import Settings
from graph.memory.hindsight import Memory

_OWN_SERVER_SECONDS = 3
_EMBEDDED_START_SECONDS = 120


@asynccontextmanager
async def open_memory(settings: Settings) -> AsyncIterator[Memory]:
    """Waits for an embedded server to start. Whether it answers is then in `Memory.up`."""
    patience = _OWN_SERVER_SECONDS if settings.hindsight_url else _EMBEDDED_START_SECONDS
    async with open_hindsight(settings) as endpoint:
        memory, deadline = Memory(endpoint.url, endpoint.api_key), monotonic() + patience
        try:
            await memory.probe()
            if not memory.up:
                click.echo("Waiting for Hindsight.", err=True)
            while not memory.up and monotonic() < deadline:
                await asyncio.sleep(0.5)
                await memory.probe()
            yield memory
        finally:
            await memory.aclose()
