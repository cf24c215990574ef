"""Companies: the people of one outside organisation, or the guests of one shared channel."""

from dataclasses import dataclass
from uuid import UUID

from psycopg.types.json import Jsonb

from kb.db import Connection, columns, fetch_all, fetch_column, fetch_one, fetch_value

# The desk's own workspace. Its people share devices too, but it is nobody's account.
OURS = "ours"
LISTED = f"companies WHERE organisation IS DISTINCT FROM '{OURS}'"

_OF_THE_CHANNEL = f"""
    SELECT companies.id FROM companies JOIN customers ON company_id = companies.id
    JOIN cases ON customer_id = customers.id JOIN entries ON case_id = cases.id
    WHERE entries.channel = %(channel)s AND organisation IS DISTINCT FROM '{OURS}'
"""


@dataclass(frozen=True)
class Origin:
    """What the chat service says of someone who is in no company yet."""

    organisation: str | None  # None for a guest
    channel: str | None = None  # the shared one that they wrote in
    channel_name: str | None = None


@dataclass(frozen=True)
class Company:
    id: int
    name: str | None
    account_owner: str | None
    response_hours: dict[str, float]  # by priority
    set_by: str | None


@dataclass(frozen=True)
class Summary:
    people: list[str]  # user ids
    channels: list[str]
    cases: int
    open_tickets: int


async def get(conn: Connection, company_id: int) -> Company | None:
    query = f"SELECT {columns(Company)} FROM {LISTED} AND id = %s"
    return await fetch_one(conn, Company, query, [company_id])


async def of_customer(conn: Connection, customer_id: UUID | None) -> Company | None:
    query = f"""
        SELECT {columns(Company)} FROM {LISTED}
            AND id = (SELECT company_id FROM customers WHERE id = %s)
    """
    return await fetch_one(conn, Company, query, [customer_id])


async def named(conn: Connection, words: str) -> list[Company]:
    """Those whose names have all of these words, so that "harbour dental" finds its channel's."""
    query = f"""
        SELECT {columns(Company)} FROM {LISTED}
            AND to_tsvector('simple', translate(name, '-_', '  '))
                @@ plainto_tsquery('simple', translate(%s, '-_', '  '))
        ORDER BY id
    """
    return await fetch_all(conn, Company, query, [words])


async def summary(conn: Connection, company_id: int) -> Summary:
    query = """
        WITH people AS (SELECT * FROM customers WHERE company_id = %s),
            theirs AS (SELECT * FROM cases WHERE customer_id IN (SELECT id FROM people))
        SELECT ARRAY(SELECT user_id FROM people ORDER BY 1) AS people,
            ARRAY(SELECT id FROM channels WHERE audience = 'shared'
                  AND id IN (SELECT channel FROM theirs) ORDER BY 1) AS channels,
            count(*) AS cases, count(*) FILTER (WHERE status = 'ticketed') AS open_tickets
        FROM theirs
    """
    [found] = await fetch_all(conn, Summary, query, [company_id])
    return found


async def colleagues_entries(conn: Connection, case_id: int, limit: int) -> list[UUID]:
    """The reports and outcomes of a few colleagues' cases: on its device, open, or the latest."""
    query = f"""
        WITH own AS (
            SELECT customer_id, company_id FROM cases JOIN customers ON customers.id = customer_id
            WHERE cases.id = %(case)s
        ), near AS (SELECT colleagues_cases(%(case)s) AS id), theirs AS (
            TABLE near UNION SELECT cases.id FROM cases JOIN customers ON customers.id = customer_id
            WHERE company_id = (SELECT id FROM {LISTED} AND id = (SELECT company_id FROM own))
        )
        SELECT id FROM entries WHERE kind IN ('reported', 'outcome') AND case_id IN (
            SELECT id FROM cases JOIN theirs USING (id)
            WHERE customer_id <> (SELECT customer_id FROM own)
            ORDER BY id IN (TABLE near) DESC, status = 'ticketed' DESC, updated_at DESC
            LIMIT %(limit)s)
    """
    return await fetch_column(conn, query, {"case": case_id, "limit": limit})


async def admit(conn: Connection, customer_id: UUID, origin: Origin) -> None:
    """Puts a customer in their company, and founds it if they are its first."""
    params = vars(origin) | {"customer": customer_id}
    # Two people's first messages may come at once, and must found one company.
    await conn.execute(
        """
        SELECT pg_advisory_xact_lock(hashtext('company ' || key))
        FROM unnest(ARRAY[%(organisation)s::text, %(channel)s::text]) key
        """,
        params,
    )
    params["company"] = await _company_for(conn, origin) or await fetch_value(
        conn, "INSERT INTO companies DEFAULT VALUES RETURNING id"
    )
    await conn.execute(
        """
        WITH admitted AS (UPDATE customers SET company_id = %(company)s WHERE id = %(customer)s)
        UPDATE companies SET organisation = coalesce(organisation, %(organisation)s),
            name = coalesce(name, %(channel_name)s)
        WHERE id = %(company)s
        """,
        params,
    )


async def _company_for(conn: Connection, origin: Origin) -> int | None:
    """Their organisation's, or else their channel's, unless that is another organisation's."""
    query = f"""
        SELECT coalesce(
            (SELECT id FROM companies WHERE organisation = %(organisation)s),
            ({_OF_THE_CHANNEL} AND (organisation IS NULL OR %(organisation)s::text IS NULL)
             ORDER BY companies.id LIMIT 1))
    """
    found: int | None = await fetch_value(conn, query, vars(origin))
    return found


async def save(conn: Connection, company: Company) -> None:
    query = """
        UPDATE companies SET name = %(name)s, account_owner = %(account_owner)s,
            response_hours = %(response_hours)s, set_by = %(set_by)s
        WHERE id = %(id)s
    """
    await conn.execute(query, vars(company) | {"response_hours": Jsonb(company.response_hours)})
