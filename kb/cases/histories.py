"""A customer's whole record as a list of lines: to page through, and to search by its words."""

from dataclasses import dataclass
from uuid import UUID

from kb.db import Connection, fetch_all, fetch_column


@dataclass(frozen=True)
class Line:
    case_id: int
    entry_id: UUID | None  # a case whose words are all gone still has one line


async def lines(conn: Connection, customer_id: UUID, *, notes: bool) -> list[Line]:
    """Open tickets first, then the latest cases. Within a case, the oldest entry first."""
    query = """
        SELECT cases.id AS case_id, entries.id AS entry_id
        FROM cases LEFT JOIN entries ON case_id = cases.id AND (kind <> 'note' OR %s)
        WHERE customer_id = %s
        ORDER BY status = 'ticketed' DESC, updated_at DESC, cases.id DESC, at, seq
    """
    return await fetch_all(conn, Line, query, [notes, customer_id])


async def lines_across(
    conn: Connection, company_ids: list[int], marks: list[str], numbers: str | None
) -> list[Line]:
    """Everybody's, for staff: the cases of some companies, or about a device or an order.

    `numbers` is a regular expression, for those that are in the words but were never marked.
    """
    query = """
        WITH marked AS (
            SELECT DISTINCT case_id AS id FROM entries
            WHERE (marks && %(marks)s::text[] AND marks <> '{}') OR text ~* %(numbers)s
            UNION SELECT cases.id FROM cases JOIN devices ON devices.id = device_id
            WHERE number_mark(serial) = ANY(%(marks)s::text[])
            UNION SELECT case_id FROM tickets WHERE reference ~* %(numbers)s
        ), found AS (
            TABLE marked UNION SELECT colleagues_cases(id) FROM marked
            UNION SELECT cases.id FROM cases JOIN customers ON customers.id = customer_id
            WHERE company_id = ANY(%(companies)s)
        )
        SELECT cases.id AS case_id, entries.id AS entry_id
        FROM found JOIN cases USING (id) LEFT JOIN entries ON case_id = cases.id
        ORDER BY status = 'ticketed' DESC, updated_at DESC, cases.id DESC, at, seq
    """
    params = {"companies": company_ids, "marks": marks, "numbers": numbers}
    return await fetch_all(conn, Line, query, params)


async def cases_saying(
    conn: Connection, customer_id: UUID, words: str, *, notes: bool, any_word: bool = False
) -> list[int]:
    """The cases that hold these words, in any inflection, or that have this ticket number."""
    query = """
        SELECT id FROM cases
        WHERE customer_id = %(customer)s AND (
            to_tsvector('english', concat_ws(' ', product, (
                SELECT left(string_agg(text, ' '), 100000) FROM entries
                WHERE case_id = cases.id AND (kind <> 'note' OR %(notes)s))))
            @@ replace(plainto_tsquery('english', %(words)s)::text, ' & ', %(joiner)s)::tsquery
            OR EXISTS (
                SELECT FROM tickets WHERE case_id = cases.id
                    AND upper(reference) = ANY(string_to_array(upper(%(words)s), ' '))))
        ORDER BY updated_at DESC
    """
    joiner = " | " if any_word else " & "
    params = {"customer": customer_id, "words": words, "notes": notes, "joiner": joiner}
    return await fetch_column(conn, query, params)


async def cases_numbered(conn: Connection, customer_id: UUID, references: list[str]) -> list[int]:
    query = """
        SELECT case_id FROM tickets JOIN cases ON cases.id = case_id
        WHERE customer_id = %(customer)s AND upper(reference) = ANY(%(references)s)
        UNION SELECT id FROM cases
        WHERE customer_id = %(customer)s AND joined_ticket = ANY(%(references)s)
    """
    return await fetch_column(conn, query, {"customer": customer_id, "references": references})


async def latest_cases(conn: Connection, customer_id: UUID, limit: int | None = None) -> list[int]:
    query = "SELECT id FROM cases WHERE customer_id = %s ORDER BY updated_at DESC, id DESC LIMIT %s"
    return await fetch_column(conn, query, [customer_id, limit])


async def references(conn: Connection, customer_id: UUID) -> list[str]:
    query = "SELECT reference FROM tickets JOIN cases ON cases.id = case_id WHERE customer_id = %s"
    return await fetch_column(conn, query, [customer_id])
