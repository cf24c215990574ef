"""All that is stored about one person: finding them, and reading it out."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from psycopg import sql

from kb.db import Connection, fetch_column, fetch_one

# Ids of the person's rows, in each table that others hang from.
_THEIRS = {
    "customers": "SELECT %(customer_id)s::uuid",
    "cases": "SELECT id FROM cases WHERE customer_id = %(customer_id)s",
    "tickets": """
        SELECT tickets.id FROM tickets JOIN cases ON cases.id = case_id
        WHERE customer_id = %(customer_id)s""",
    "entries": """
        SELECT entries.id FROM entries JOIN cases ON cases.id = case_id
        WHERE customer_id = %(customer_id)s""",
}
_NAMED_BY_THEIR_ID = {
    "customers": "id = %(customer_id)s",
    "companies": "id = (SELECT company_id FROM customers WHERE id = %(customer_id)s)",
    "entries": "author = %(user_id)s AND ts IS NOT NULL",
    "go_aheads": "decider = %(user_id)s",
    "inbox": "user_id = %(user_id)s",
    "replies": "user_id = %(user_id)s",
    "promises": "promiser = %(user_id)s",
    "staff_replies": "author = %(user_id)s",
    "model_usage": f"case_id IN ({_THEIRS['cases']})",
}
# Read from the catalogue, so that a table that is added later is not left out of an export.
_DEPENDANTS = """
    SELECT conrelid::regclass::text AS child, attname AS key, confrelid::regclass::text AS parent
    FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1]
    WHERE contype = 'f' AND confdeltype = 'c' AND confrelid = ANY(%s::text[]::regclass[])
"""


@dataclass(frozen=True)
class Person:
    customer_id: UUID | None  # someone who has only chatted has messages, but no record
    user_id: str | None
    email: str | None


async def find(conn: Connection, identifier: str) -> Person | None:
    """By their Slack user id, or by the email address of imported history."""
    query = """
        SELECT id AS customer_id, user_id, email FROM customers
        WHERE user_id = %(who)s OR email = lower(%(who)s)
        UNION ALL SELECT NULL, %(who)s, NULL
        WHERE EXISTS (SELECT FROM inbox WHERE user_id = %(who)s)
            OR EXISTS (SELECT FROM replies WHERE user_id = %(who)s)
            OR EXISTS (SELECT FROM outbox WHERE kind = 'history' AND recipient = %(who)s)
        ORDER BY customer_id NULLS LAST LIMIT 1
    """
    return await fetch_one(conn, Person, query, {"who": identifier})


async def export(conn: Connection, person: Person) -> dict[str, list[dict[str, Any]]]:
    """Their rows, by table."""
    conditions: dict[str, list[sql.Composable]] = {
        table: [sql.SQL(condition)] for table, condition in _NAMED_BY_THEIR_ID.items()
    }
    for row in await (await conn.execute(_DEPENDANTS, [list(_THEIRS)])).fetchall():
        theirs = sql.SQL("{} IN ({})").format(
            sql.Identifier(row["key"]), sql.SQL(_THEIRS[row["parent"]])
        )
        conditions.setdefault(row["child"], []).append(theirs)
    return {table: await _rows(conn, person, table, conditions[table]) for table in conditions}


async def _rows(
    conn: Connection, person: Person, table: str, conditions: list[sql.Composable]
) -> list[dict[str, Any]]:
    # A row with a json column cannot be compared as it is.
    select = "SELECT to_json(t) FROM {} t WHERE {} ORDER BY to_jsonb(t) -> 'id', t::text"
    query = sql.SQL(select).format(sql.Identifier(table), sql.SQL(" OR ").join(conditions))
    return await fetch_column(conn, query.as_string(conn), vars(person))
