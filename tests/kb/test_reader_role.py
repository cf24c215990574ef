"""The role and the session around it, with no parser in front."""

import asyncio
import json
import secrets

import psycopg
import pytest
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from kb.db import connect, fetch_column, fetch_value
from kb.errors import UserError
from kb.knowledge.reader_role import MAX_ROW_CHARS, MAX_ROWS, login_name, open_reader
from kb.migrate import migrate
from tests.support.servers import administer


@pytest.fixture
async def reader(db):
    await execute(
        db,
        """INSERT INTO articles (id, title, fix, examples, retired) VALUES
           ('live', 'Flicker', 'Reseat it', '{"it blinks"}', false),
           ('old', 'Secret', 'Withdrawn', '{"withdrawn too"}', true)""",
    )
    return await open_reader(db)


@pytest.fixture
async def bare_session(reader):
    """The role alone: no cursor, no timeout, and its read-only default switched off."""
    async with await psycopg.AsyncConnection.connect(reader.conninfo, autocommit=True) as conn:
        await conn.execute("SET default_transaction_read_only = off")
        yield conn


async def execute(db, statement):
    async with db.connection() as conn:
        await conn.execute(statement)


def role_of(reader):
    return conninfo_to_dict(reader.conninfo)["user"]


async def test_the_views_hold_live_articles_alone(reader):
    assert await reader.select("SELECT id FROM articles WHERE title LIKE '%'") == ['{"id":"live"}']
    assert await reader.select("SELECT example FROM examples") == ['{"example":"it blinks"}']


async def test_the_role_alone_can_read_no_table(db, bare_session):
    async with db.connection() as conn:
        tables = await fetch_column(
            conn, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        )
    assert {"customers", "entries", "articles", "reader_password"} <= set(tables)
    for table in tables:
        with pytest.raises(errors.InsufficientPrivilege):
            await bare_session.execute(f'SELECT FROM public."{table}"')


async def test_the_role_alone_can_neither_write_nor_become_another(db, bare_session):
    owner = conninfo_to_dict(db.url)["user"]
    for statement in [
        "UPDATE article_views.articles SET fix = 'x'",
        "DELETE FROM article_views.articles",
        "INSERT INTO public.customers (user_id) VALUES ('U1')",
        "TRUNCATE public.entries",
        "DROP VIEW article_views.examples",
        "CREATE TABLE public.mine (x int)",
        "CREATE TABLE article_views.mine (x int)",
        "CREATE TEMP TABLE mine (x int)",
        "CREATE SCHEMA mine",
        "SELECT lo_create(0)",
        "SELECT lo_from_bytea(0, 'x')",
        "SELECT pg_logical_emit_message(false, 'x', 'x')",
        "SELECT nextval('public.cases_id_seq')",
        "SELECT pg_read_file('PG_VERSION')",
        "SELECT rolpassword FROM pg_authid",
        f"SET ROLE {owner}",
        f"SET SESSION AUTHORIZATION {owner}",
        f"SELECT set_config('role', '{owner}', false)",
        f"GRANT {owner} TO CURRENT_USER",
        "ALTER ROLE CURRENT_USER SUPERUSER",
        "CREATE ROLE another",
    ]:
        with pytest.raises(errors.InsufficientPrivilege):
            await bare_session.execute(statement)


async def test_the_queues_functions_lend_the_role_no_rights(bare_session):
    await bare_session.execute("SET search_path = public")
    with pytest.raises(errors.InsufficientPrivilege):
        await bare_session.execute("SELECT procrastinate_register_worker_v1()")


async def test_the_role_sees_neither_others_queries_nor_column_statistics(db, reader):
    await execute(db, "INSERT INTO customers (user_id) VALUES ('U1'), ('U2'); ANALYZE customers")
    others = "SELECT DISTINCT query FROM pg_stat_activity WHERE usename <> current_user"
    assert await reader.select(others) == ['{"query":"<insufficient privilege>"}']
    assert await reader.select("SELECT 1 FROM pg_stats WHERE schemaname = 'public'") == []


async def test_a_query_cannot_leave_its_read_only_transaction(reader):
    for query in [
        "ALTER ROLE CURRENT_USER PASSWORD 'mine'",
        "SELECT 1) found; COMMIT; SELECT 1 FROM (SELECT 1",
        "WITH gone AS (DELETE FROM articles RETURNING id) SELECT * FROM gone",
        "SELECT set_config('transaction_read_only', 'off', true)",
    ]:
        with pytest.raises(psycopg.Error):
            await reader.select(query)
    assert await reader.select("SELECT id FROM articles") == ['{"id":"live"}']


