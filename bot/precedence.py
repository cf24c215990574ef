"""The one order of work in a process: acknowledgements, then replies, then all the rest."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class Urgent:
    """Work that goes first while there is a rush of it, but never keeps the rest waiting long."""

    def __init__(self, rush_from: int, longest_wait: float) -> None:
        self._rush_from = rush_from
        self._longest_wait = longest_wait
        self._in_hand = 0
        self._calm = asyncio.Event()
        self._calm.set()

    @property
    def asks_to_wait(self) -> float:
        """The longest that other work should now stand back, in seconds."""
        return 0 if self._calm.is_set() else self._longest_wait

    @contextmanager
    def doing(self) -> Iterator[None]:
        self._in_hand += 1
        if self._in_hand >= self._rush_from:
            self._calm.clear()
        try:
            yield
        finally:
            self._in_hand -= 1
            if not self._in_hand:
                self._calm.set()

    async def let_pass(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._longest_wait):
                await self._calm.wait()
