import asyncio
import shutil
import uuid

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from kb import migrate as module
from kb.db import connect, fetch_value
from kb.errors import UserError
from kb.migrate import migrate
from tests.support.servers import administer


@pytest.fixture
async def empty_url(postgres):
    name = f"empty_{uuid.uuid4().hex}"
    yield await postgres.create_database(name)
    await postgres.drop_database(name)


@pytest.fixture
def owner_url(postgres):
    """A database whose owner is no superuser, as on a hosted server."""
    name = f"owner_{uuid.uuid4().hex}"
    administer(postgres, f"CREATE ROLE {name} LOGIN PASSWORD 'pw'")
    administer(postgres, f"CREATE DATABASE {name} OWNER {name}")
    yield make_conninfo(postgres.url(name), user=name, password="pw")
    administer(postgres, f"DROP DATABASE {name} WITH (FORCE)")
    administer(postgres, f"DROP ROLE {name}")


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    folder = shutil.copytree(module.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(module, "MIGRATIONS", folder)
    return folder


async def has_table(url, name):
    async with connect(url) as db, db.connection() as conn:
        return await fetch_value(conn, "SELECT to_regclass(%s) IS NOT NULL", [name])


async def test_racing_migrations_apply_each_step_once(empty_url):
    applied = await asyncio.gather(*(migrate(empty_url) for _ in range(3)))

    assert sorted(map(bool, applied)) == [False, False, True]
    for table in ("cases", "procrastinate_jobs", "checkpoints"):
        assert await has_table(empty_url, table)


async def test_a_current_database_is_left_alone(database_url):
    assert await migrate(database_url) == []


async def test_an_upgrade_applies_only_what_is_new(database_url, next_release):
    (next_release / "9000_later.sql").write_text("CREATE TABLE later (share text DEFAULT '100%')")

    assert await migrate(database_url) == ["9000_later"]
    assert await has_table(database_url, "later")


async def test_a_failing_migration_leaves_nothing(database_url, next_release):
    file = next_release / "9000_later.sql"
    file.write_text("CREATE TABLE later (); SELECT 1 / 0")
    with pytest.raises(psycopg.errors.DivisionByZero):
        await migrate(database_url)

    file.write_text("CREATE TABLE later ()")
    assert await migrate(database_url) == ["9000_later"]


async def test_a_database_newer_than_the_program_is_refused(database_url, next_release):
    file = next_release / "9000_later.sql"
    file.write_text("CREATE TABLE later ()")
    await migrate(database_url)
    file.unlink()

    with pytest.raises(UserError, match=r"newer than this program.*9000_later"):
        await migrate(database_url)


async def test_an_ordinary_owner_needs_only_the_extension_installed(postgres, owner_url):
    with pytest.raises(UserError, match="CREATE EXTENSION vector"):
        await migrate(owner_url)

    name = psycopg.conninfo.conninfo_to_dict(owner_url)["dbname"]
    with psycopg.connect(postgres.url(name)) as superuser:
        superuser.execute("CREATE EXTENSION vector")
    await migrate(owner_url)

    assert await has_table(owner_url, "cases")


async def test_a_role_that_does_not_own_the_database_is_told_so(owner_url):
    with pytest.raises(UserError, match="owner of its database"):
        await migrate(make_conninfo(owner_url, dbname="postgres"))


async def test_an_upgrade_keeps_the_audience_of_learned_answers(empty_url, next_release):
    later = {file: file.read_bytes() for file in next_release.iterdir() if file.name >= "0027"}
    for file in later:
        file.unlink()
    await migrate(empty_url)
    async with connect(empty_url) as db, db.connection() as conn:
        await conn.execute("""
            INSERT INTO articles (id, product, title, symptoms, fix)
            SELECT id, '', 'Title', '', 'Fix' FROM unnest('{inside,public,imported}'::text[]) id;
            INSERT INTO learned_answers (article_id, author, learned_at, internal)
            VALUES ('inside', 'U1', now(), true), ('public', 'U1', now(), false)
        """)
        for file, script in later.items():
            file.write_bytes(script)
        await migrate(empty_url)
        query = "SELECT array_agg(id) FROM articles WHERE internal"
        assert await fetch_value(conn, query) == ["inside"]
