"""Known outages: the outbreaks that staff have named, so that reports join them at once."""

from dataclasses import dataclass

from kb.db import Connection, fetch_all, fetch_column
from kb.desk.outbreaks import MEMBERS, REPORTS


@dataclass(frozen=True)
class Outage:
    id: int
    what: str
    advice: str
    update_number: int  # of that advice
    case_ids: list[int]


async def name(conn: Connection, outbreak_id: int, what: str) -> None:
    await conn.execute("UPDATE outbreaks SET outage = %s WHERE id = %s", [what, outbreak_id])


async def ongoing(conn: Connection) -> list[Outage]:
    query = f"""
        SELECT id, outage AS what, update_text AS advice, update_number, ARRAY(
            SELECT DISTINCT case_id FROM {REPORTS} JOIN entries ON entries.id = entry_id
            WHERE outbreak_id = outbreaks.id) AS case_ids
        FROM outbreaks WHERE status = 'open' AND outage IS NOT NULL ORDER BY id
    """
    return await fetch_all(conn, Outage, query)


async def keep_as_read(conn: Connection, outage: Outage) -> bool:
    """False if it has ended or has newer advice. Otherwise neither happens before the commit."""
    query = """
        SELECT id FROM outbreaks WHERE id = %s AND status = 'open' AND update_number = %s FOR SHARE
    """
    return bool(await fetch_column(conn, query, [outage.id, outage.update_number]))


async def note_told(conn: Connection, outage: Outage, case_id: int) -> None:
    """The case has had the latest update, so that nobody sends it again."""
    query = """
        INSERT INTO outbreak_errands (outbreak_id, case_id, update_number, words, author, done)
        SELECT id, %s, update_number, update_text, update_by, true FROM outbreaks WHERE id = %s
        ON CONFLICT DO NOTHING
    """
    await conn.execute(query, [case_id, outage.id])


async def queue_endings(conn: Connection, outbreak_id: int, words: str, by: str) -> None:
    """For each case that does not hear of it by its ticket's closing. A thread is told once."""
    await conn.execute(
        f"""
        INSERT INTO outbreak_errands (outbreak_id, case_id, ends_outage, words, author)
        SELECT %(id)s, id, true, CASE WHEN thread_ts IS NULL
            OR id = min(id) OVER (PARTITION BY channel, thread_ts) THEN %(words)s END, %(by)s
        FROM cases
        WHERE (outage_id = %(id)s AND status = 'joined'
               OR id IN (SELECT case_id FROM ({MEMBERS}) member WHERE affected AND hold IS NULL))
            AND id NOT IN (SELECT case_id FROM outbreak_errands
                           WHERE outbreak_id = %(id)s AND ticket_id IS NOT NULL)
        ORDER BY id
        """,
        {"id": outbreak_id, "words": words, "by": by},
    )
