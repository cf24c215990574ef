"""An idle bot's reply time, and its rate under 300 complaints at once."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from statistics import median, quantiles

import psutil

from bench.speed import stage, words
from bench.speed.stage import Figure, ms
from bench.workplace import Workplace, renewed

_IDLE_SAMPLES = 33
_AT_ONCE = 300
_ROUNDS = 5
_CALM_CPU_PERCENT = 30


@dataclass(frozen=True)
class _Rush:
    rate: float
    reply_p99: float
    slowest_ack: float


async def idle(site: Workplace) -> AsyncIterator[Figure]:
    async with stage.baseline(site) as yardstick, renewed(site) as place, stage.tellonce(place):
        crowds = [(each, stage.newcomers(each, _IDLE_SAMPLES)) for each in (yardstick, place)]
        texts = words.complaints()
        for who in ("a new customer", "a returning customer"):
            plain, ours = await stage.idle_medians(crowds, texts)
            yield stage.within_idle_target(f"Idle reply to {who}, median", ours, plain)
        askers = [(place, stage.newcomers(place, _IDLE_SAMPLES))]
        [answered] = await stage.idle_medians(askers, words.questions())
        yield Figure("Idle reply with a re-ranked passage, median", ms(answered))


async def rush(site: Workplace) -> AsyncIterator[Figure]:
    """In each round the baseline runs between Tellonce's two runs, so both are close to it."""
    varied, plain, alike = [], [], []
    for _ in range(_ROUNDS):
        async with renewed(site) as place, stage.tellonce(place):
            varied.append(await _rush(place, words.complaints()))
        async with stage.baseline(site) as place:
            plain.append((await _rush(place, words.complaints())).rate)
            await _calm()
        async with renewed(site) as place, stage.tellonce(place):
            alike.append(await _rush(place, words.one_fault()))
    for what, runs in (("varied faults", varied), ("one fault", alike)):
        shares = [run.rate / rate for run, rate in zip(runs, plain, strict=True)]
        result = (
            f"{median(run.rate for run in runs):.1f} a second against {median(plain):.1f}: "
            f"{median(shares):.2f} of it ({min(shares):.2f} to {max(shares):.2f}); "
            f"reply p99 {median(run.reply_p99 for run in runs):.1f} s"
        )
        yield Figure(f"{_AT_ONCE} at once, {what}", result, "at least 0.75", median(shares) >= 0.75)
        slowest_ack = max(run.slowest_ack for run in runs)
        yield Figure("Its slowest acknowledgement", ms(slowest_ack), "under 3 s", slowest_ack < 3)


async def _rush(place: Workplace, texts: Iterator[str]) -> _Rush:
    await stage.idle_medians([(place, stage.newcomers(place, 5))], words.complaints(seed=1))
    first_event = len(place.slack.delivery.envelopes)
    messages = stage.write(place, stage.newcomers(place, _AT_ONCE), texts)
    times = await stage.reply_times(place, messages)
    events = place.slack.delivery.envelopes[first_event:]
    # One that had to be sent again took longer than Slack waits.
    acks = [3.0 if each.failures else each.ack_seconds or 0 for each in events]
    return _Rush(_AT_ONCE / max(times), quantiles(times, n=100)[-1], max(acks))


async def _calm() -> None:
    """Waits for the baseline's retains, which would otherwise slow the next measurement."""
    for _ in range(120):
        if await asyncio.to_thread(psutil.cpu_percent, 1) < _CALM_CPU_PERCENT:
            return
