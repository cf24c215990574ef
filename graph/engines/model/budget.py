"""The time that one turn may spend waiting on the model, shared by all of its calls."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class _Budget:
    seconds: float


# Mutable, because each graph node runs in a copy of the context and must draw on the same budget.
_budget: ContextVar[_Budget] = ContextVar("model_budget")


@contextmanager
def limited_to(seconds: float) -> Iterator[None]:
    token = _budget.set(_Budget(seconds))
    try:
        yield
    finally:
        _budget.reset(token)


def allowance(seconds: float) -> float:
    """As much of `seconds` as the turn has left. Outside a turn, all of it."""
    return min(seconds, _budget.get(_Budget(seconds)).seconds)


@asynccontextmanager
async def spending(seconds: float) -> AsyncIterator[None]:
    """Charges the block's time to the turn, and raises TimeoutError past its allowance."""
    started = time.monotonic()
    try:
        async with asyncio.timeout(allowance(seconds)):
            yield
    finally:
        if budget := _budget.get(None):
            budget.seconds -= time.monotonic() - started
