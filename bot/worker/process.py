"""The worker's side of a process: turns, retains and delivery, and their draining."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from bot.delivery.dispatch import Delivery
from bot.judging import Judging
from bot.registry import Registry
from bot.worker.queue import work_queue
from bot.worker.retains import sync_memory
from bot.worker.turns import Turns
from graph.services import Services
from graph.workflow import Workflow
from kb import jobs

# Together they stay inside the 30 seconds that process managers commonly allow.
_TURNS_GRACE_SECONDS = 14
_POSTS_GRACE_SECONDS = 6
_RETAINS_AT_ONCE = 2


@asynccontextmanager
async def working(registry: Registry, judging: Judging, remember: bool) -> AsyncIterator[None]:
    bot = registry.bot
    services = Services(judging.judge, bot.office, bot.directory, bot.memory, remember)
    delivery = Delivery(bot, registry.posts)
    turns = Turns(bot, judging, services, Workflow(services), delivery.wake)
    async with asyncio.TaskGroup() as tasks:
        posting = tasks.create_task(delivery.run())
        work = partial(work_queue, bot.db, grace_seconds=_TURNS_GRACE_SECONDS)
        retain = partial(sync_memory, bot)
        queues = [
            tasks.create_task(each)
            for each in (
                work(
                    jobs.TURNS,
                    turns.run,
                    concurrency=bot.settings.concurrency,
                    model_seconds=judging.model_seconds,
                ),
                work(jobs.MEMORY, retain, concurrency=_RETAINS_AT_ONCE, grace_seconds=0),
                *(work(name, job, concurrency=1) for name, job in registry.jobs.items()),
                *(loop() for loop in registry.loops),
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
