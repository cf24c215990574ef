import asyncio
import os
import signal
import socket
import sys

import psycopg
import pytest

from bot.embedded.postgres import running_postgres
from bot.settings import Settings
from tests.support.waiting import eventually

HOLDER = """
import asyncio
from bot.embedded.postgres import running_postgres
from bot.settings import Settings

async def hold():
    async with running_postgres(Settings()) as postgres:
        print(postgres.server.pid, flush=True)
        await asyncio.Event().wait()

asyncio.run(hold())
"""


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    """A home that only its owner can enter, inside a folder of the same kind."""
    home = tmp_path_factory.mktemp("closed") / "our home"
    home.mkdir(mode=0o700)
    return Settings(home=home)


def query(url, statement):
    with psycopg.connect(url, autocommit=True) as conn:
        cursor = conn.execute(statement)
        return cursor.fetchall() if cursor.description else None


def answers(url):
    try:
        return query(url, "SELECT 1")
    except psycopg.OperationalError:
        return False


async def test_closed_folders_work_and_stay_closed(settings):
    async with running_postgres(settings) as postgres:
        assert query(postgres.url("postgres"), "SHOW server_encoding") == [("UTF8",)]

    assert [folder.stat().st_mode & 0o777 for folder in (settings.home, settings.home.parent)] == [
        0o700,
        0o700,
    ]


async def test_the_last_user_out_stops_the_server(settings):
    async with running_postgres(settings) as first:
        async with running_postgres(settings) as second:
            assert second.address == first.address
        assert answers(first.url("postgres"))

    assert not answers(first.url("postgres"))


async def test_a_killed_server_comes_back_on_its_port_with_its_data(settings):
    async with running_postgres(settings) as postgres:
        url = await postgres.create_database("kept")
        query(url, "CREATE TABLE kept AS SELECT 7")
        killed = postgres.server.pid
        os.kill(killed, signal.SIGKILL)

        await eventually(lambda: restarted(postgres, killed) and answers(url))
        assert query(url, "TABLE kept") == [(7,)]


def restarted(postgres, old_pid):
    return postgres.server.is_running and postgres.server.pid != old_pid


async def test_the_server_outlives_a_killed_process_group_and_is_adopted(settings):
    holder = await asyncio.create_subprocess_exec(
        sys.executable,
        "-c",
        HOLDER,
        env={**os.environ, "TELLONCE_HOME": str(settings.home)},
        stdout=asyncio.subprocess.PIPE,
        start_new_session=True,
    )
    leftover = int(await holder.stdout.readline())
    os.killpg(holder.pid, signal.SIGKILL)
    await holder.wait()

    async with running_postgres(settings) as postgres:
        assert postgres.server.pid == leftover
    assert not postgres.server.is_running


async def test_a_port_taken_meanwhile_is_given_up(settings):
    async with running_postgres(settings) as before:
        pass

    with socket.create_server(("127.0.0.1", before.address.port)):
        async with running_postgres(settings) as after:
            assert after.address.port != before.address.port
            assert answers(after.url("postgres"))


async def test_a_wrong_password_is_refused(settings):
    async with running_postgres(settings) as postgres:
        assert not answers(postgres.url("postgres").replace(postgres.address.secret, "guess"))


async def test_the_log_leaves_out_the_text_of_failed_statements(settings):
    async with running_postgres(settings) as postgres:
        url = await postgres.create_database("logged")
        query(url, "CREATE TABLE said (words text UNIQUE)")
        with pytest.raises(psycopg.errors.UniqueViolation):
            query(url, "INSERT INTO said VALUES ('my secret'), ('my secret')")
        with pytest.raises(psycopg.errors.InvalidTextRepresentation):
            query(url, "SELECT 'my secret'::integer")

    log = postgres.server.log_file.read_text()
    assert "ready to accept connections" in log
    assert "my secret" not in log
