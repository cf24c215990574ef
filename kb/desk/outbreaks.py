"""Outbreaks, the cases that they affect, and what staff have decided for those cases."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from kb.db import Connection, columns, fetch_all, fetch_column, fetch_one, insert_row

# After this, an ended outbreak's alert follows erasures and deletions, but not its tickets.
_FOLLOWED_FOR = timedelta(days=7)

# A case that ended without a word from its customer may still have the fault.
_STILL_AFFECTED = "(cases.status <> 'closed' OR cases.outcome IS NOT DISTINCT FROM 'unconfirmed')"

# Those that were weighed, and all that was said in a case that joined a known outage.
REPORTS = """(
    SELECT outbreak_id, entry_id, words_id, signed_id, seq::text AS version FROM sightings
    UNION ALL
    SELECT outage_id, entries.id, entries.id, entries.id, md5(entries.id || text)
    FROM cases JOIN entries ON case_id = cases.id WHERE kind = 'reported' AND NOT wrong
) reports"""

MEMBERS = f"""
    WITH member AS (
        SELECT DISTINCT ON (cases.id) cases.id AS case_id, user_id, product, category, hold,
            cases.channel, cases.thread_ts, words.text AS words, symptom, report.at,
            ticket.id AS ticket_id, reference, ticket.status IS NOT DISTINCT FROM 'open' AS is_open,
            cases.channel || ':' || cases.thread_ts AS thread, {_STILL_AFFECTED} AS affected
        FROM {REPORTS}
        JOIN entries report ON report.id = reports.entry_id
        JOIN entries words ON words.id = words_id
        JOIN cases ON cases.id = report.case_id
        JOIN customers ON customers.id = customer_id
        LEFT JOIN fault_signatures signed ON signed.entry_id = signed_id
        LEFT JOIN LATERAL (
            SELECT id, reference, status FROM tickets WHERE case_id = cases.id
            ORDER BY status = 'open' DESC, id DESC LIMIT 1
        ) ticket ON true
        WHERE outbreak_id = %(id)s ORDER BY cases.id, report.at
    ),
    told AS (
        SELECT case_id, thread FROM outbreak_errands WHERE outbreak_id = %(id)s
            AND update_number = (SELECT update_number FROM outbreaks WHERE id = %(id)s)
    )
    SELECT member.*, case_id IN (SELECT case_id FROM told)
        OR coalesce(thread IN (SELECT thread FROM told), false) AS has_update
    FROM member
"""


@dataclass(frozen=True)
class Outbreak:
    id: int
    status: Literal["open", "resolved", "dismissed"]
    update_number: int
    update_text: str | None
    update_by: str | None
    ended_by: str | None
    opened_at: datetime
    outage: str | None  # what is down, once staff have made it a known outage


@dataclass(frozen=True)
class Member:
    case_id: int
    user_id: str
    product: str | None
    category: str
    hold: str | None
    channel: str | None
    thread_ts: str | None
    thread: str | None
    words: str
    symptom: str | None
    at: datetime
    ticket_id: int | None
    reference: str | None
    is_open: bool  # its ticket
    affected: bool
    has_update: bool  # the latest


@dataclass(frozen=True)
class Errand:
    id: int
    case_id: int
    ticket_id: int | None  # to be closed; with none, the words are an update or an ending
    ends_outage: bool
    words: str | None
    author: str


async def lock_all(conn: Connection) -> None:
    """Outbreaks change one transaction at a time. It is never taken under a case's lock."""
    await conn.execute("SELECT pg_advisory_xact_lock(hashtext('tellonce.outbreaks'))")


async def add(conn: Connection, at: datetime) -> int:
    outbreak_id: int = await insert_row(conn, "outbreaks", {"opened_at": at})
    return outbreak_id


async def get(conn: Connection, outbreak_id: int) -> Outbreak | None:
    query = f"SELECT {columns(Outbreak)} FROM outbreaks WHERE id = %s"
    return await fetch_one(conn, Outbreak, query, [outbreak_id])