async def test_a_slow_query_is_stopped_even_if_it_lifts_the_timeout(reader):
    with pytest.raises(errors.QueryCanceled):
        await reader.select("SELECT set_config('statement_timeout', '0', false), pg_sleep(30)")


async def test_results_are_capped_in_rows_and_width(reader):
    rows = await reader.select("SELECT repeat('x', 50000), generate_series(1, 1000000)")
    assert [len(row) for row in rows] == [MAX_ROW_CHARS] * MAX_ROWS


async def test_processes_that_start_together_lock_nobody_out(database_url):
    async def start():
        async with connect(database_url) as db:
            return await open_reader(db)

    for reader in await asyncio.gather(*(start() for _ in range(4))):
        assert await reader.select("SELECT 1 AS one") == ['{"one":1}']


async def test_a_server_that_lacks_the_role_gets_it_back(db, reader):
    await execute(db, f"DROP OWNED BY {role_of(reader)}; DROP ROLE {role_of(reader)}")
    await open_reader(db)
    assert await reader.select("SELECT id FROM articles") == ['{"id":"live"}']


async def test_the_next_start_mends_what_the_role_did_to_itself(db, reader, bare_session):
    await bare_session.execute("ALTER ROLE CURRENT_USER PASSWORD 'mine'")
    await bare_session.execute("ALTER ROLE CURRENT_USER SET work_mem = '1GB'")
    await open_reader(db)
    [row] = await reader.select("SELECT current_setting('work_mem') AS work_mem")
    assert json.loads(row)["work_mem"] != "1GB"


async def test_a_table_open_to_everybody_keeps_the_agent_off(db):
    await execute(db, "GRANT SELECT (text) ON entries TO PUBLIC")
    with pytest.raises(UserError, match="could reach the table entries"):
        await open_reader(db)


@pytest.fixture
async def ordinary_owner(postgres):
    """A database migrated by its owner, who is no superuser, as at a hosting provider."""
    name, password = f"owner_{secrets.token_hex(6)}", secrets.token_hex()
    administer(postgres, f"CREATE ROLE {name} LOGIN PASSWORD '{password}'")
    administer(postgres, f"CREATE DATABASE {name} OWNER {name}")
    async with connect(postgres.url(name)) as as_superuser:
        await execute(as_superuser, "CREATE EXTENSION vector")
    url = make_conninfo(postgres.url(name), user=name, password=password)
    await migrate(url)
    async with connect(url) as db:
        yield db
    administer(postgres, f"DROP DATABASE {name} WITH (FORCE)")


async def test_an_owner_needs_createrole_and_is_told_so_in_one_line(postgres, ordinary_owner):
    with pytest.raises(UserError, match=r"^The SQL agent is off.*CREATEROLE.*$"):
        await open_reader(ordinary_owner)

    async with ordinary_owner.connection() as conn:
        owner = await fetch_value(conn, "SELECT current_user")
    administer(postgres, f"ALTER ROLE {owner} CREATEROLE")
    await open_reader(ordinary_owner)
    reader = await open_reader(ordinary_owner)
    assert await reader.select("SELECT count(*) FROM articles") == ['{"count":0}']


async def test_a_host_that_refuses_a_hashed_password_gets_it_plain(db, monkeypatch):
    real = psycopg.AsyncConnection.execute

    async def as_neon(conn, query, *args, **options):
        if "SCRAM-SHA-256" in str(query):
            raise errors.InternalError_("Neon only supports being given plaintext passwords")
        return await real(conn, query, *args, **options)

    monkeypatch.setattr(psycopg.AsyncConnection, "execute", as_neon)
    assert await (await open_reader(db)).select("SELECT 1 AS one") == ['{"one":1}']


def test_the_role_logs_in_with_the_suffix_that_a_pooler_wants():
    assert login_name("reader", "postgres.abcdef", "postgres") == "reader.abcdef"
    assert login_name("reader", "ann.lee", "ann.lee") == "reader"


async def test_a_refused_login_is_not_blamed_on_privileges(db, reader):
    await execute(db, f"ALTER ROLE {role_of(reader)} CONNECTION LIMIT 0")
    with pytest.raises(UserError, match=r"cannot log in.*pooler"):
        await open_reader(db)
