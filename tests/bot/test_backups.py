import asyncio
import zipfile

import pytest

from bot.resources import open_database
from bot.settings import Settings
from kb.db import fetch_column
from kb.knowledge.reader_role import open_reader
from tests.support.commands import refusal, tellonce
from tests.support.servers import run


async def save_beside_a_running_bot(home, file):
    async with open_database(Settings(home=home)) as db, db.connection() as conn:
        await conn.execute("INSERT INTO customers (user_id) VALUES ('U_ADA')")
        await open_reader(db)
        result = await asyncio.to_thread(tellonce, "backup", file, TELLONCE_HOME=home)
        assert result.exit_code == 0, result.stderr
        await conn.execute("INSERT INTO customers (user_id) VALUES ('U_LATER')")


async def customers_in(home):
    async with open_database(Settings(home=home)) as db, db.connection() as conn:
        await open_reader(db)
        return await fetch_column(conn, "SELECT user_id FROM customers ORDER BY user_id")


@pytest.fixture(scope="module")
def old_home(tmp_path_factory):
    return tmp_path_factory.mktemp("old-home")


@pytest.fixture(scope="module")
def backup(old_home, tmp_path_factory):
    file = tmp_path_factory.mktemp("backups") / "nightly.zip"
    run(save_beside_a_running_bot(old_home, file))
    return file


def test_a_backup_is_one_private_file(backup):
    assert list(backup.parent.iterdir()) == [backup]
    assert backup.stat().st_mode & 0o777 == 0o600


def test_a_restore_that_fails_half_way_leaves_the_home_free_for_a_good_one(backup, tmp_path):
    home, broken = tmp_path / "home", tmp_path / "broken.zip"
    broken.write_bytes(backup.read_bytes())
    with zipfile.ZipFile(broken, "a") as archive:
        archive.writestr("hindsight", "no dump")
    assert "Nothing was changed" in refusal(tellonce("restore", broken, TELLONCE_HOME=home))

    assert tellonce("restore", backup, TELLONCE_HOME=home).exit_code == 0
    assert run(customers_in(home)) == ["U_ADA"]


def test_a_home_with_data_is_left_as_it_is(backup, old_home):
    assert "already has data" in refusal(tellonce("restore", backup, TELLONCE_HOME=old_home))
    assert run(customers_in(old_home)) == ["U_ADA", "U_LATER"]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-100], lambda data: data[:500] + b"rot" + data[503:]],
    ids=["empty", "cut short", "changed"],
)
def test_a_damaged_file_is_refused_before_anything_starts(backup, tmp_path, damage):
    file = tmp_path / "damaged.zip"
    file.write_bytes(damage(backup.read_bytes()))

    assert "damaged" in refusal(tellonce("restore", file, TELLONCE_HOME=tmp_path / "home"))
    assert not (tmp_path / "home" / "postgres").exists()


def test_a_mistyped_home_does_not_replace_a_good_backup(backup, tmp_path):
    before = backup.read_bytes()

    assert "no data" in refusal(tellonce("backup", backup, TELLONCE_HOME=tmp_path / "typo"))
    assert backup.read_bytes() == before


def test_missing_files_and_folders_are_one_line(backup, old_home, tmp_path):
    nowhere = tmp_path / "absent" / "backup.zip"

    assert "Cannot write" in refusal(tellonce("backup", nowhere, TELLONCE_HOME=old_home))
    assert "Cannot read" in refusal(tellonce("restore", nowhere, TELLONCE_HOME=tmp_path))


def test_outside_servers_are_left_to_their_own_tools(database_url, tmp_path):
    outside = {"DATABASE_URL": database_url, "HINDSIGHT_URL": "http://127.0.0.1:1"}

    assert "pg_dump" in refusal(tellonce("backup", tmp_path / "backup.zip", **outside))
