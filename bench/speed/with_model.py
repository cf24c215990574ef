"""With a Gemini stand-in that takes 400 ms a call."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import islice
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
    baseline_seconds: float
    calls: int
    searches: int  # those of the calls that were the SQL agent's


def _settings(gemini: GeminiStandIn) -> dict[str, str]:
    return {"GOOGLE_API_KEY": "stand-in", "GEMINI_BASE_URL": gemini.url}


async def model(site: Workplace) -> AsyncIterator[Figure]:
    with GeminiStandIn(_CALL_SECONDS) as gemini:
        async with renewed(site) as place, stage.tellonce(place, **_settings(gemini)):
            stage.write(place, stage.newcomers(place, _SAMPLES), words.chatter())
            await stage.quiet(place)
            yield Figure("Model calls for chatter", str(len(gemini.calls)), "0", not gemini.calls)

            async with stage.baseline(site) as yardstick:
                texts = islice(words.complaints(), _SAMPLES)
                turns = [await _turn(place, yardstick, gemini, text) for text in texts]
            yield _calls(turns)
            yield stage.within_idle_target(
                "Reply less the calls' own time, median",
                stage.warm_median([turn.seconds - turn.calls * _CALL_SECONDS for turn in turns]),
                stage.warm_median([turn.baseline_seconds for turn in turns]),
            )
            yield await _side_by_side(place, median(turn.seconds for turn in turns))


async def _turn(place: Workplace, yardstick: Workplace, gemini: GeminiStandIn, text: str) -> _Turn:
    gemini.calls.clear()
    ours, plain = [
        await stage.idle_reply_time(each, stage.newcomers(each, 1)[0], text)
        for each in (place, yardstick)
    ]
    return _Turn(ours, plain, len(gemini.calls), len(gemini.calls_for("Step")))


def _calls(turns: Sequence[_Turn]) -> Figure:
    usual = max(turn.calls - turn.searches for turn in turns)
    unsure = sum(turn.searches > 0 for turn in turns)
    result = f"{usual}, and the SQL agent's for the {unsure} of {len(turns)} that were unsure"
    return Figure("Model calls for a complaint", result, "at most 2, the agent's aside", usual <= 2)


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
