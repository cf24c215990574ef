"""The one Slack installation that this database serves."""

from datetime import datetime

from kb.db import Connection, fetch_value
from kb.errors import UserError


async def bind(conn: Connection, team_id: str, now: datetime) -> datetime:
    """Ties the database to a workspace, and gives the time of the bot's first start."""
    first_started_at: datetime | None = await fetch_value(
        conn,
        """
        UPDATE installation SET team_id = %(team)s,
            first_started_at = coalesce(first_started_at, %(now)s)
        WHERE coalesce(team_id, %(team)s) = %(team)s
        RETURNING first_started_at
        """,
        {"team": team_id, "now": now},
    )
    if first_started_at is None:
        raise UserError(
            f"This database holds the customers of another Slack workspace than {team_id}. "
            "Use that workspace's token, or another TELLONCE_HOME or DATABASE_URL."
        )
    return first_started_at
