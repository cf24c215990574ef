"""Where each member of staff is in App Home, so that it can be shown again after they act."""

from dataclasses import dataclass
from uuid import UUID

from kb.db import Connection, columns, fetch_one


@dataclass(frozen=True)
class Place:
    section: str
    page: int = 0
    ticket_id: int | None = None
    customer_id: UUID | None = None


async def get(conn: Connection, user_id: str) -> Place | None:
    query = f"SELECT {columns(Place)} FROM home_places WHERE user_id = %s"
    return await fetch_one(conn, Place, query, [user_id])


async def move(conn: Connection, user_id: str, place: Place) -> None:
    """A place that names no customer keeps the last, so that their tickets can be paged."""
    await conn.execute(
        """
        INSERT INTO home_places VALUES (%(user_id)s, %(section)s, %(page)s,
            (SELECT id FROM tickets WHERE id = %(ticket_id)s), %(customer_id)s)
        ON CONFLICT (user_id) DO UPDATE
        SET section = excluded.section, page = excluded.page, ticket_id = excluded.ticket_id,
            customer_id = coalesce(excluded.customer_id, home_places.customer_id)
        """,
        vars(place) | {"user_id": user_id},
    )
