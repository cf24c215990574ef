"""`make chaos`: complaints through an intake and three workers, while everything keeps failing."""

import asyncio
import os
import signal
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from random import Random
from time import monotonic

import click
import psycopg

from bench.outside import Outside, open_outside
from bench.processes import Process
from bench.tally import KINDS, Complaint, Tally, count, tickets_named
from bench.workplace import Workplace, open_workplace
from bot.logs import configure_logging
from bot.sandbox import SlackError

_WORKERS = 3
_CHANNELS = 10
_SECONDS_A_COMPLAINT = 0.25
_SECONDS_BETWEEN_BLOWS = (3, 9)
_FROZEN_SECONDS = (10, 35)  # either side of a job's and a post's lease
_HELD_SHARE = 0.1
_DM_SHARE = 0.1
_PATIENCE_SECONDS = 600
_FAULTS = (
    "My laptop screen is flickering.",
    "The printer jams on every page.",
    "My phone will not charge any more.",
    "The left speaker of my headphones has no sound.",
    "Several keys on my keyboard have stopped working.",
    "My tablet keeps restarting by itself.",
)
_THREAT = "Fix it or you will hear from my lawyer."
_WORK_LEFT = """
    SELECT FROM inbox WHERE waiting
    UNION ALL SELECT FROM outbox WHERE state = 'waiting' OR recheck_at IS NOT NULL
    UNION ALL SELECT FROM dispatches
    UNION ALL SELECT FROM procrastinate_jobs WHERE queue_name = 'turns'
"""


@dataclass
class Storm:
    place: Workplace
    outside: Outside
    intake: Process
    workers: Sequence[Process]
    random: Random
    blows: Counter[str] = field(default_factory=Counter)
    _recovering: set[Process] = field(default_factory=set)

    async def rage(self, over: asyncio.Event) -> None:
        """Each kind of blow falls once before any falls again. Returns when all have healed."""
        deck = [self._kill_worker, self._freeze_worker, self._kill_intake, self._crash_database]
        self._upset_slack()
        self.outside.upset(Random(self.random.random()))
        async with asyncio.TaskGroup() as tasks:
            while not over.is_set():
                for blow in self.random.sample(deck, len(deck)):
                    await asyncio.sleep(self.random.uniform(*_SECONDS_BETWEEN_BLOWS))
                    tasks.create_task(blow())
        self.place.slack.faults.clear()
        self.outside.calm()

    def _upset_slack(self) -> None:
        faults = self.place.slack.faults
        for method in ("chat.postMessage", "chat.update"):
            faults.lose_answer(method, rate=0.04)
            faults.lose_answer(method, "internal_error", rate=0.02)
        faults.rate_limit("*", rate=0.01)
        faults.http_error("*", rate=0.01)

    async def _kill_worker(self) -> None:
        await self._kill(self.random.choice(self.workers), "worker kills")

    async def _kill_intake(self) -> None:
        await self._kill(self.intake, "intake kills")

    async def _kill(self, process: Process, name: str) -> None:
        if process in self._recovering:
            return
        self._recovering.add(process)
        self.blows[name] += 1
        await process.stop(signal.SIGKILL)
        while process in self._recovering:
            with suppress(RuntimeError):  # it met a failing Slack or database, and said so
                await process.start(self.place.slack if process is self.intake else None)
                self._recovering.remove(process)

    async def _freeze_worker(self) -> None:
        seconds = self.random.uniform(*_FROZEN_SECONDS)
        healthy = [each for each in self.workers if each not in self._recovering]
        if len(healthy) < 2:
            return
        worker = self.random.choice(healthy)
        self._recovering.add(worker)
        self.blows["freezes"] += 1
        worker.send(signal.SIGSTOP)
        await asyncio.sleep(seconds)
        worker.send(signal.SIGCONT)
        self._recovering.remove(worker)

    async def _crash_database(self) -> None:
        server = self.place.postgres.server
        if server.is_running:
            self.blows["database crashes"] += 1
            os.kill(server.pid, signal.SIGQUIT)  # PostgreSQL's immediate stop, with no checkpoint