async def set_update(conn: Connection, outbreak_id: int, words: str, by: str) -> None:
    query = """
        UPDATE outbreaks SET update_number = update_number + 1, update_text = %s, update_by = %s
        WHERE id = %s
    """
    await conn.execute(query, [words, by, outbreak_id])


async def end(conn: Connection, outbreak_id: int, status: str, by: str, at: datetime) -> None:
    query = "UPDATE outbreaks SET status = %s, ended_by = %s, ended_at = %s WHERE id = %s"
    await conn.execute(query, [status, by, at, outbreak_id])


async def members(conn: Connection, outbreak_id: int) -> list[Member]:
    """One a case, the first to be reported first."""
    return await fetch_all(conn, Member, f"{MEMBERS} ORDER BY at, case_id", {"id": outbreak_id})


async def note_changes(conn: Connection, now: datetime) -> list[int]:
    """The outbreaks whose reports or tickets have changed since this was last asked."""
    return await fetch_column(
        conn,
        f"""
        WITH current AS (
            SELECT outbreaks.id, digest, reports FROM outbreaks, LATERAL (
                SELECT count(DISTINCT version) AS reports, md5(coalesce(string_agg(
                    concat_ws(' ', version, cases.id, cases.status, cases.thread_ts,
                        category, tickets.id, tickets.status),
                    ',' ORDER BY version, tickets.id), '')) AS digest
                FROM {REPORTS} JOIN entries ON entries.id = entry_id
                JOIN cases ON cases.id = entries.case_id
                LEFT JOIN tickets ON tickets.case_id = cases.id
                WHERE outbreak_id = outbreaks.id
            ) shown
            WHERE ended_at IS NULL OR ended_at > %s OR shown_reports
                IS DISTINCT FROM (SELECT count(*) FROM {REPORTS} WHERE outbreak_id = outbreaks.id)
        )
        UPDATE outbreaks SET shown_digest = digest, shown_reports = reports FROM current
        WHERE outbreaks.id = current.id AND shown_digest IS DISTINCT FROM digest
        RETURNING outbreaks.id
        """,
        [now - _FOLLOWED_FOR],
    )


async def queue_update(conn: Connection, outbreak_id: int, case_ids: Sequence[int]) -> None:
    """The latest update, for each of these cases' threads that has not had it."""
    await conn.execute(
        f"""
        INSERT INTO outbreak_errands (outbreak_id, case_id, update_number, thread, words, author)
        SELECT outbreaks.id, case_id, update_number, thread, update_text, update_by
        FROM ({MEMBERS}) member, outbreaks
        WHERE outbreaks.id = %(id)s AND case_id = ANY(%(cases)s) AND NOT has_update ORDER BY at
        ON CONFLICT DO NOTHING
        """,
        {"id": outbreak_id, "cases": list(case_ids)},
    )


async def queue_closings(
    conn: Connection, outbreak_id: int, ticket_ids: Sequence[int], words: str, by: str
) -> None:
    await conn.execute(
        f"""
        INSERT INTO outbreak_errands (outbreak_id, case_id, ticket_id, words, author)
        SELECT %(id)s, case_id, ticket_id, %(words)s, %(by)s FROM ({MEMBERS}) member
        WHERE is_open AND ticket_id = ANY(%(tickets)s) ORDER BY at
        """,
        {"id": outbreak_id, "tickets": list(ticket_ids), "words": words, "by": by},
    )


async def waiting_errands(conn: Connection) -> list[Errand]:
    query = """
        SELECT errand.id, case_id, ticket_id, words, author,
            ends_outage AND outage IS NOT NULL AS ends_outage
        FROM outbreak_errands errand JOIN outbreaks ON outbreaks.id = outbreak_id
        WHERE NOT done ORDER BY errand.id
    """
    return await fetch_all(conn, Errand, query)


async def claim_errand(conn: Connection, errand_id: int) -> bool:
    """False if another process has done it. The caller holds its case's lock."""
    query = "UPDATE outbreak_errands SET done = true WHERE id = %s AND NOT done RETURNING id"
    return bool(await fetch_column(conn, query, [errand_id]))
