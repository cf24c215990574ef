"""The time that one turn may spend on the model, and what all of its calls have used."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Budget:
    seconds: float
    calls: int = 0
    tokens: int = 0


# Mutable, because each graph node runs in a copy of the context and must draw on the same budget.
_budget: ContextVar[Budget] = ContextVar("model_budget")


@contextmanager
def limited_to(seconds: float) -> Iterator[Budget]:
    budget = Budget(seconds)
    token = _budget.set(budget)
    try:
        yield budget
    finally:
        _budget.reset(token)


def allowance(seconds: float) -> float:
    """As much of `seconds` as the turn has left. Outside a turn, all of it."""
    return min(seconds, _budget.get(Budget(seconds)).seconds)


def charge(*, calls: int = 0, tokens: int = 0) -> None:
    if budget := _budget.get(None):
        budget.calls += calls
        budget.tokens += tokens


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
