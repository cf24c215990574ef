"""Real `tellonce serve` processes, pointed at a local Slack."""

import asyncio
import json
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from bot.sandbox import LocalSlack

_SETTINGS = ("SLACK_", "GOOGLE_", "GEMINI_", "DATABASE_", "HINDSIGHT_", "TELLONCE_")
_SERVE = ("tellonce", "serve")


class Process:
    """It gets only the settings in `environment`. Give it a `folder` that holds no .env."""

    def __init__(
        self, environment: Mapping[str, str], folder: Path, command: Sequence[str] = _SERVE
    ) -> None:
        self.log: list[str] = []
        self.port = 0
        self._command = command
        self._folder = folder
        self._environment = {
            **{k: v for k, v in os.environ.items() if not k.upper().startswith(_SETTINGS)},
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}",
            "TELLONCE_HOST": "127.0.0.1",
            "PORT": "0",
            **environment,
        }
        self._child: asyncio.subprocess.Process | None = None
        self._reading: asyncio.Task[None] | None = None

    @classmethod
    def in_role(cls, role: str, environment: Mapping[str, str], folder: Path) -> Self:
        return cls(environment, folder, (*_SERVE, "--role", role))

    @property
    def pid(self) -> int:
        assert self._child
        return self._child.pid

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop(signal.SIGKILL)

    async def start(self, events_from: LocalSlack | None = None) -> None:
        """Returns once it serves. With `events_from`, that Slack then sends it events by HTTP."""
        output = await self._launch()
        async for line in output:
            self.log.append(line.decode())
            if b'"event": "serving"' in line:
                self.port = json.loads(line)["port"]
                break
        else:
            raise RuntimeError(f"{' '.join(self._command)} ended: {''.join(self.log[-5:])}")
        self._reading = asyncio.create_task(self._read(output))
        if events_from:
            events_from.delivery.url = f"http://127.0.0.1:{self.port}/slack/events"

    async def run(self) -> int:
        """For a command that ends by itself. Gives its exit status."""
        await self._read(await self._launch())
        return await self.ended()

    def send(self, number: signal.Signals) -> None:
        if self._child and self._child.returncode is None:
            with suppress(ProcessLookupError):
                self._child.send_signal(number)

    async def stop(self, number: signal.Signals = signal.SIGTERM) -> int:
        self.send(number)
        return await self.ended()

    async def ended(self) -> int:
        if self._reading:
            await asyncio.shield(self._reading)
        return await self._child.wait() if self._child else 0

    async def _launch(self) -> asyncio.StreamReader:
        self._child = await asyncio.create_subprocess_exec(
            *self._command,
            env=self._environment,
            cwd=self._folder,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            limit=2**20,
        )
        assert self._child.stdout
        return self._child.stdout

    async def _read(self, output: asyncio.StreamReader) -> None:
        async for line in output:
            self.log.append(line.decode())