async def _complain(place: Workplace, size: int, random: Random) -> list[Complaint]:
    """Each from a new customer, so that each is owed a ticket of its own."""
    slack, complaints = place.slack, []
    channels = [slack.add_channel(f"help-{n}", place.supervisor) for n in range(_CHANNELS)]
    for number in range(size):
        customer = slack.add_user(f"Customer {number}")
        channel = customer.dm if random.random() < _DM_SHARE else random.choice(channels)
        held = random.random() < _HELD_SHARE
        words = f"{random.choice(_FAULTS)} {_THREAT * held}".strip()
        complaints.append(Complaint(customer.say(channel, words), held))
        await asyncio.sleep(random.expovariate(1 / _SECONDS_A_COMPLAINT))
    return complaints


async def _approve_everything(place: Workplace) -> None:
    """Like an impatient supervisor, it clicks again for as long as the button is there."""
    while True:
        await asyncio.sleep(2)
        for card in place.slack.posts(place.staff_channel):
            if "Approve" in card.buttons:
                with suppress(SlackError):
                    await place.supervisor.click(card, "Approve")


async def _count_when_quiet(place: Workplace, complaints: Sequence[Complaint]) -> Tally:
    deadline = monotonic() + _PATIENCE_SECONDS
    while monotonic() < deadline:
        if await _is_idle(place) and not count(place, complaints).lost.total():
            break
        await asyncio.sleep(2)
    return count(place, complaints)


async def _is_idle(place: Workplace) -> bool:
    try:
        async with await psycopg.AsyncConnection.connect(place.database_url) as conn:
            return not (await conn.execute(_WORK_LEFT)).rowcount
    except psycopg.OperationalError:
        return False


async def _run(size: int, seed: int) -> Tally:
    async with open_workplace(seed) as place, open_outside() as outside, AsyncExitStack() as stack:
        environment = place.environment() | outside.environment()
        intake, *workers = [
            await stack.enter_async_context(Process.in_role(role, environment, place.folder))
            for role in ("intake", *["worker"] * _WORKERS)
        ]
        await asyncio.gather(intake.start(place.slack), *(each.start() for each in workers))
        storm, over = Storm(place, outside, intake, workers, Random(seed)), asyncio.Event()
        async with asyncio.TaskGroup() as tasks:
            approving = tasks.create_task(_approve_everything(place))
            raging = tasks.create_task(storm.rage(over))
            complaints = await _complain(place, size, Random(seed))
            over.set()
            await raging
            tally = await _count_when_quiet(place, complaints)
            outside.count(tally, tickets_named(place, complaints))
            approving.cancel()
        _describe(storm)
    return tally


def _describe(storm: Storm) -> None:
    slack = storm.place.slack
    log = [line for worker in storm.workers for line in worker.log]
    happened = {
        **storm.blows,
        **Counter(f"Slack {call.fault}" for call in slack.calls if call.fault),
        "events never acknowledged": sum(
            each.kind == "events_api" and each.ack_seconds is None
            for each in slack.delivery.envelopes
        ),
        "second copies withdrawn": len(slack.calls_to("chat.delete")),
        "turns handed to a person": sum("handed to a person" in line for line in log),
        **storm.outside.happened(),
    }
    for name, times in happened.items():
        click.echo(f"{times:>7} {name}")


@click.command()
@click.option("--size", type=click.IntRange(1), default=1000, help="How many complaints.")
@click.option("--seed", default=1, help="Fixes the complaints, the order of blows and the odds.")
def main(size: int, seed: int) -> None:
    """Exits with 1 if Slack, the receiver of webhooks or Jira shows anything lost or doubled."""
    configure_logging("warning")
    began = monotonic()
    tally = asyncio.run(_run(size, seed))
    click.echo(f"\n{size} complaints, seed {seed}, {monotonic() - began:.0f} s")
    click.echo(f"{'':12}{'expected':>9}{'lost':>6}{'doubled':>9}")
    for kind in KINDS:
        click.echo(f"{kind:12}{tally.expected[kind]:9}{tally.lost[kind]:6}{tally.doubled[kind]:9}")
    raise SystemExit(not tally.clean)


if __name__ == "__main__":
    main()
