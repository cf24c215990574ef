"""A desk's own matters that cannot wait, each with its advice and who is told."""

from collections.abc import Sequence
from dataclasses import dataclass

from kb.db import Connection, fetch_all, fetch_one, fetch_value

_READ_CHARACTERS = 4000


@dataclass(frozen=True)
class Topic:
    name: str
    advice: str
    phrases: Sequence[str] = ()
    tell: Sequence[str] = ()  # empty: the supervisors


async def save(conn: Connection, topic: Topic) -> None:
    query = """
        INSERT INTO urgent_topics VALUES (%s, %s, %s, %s) ON CONFLICT (name) DO UPDATE
        SET phrases = excluded.phrases, advice = excluded.advice, tell = excluded.tell
    """
    await conn.execute(query, [topic.name, list(topic.phrases), topic.advice, list(topic.tell)])


async def remove(conn: Connection, name: str) -> bool:
    query = "DELETE FROM urgent_topics WHERE name = %s RETURNING true"
    return bool(await fetch_value(conn, query, [name]))


async def list_all(conn: Connection) -> list[Topic]:
    return await fetch_all(conn, Topic, "SELECT * FROM urgent_topics ORDER BY name")


async def raised_in(conn: Connection, text: str) -> Topic | None:
    """The first with a phrase whose words all stand in the text, in any order or inflection."""
    query = """
        SELECT DISTINCT urgent_topics.* FROM urgent_topics, unnest(phrases) phrase
        WHERE to_tsvector('tellonce_words', %s) @@ plainto_tsquery('tellonce_words', phrase)
        ORDER BY name LIMIT 1
    """
    return await fetch_one(conn, Topic, query, [text[:_READ_CHARACTERS]])
