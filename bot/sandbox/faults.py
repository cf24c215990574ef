"""Ways for a Web API call to go wrong.

Each takes a method's name, or "*" for all, and strikes its next call. `times=3` strikes three and
`times=None` all; `rate=0.1` strikes a seeded share of all; `when=` picks calls by their arguments.
"""

import asyncio
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypedDict, Unpack

from aiohttp import web

from bot.slack.inbound import Json

# Given the real work, an effect answers in its place. None drops the connection.
Perform = Callable[[], web.Response]
Effect = Callable[[Perform], Awaitable[web.Response | None]]


class Aim(TypedDict, total=False):
    times: int | None
    rate: float
    when: Callable[[Json], bool]


@dataclass
class Fault:
    name: str
    method: str
    effect: Effect
    times: int | None
    rate: float
    when: Callable[[Json], bool]


@dataclass(frozen=True)
class Gate:
    """`await gate.reached.wait()` for a call to arrive, then `gate.open()` to let it go."""

    reached: asyncio.Event = field(default_factory=asyncio.Event)
    opened: asyncio.Event = field(default_factory=asyncio.Event)

    def open(self) -> None:
        self.opened.set()

    async def hold(self) -> None:
        self.reached.set()
        await self.opened.wait()


def _error(code: str, status: int = 200) -> web.Response:
    return web.json_response({"ok": False, "error": code}, status=status)


class Faults:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._faults: list[Fault] = []
        self._gates: list[Gate] = []

    def error(self, method: str, code: str, **aim: Unpack[Aim]) -> None:
        async def effect(_: Perform) -> web.Response:
            return _error(code)

        self._add(code, method, effect, aim)

    def http_error(self, method: str, status: int = 503, **aim: Unpack[Aim]) -> None:
        async def effect(_: Perform) -> web.Response:
            return web.Response(status=status, text="Server error")

        self._add(f"http_{status}", method, effect, aim)

    def rate_limit(self, method: str, retry_after: int = 1, **aim: Unpack[Aim]) -> None:
        async def effect(_: Perform) -> web.Response:
            response = _error("ratelimited", status=429)
            response.headers["Retry-After"] = str(retry_after)
            return response

        self._add("ratelimited", method, effect, aim)

    def lose_answer(self, method: str, code: str | None = None, **aim: Unpack[Aim]) -> None:
        """Do the work, then drop the connection, or answer with `code` ("internal_error")."""

        async def effect(perform: Perform) -> web.Response | None:
            perform()
            return _error(code) if code else None

        self._add("lost_answer", method, effect, aim)

    def hang(self, method: str, **aim: Unpack[Aim]) -> None:
        """Neither do the work nor answer."""
        gate = self._new_gate()

        async def effect(_: Perform) -> None:
            await gate.hold()

        self._add("hang", method, effect, aim)

    def gate(self, method: str, *, after_work: bool = False, **aim: Unpack[Aim]) -> Gate:
        """Hold the call, or with `after_work` only its answer, until the gate is opened."""
        gate = self._new_gate()

        async def effect(perform: Perform) -> web.Response:
            answer = perform() if after_work else None
            await gate.hold()
            return perform() if answer is None else answer

        self._add("gate", method, effect, aim)
        return gate

    def clear(self) -> None:
        """Forget every fault, and let go of the calls that are held."""
        for gate in self._gates:
            gate.open()
        self._faults, self._gates = [], []

    def strike(self, method: str, arguments: Json) -> Fault | None:
        for fault in self._faults:
            aimed = fault.method in (method, "*") and fault.times != 0 and fault.when(arguments)
            if aimed and self._random.random() < fault.rate:
                if fault.times is not None:
                    fault.times -= 1
                return fault
        return None

    def _new_gate(self) -> Gate:
        self._gates.append(Gate())
        return self._gates[-1]

    def _add(self, name: str, method: str, effect: Effect, aim: Aim) -> None:
        times = aim.get("times", None if "rate" in aim else 1)
        when = aim.get("when", lambda _: True)
        self._faults.append(Fault(name, method, effect, times, aim.get("rate", 1.0), when))
