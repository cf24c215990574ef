"""A device that keeps being repaired: the supervisors hear of it, and the customer does not."""

from graph.desk import notices
from graph.desk.office import Team
from kb import devices
from kb.db import Connection

REPAIRS_BEFORE_REPLACING = 3


async def suggest_if_due(conn: Connection, team: Team, case_id: int, device_id: int | None) -> None:
    repairs = await devices.repair_count(conn, device_id) if device_id else 0
    if repairs >= REPAIRS_BEFORE_REPLACING:
        to = notices.supervisors_addresses(team)
        await notices.tell(conn, to, case_id, "replacement", str(repairs))
