"""The worker's side of a process: turns, retains and delivery, and their draining."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from bot.context import Bot
from bot.images import Images
from bot.judging import Judging
from bot.work.delivery import Delivery
from bot.work.queue import work_queue
from bot.work.retains import sync_memory
from bot.work.turn import Turns
from graph.engines.base import Image
from graph.services import Services
from graph.workflow import Workflow
from kb import jobs, outbox
from kb.entries import File

# Together they stay inside the 30 seconds that process managers commonly allow.
_TURNS_GRACE_SECONDS = 14
_POSTS_GRACE_SECONDS = 6
_RETAINS_AT_ONCE = 2


@dataclass(frozen=True)
class SlackChat:
    bot: Bot
    photos: Images

    async def images(self, files: Sequence[File]) -> list[Image]:
        return await self.photos.fetch(files)

    async def supervisors_can_read(self, channel: str) -> bool:
        return await self.bot.directory.supervisors_can_read(channel)


@asynccontextmanager
async def working(
    bot: Bot, judging: Judging, photos: Images, remember: bool
) -> AsyncIterator[None]:
    services = Services(judging.judge, bot.office, SlackChat(bot, photos), bot.memory, remember)
    delivery = Delivery(bot)
    turns = Turns(bot, judging, Workflow(services), delivery.wake)
    await _unpark(bot)
    async with asyncio.TaskGroup() as tasks:
        posting = tasks.create_task(delivery.run())
        concurrency = bot.settings.concurrency
        queues = [
            tasks.create_task(
                work_queue(bot.db, name, job, concurrency=at_once, grace_seconds=grace)
            )
            for name, job, at_once, grace in (
                (jobs.TURNS, turns.run, concurrency, _TURNS_GRACE_SECONDS),
                (jobs.MEMORY, partial(sync_memory, bot), _RETAINS_AT_ONCE, 0),
            )
        ]
        try:
            yield
        finally:
            for queue in queues:
                queue.cancel()
            await asyncio.wait(queues)
            delivery.drain()
            await asyncio.wait([posting], timeout=_POSTS_GRACE_SECONDS)
            posting.cancel()


async def _unpark(bot: Bot) -> None:
    """A parked post waits for a better token or scope, and those come with a restart."""
    async with bot.db.connection() as conn:
        parked = [post.id for post in await outbox.undelivered(conn) if post.state == "parked"]
        await outbox.send_again(conn, parked)
