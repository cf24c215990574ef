"""The connection pool, and the ways to read and write rows."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, fields
from functools import cache, partial
from typing import Any, TypeVar

from pgvector import HalfVector
from pgvector.psycopg.halfvec import HalfVectorBinaryDumper
from psycopg import AsyncConnection, OperationalError
from psycopg.rows import DictRow, class_row, dict_row, scalar_row
from psycopg_pool import AsyncConnectionPool

Connection = AsyncConnection[DictRow]
Params = Sequence[Any] | Mapping[str, Any]
Row = TypeVar("Row")

_SESSION_SETTINGS = """
SET TIME ZONE 'UTC';
-- A process frozen inside a transaction would otherwise hold its row locks for ever.
SET idle_in_transaction_session_timeout = '20s';
-- pgvector would otherwise stop at its 40 nearest rows, even if all are dead or filtered out.
SET hnsw.iterative_scan = relaxed_order;
"""


class _CancellablePool(AsyncConnectionPool[Connection]):
    """On Python 3.11, psycopg's pool loses a cancellation that comes as a connection does.

    It waits with `asyncio.wait_for`. A worker told to stop at that moment would run for ever.
    """

    async def getconn(self, timeout: float | None = None) -> Connection:  # noqa: ASYNC109
        task = asyncio.current_task()
        assert task
        cancellations = task.cancelling()
        conn = await super().getconn(timeout)
        if task.cancelling() > cancellations:
            await self.putconn(conn)
            raise asyncio.CancelledError
        return conn


@dataclass(frozen=True)
class Database:
    url: str
    pool: AsyncConnectionPool[Connection]

    def connection(self) -> AbstractAsyncContextManager[Connection]:
        """A connection on which each statement commits by itself."""
        return self.pool.connection()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self.pool.connection() as conn, conn.transaction():
            yield conn


@asynccontextmanager
async def connect(
    url: str, pool_size: int = 10, *, wait_seconds: float = 10, checked: bool = False
) -> AsyncIterator[Database]:
    """`checked` costs a round trip a use, and spares callers a connection that a restart broke."""
    pool = _CancellablePool(
        url,
        min_size=1,
        max_size=pool_size,
        timeout=wait_seconds,
        check=AsyncConnectionPool.check_connection if checked else None,
        reconnect_timeout=5,
        kwargs={"row_factory": dict_row, "connect_timeout": 5},
        configure=_configure,
        open=False,
    )
    async with pool:
        yield Database(url, pool)


async def _configure(conn: Connection) -> None:
    # Not among the pool's arguments: procrastinate passes those on beside its own autocommit.
    await conn.set_autocommit(True)
    await conn.execute(_SESSION_SETTINGS)
    # With no type's id, which an unmigrated database lacks. Queries cast it to halfvec.
    conn.adapters.register_dumper(HalfVector, HalfVectorBinaryDumper)
    conn.prepare_threshold = 1  # psycopg would have each connection parse a statement six times


async def shares_sessions(url: str) -> bool:
    """Whether a pooler hands sessions round between transactions, as two connections show."""
    opening = partial(AsyncConnection.connect, url, autocommit=True, connect_timeout=5)
    async with await opening() as first, await opening() as second:
        pids = [
            await (await conn.execute("SELECT pg_backend_pid()")).fetchone()
            for conn in (first, second, second, first)
        ]
    return not (pids[0] == pids[3] != pids[1] == pids[2])


def is_outage(error: Exception) -> bool:
    """Whether the database is away or overloaded, as opposed to refusing this very work."""
    passing = ("08", "40", "53", "57P")  # connection, deadlock, resources, shutdown
    return isinstance(error, OperationalError) and (error.sqlstate or "08").startswith(passing)


async def fetch_all(conn: Connection, row: type[Row], query: str, params: Params = ()) -> list[Row]:
    async with conn.cursor(row_factory=class_row(row)) as cursor:
        await cursor.execute(query, params)
        return await cursor.fetchall()


async def fetch_one(
    conn: Connection, row: type[Row], query: str, params: Params = ()
) -> Row | None:
    rows = await fetch_all(conn, row, query, params)
    return rows[0] if rows else None


async def fetch_column(conn: Connection, query: str, params: Params = ()) -> list[Any]:
    async with conn.cursor(row_factory=scalar_row) as cursor:
        await cursor.execute(query, params)
        return await cursor.fetchall()


async def fetch_value(conn: Connection, query: str, params: Params = ()) -> Any:
    """The first column of the first row, or None when there is no row."""
    values = await fetch_column(conn, query, params)
    return values[0] if values else None


@cache
def columns(row: type[Any]) -> str:
    """A dataclass's fields as a select list."""
    return ", ".join(field.name for field in fields(row))


async def insert_row(conn: Connection, table: str, values: Mapping[str, object]) -> Any:
    """Adds a row and gives its id. The table and the columns are named by our own code alone."""
    places = ", ".join(f"%({name})s" for name in values)
    query = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({places}) RETURNING id"
    return await fetch_value(conn, query, values)
