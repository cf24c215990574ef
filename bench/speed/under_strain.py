"""A hazard behind a rate limit, a reply behind a huge message, and a file that unpacks to GBs."""

from collections.abc import AsyncIterator, Callable
from pathlib import Path
from time import monotonic
from zipfile import ZIP_DEFLATED, ZipFile

from bench.processes import Process
from bench.speed import stage, words
from bench.speed.stage import Figure, ms
from bench.workplace import Workplace, renewed
from bot.sandbox import Message
from bot.slack.inbound import Json

_COMPLAINTS = 40
_HUGE = 40_000
_UNPACKED_MB = 2048
_MEMORY_CAP_MB = 1024


async def hazard(site: Workplace) -> AsyncIterator[Figure]:
    async with renewed(site) as place, stage.tellonce(place):
        slack, texts = place.slack, words.complaints()
        slack.faults.rate_limit("chat.postMessage", times=None, when=_over_one_a_second())
        victim, *crowd = stage.newcomers(place, _COMPLAINTS + 1)
        channel = slack.add_channel("help", *crowd)
        for person in crowd:
            person.say(channel, next(texts))
        await stage.until(place, f"SELECT 1 FROM inbox HAVING count(action) >= {_COMPLAINTS}")
        report = victim.say(victim.dm, "My phone's battery is swollen and smoking.")
        advice = await slack.reply_to(report, 120)
        review = await slack.wait_for(lambda: _safety_review(place), 120)
    for what, post in (("advice", advice), ("review", review)):
        seconds = float(post.ts) - float(report.ts)
        measure = f"A hazard's {what}, behind {_COMPLAINTS} complaints at one post a second"
        yield Figure(measure, ms(seconds), "under 5 s", seconds < 5)


async def huge(site: Workplace) -> AsyncIterator[Figure]:
    async with renewed(site) as place, stage.tellonce(place):
        texts = words.complaints()
        await stage.idle_reply_time(place, stage.newcomers(place, 1)[0], next(texts))
        for mark in "a!":
            both = stage.write(place, stage.newcomers(place, 2), iter([mark * _HUGE, next(texts)]))
            [seconds] = await stage.reply_times(place, both[1:])
            await stage.quiet(place)
            measure = f'A reply behind "{mark}" {_HUGE:,} times'
            yield Figure(measure, ms(seconds), "under 1 s", seconds < 1)


async def unpacking(site: Workplace) -> AsyncIterator[Figure]:
    file = _packed_tight(site.folder / "packed.xlsx")
    capped = f'ulimit -d {_MEMORY_CAP_MB * 1024} && exec tellonce kb import "$0"'
    process = Process(site.environment(), site.folder, ("sh", "-c", capped, str(file)))
    began = monotonic()
    await process.run()
    refused = "unpacks to" in "".join(process.log)
    yield Figure(
        f"A spreadsheet that unpacks to {_UNPACKED_MB:,} MB, with {_MEMORY_CAP_MB:,} MB of memory",
        f"{'refused' if refused else 'not refused'} after {ms(monotonic() - began)}",
        "refused",
        refused,
    )


def _over_one_a_second() -> Callable[[Json], bool]:
    """Slack's limit on posts to one channel."""
    open_from: dict[str, float] = {}

    def is_over(call: Json) -> bool:
        if monotonic() < open_from.get(call["channel"], 0):
            return True
        open_from[call["channel"]] = monotonic() + 1
        return False

    return is_over


def _safety_review(place: Workplace) -> Message | None:
    posts = place.slack.posts(place.staff_channel)
    return next(
        (each for each in posts if "Approve" in each.buttons and "swollen" in each.words), None
    )


def _packed_tight(path: Path) -> Path:
    with (
        ZipFile(path, "w", ZIP_DEFLATED) as archive,
        archive.open("xl/sharedStrings.xml", "w", force_zip64=True) as part,
    ):
        for _ in range(_UNPACKED_MB):
            part.write(b" " * 2**20)
    return path
