"""Brings a database up to date: our numbered SQL files, and the tables of two libraries."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

from psycopg import AsyncConnection, errors
from psycopg.rows import dict_row

from kb.db import Connection, fetch_column, fetch_value
from kb.errors import UserError

MIGRATIONS = Path(__file__).parent / "migrations"
_LOCK = "hashtext('tellonce.migrate')"

Step = Callable[[Connection, str], Awaitable[None]]


async def migrate(url: str) -> list[str]:
    """Apply what is missing, and return its names. Safe from several processes at once."""
    async with await AsyncConnection.connect(
        url, autocommit=True, row_factory=dict_row, connect_timeout=5
    ) as conn:
        try:
            return await _apply_pending(conn) if await pending(conn) else []
        except errors.InsufficientPrivilege as error:
            raise UserError(
                f"The database refused a migration: {error.diag.message_primary}. "
                "Make the role in DATABASE_URL the owner of its database."
            ) from error


async def pending(conn: Connection) -> list[str]:
    applied = []
    if await fetch_value(conn, "SELECT to_regclass('tellonce_migrations')"):
        applied = await fetch_column(conn, "SELECT name FROM tellonce_migrations")
    steps = _steps()
    if unknown := [name for name in applied if name[0].isdigit() and name not in steps]:
        raise UserError(
            f"The database is newer than this program: it has migration {max(unknown)}. "
            "Upgrade Tellonce, or restore a backup made before the upgrade."
        )
    return [name for name in steps if name not in applied]


def _steps() -> dict[str, Step]:
    return {
        "vector": _install_vector,
        "procrastinate": _install_queue,
        # Named by version, so that the library's own migrations run once after each upgrade.
        f"checkpointer {version('langgraph-checkpoint-postgres')}": _install_checkpointer,
        **{file.stem: partial(_run_file, file) for file in sorted(MIGRATIONS.glob("*.sql"))},
    }


async def _apply_pending(conn: Connection) -> list[str]:
    # Polled, since a blocked waiter deadlocks with the checkpointer's concurrent index builds.
    # Closing the connection releases the lock.
    while not await fetch_value(conn, f"SELECT pg_try_advisory_lock({_LOCK})"):  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    await conn.execute(
        """CREATE TABLE IF NOT EXISTS tellonce_migrations (
               name text PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())"""
    )
    names, steps = await pending(conn), _steps()
    for name in names:
        await steps[name](conn, name)
    return names


async def _run(conn: Connection, name: str, script: str) -> None:
    async with conn.transaction():
        await conn.execute(script)
        await _record(conn, name)


async def _record(conn: Connection, name: str) -> None:
    await conn.execute("INSERT INTO tellonce_migrations (name) VALUES (%s)", [name])


async def _run_file(file: Path, conn: Connection, name: str) -> None:
    await _run(conn, name, await asyncio.to_thread(file.read_text, "utf-8"))


async def _install_vector(conn: Connection, name: str) -> None:
    try:
        await _run(conn, name, "CREATE EXTENSION IF NOT EXISTS vector")
    except (
        errors.InsufficientPrivilege,
        errors.FeatureNotSupported,
        errors.UndefinedFile,
    ) as error:
        raise UserError(
            "The database lacks the pgvector extension. Install pgvector on its server, "
            "and run CREATE EXTENSION vector in this database as a superuser."
        ) from error


async def _install_queue(conn: Connection, name: str) -> None:
    from procrastinate.schema import SchemaManager

    await _run(conn, name, SchemaManager.get_schema())


async def _install_checkpointer(conn: Connection, name: str) -> None:
    from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver

    await AsyncPostgresSaver(conn).setup()
    await _record(conn, name)
