"""Go-aheads: a price put to a ticket's customer, or a request put to a named approver."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from kb.cases.tickets import Stage
from kb.db import Connection, columns, fetch_all, fetch_column, fetch_one

Kind = Literal["price", "approval"]
Answer = Literal["accepted", "declined"]
Ending = Answer | Literal["expired", "withdrawn"]


@dataclass(frozen=True, kw_only=True)
class GoAhead:
    """Its terms never change, so what is accepted is what was shown."""

    id: int = 0  # until it is stored
    ticket_id: int
    kind: Kind
    work: str
    price: str | None
    decider: str | None  # None once they are erased
    asked_by: str
    asked_at: datetime
    expires_at: datetime
    chase_at: datetime | None  # None once it has been chased
    status: Literal["waiting"] | Ending = "waiting"
    ended_at: datetime | None = None

    @property
    def stage(self) -> Stage:
        """The one that its ticket waits in."""
        return "waiting_acceptance" if self.kind == "price" else "waiting_approval"

    def has_lapsed(self, now: datetime) -> bool:
        return self.decider is None or self.expires_at <= now


async def get(conn: Connection, go_ahead_id: int) -> GoAhead | None:
    query = f"SELECT {columns(GoAhead)} FROM go_aheads WHERE id = %s"
    return await fetch_one(conn, GoAhead, query, [go_ahead_id])


async def due(conn: Connection, now: datetime) -> list[GoAhead]:
    """Those that are to be chased, or have lapsed."""
    query = f"""
        SELECT {columns(GoAhead)} FROM go_aheads
        WHERE status = 'waiting' AND (least(chase_at, expires_at) <= %s OR decider IS NULL)
    """
    return await fetch_all(conn, GoAhead, query, [now])


async def unname_decider(conn: Connection, user_id: str) -> list[int]:
    """For their erasure. Gives the cases that named them."""
    query = """
        UPDATE go_aheads SET decider = NULL FROM tickets
        WHERE decider = %s AND tickets.id = ticket_id RETURNING case_id
    """
    return await fetch_column(conn, query, [user_id])
