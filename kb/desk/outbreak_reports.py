"""Reports as outbreak detection sees them: their signatures, and which have been weighed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from datetime import datetime
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from kb.db import Connection, fetch_all, fetch_column, fetch_value

# Every query here reads at most so many reports, whatever the size of the shop.
SAMPLE = 2000

# Imported entries have no Slack timestamp.
_LATEST_LIVE = f"""
    SELECT id, case_id, channel, thread_ts, wrong, at FROM entries
    WHERE is_report AND ts IS NOT NULL AND at >= %(since)s ORDER BY at DESC LIMIT {SAMPLE}
"""

_UNSEEN = f"""
    SELECT report.id AS entry_id, own.id AS words_id, signed.id AS signed_id
    FROM ({_LATEST_LIVE}) report
    JOIN cases ON cases.id = report.case_id
    CROSS JOIN LATERAL (
        SELECT id, states_fault FROM entries
        WHERE case_id = cases.id AND kind = 'reported' AND NOT wrong
        ORDER BY NOT states_fault, NOT is_report, at, seq LIMIT 1
    ) own
    CROSS JOIN LATERAL (
        SELECT own.id WHERE own.states_fault
        UNION ALL
        (SELECT said.id FROM entries beside
         JOIN cases other ON other.id = beside.case_id
         JOIN entries said ON said.case_id = other.id
         WHERE NOT own.states_fault
            AND (beside.channel, beside.thread_ts) = (report.channel, report.thread_ts)
            AND other.category = cases.category AND other.product IS NOT DISTINCT FROM cases.product
            AND said.kind = 'reported' AND said.states_fault AND NOT said.wrong
         ORDER BY said.seq LIMIT 1)
    ) signed
    WHERE NOT report.wrong AND cases.category <> 'request'
        AND NOT EXISTS (SELECT FROM sightings WHERE entry_id = report.id)
        AND NOT EXISTS (SELECT FROM outbreaks WHERE id = cases.outage_id
                        AND report.at <= coalesce(ended_at, 'infinity'))
"""

# A resolved outbreak was no ordinary rate. A dismissed one was, however recent it is.
_ORDINARY = f"""
    SELECT id FROM entries
    WHERE kind = 'reported' AND states_fault AND NOT wrong AND coalesce(
        (SELECT bool_and(status = 'dismissed') FROM sightings
         JOIN outbreaks ON outbreaks.id = outbreak_id WHERE words_id = entries.id),
        at < %s OR ts IS NULL)
        AND NOT EXISTS (SELECT FROM cases WHERE id = case_id AND outage_id IS NOT NULL)
    ORDER BY at DESC LIMIT {SAMPLE}
"""


@dataclass(frozen=True)
class Signature:
    vector: NDArray[np.float32]
    symptom: str | None
    error_code: str | None


@dataclass(frozen=True)
class Report:
    entry_id: UUID
    customer_id: UUID | None
    product: str | None
    at: datetime
    signature: Signature


@dataclass(frozen=True)
class Unweighed:
    entry_id: UUID
    words_id: UUID
    signed_id: UUID


@dataclass(frozen=True)
class Weighed:
    entry_id: UUID
    signed_id: UUID
    outbreak_id: int | None
    takes_more: bool  # its outbreak is open, or was dismissed too lately to be raised again


@dataclass(frozen=True)
class Words:
    id: UUID
    text: str


async def unseen(conn: Connection, since: datetime) -> list[Unweighed]:
    """Reports that are not yet weighed, of cases whose fault is known."""
    return await fetch_all(conn, Unweighed, _UNSEEN, {"since": since})


async def weighed(conn: Connection, since: datetime) -> list[Weighed]:
    query = f"""
        SELECT entry_id, signed_id, outbreak_id,
            (status = 'open' OR status = 'dismissed' AND ended_at >= %(since)s) IS TRUE
                AS takes_more
        FROM ({_LATEST_LIVE}) report JOIN sightings ON entry_id = report.id
        LEFT JOIN outbreaks ON outbreaks.id = outbreak_id WHERE signed_id IS NOT NULL
    """
    return await fetch_all(conn, Weighed, query, {"since": since})


async def ordinary(conn: Connection, before: datetime) -> list[UUID]:
    """The latest entries that state a fault and belong to history, imported ones included."""
    return await fetch_column(conn, _ORDINARY, [before])


async def unsigned(conn: Connection, entry_ids: Sequence[UUID], method: str) -> list[Words]:
    query = """
        SELECT id, text FROM entries WHERE id = ANY(%s) AND NOT EXISTS (
            SELECT FROM fault_signatures WHERE entry_id = entries.id AND method = %s)
    """
    return await fetch_all(conn, Words, query, [list(entry_ids), method])


async def sign(conn: Connection, signed: Iterable[tuple[Words, Signature]], method: str) -> None:
    """Stores nothing for words that have changed or gone since they were read."""
    for words, signature in signed:
        vector = signature.vector.astype(np.float16).tobytes()
        await conn.execute(
            """
            INSERT INTO fault_signatures
            SELECT id, %s, %s, %s, %s FROM entries WHERE id = %s AND text = %s AND NOT wrong
            FOR SHARE
            ON CONFLICT (entry_id) DO UPDATE SET method = excluded.method, vector = excluded.vector,
                symptom = excluded.symptom, error_code = excluded.error_code
            """,
            [method, vector, signature.symptom, signature.error_code, words.id, words.text],
        )


async def reports(conn: Connection, signed_ids: Mapping[UUID, UUID], method: str) -> list[Report]:
    """Each entry with the signature of the entry that it maps to, oldest first."""
    cursor = await conn.execute(
        """
        SELECT entries.id, customer_id, product, at, vector, symptom, error_code
        FROM unnest(%s::uuid[], %s::uuid[]) AS asked (id, signed_id)
        JOIN entries USING (id) JOIN cases ON cases.id = case_id
        JOIN fault_signatures ON entry_id = signed_id AND method = %s ORDER BY at
        """,
        [list(signed_ids), list(signed_ids.values()), method],
        binary=True,
    )
    return [
        Report(
            row["id"],
            row["customer_id"],
            row["product"],
            row["at"],
            Signature(
                np.frombuffer(row["vector"], np.float16).astype(np.float32),
                row["symptom"],
                row["error_code"],
            ),
        )
        for row in await cursor.fetchall()
    ]


async def revision(conn: Connection) -> str:
    """Changes whenever a report is weighed or an outbreak ends."""
    query = "SELECT concat(max(seq), ':', (SELECT count(ended_at) FROM outbreaks)) FROM sightings"
    found: str = await fetch_value(conn, query)
    return found


async def add(conn: Connection, seen: Sequence[Unweighed]) -> None:
    """Passes over those whose words are being changed or erased at this moment."""
    await conn.execute(
        """
        INSERT INTO sightings (entry_id, words_id, signed_id)
        SELECT seen.* FROM unnest(%s::uuid[], %s::uuid[], %s::uuid[])
            AS seen (entry_id, words_id, signed_id)
        JOIN entries report ON report.id = seen.entry_id
        JOIN entries words ON words.id = words_id
        JOIN fault_signatures signed ON signed.entry_id = signed_id
        FOR KEY SHARE OF report, words, signed SKIP LOCKED
        """,
        [list(column) for column in zip(*map(astuple, seen), strict=True)],
    )


async def join_outbreak(conn: Connection, members: Sequence[Report], outbreak_id: int) -> None:
    query = "UPDATE sightings SET outbreak_id = %s WHERE entry_id = ANY(%s)"
    await conn.execute(query, [outbreak_id, [report.entry_id for report in members]])
