"""Setting up one measurement, and timing replies by Slack's own clock."""

import asyncio
import sys
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from secrets import token_urlsafe
from statistics import median

import psycopg

from bench.processes import Process
from bench.workplace import Workplace, renewed
from bot.sandbox import Message, Person
from tests.support.outside import as_environment
from tests.support.webhooks import WebhookReceiver

_BASELINE = (sys.executable, str(Path(__file__).with_name("baseline.py")))
_ROOT = Path(__file__).parents[2]
_DOCUMENTS = (_ROOT / "bot/sandbox/demo/handbook", *sorted(_ROOT.glob("docs/*.md")))
_PATIENCE_SECONDS = 900
_WARM_UPS = 3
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
    """With documents loaded, and with webhooks and the API on."""
    await stock(place)
    async with WebhookReceiver() as receiver:
        outside = as_environment(receiver.settings | {"api_token": token_urlsafe()})
        async with Process(place.environment() | outside | settings, place.folder) as process:
            await process.start(events_from=place.slack)
            yield process


async def stock(place: Workplace) -> None:
    """The starter articles, and as documents the demo's handbook and our own manual."""
    await command(place, "kb", "starter")
    await command(place, "docs", "add", *map(str, _DOCUMENTS))


@asynccontextmanager
async def baseline(site: Workplace) -> AsyncIterator[Workplace]:
    """Gives it a place of its own, so that Tellonce can run beside it."""
    async with renewed(site, "baseline") as place:
        await command(place, "migrate")  # only so that `quiet` has queues to find empty
        async with Process(place.environment(), place.folder, _BASELINE) as process:
            await process.start(events_from=place.slack)
            yield place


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


async def idle_reply_time(place: Workplace, person: Person, text: str) -> float:
    """The bot is idle again when this returns."""
    [seconds] = await reply_times(place, write(place, [person], iter([text])))
    await quiet(place)
    await asyncio.sleep(0.3)  # the baseline has no queue that says when its retain is done
    return seconds


async def idle_medians(
    crowds: Sequence[tuple[Workplace, Sequence[Person]]], texts: Iterator[str]
) -> list[float]:
    """Each text goes to each place in turn, so that the machine's drift tells on all alike."""
    times: list[list[float]] = [[] for _ in crowds]
    for number, text in zip(range(len(crowds[0][1])), texts, strict=False):
        for its_times, (place, people) in zip(times, crowds, strict=True):
            its_times.append(await idle_reply_time(place, people[number], text))
    return [warm_median(each) for each in times]


def warm_median(times: Sequence[float]) -> float:
    return median(times[_WARM_UPS:])


async def quiet(place: Workplace, queues: Sequence[str] = ("turns", "memory")) -> None:
    await place.slack.delivered()
    async with (
        asyncio.timeout(_PATIENCE_SECONDS),
        await psycopg.AsyncConnection.connect(place.database_url, autocommit=True) as conn,
    ):
        while (await conn.execute(_WORK_LEFT, [list(queues)])).rowcount:  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def until(place: Workplace, sql: str) -> None:
    """Returns once the query gives a row."""
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while not await query(place, sql):  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def query(place: Workplace, sql: str) -> list[tuple[object, ...]]:
    async with await psycopg.AsyncConnection.connect(place.database_url, autocommit=True) as conn:
        cursor = await conn.execute(sql)
        return await cursor.fetchall() if cursor.description else []


def within_idle_target(measure: str, ours: float, plain: float) -> Figure:
    result = f"{ms(ours)} against {ms(plain)}: {ours / plain:.1f} times"
    return Figure(measure, result, "at most 2.5 times", ours <= 2.5 * plain)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"
