"""Setting up one measurement, and timing replies by Slack's own clock."""

import asyncio
import sys
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median

import psycopg

from bench.processes import Process
from bench.workplace import Workplace
from bot.sandbox import Message, Person

_BASELINE = (sys.executable, str(Path(__file__).with_name("baseline.py")))
_PATIENCE_SECONDS = 900
_WORK_LEFT = """
    SELECT FROM procrastinate_jobs WHERE queue_name = ANY(%s)
    UNION ALL SELECT FROM outbox WHERE state = 'waiting' LIMIT 1
"""


@dataclass(frozen=True)
class Figure:
    measure: str
    result: str
    target: str = ""
    met: bool | None = None


@asynccontextmanager
async def tellonce(place: Workplace, **settings: str) -> AsyncIterator[Process]:
    """A bot that has the starter articles."""
    await command(place, "kb", "starter")
    async with Process(place.environment() | settings, place.folder) as process:
        await process.start(events_from=place.slack)
        yield process


@asynccontextmanager
async def baseline(place: Workplace) -> AsyncIterator[Process]:
    await command(place, "migrate")  # only so that `quiet` has queues to find empty
    async with Process(place.environment(), place.folder, _BASELINE) as process:
        await process.start(events_from=place.slack)
        yield process


async def command(place: Workplace, *words: str) -> None:
    process = Process(place.environment(), place.folder, ("tellonce", *words))
    if await process.run():
        raise RuntimeError("".join(process.log[-5:]))


def newcomers(place: Workplace, count: int) -> list[Person]:
    return [place.slack.add_user(f"Customer {len(place.slack.users)}") for _ in range(count)]


def write(place: Workplace, people: Iterable[Person], texts: Iterator[str]) -> list[Message]:
    """Each person writes one message, all at once, in a channel that is new to the bot."""
    slack = place.slack
    return [
        each.say(slack.add_channel(f"c{len(slack.channels)}", each), next(texts)) for each in people
    ]


async def reply_times(place: Workplace, messages: Sequence[Message]) -> list[float]:
    """Seconds from the first of the messages to each one's reply."""
    async with asyncio.timeout(_PATIENCE_SECONDS):
        for message in messages:
            while not message.replies:  # noqa: ASYNC110 (waking on each change would cost more)
                await asyncio.sleep(0.02)
    return [float(each.replies[0].ts) - float(messages[0].ts) for each in messages]


async def idle_median(place: Workplace, people: Sequence[Person], texts: Iterator[str]) -> float:
    """One message at a time, each once the last one's work is over. The first three warm up."""
    times = []
    for person in people:
        times += await reply_times(place, write(place, [person], texts))
        await quiet(place)
        await asyncio.sleep(0.3)  # the baseline has no queue that says when its retain is done
    return median(islice(times, 3, None))


async def quiet(place: Workplace, queues: Sequence[str] = ("turns", "memory")) -> None:
    await place.slack.delivered()
    async with (
        asyncio.timeout(_PATIENCE_SECONDS),
        await psycopg.AsyncConnection.connect(place.database_url, autocommit=True) as conn,
    ):
        while (await conn.execute(_WORK_LEFT, [list(queues)])).rowcount:  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def query(place: Workplace, sql: str) -> list[tuple[object, ...]]:
    async with await psycopg.AsyncConnection.connect(place.database_url, autocommit=True) as conn:
        cursor = await conn.execute(sql)
        return await cursor.fetchall() if cursor.description else []


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"
