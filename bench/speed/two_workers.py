"""Two workers on one PostgreSQL under a rush: order, sharing, and what runs out first."""

import asyncio
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, suppress
from time import monotonic

import psutil

from bench.processes import Process
from bench.speed import stage, words
from bench.speed.stage import Figure, ms
from bench.workplace import Workplace, renewed
from bot.sandbox import Message

_CUSTOMERS = 100
_MESSAGES_EACH = 3


async def pair(site: Workplace) -> AsyncIterator[Figure]:
    async with renewed(site) as place, AsyncExitStack() as running:
        await stage.stock(place)
        intake, *workers = [
            await running.enter_async_context(
                Process.in_role(role, place.environment(), place.folder)
            )
            for role in ("intake", "worker", "worker")
        ]
        await asyncio.gather(intake.start(events_from=place.slack), *(w.start() for w in workers))
        texts = words.complaints()
        stage.write(place, stage.newcomers(place, 10), texts)
        await stage.quiet(place)
        people, warm_ups = stage.newcomers(place, _CUSTOMERS), [*map(_turns, workers)]
        before, began = _cpu_seconds(intake, workers), monotonic()
        rounds = []
        for _ in range(_MESSAGES_EACH):
            rounds.append(stage.write(place, people, texts))
            await place.slack.delivered()  # so that they are stored in the order written
        await stage.quiet(place, queues=["turns"])
        seconds, after = monotonic() - began, _cpu_seconds(intake, workers)
        turns = [_turns(each) - earlier for each, earlier in zip(workers, warm_ups, strict=True)]
    in_order = sum(_answered_in_order(theirs) for theirs in zip(*rounds, strict=True))
    result = f"{in_order} of {_CUSTOMERS}"
    yield Figure("Two workers: customers answered in order", result, "all", in_order == _CUSTOMERS)
    shared = min(turns) >= sum(turns) / 3
    yield Figure("Turns taken by each", f"{turns[0]} and {turns[1]}", "a third or more", shared)
    spent = {name: after[name] - before[name] for name in after}
    busy = sum(spent.values()) / seconds / (os.cpu_count() or 1)
    yield Figure(
        "Their rate", f"{sum(turns) / seconds:.1f} a second, with the CPUs {busy:.0%} busy"
    )
    each = ", ".join(f"{name} {ms(cpu / sum(turns))}" for name, cpu in spent.items())
    yield Figure("CPU for each turn", each)


def _turns(worker: Process) -> int:
    return sum('"turn done"' in line for line in worker.log)


def _answered_in_order(messages: Sequence[Message]) -> bool:
    times = [float(each.replies[0].ts) for each in messages if each.replies]
    return len(times) == len(messages) and times == sorted(times)


def _cpu_seconds(intake: Process, workers: Sequence[Process]) -> dict[str, float]:
    """A worker's first thread is its event loop, and the others run the models."""
    ours = [psutil.Process(each.pid) for each in workers]
    loops = sum(t.user_time + t.system_time for p in ours for t in p.threads() if t.id == p.pid)
    family = psutil.Process().children(recursive=True)
    return {
        "event loops": loops,
        "embedding": sum(map(_used, ours)) - loops,
        "intake": _used(psutil.Process(intake.pid)),
        "PostgreSQL": sum(_used(each) for each in family if _runs(each, "postgres")),
        "Hindsight": sum(_used(each) for each in family if _runs(each, "hindsight_main")),
        "the local Slack": _used(psutil.Process()),
    }


def _runs(process: psutil.Process, program: str) -> bool:
    with suppress(psutil.NoSuchProcess):
        return program in " ".join(process.cmdline())
    return False


def _used(process: psutil.Process) -> float:
    with suppress(psutil.NoSuchProcess):
        return sum(process.cpu_times()[:2])
    return 0
