from uuid import uuid4

from procrastinate import PsycopgConnector
from procrastinate.manager import JobManager

from kb import jobs


async def test_an_imports_backlog_does_not_keep_todays_customer_out_of_memory(db):
    todays = uuid4()
    async with db.transaction() as conn:
        await jobs.queue_memory_sync(conn, *(uuid4() for _ in range(50)))
        await jobs.queue_memory_sync(conn, todays)
    connector = PsycopgConnector()
    await connector.open_async(db.pool)
    manager = JobManager(connector)

    first = await manager.fetch_job([jobs.MEMORY], await manager.register_worker())

    assert first.task_kwargs == {"subject": str(todays)}
