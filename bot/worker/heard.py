"""Eyes on a customer's message while a model reads it.

They bypass the outbox, because a sign that came late would be false.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.slack.client import SlackClient, if_slack_answers
from graph.state import Contact

_UNNOTICED_SECONDS = 0.5


@asynccontextmanager
async def shown_as_heard(
    slack: SlackClient, contact: Contact, by_model: bool
) -> AsyncIterator[None]:
    expects_a_reply = contact.mode == "live" and not (contact.job or contact.taken_by)
    if not (by_model and expects_a_reply):
        yield
        return
    is_over = asyncio.Event()
    showing = asyncio.create_task(_show_until(is_over, slack, contact.channel, contact.lead.ts))
    try:
        yield
    finally:
        is_over.set()
        await showing


async def _show_until(is_over: asyncio.Event, slack: SlackClient, channel: str, ts: str) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(is_over.wait(), _UNNOTICED_SECONDS)
        return
    async with if_slack_answers("eyes not shown"):
        await slack.reactions_add(channel=channel, timestamp=ts, name="eyes")
    await is_over.wait()
    # Even after a failure: the answer may have been lost, or a dead worker may have left them.
    async with if_slack_answers("eyes not taken away"):
        await slack.reactions_remove(channel=channel, timestamp=ts, name="eyes")
