"""A login that can read the article views and nothing else, and queries run under it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import psycopg
from psycopg.conninfo import make_conninfo
from psycopg.rows import scalar_row
from psycopg.sql import SQL, Identifier, Literal

from kb.db import Connection, Database, fetch_column, fetch_value
from kb.errors import UserError
from kb.text import excerpt

SCHEMA = "article_views"
MAX_ROWS = 20
MAX_ROW_CHARS = 1000
STATEMENT_MILLISECONDS = 1000

_WANTS_PLAINTEXT = "plaintext password"  # in Neon's refusal of a hashed one

_GRANTS = SQL("""
    ALTER ROLE {role} LOGIN PASSWORD {password};
    ALTER ROLE {role} RESET ALL;
    ALTER ROLE {role} SET default_transaction_read_only = on;
    GRANT CONNECT ON DATABASE {database} TO {role};
    REVOKE TEMPORARY ON DATABASE {database} FROM PUBLIC;
    GRANT USAGE ON SCHEMA {schema} TO {role};
    GRANT SELECT ON ALL TABLES IN SCHEMA {schema} TO {role};
""")

# These write without touching a table, and everybody may call them. Only a superuser can say no.
_OPEN_WRITERS = """
    SELECT oid::regprocedure::text FROM pg_proc
    WHERE proname IN ('lo_creat', 'lo_create', 'lo_from_bytea', 'pg_logical_emit_message')
      AND has_function_privilege('public', oid, 'EXECUTE')
      AND current_setting('is_superuser')::boolean
"""

_OPEN_TABLE = """
    SELECT oid::regclass::text FROM pg_class
    WHERE relkind IN ('r', 'p', 'm', 'f')
      AND relnamespace NOT IN ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
      AND has_schema_privilege(%(role)s, relnamespace, 'USAGE')
      AND (has_any_column_privilege(%(role)s, oid, 'SELECT, INSERT, UPDATE')
           OR has_table_privilege(%(role)s, oid, 'DELETE, TRUNCATE'))
    LIMIT 1
"""


@dataclass(frozen=True)
class Reader:
    conninfo: str = field(repr=False)

    async def select(self, query: str) -> list[str]:
        """The first rows of an untrusted query, each as JSON cut to a length, or psycopg.Error.

        Each query gets a new session, so that no setting or lock outlives it, and runs as a
        cursor, which the server opens for a single SELECT and nothing else.
        """
        capped = f"SELECT left(to_json(found.*)::text, {MAX_ROW_CHARS}) FROM (\n{query}\n) found"
        async with await psycopg.AsyncConnection.connect(self.conninfo) as conn:
            await conn.set_read_only(True)
            await conn.execute(
                f"SET LOCAL statement_timeout = {STATEMENT_MILLISECONDS};"
                f"SET LOCAL search_path = {SCHEMA}"
            )
            async with conn.cursor("agent", row_factory=scalar_row) as cursor:
                await cursor.execute(capped)
                rows: list[str] = await cursor.fetchmany(MAX_ROWS)
            await conn.rollback()
        return rows


async def open_reader(db: Database) -> Reader:
    """Make or mend the role, and prove that it logs in. Raises UserError where that cannot be."""
    with _explained("be set up", "Use a database user that owns the database and has CREATEROLE."):
        reader = await _set_up(db)
    with _explained(
        "log in", "Allow it password logins in pg_hba.conf or the pooler, or connect directly."
    ):
        await reader.select("SELECT id FROM articles LIMIT 1")
    return reader


def login_name(role: str, own_login: str, own_role: str) -> str:
    """Supabase's pooler finds its project in the name, as in `postgres.abcdef`."""
    return role + own_login.removeprefix(own_role) if own_login.startswith(f"{own_role}.") else role


@contextmanager
def _explained(step: str, remedy: str) -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        cause = excerpt(error.diag.message_primary or str(error), 200)
        raise UserError(
            f"The SQL agent is off, as its read-only role cannot {step}: {cause}. {remedy}"
        ) from error


async def _set_up(db: Database, *, hashed: bool = True) -> Reader:
    """A server may log the password, so it goes hashed wherever that is allowed."""
    try:
        async with db.transaction() as conn:
            role, password = await _ensure_role(conn, hashed)
            user = login_name(role, conn.info.user, await fetch_value(conn, "SELECT session_user"))
    except psycopg.Error as error:
        if not (hashed and _WANTS_PLAINTEXT in str(error)):
            raise
        return await _set_up(db, hashed=False)
    return Reader(make_conninfo(db.url, user=user, password=password, connect_timeout=5))


async def _ensure_role(conn: Connection, hashed: bool) -> tuple[str, str]:
    await conn.execute("SELECT pg_advisory_xact_lock(hashtext('tellonce reader role'))")
    # Roles are shared by a whole server, which may hold several installations.
    role = await fetch_value(conn, "SELECT 'tellonce_reader_' || left(md5(current_database()), 12)")
    if not await fetch_value(conn, "SELECT true FROM pg_roles WHERE rolname = %s", [role]):
        await conn.execute(SQL("CREATE ROLE {} NOINHERIT").format(Identifier(role)))
    password = await _password(conn)
    await _grant(conn, role, _verifier(conn, role, password) if hashed else password)
    for function in await fetch_column(conn, _OPEN_WRITERS):
        await conn.execute(f"REVOKE EXECUTE ON FUNCTION {function} FROM PUBLIC")
    if table := await fetch_value(conn, _OPEN_TABLE, {"role": role}):
        raise UserError(
            f"The SQL agent is off, as its role could reach the table {table}. "
            f"Revoke the privileges on that table from PUBLIC and from {role}."
        )
    return role, password


async def _password(conn: Connection) -> str:
    await conn.execute(
        "INSERT INTO reader_password (password) VALUES (%s) ON CONFLICT DO NOTHING",
        [secrets.token_urlsafe(32)],
    )
    return str(await fetch_value(conn, "SELECT password FROM reader_password"))


def _verifier(conn: Connection, role: str, password: str) -> str:
    return conn.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256").decode()


async def _grant(conn: Connection, role: str, password: str) -> None:
    await conn.execute(
        _GRANTS.format(
            role=Identifier(role),
            password=Literal(password),
            database=Identifier(await fetch_value(conn, "SELECT current_database()")),
            schema=Identifier(SCHEMA),
        )
    )
