"""Who stands behind each article that was learned from staff."""

from dataclasses import dataclass
from datetime import datetime

from kb.db import Connection, columns, fetch_all, fetch_one


@dataclass(frozen=True)
class Learned:
    article_id: str
    author: str
    learned_at: datetime


async def save(conn: Connection, learned: Learned) -> None:
    query = """
        INSERT INTO learned_answers (article_id, author, learned_at)
        VALUES (%(article_id)s, %(author)s, %(learned_at)s)
        ON CONFLICT (article_id) DO UPDATE
        SET author = excluded.author, learned_at = excluded.learned_at
    """
    await conn.execute(query, vars(learned))


async def get(conn: Connection, article_id: str) -> Learned | None:
    query = f"SELECT {columns(Learned)} FROM learned_answers WHERE article_id = %s"
    return await fetch_one(conn, Learned, query, [article_id])


async def claim_failing(conn: Connection, customers: int) -> list[Learned]:
    """Those that failed so many customers, and more than they helped. Their count starts again."""
    query = f"""
        WITH failing AS (
            SELECT article_id AS failing_id, max(fixes.id) AS last
            FROM learned_answers JOIN fixes USING (article_id) JOIN cases ON cases.id = case_id
            JOIN articles ON articles.id = article_id
            WHERE fixes.id > judged_until AND NOT retired AND NOT reworded GROUP BY article_id
            HAVING count(DISTINCT customer_id) FILTER (WHERE result = 'failed')
                >= greatest(%s, count(*) FILTER (WHERE result = 'worked') + 1)
        )
        UPDATE learned_answers SET judged_until = last FROM failing
        WHERE article_id = failing_id AND judged_until < last RETURNING {columns(Learned)}
    """
    return await fetch_all(conn, Learned, query, [customers])
