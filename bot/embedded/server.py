"""One server process that several of our processes share.

Its files, in the home's `run` folder:

    NAME.json     its port and secret
    NAME.users    locked, shared, by everyone who uses it
    NAME.pid      locked by the server itself, so a reused or unreaped pid never passes for it
    NAME.config   a hash of the settings that it runs with
    NAME.control  locked to join, leave, start or stop
"""

import asyncio
import hashlib
import json
import os
import random
import secrets
import signal
import socket
import subprocess
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import structlog

from bot.embedded.locks import is_free, locked, until
from kb.errors import UserError

log = structlog.get_logger()

HOST = "127.0.0.1"
_PORTS = range(15_000, 32_768)  # below the ephemeral range, where binds clash with clients
_STOP_SECONDS = 10
_WATCH_SECONDS = 0.5
_RETRY_SECONDS = 5


@dataclass(frozen=True)
class Address:
    port: int
    secret: str = field(repr=False)


class Server:
    def __init__(self, name: str, home: Path, stop_signal: signal.Signals) -> None:
        self.name = name
        self.log_file = home / f"{name}.log"
        self.folder = _run_folder(home)
        self._stem = self.folder / name
        self._stop_signal = stop_signal
        self.users_file = self._stem.with_suffix(".users")
        self._pid_file = self._stem.with_suffix(".pid")
        self._control_file = self._stem.with_suffix(".control")

    @property
    def is_running(self) -> bool:
        return not is_free(self._pid_file, shared=True)

    @property
    def pid(self) -> int:
        return int(self._pid_file.read_text())

    @asynccontextmanager
    async def shared(self, configuration: str = "") -> AsyncIterator[Address]:
        """Count as a user, without starting anything. The last user out stops the server."""
        use = AsyncExitStack()
        async with locked(self._control_file):
            if is_free(self.users_file):
                await self._stop_outdated(configuration)
            address = self._address()
            await use.enter_async_context(locked(self.users_file, shared=True))
        try:
            yield address
        finally:
            await use.aclose()
            async with locked(self._control_file):
                if is_free(self.users_file):
                    await self._stop()

    async def start(self, launch: Callable[[], Awaitable[None]]) -> None:
        """Call `launch`, which calls `spawn`, unless the server runs or someone else starts it."""
        async with locked(self._control_file):
            if not self.is_running:
                await launch()

    async def spawn(self, args: Sequence[str], holding: Sequence[int] = (), **options: Any) -> None:
        async with locked(self._pid_file) as pid_file:
            pid_file.truncate(0)
            pid_file.write(str(self._detach(args, [pid_file.fileno(), *holding], options)))

    async def watch(self, start: Callable[[], Awaitable[None]]) -> None:
        """Start the server whenever it is not running, until cancelled."""
        while True:
            if not self.is_running:
                log.info("starting embedded server", server=self.name, log=str(self.log_file))
                try:
                    await start()
                except UserError as error:
                    log.error("embedded server did not start", server=self.name, cause=str(error))
                    await asyncio.sleep(_RETRY_SECONDS)
                except Exception:
                    log.exception("embedded server did not start", server=self.name)
                    await asyncio.sleep(_RETRY_SECONDS)
            await asyncio.sleep(_WATCH_SECONDS)

    def _detach(self, args: Sequence[str], locks: list[int], options: dict[str, Any]) -> int:
        # In a session of its own, a Ctrl-C or SIGTERM to our group leaves it up while we drain.
        self.log_file.touch(mode=0o600)
        with self.log_file.open("ab") as output:
            process = subprocess.Popen(
                args,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=locks,
                start_new_session=True,
                **options,
            )
        threading.Thread(target=process.wait, name=f"reap-{self.name}", daemon=True).start()
        return process.pid

    async def _stop_outdated(self, configuration: str) -> None:
        """A leftover server is adopted only if it was started with the same settings."""
        file = self._stem.with_suffix(".config")
        digest = hashlib.sha256(configuration.encode()).hexdigest()
        if file.exists() and file.read_text() != digest:
            await self._stop()
        file.write_text(digest)

    async def _stop(self) -> None:
        for stop_signal in (self._stop_signal, signal.SIGKILL):
            if not self.is_running:
                return
            with suppress(ProcessLookupError):
                os.kill(self.pid, stop_signal)
            with suppress(TimeoutError):
                async with asyncio.timeout(_STOP_SECONDS):
                    await until(lambda: not self.is_running)

    def _address(self) -> Address:
        """The saved address. The port changes only when it is taken and nobody relies on it."""
        file = self._stem.with_suffix(".json")
        secret = secrets.token_hex(24)
        if file.exists():
            saved = Address(**json.loads(file.read_text()))
            if self.is_running or not is_free(self.users_file) or _can_bind(saved.port):
                return saved
            secret = saved.secret
        address = Address(_free_port(), secret)
        draft = file.with_suffix(".new")
        draft.write_text(json.dumps(asdict(address)))
        draft.replace(file)
        return address


def _run_folder(home: Path) -> Path:
    folder = home / "run"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.touch()
    except OSError as error:
        raise UserError(
            f"Cannot keep data in {home}: {error.strerror}. "
            "Set TELLONCE_HOME to a folder that this user can write to."
        ) from error
    return folder


def _free_port() -> int:
    # Not the module's own generator, which tests and benchmarks seed alike in every process.
    candidates = random.SystemRandom().sample(_PORTS, 100)
    return next(port for port in candidates if _can_bind(port))


def _can_bind(port: int) -> bool:
    try:
        socket.create_server((HOST, port)).close()
    except OSError:
        return False
    return True
