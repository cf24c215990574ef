import asyncio
import inspect
import time


async def eventually(condition, timeout=30):  # noqa: ASYNC109
    """The first truthy value of `condition`, a plain or async callable."""
    deadline = time.monotonic() + timeout
    while True:
        value = condition()
        if inspect.isawaitable(value):
            value = await value
        if value:
            return value
        if time.monotonic() > deadline:
            raise AssertionError(f"{condition!r} still gave {value!r} after {timeout} s")
        await asyncio.sleep(0.05)
