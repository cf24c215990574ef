"""The connection pool."""

import asyncio

import pytest

from kb.db import connect


@pytest.mark.parametrize("loop_rounds", range(4))
async def test_a_cancellation_is_not_lost_as_a_connection_comes_free(db, loop_rounds):
    async with connect(db.url, pool_size=1) as small:
        waiting = asyncio.Event()

        async def work():
            waiting.set()
            async with small.connection():
                await asyncio.Event().wait()

        async with small.connection():
            worker = asyncio.create_task(work())
            await waiting.wait()
            await asyncio.sleep(0)
        for _ in range(loop_rounds):
            await asyncio.sleep(0)
        worker.cancel()

        await asyncio.wait([worker], timeout=10)
        assert worker.cancelled()
        async with small.connection() as conn:
            assert (await conn.execute("SELECT")).rowcount == 1
