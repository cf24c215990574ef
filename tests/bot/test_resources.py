import os
import socket
import sys
import uuid

import pytest

from bot.resources import Endpoint, open_hindsight, scratch_database
from bot.settings import Settings
from kb.db import fetch_value
from kb.errors import UserError
from tests.support.commands import refusal, tellonce


def test_migrate_starts_the_database_alone_and_stops_it(tmp_path):
    result = tellonce("migrate", TELLONCE_HOME=tmp_path)

    assert (result.exit_code, result.stdout) == (0, "")
    assert "Applied 0002_cases" in result.stderr
    assert not (tmp_path / "postgres" / "postmaster.pid").exists()
    assert not (tmp_path / "hindsight.log").exists()


def test_an_outside_database_needs_no_home(database_url, tmp_path):
    result = tellonce("migrate", DATABASE_URL=database_url, TELLONCE_HOME=tmp_path / "unused")

    assert result.stderr == "The database is up to date.\n"
    assert not (tmp_path / "unused").exists()


def test_an_unreachable_database_is_one_line_without_the_password():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgresql://me:hunter2@127.0.0.1:{closed.getsockname()[1]}/bot"
        line = refusal(tellonce("migrate", DATABASE_URL=url))

    assert "Connection refused" in line
    assert "DATABASE_URL" in line
    assert "hunter2" not in line


def test_a_wrong_password_is_named_but_not_shown(postgres):
    url = postgres.url("postgres").replace(postgres.address.secret, "hunter2")
    line = refusal(tellonce("migrate", DATABASE_URL=url))

    assert "authentication failed" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    "url",
    [
        "mysql://me:hunter2@127.0.0.1/bot",
        "postgres://me:hunter2%zz@[",
        "postgres://me:a@hunter2@127.0.0.1/bot",
        "postgres://me:hunter2/a@127.0.0.1/bot",
    ],
)
def test_a_malformed_url_is_not_quoted(url):
    line = refusal(tellonce("migrate", DATABASE_URL=url))

    assert "DATABASE_URL is no PostgreSQL URL" in line
    assert "hunter2" not in line


def test_a_home_that_cannot_be_made_is_one_line(tmp_path):
    (tmp_path / "file").touch()

    assert "TELLONCE_HOME" in refusal(tellonce("migrate", TELLONCE_HOME=tmp_path / "file"))


def test_a_folder_without_postgres_is_one_line(tmp_path):
    result = tellonce("migrate", TELLONCE_HOME=tmp_path, TELLONCE_POSTGRES_BIN=tmp_path)

    assert "TELLONCE_POSTGRES_BIN" in refusal(result)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root runs PostgreSQL as another user")
def test_programs_in_a_closed_folder_are_one_line(tmp_path):
    for program in ("postgres", "initdb"):
        (tmp_path / program).touch(mode=0o755)
    result = tellonce("migrate", TELLONCE_HOME=tmp_path / "home", TELLONCE_POSTGRES_BIN=tmp_path)

    assert "may not use" in refusal(result)


async def test_without_the_extra_the_missing_variable_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "hindsight_api", None)

    with pytest.raises(UserError, match=r"^HINDSIGHT_URL is not set.*tellonce\[embedded\]"):
        async with open_hindsight(Settings()):
            pass


async def test_an_outside_hindsight_is_used_as_given():
    settings = Settings(hindsight_url="http://127.0.0.1:1/", hindsight_api_key="key")

    async with open_hindsight(settings) as endpoint:
        assert endpoint == Endpoint("http://127.0.0.1:1", "key")


async def test_a_scratch_database_is_migrated_and_then_dropped(server_settings, postgres):
    name = uuid.uuid4().hex
    async with scratch_database(server_settings, name) as db, db.connection() as conn:
        assert await fetch_value(conn, "SELECT count(*) FROM cases") == 0

    assert not [database for database in await postgres.databases() if name in database]
