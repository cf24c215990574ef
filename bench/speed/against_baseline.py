"""An idle bot's reply time, and its rate under 300 complaints at once."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from statistics import quantiles

import psutil

from bench.speed import stage, words
from bench.speed.stage import Figure, ms
from bench.workplace import Workplace, renewed

_IDLE_SAMPLES = 33
_AT_ONCE = 300
_CALM_CPU_PERCENT = 30


async def idle(site: Workplace) -> AsyncIterator[Figure]:
    medians = {}
    for bot in (stage.baseline, stage.tellonce):
        async with renewed(site) as place, bot(place):
            people, texts = stage.newcomers(place, _IDLE_SAMPLES), words.complaints()
            medians[bot] = [await stage.idle_median(place, people, texts) for _ in range(2)]
    for index, who in enumerate(("a new customer", "a returning customer")):
        plain, ours = medians[stage.baseline][index], medians[stage.tellonce][index]
        result = f"{ms(ours)} against {ms(plain)}: {ours / plain:.1f} times"
        yield Figure(f"Idle reply to {who}, median", result, "at most 5 times", ours <= 5 * plain)


async def rush(site: Workplace) -> AsyncIterator[Figure]:
    async with renewed(site) as place, stage.baseline(place):
        plain, _, _ = await _rush(place, words.complaints())
        await _calm()
    for what, texts in (("varied faults", words.complaints()), ("one fault", words.one_fault())):
        async with renewed(site) as place, stage.tellonce(place):
            rate, p99, slowest_ack = await _rush(place, texts)
        result = f"{rate:.1f} a second against {plain:.1f}; reply p99 {p99:.1f} s"
        yield Figure(f"{_AT_ONCE} at once, {what}", result, "at least half", rate >= plain / 2)
        yield Figure("Its slowest acknowledgement", ms(slowest_ack), "under 3 s", slowest_ack < 3)


async def _rush(place: Workplace, texts: Iterator[str]) -> tuple[float, float, float]:
    await stage.idle_median(place, stage.newcomers(place, 5), words.complaints(seed=1))
    first_event = len(place.slack.delivery.envelopes)
    messages = stage.write(place, stage.newcomers(place, _AT_ONCE), texts)
    times = await stage.reply_times(place, messages)
    events = place.slack.delivery.envelopes[first_event:]
    # One that had to be sent again took longer than Slack waits.
    acks = [3.0 if each.failures else each.ack_seconds or 0 for each in events]
    return _AT_ONCE / max(times), quantiles(times, n=100)[-1], max(acks)


async def _calm() -> None:
    """Waits for the baseline's retains, which would otherwise slow the next measurement."""
    for _ in range(120):
        if await asyncio.to_thread(psutil.cpu_percent, 1) < _CALM_CPU_PERCENT:
            return
