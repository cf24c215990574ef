"""With a Gemini stand-in that takes 400 ms a call."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import cycle, islice
from statistics import median

from bench.processes import Process
from bench.speed import stage, words
from bench.speed.stage import Figure
from bench.workplace import Workplace, renewed
from tests.support.gemini import GeminiStandIn

_CALL_SECONDS = 0.4
_SAMPLES = 33
_SIDE_BY_SIDE = 20
_TURNS_A_WORKER = 2
_COMPLAINTS_A_WORKER = 24


@dataclass(frozen=True)
class _Turn:
    seconds: float
    calls: int


def _settings(gemini: GeminiStandIn) -> dict[str, str]:
    return {"GOOGLE_API_KEY": "stand-in", "GEMINI_BASE_URL": gemini.url}


async def model(site: Workplace) -> AsyncIterator[Figure]:
    with GeminiStandIn(_CALL_SECONDS) as gemini:
        async with renewed(site) as place, stage.tellonce(place, **_settings(gemini)):
            stage.write(place, stage.newcomers(place, _SAMPLES), cycle(["Thanks!", ":+1:"]))
            await stage.quiet(place)
            yield Figure(
                "Model calls for bare thanks", str(len(gemini.calls)), "0", not gemini.calls
            )

            texts = islice(words.complaints(), _SAMPLES)
            turns = [await _turn(place, gemini, text) for text in texts]
            yield _calls(turns)
            yield _beyond_the_model(turns)
            yield await _side_by_side(place, median(turn.seconds for turn in turns))


async def _turn(place: Workplace, gemini: GeminiStandIn, text: str) -> _Turn:
    gemini.calls.clear()
    seconds = await stage.idle_reply_time(place, stage.newcomers(place, 1)[0], text)
    return _Turn(seconds, len(gemini.calls))


def _calls(turns: Sequence[_Turn]) -> Figure:
    share = sum(turn.calls == 1 for turn in turns) / len(turns)
    return Figure("Turns with one model call", f"{share:.0%}", "at least 90%", share >= 0.9)


def _beyond_the_model(turns: Sequence[_Turn]) -> Figure:
    seconds = stage.warm_median([turn.seconds - turn.calls * _CALL_SECONDS for turn in turns])
    name, result = "Reply less the model's own time, median", f"{1000 * seconds:.0f} ms"
    return Figure(name, result, "at most 100 ms", seconds <= 0.1)


async def _side_by_side(place: Workplace, seconds_alone: float) -> Figure:
    messages = stage.write(place, stage.newcomers(place, _SIDE_BY_SIDE), words.complaints(1))
    last, in_a_row = max(await stage.reply_times(place, messages)), _SIDE_BY_SIDE * seconds_alone
    result = f"{last:.1f} s; one after another would take {in_a_row:.0f} s"
    return Figure(
        f"{_SIDE_BY_SIDE} at once, last reply", result, "side by side", last < in_a_row / 4
    )


async def workers(site: Workplace) -> AsyncIterator[Figure]:
    with GeminiStandIn(_CALL_SECONDS) as gemini:
        rates = {count: await _rate(site, gemini, count) for count in (1, 2, 4)}
    result = ", ".join(f"{rate:.1f}" for rate in rates.values())
    in_step = all(rate >= 0.8 * count * rates[1] for count, rate in rates.items())
    yield Figure("1, 2 and 4 workers of two turns each", f"{result} a second", "in step", in_step)


async def _rate(site: Workplace, gemini: GeminiStandIn, count: int) -> float:
    async with renewed(site) as place, AsyncExitStack() as running:
        settings = place.environment() | _settings(gemini)
        settings["TELLONCE_CONCURRENCY"] = str(_TURNS_A_WORKER)
        intake, *rest = [
            await running.enter_async_context(Process.in_role(role, settings, place.folder))
            for role in ("intake", *["worker"] * count)
        ]
        await asyncio.gather(intake.start(events_from=place.slack), *(w.start() for w in rest))
        texts = words.complaints()
        stage.write(place, stage.newcomers(place, 4 * count), texts)
        await stage.quiet(place)
        people = stage.newcomers(place, _COMPLAINTS_A_WORKER * count)
        return len(people) / max(await stage.reply_times(place, stage.write(place, people, texts)))
