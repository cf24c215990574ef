"""Filling in what could not be asked of the chat service before a message was acknowledged."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from graph.services import Services
from kb.cases.entries import File
from kb.messaging import inbox
from kb.messaging.inbox import Item


async def complete(services: Services, waiting: Sequence[Item]) -> list[Item]:
    return await asyncio.gather(*(_complete(services, item) for item in waiting))


async def _complete(services: Services, item: Item) -> Item:
    """It is stored, so that a turn that starts afresh or is handed over has the same words."""
    if item.text is None:
        return item
    text = await services.chat.completed(item.text, item.files)
    whole = replace(item, text=text, files=[File(id=f["id"], link=f["link"]) for f in item.files])
    if whole != item:
        async with services.db.connection() as conn:
            await inbox.complete(conn, whole)
    return whole
