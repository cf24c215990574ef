"""Questions that nothing on file answered, in topics of those that mean the same."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from pgvector import HalfVector

from kb.cases.entries import Entry
from kb.db import Connection, fetch_all, fetch_column, fetch_value
from kb.knowledge.article_index import Vectors


@dataclass(frozen=True)
class Gap:
    """A topic, in the words of the first who asked it."""

    ticket_id: int
    entry_id: UUID
    question: str
    asked: int
    tickets: list[str]  # the latest few


async def unsorted_tickets(conn: Connection, since: datetime) -> list[int]:
    query = """
        SELECT id FROM tickets WHERE grounds ? 'unanswered' AND opened_at > %s
            AND NOT EXISTS (SELECT FROM gaps WHERE ticket_id = tickets.id)
            AND EXISTS (SELECT FROM entries WHERE case_id = tickets.case_id AND kind = 'reported'
                AND NOT wrong)
        ORDER BY id LIMIT 50
    """
    return await fetch_column(conn, query, [since])


async def add(
    conn: Connection, ticket_id: int, said: Entry, question: str, vector: Vectors, alike: float
) -> None:
    """To the closest open topic, if its cosine reaches `alike`. Not if the entry has changed."""
    query = """
        INSERT INTO gaps (ticket_id, entry_id, topic, question, embedding, asked_at, filled)
        SELECT %(ticket_id)s, id, coalesce((
            SELECT topic FROM gaps WHERE NOT filled GROUP BY topic
            HAVING -avg(embedding <#> %(vector)s::halfvec) >= %(alike)s
            ORDER BY avg(embedding <#> %(vector)s::halfvec) LIMIT 1
        ), %(ticket_id)s), %(question)s, %(vector)s::halfvec, at, EXISTS (
            SELECT FROM article_drafts WHERE ticket_id = %(ticket_id)s AND status = 'published')
        FROM entries WHERE id = %(id)s AND text = %(text)s AND NOT wrong FOR SHARE OF entries
        ON CONFLICT DO NOTHING
    """
    params = {"ticket_id": ticket_id, "question": question, "alike": alike}
    await conn.execute(query, vars(said) | params | {"vector": HalfVector(vector)})


async def most_asked(conn: Connection, start: datetime, end: datetime, limit: int) -> list[Gap]:
    query = """
        SELECT min(ticket_id) AS ticket_id, count(*) AS asked,
            (array_agg(entry_id ORDER BY ticket_id))[1] AS entry_id,
            (array_agg(question ORDER BY ticket_id))[1] AS question,
            (array_agg(reference ORDER BY ticket_id DESC))[:3] AS tickets
        FROM gaps JOIN tickets ON tickets.id = ticket_id
        WHERE NOT filled AND question <> '' AND asked_at >= %s AND asked_at < %s
            AND outcome IS DISTINCT FROM 'not_a_case'
        GROUP BY topic ORDER BY asked DESC, max(ticket_id) DESC LIMIT %s
    """
    return await fetch_all(conn, Gap, query, [start, end, limit])


async def open_question(conn: Connection, ticket_id: int) -> str | None:
    query = "SELECT question FROM gaps WHERE ticket_id = %s AND NOT filled"
    question: str | None = await fetch_value(conn, query, [ticket_id])
    return question


async def fill(conn: Connection, ticket_id: int) -> None:
    """The whole topic of this ticket's question."""
    query = (
        "UPDATE gaps SET filled = true WHERE topic = (SELECT topic FROM gaps WHERE ticket_id = %s)"
    )
    await conn.execute(query, [ticket_id])
