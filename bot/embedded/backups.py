"""A backup is a zip file with one `pg_dump` archive for each embedded database."""

import asyncio
import os
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.embedded.postgres import BOT_DATABASE, MEMORY_DATABASE, Postgres, shared_postgres
from bot.embedded.programs import postgres_programs
from bot.settings import Settings
from kb.errors import UserError
from kb.migrate import migrate

# Ours is dumped first, so that whatever it records as retained is in the memory's dump.
_DATABASES = (BOT_DATABASE, MEMORY_DATABASE)


async def back_up(settings: Settings, file: Path) -> list[str]:
    """Write the file whole or not at all, and return the names of the databases in it."""
    wanted = _embedded_databases(settings)
    nothing = UserError(f"There is no data in {settings.home}. Check TELLONCE_HOME.")
    if not (settings.home / "postgres").is_dir():
        raise nothing
    with _work_folder(file.parent) as folder:
        async with shared_postgres(settings) as postgres:
            await postgres.start()
            existing = await postgres.databases()
            names = [name for name in wanted if name in existing]
            if not names:
                raise nothing
            for name in names:
                await _run(postgres, "pg_dump", name, "--format=custom", f"--file={folder / name}")
        await asyncio.to_thread(_pack, folder, names, file)
    return names


async def restore(settings: Settings, file: Path) -> list[str]:
    """Load all the databases in the file or none, and return their names."""
    wanted = _embedded_databases(settings)
    async with shared_postgres(settings) as postgres:
        with _work_folder(settings.home) as folder:
            names = await asyncio.to_thread(_unpack, file, folder, wanted)
            await postgres.start()
            if set(_DATABASES) & set(await postgres.databases()):
                raise UserError(
                    f"{settings.home} already has data. Set TELLONCE_HOME to a new folder."
                )
            await _load_all(postgres, folder, names)
    return names


def _embedded_databases(settings: Settings) -> list[str]:
    outside = {BOT_DATABASE: settings.database_url, MEMORY_DATABASE: settings.hindsight_url}
    if names := [name for name in _DATABASES if not outside[name]]:
        return names
    raise UserError(
        "Nothing is embedded while DATABASE_URL and HINDSIGHT_URL are set. "
        "Use pg_dump and pg_restore on those servers' databases."
    )


async def _load_all(postgres: Postgres, folder: Path, names: list[str]) -> None:
    drafts = {f"{folder.name}_{name}": name for name in names}
    try:
        for draft, name in drafts.items():
            await _load(postgres, folder / name, draft)
        await postgres.rename_databases(drafts)
    finally:
        for draft in drafts:
            await postgres.drop_database(draft)


async def _load(postgres: Postgres, dump: Path, draft: str) -> None:
    url = await postgres.create_database(draft)
    # Roles belong to the old server. The bot makes its read-only role anew at each start.
    options = ("--single-transaction", "--no-owner", "--no-privileges")
    await _run(postgres, "pg_restore", draft, *options, str(dump))
    if dump.name == BOT_DATABASE:
        await migrate(url)


async def _run(postgres: Postgres, program: str, database: str, *args: str) -> None:
    programs = await postgres_programs(postgres.settings)
    result = await asyncio.to_thread(
        subprocess.run,
        [str(programs / program), f"--dbname={database}", *args],
        env=postgres.client_environment,
        capture_output=True,
        text=True,
    )
    if result.returncode:
        cause = result.stderr.partition("\n")[0].rstrip(".")
        raise UserError(f"{cause}. Nothing was changed: check the file and the free disk space.")


@contextmanager
def _work_folder(parent: Path) -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(prefix=".tellonce-", dir=parent) as folder:
            yield Path(folder)
    except OSError as error:
        raise UserError(
            f"Cannot write in {parent.absolute()}: {error.strerror}. "
            "Choose a folder that exists, has room and is open to this user."
        ) from error


def _pack(folder: Path, names: list[str], file: Path) -> None:
    draft = folder / "backup.zip"
    draft.touch(mode=0o600)
    with draft.open("wb") as output:
        with zipfile.ZipFile(output, "w") as archive:
            for name in names:
                archive.write(folder / name, name)
        os.fsync(output)
    draft.replace(file)


def _unpack(file: Path, folder: Path, wanted: list[str]) -> list[str]:
    try:
        with zipfile.ZipFile(file) as archive:
            names = [name for name in wanted if name in archive.namelist()]
            archive.extractall(folder, names)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise UserError(
            f"{file} is damaged, or is no backup. Give a file that `tellonce backup` wrote."
        ) from error
    if not names:
        raise UserError(
            f"{file} holds no {' or '.join(wanted)} database. "
            "Give a file that `tellonce backup` wrote."
        )
    return names
