"""Draft articles, one at most for each ticket that was closed as fixed."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from kb.db import Connection, columns, fetch_all, fetch_one, fetch_value
from kb.knowledge.articles import Article

Status = Literal["needless", "offered", "approved", "published", "discarded"]

_AT_ONCE = 50


@dataclass(frozen=True)
class Draft:
    ticket_id: int
    status: Status
    article_id: str
    product: str
    title: str
    symptoms: str
    fix: str
    version: int
    decided_by: str | None

    @property
    def article(self) -> Article:
        return Article(self.article_id, self.product, self.title, self.symptoms, self.fix)


@dataclass(frozen=True)
class Repair:
    ticket_id: int
    case_id: int
    outcome_id: UUID
    closed_at: datetime
    outbreak_id: int | None  # if its resolution closed the ticket


async def unconsidered_repairs(conn: Connection, since: datetime) -> list[Repair]:
    query = f"""
        SELECT tickets.id AS ticket_id, case_id, outcome.id AS outcome_id, closed_at,
            (SELECT max(outbreak_id) FROM outbreak_errands WHERE ticket_id = tickets.id)
                AS outbreak_id
        FROM tickets, LATERAL (
            SELECT id FROM entries WHERE ticket_id = tickets.id AND kind = 'outcome'
                AND author IS NOT NULL AND NOT wrong ORDER BY seq DESC LIMIT 1
        ) outcome
        WHERE status = 'closed' AND import_key IS NULL AND closed_at > %s
            AND tickets.outcome = 'fixed'
            AND NOT EXISTS (SELECT FROM article_drafts WHERE ticket_id = tickets.id)
        ORDER BY closed_at LIMIT {_AT_ONCE}
    """
    return await fetch_all(conn, Repair, query, [since])


async def outbreak_has_one(conn: Connection, outbreak_id: int) -> bool:
    query = "SELECT EXISTS (SELECT FROM article_drafts WHERE outbreak_id = %s)"
    return bool(await fetch_value(conn, query, [outbreak_id]))


async def offer(conn: Connection, repair: Repair, article: Article, sources: list[UUID]) -> bool:
    """False if its ticket or its outbreak has had one."""
    added = await fetch_value(
        conn,
        """
        INSERT INTO article_drafts
            (ticket_id, outbreak_id, status, product, title, symptoms, fix, sources)
        VALUES (%(ticket_id)s, %(outbreak_id)s, 'offered', %(product)s, %(title)s, %(symptoms)s,
            %(fix)s, %(sources)s)
        ON CONFLICT DO NOTHING RETURNING ticket_id
        """,
        vars(repair) | vars(article) | {"sources": sources},
    )
    return bool(added)


async def pass_over(conn: Connection, ticket_id: int) -> None:
    await conn.execute(
        """
        INSERT INTO article_drafts (ticket_id, status)
        SELECT id, 'needless' FROM tickets WHERE id = %s FOR KEY SHARE ON CONFLICT DO NOTHING
        """,
        [ticket_id],
    )


async def get(conn: Connection, ticket_id: int) -> Draft | None:
    query = f"SELECT {columns(Draft)} FROM article_drafts WHERE ticket_id = %s"
    return await fetch_one(conn, Draft, query, [ticket_id])


async def approved(conn: Connection) -> list[Draft]:
    query = f"SELECT {columns(Draft)} FROM article_drafts WHERE status = 'approved'"
    return await fetch_all(conn, Draft, query)


async def replace(conn: Connection, old: Draft, new: Draft) -> bool:
    """False if the draft has changed or gone since `old` was read."""
    replaced = await fetch_value(
        conn,
        """
        UPDATE article_drafts SET status = %(status)s, product = %(product)s, title = %(title)s,
            symptoms = %(symptoms)s, fix = %(fix)s, version = %(version)s,
            decided_by = %(decided_by)s
        WHERE ticket_id = %(ticket_id)s AND version = %(old_version)s AND status = %(old_status)s
        RETURNING ticket_id
        """,
        vars(new) | {"old_version": old.version, "old_status": old.status},
    )
    return bool(replaced)
