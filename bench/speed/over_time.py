"""The process's memory and the database's leftovers over 10,000 turns, and the time to start."""

from collections.abc import AsyncIterator
from statistics import median
from time import monotonic

import psutil

from bench.speed import stage, words
from bench.speed.stage import Figure, ms
from bench.workplace import Workplace, renewed

_ROUNDS = 50
_COMPLAINTS_A_ROUND, _CHATTER_A_ROUND = 30, 170
_LIMIT_MB = 600
_FLAT_WITHIN = 1.05
_LEFTOVERS = """
    SELECT (SELECT count(*) FROM checkpoints), (SELECT count(*) FROM procrastinate_jobs),
        (SELECT count(text) FROM inbox)
"""


async def soak(site: Workplace) -> AsyncIterator[Figure]:
    complaints, chatter, sizes = words.complaints(), words.chatter(), []
    async with renewed(site) as place, stage.tellonce(place) as bot:
        regulars = stage.newcomers(place, _CHATTER_A_ROUND)
        channel = place.slack.add_channel("help", *regulars)
        for _ in range(_ROUNDS):
            for person in stage.newcomers(place, _COMPLAINTS_A_ROUND):
                person.say(channel, next(complaints))
            for person in regulars:
                person.say(channel, next(chatter))
            await stage.quiet(place, queues=["turns"])
            sizes.append(psutil.Process(bot.pid).memory_info().rss / 2**20)
        await stage.quiet(place)
        [leftovers] = await stage.query(place, _LEFTOVERS)
    early, late = sizes[_ROUNDS // 5 - 1], sizes[-1]
    result = f"{early:.0f} MB after 2,000, {late:.0f} MB at the end"
    flat = max(sizes) < _LIMIT_MB and late <= early * _FLAT_WITHIN
    yield Figure("Memory over 10,000 turns", result, f"under {_LIMIT_MB} MB, and flat", flat)
    left = ", ".join(map(str, leftovers))
    yield Figure("Checkpoints, jobs and inbox texts left", left, "none", not any(leftovers))


async def start(site: Workplace) -> AsyncIterator[Figure]:
    times = []
    for _ in range(9):
        began = monotonic()
        await stage.command(site, "--help")
        times.append(monotonic() - began)
    yield Figure("`tellonce --help`", ms(median(times)), "under 500 ms", median(times) < 0.5)
