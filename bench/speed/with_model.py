"""With a Gemini stand-in that takes 400 ms a call."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack

from bench.processes import Process
from bench.speed import stage, words
from bench.speed.stage import Figure, ms
from bench.workplace import Workplace, renewed
from tests.support.gemini import GeminiStandIn

_CALL_SECONDS = 0.4
_SAMPLES = 13
_SIDE_BY_SIDE = 20
_TURNS_A_WORKER = 2
_COMPLAINTS_A_WORKER = 24


def _settings(gemini: GeminiStandIn) -> dict[str, str]:
    return {"GOOGLE_API_KEY": "stand-in", "GEMINI_BASE_URL": gemini.url}


async def model(site: Workplace) -> AsyncIterator[Figure]:
    async with renewed(site) as place, stage.baseline(place):
        plain = await stage.idle_median(place, stage.newcomers(place, _SAMPLES), words.complaints())
    with GeminiStandIn(_CALL_SECONDS) as gemini:
        async with renewed(site) as place, stage.tellonce(place, **_settings(gemini)):
            stage.write(place, stage.newcomers(place, _SAMPLES), words.chatter())
            await stage.quiet(place)
            yield Figure("Model calls for chatter", str(len(gemini.calls)), "0", not gemini.calls)

            people = stage.newcomers(place, _SAMPLES)
            took = await stage.idle_median(place, people, words.complaints())
            searches = len(gemini.calls_for("Step"))
            usual = (len(gemini.calls) - searches) / _SAMPLES
            result = f"{usual:.1f}; {searches} of {_SAMPLES} unsure searches added one"
            yield Figure("Model calls for a complaint", result, "at most 2", usual <= 2)
            limit = 2 * _CALL_SECONDS + 5 * plain
            yield Figure(
                "Reply with the model, median", ms(took), f"at most {ms(limit)}", took <= limit
            )

            messages = stage.write(
                place, stage.newcomers(place, _SIDE_BY_SIDE), words.complaints(1)
            )
            last, in_a_row = max(await stage.reply_times(place, messages)), _SIDE_BY_SIDE * took
            result = f"{last:.1f} s; one after another would take {in_a_row:.0f} s"
            yield Figure(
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
        await stage.reply_times(place, stage.write(place, stage.newcomers(place, 4 * count), texts))
        await stage.quiet(place)
        people = stage.newcomers(place, _COMPLAINTS_A_WORKER * count)
        return len(people) / max(await stage.reply_times(place, stage.write(place, people, texts)))
