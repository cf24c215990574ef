"""Playing the story with memory off and on, side by side."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from functools import partial

import structlog

from bot.sandbox.demo.script import STEPS, Scene
from bot.sandbox.demo.stage import Stage
from bot.slack.inbound import Json

log = structlog.get_logger()

_MOST_SECONDS = 300  # memory may still be starting


class Story:
    """Each playing is on two new stages, so that no earlier one is remembered."""

    def __init__(
        self,
        open_stage: Callable[[bool], AbstractAsyncContextManager[Stage]],
        on_change: Callable[[], None],
    ) -> None:
        self._open_stage = open_stage
        self._on_change = on_change
        self._playing: asyncio.Task[None] | None = None
        self._reset("ready")

    def describe(self) -> Json:
        return {"status": self._status, "seconds": self._seconds, "steps": self._steps}

    def play(self) -> None:
        if self._status != "playing":
            self._reset("playing")
            self._playing = asyncio.create_task(self._play())

    async def stop(self) -> None:
        if self._playing:
            self._playing.cancel()
            await asyncio.wait([self._playing])

    def _reset(self, status: str) -> None:
        self._status, self._seconds = status, 0.0
        self._steps: list[Json] = [
            {"when": step.when, "title": step.title, "opening": step.opening, "off": [], "on": []}
            for step in STEPS
        ]
        self._on_change()

    async def _play(self) -> None:
        started = time.monotonic()
        try:
            async with asyncio.timeout(_MOST_SECONDS), asyncio.TaskGroup() as sides:
                sides.create_task(self._act("off"))
                sides.create_task(self._act("on"))
            self._status = "played"
        except Exception:
            log.exception("the story broke off")
            self._status = "failed"
        self._seconds = time.monotonic() - started
        self._on_change()

    async def _act(self, side: str) -> None:
        async with self._open_stage(side == "on") as stage:
            while side == "on" and not await stage.memory_is_up():  # noqa: ASYNC110
                await asyncio.sleep(0.2)
            for step, transcript in zip(STEPS, self._steps, strict=True):
                await step.act(Scene(stage, step.opening, partial(self._record, transcript[side])))

    def _record(self, lines: list[Json], line: Json) -> None:
        lines.append(line)
        self._on_change()
