"""Draft articles, one at most for each ticket."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from kb.db import Connection, columns, fetch_all, fetch_one, fetch_value
from kb.knowledge.articles import Article

Status = Literal["needless", "offered", "approved", "published", "discarded"]

_AT_ONCE = 50
_REPLACE = """
    ON CONFLICT (ticket_id) DO UPDATE SET status = 'offered', product = excluded.product,
        title = excluded.title, symptoms = excluded.symptoms, fix = excluded.fix,
        sources = excluded.sources, internal = excluded.internal, version = known.version + 1
"""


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
    internal: bool = False

    @property
    def article(self) -> Article:
        words = self.product, self.title, self.symptoms, self.fix
        return Article(self.article_id, *words, internal=self.internal)


@dataclass(frozen=True)
class Offer:
    ticket_id: int
    article: Article
    sources: list[UUID]  # the entries that it was written from
    outbreak_id: int | None = None


@dataclass(frozen=True)
class Repair:
    ticket_id: int
    case_id: int
    outcome_id: UUID
    outbreak_id: int | None  # if its resolution closed the ticket


async def unconsidered_repairs(conn: Connection, since: datetime) -> list[Repair]:
    query = f"""
        SELECT tickets.id AS ticket_id, case_id, outcome.id AS outcome_id,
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


async def offer(conn: Connection, offer: Offer) -> bool:
    """False if its outbreak has had one, or staff have edited or decided its ticket's."""
    if offer.outbreak_id:
        return await _put(conn, offer, "ON CONFLICT DO NOTHING")
    changed = "known.decided_by IS NULL AND known.fix <> excluded.fix"
    return await _put(conn, offer, f"{_REPLACE} WHERE {changed}")


async def begin(conn: Connection, offer: Offer) -> None:
    """Unless its ticket has a draft that is still alive."""
    await _put(conn, offer, f"{_REPLACE} WHERE known.status IN ('needless', 'discarded')")


async def _put(conn: Connection, offer: Offer, on_conflict: str) -> bool:
    query = f"""
        INSERT INTO article_drafts AS known
            (ticket_id, outbreak_id, status, product, title, symptoms, fix, sources, internal)
        VALUES (%(ticket_id)s, %(outbreak_id)s, 'offered', %(product)s, %(title)s, %(symptoms)s,
            %(fix)s, %(sources)s, %(internal)s)
        {on_conflict} RETURNING ticket_id
    """
    return bool(await fetch_value(conn, query, vars(offer) | vars(offer.article)))


async def withdraw_untouched(conn: Connection, ticket_id: int) -> bool:
    """One made from a thread, whose only source is the question. Closing may yet give another."""
    query = """
        DELETE FROM article_drafts WHERE ticket_id = %s AND status = 'offered'
            AND decided_by IS NULL AND cardinality(sources) = 1 AND fix <> '' RETURNING ticket_id
    """
    return bool(await fetch_value(conn, query, [ticket_id]))


async def reopen(conn: Connection, article_id: str) -> int | None:
    """Puts a published article's draft on offer again, and gives its ticket's id."""
    query = """
        UPDATE article_drafts SET status = 'offered', version = version + 1
        WHERE article_id = %s AND status = 'published' RETURNING ticket_id
    """
    ticket_id: int | None = await fetch_value(conn, query, [article_id])
    return ticket_id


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
            decided_by = %(decided_by)s, internal = %(internal)s
        WHERE ticket_id = %(ticket_id)s AND version = %(old_version)s AND status = %(old_status)s
        RETURNING ticket_id
        """,
        vars(new) | {"old_version": old.version, "old_status": old.status},
    )
    return bool(replaced)
