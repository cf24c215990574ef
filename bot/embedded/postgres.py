"""The embedded PostgreSQL."""

import asyncio
import os
import platform
import pwd
import shutil
import signal
import subprocess
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg
from psycopg import sql

from bot.background import in_background
from bot.embedded.locks import POLL_SECONDS
from bot.embedded.programs import postgres_programs, require_extra
from bot.embedded.server import HOST, Address, Server
from bot.settings import Settings
from kb.errors import UserError

BOT_DATABASE = "tellonce"
MEMORY_DATABASE = "hindsight"

_USER = "tellonce"
_READY_SECONDS = 120  # recovery after a crash replays the log first
_INITDB_OPTIONS = (
    f"--username={_USER}",
    "--auth=scram-sha-256",
    "--pwfile=/dev/stdin",
    "--encoding=UTF8",
)
_SERVER_SETTINGS = {
    "listen_addresses": HOST,
    "unix_socket_directories": "",
    # Hindsight takes 20 and each of our processes 12, so a dozen of them fit.
    "max_connections": "200",
    # A failed statement's error can quote a customer's text, so only the server's own are logged.
    "log_min_messages": "log",
    "log_error_verbosity": "terse",
    "log_min_error_statement": "panic",
    "log_checkpoints": "off",
}


@dataclass(frozen=True)
class Postgres:
    settings: Settings
    server: Server
    address: Address

    def url(self, database: str) -> str:
        return f"postgresql://{_USER}:{self.address.secret}@{HOST}:{self.address.port}/{database}"

    @property
    def client_environment(self) -> dict[str, str]:
        """For `pg_dump` and the like. Other users can read a command line, but not this."""
        port, password = str(self.address.port), self.address.secret
        return {"PGHOST": HOST, "PGPORT": port, "PGUSER": _USER, "PGPASSWORD": password}

    async def start(self) -> None:
        """Start the server or adopt the running one, and wait until it takes connections."""
        await self.server.start(self._launch)
        try:
            async with asyncio.timeout(_READY_SECONDS):
                while not await self._is_ready():  # noqa: ASYNC110
                    await asyncio.sleep(POLL_SECONDS)
        except TimeoutError as error:
            raise self._failure("does not answer") from error

    async def watch(self) -> None:
        await self.server.watch(self.start)

    async def databases(self) -> list[str]:
        async with await self._connect() as conn:
            return [name async for (name,) in await conn.execute("SELECT datname FROM pg_database")]

    async def create_database(self, name: str) -> str:
        """The URL of the database, which is created unless it exists."""
        async with await self._connect() as conn:
            await conn.execute("SELECT pg_advisory_lock(hashtext(%s))", [name])
            found = await conn.execute("SELECT FROM pg_database WHERE datname = %s", [name])
            if not found.rowcount:
                await conn.execute(sql.SQL("CREATE DATABASE {}").format(sql.Identifier(name)))
        return self.url(name)

    async def drop_database(self, name: str) -> None:
        async with await self._connect() as conn:
            drop = sql.SQL("DROP DATABASE IF EXISTS {} WITH (FORCE)")
            await conn.execute(drop.format(sql.Identifier(name)))

    async def rename_databases(self, names: Mapping[str, str]) -> None:
        rename = sql.SQL("ALTER DATABASE {} RENAME TO {}")
        async with await self._connect() as conn, conn.transaction():
            for old, new in names.items():
                await conn.execute(rename.format(sql.Identifier(old), sql.Identifier(new)))

    async def _connect(self) -> psycopg.AsyncConnection:
        return await psycopg.AsyncConnection.connect(
            self.url("postgres"), autocommit=True, connect_timeout=5
        )

    async def _is_ready(self) -> bool:
        if not self.server.is_running:
            raise self._failure("stopped while starting")
        try:
            await (await self._connect()).close()
        except psycopg.OperationalError:
            return False
        return True

    async def _launch(self) -> None:
        programs = await postgres_programs(self.settings)
        data = self.settings.home.absolute() / "postgres"
        options = [f"--{name}={value}" for name, value in _SERVER_SETTINGS.items()]
        try:
            if not data.exists():
                await asyncio.to_thread(_initialise, programs, data, self.address.secret)
            # Our lock shows that the old server is gone, though its pid may be unreaped or reused.
            (data / "postmaster.pid").unlink(missing_ok=True)
            await self.server.spawn(
                [str(programs / "postgres"), f"--port={self.address.port}", *options],
                **_process_options(data),
            )
        except PermissionError as error:
            raise UserError(
                f"PostgreSQL's user may not use {error.filename}. Keep TELLONCE_HOME and "
                "TELLONCE_POSTGRES_BIN in folders that it can enter, or set DATABASE_URL."
            ) from error

    def _failure(self, what: str) -> UserError:
        return UserError(f"The embedded PostgreSQL {what}. See why in {self.server.log_file}.")


@asynccontextmanager
async def shared_postgres(settings: Settings) -> AsyncIterator[Postgres]:
    """A share in the home's server, which may not be running yet."""
    if not settings.postgres_bin:
        require_extra("rattler", "DATABASE_URL")
    server = Server("postgres", settings.home.absolute(), stop_signal=signal.SIGINT)
    async with server.shared() as address:
        yield Postgres(settings, server, address)


@asynccontextmanager
async def running_postgres(settings: Settings) -> AsyncIterator[Postgres]:
    async with shared_postgres(settings) as postgres:
        await postgres.start()
        async with in_background(postgres.watch()):
            yield postgres


def _initialise(programs: Path, data: Path, password: str) -> None:
    draft = data.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    options = _process_options(draft)
    # A pipe, because the unprivileged user may be unable to reach any file of ours.
    reader, writer = os.pipe()
    os.write(writer, password.encode())
    os.close(writer)
    with os.fdopen(reader) as stdin:
        if "user" in options:
            for path in (draft, reader):
                os.chown(path, options["user"], options["group"])
        command = [str(programs / "initdb"), *_INITDB_OPTIONS, *_locale_options()]
        result = subprocess.run(command, stdin=stdin, capture_output=True, text=True, **options)
    if result.returncode:
        cause = result.stderr.strip().partition("\n")[0]
        raise UserError(
            f"Cannot create a database in {data} ({cause}). "
            "Choose another TELLONCE_HOME, or set DATABASE_URL."
        )
    draft.rename(data)


def _process_options(data: Path) -> dict[str, Any]:
    """How to run a server program on `data`. PostgreSQL refuses root, so root runs it as nobody."""
    environment = {"PGDATA": str(data), "PATH": os.defpath, "LC_ALL": "C"}
    if os.geteuid() != 0:
        return {"cwd": data, "env": environment}
    # The child enters the folder while it is still root. Linux's name for the working folder then
    # leads there without passing through parents that are closed to nobody, such as /root.
    if Path("/proc/self/cwd").exists():
        environment["PGDATA"] = "/proc/self/cwd"
    nobody = pwd.getpwnam("nobody")
    return {
        "cwd": data,
        "env": environment,
        "user": nobody.pw_uid,
        "group": nobody.pw_gid,
        "extra_groups": [],
    }


def _locale_options() -> list[str]:
    """macOS 14 has no C.UTF-8. Text still sorts by code point there, and letters are letters."""
    if platform.system() == "Darwin":
        return ["--locale=C", "--lc-ctype=en_US.UTF-8"]
    return ["--locale=C.UTF-8"]
