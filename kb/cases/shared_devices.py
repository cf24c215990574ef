"""The cases that several people have on one device, and the tickets that they share."""

from collections.abc import Sequence
from dataclasses import dataclass

from kb.cases import dossiers
from kb.cases.dossiers import Dossier
from kb.db import Connection, fetch_column

_LATEST = 12


@dataclass(frozen=True)
class Enquiry:
    """Somebody's word of a device, before it is on record."""

    marks: Sequence[str]
    user_id: str
    channel: str
    organisation: str | None  # theirs, if they are in no company yet


async def colleagues_cases(conn: Connection, enquiry: Enquiry) -> list[int]:
    """The open and the latest, of their company's people and of anyone in this channel."""
    query = f"""
        SELECT cases.id FROM cases JOIN customers ON customers.id = customer_id
        WHERE user_id <> %(user_id)s AND cases.id = ANY(ARRAY(SELECT device_record(
            %(marks)s::text[],
            coalesce((SELECT company_id FROM customers WHERE user_id = %(user_id)s),
                (SELECT id FROM companies WHERE organisation = %(organisation)s)),
            ARRAY[%(channel)s::text])))
        ORDER BY status = 'ticketed' DESC, updated_at DESC, cases.id LIMIT {_LATEST}
    """
    return await fetch_column(conn, query, vars(enquiry) | {"marks": list(enquiry.marks)})


async def lock(conn: Connection, marks: Sequence[str]) -> None:
    """Has reports of one device put on record one at a time."""
    query = "SELECT pg_advisory_xact_lock(hashtext('device ' || mark)) FROM unnest(%s::text[]) mark"
    await conn.execute(query, [sorted(marks)])


async def beside(conn: Connection, case_id: int) -> list[Dossier]:
    """Other people's latest cases on a case's device, wherever they were told. For staff."""
    query = f"""
        SELECT id FROM cases WHERE id = ANY(ARRAY(SELECT colleagues_cases(%s)))
        ORDER BY updated_at DESC LIMIT {_LATEST}
    """
    case_ids = await fetch_column(conn, query, [case_id])
    return await dossiers.get_many(conn, case_ids) if case_ids else []


async def holders_of(conn: Connection, references: Sequence[str]) -> list[Dossier]:
    """The cases that have these tickets open."""
    query = "SELECT case_id FROM tickets WHERE reference = ANY(%s) AND status = 'open'"
    return await dossiers.get_many(conn, await fetch_column(conn, query, [list(references)]))


async def joined_to(conn: Connection, reference: str, status: str) -> list[int]:
    """The cases in this state that joined a ticket, and have had none of their own since."""
    query = "SELECT id FROM cases WHERE joined_ticket = %s AND status = %s ORDER BY id"
    return await fetch_column(conn, query, [reference, status])
