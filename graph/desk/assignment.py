"""Who gets a ticket."""

from collections.abc import Sequence

from graph.desk.office import Team
from kb import roster
from kb.db import Connection
from kb.roster import Member


async def available(conn: Connection, team: Team) -> list[Member]:
    members = await roster.members(conn, team.technicians, team.supervisors)
    return [member for member in members if not member.away]


def choose(members: Sequence[Member], category: str, *, senior: bool) -> Member | None:
    """A senior if one is wanted, then whoever takes the category, then the least loaded."""

    def unfitness(member: Member) -> tuple[bool, bool, int]:
        takes_it = not member.categories or category in member.categories
        return senior and not member.senior, not takes_it, member.open_tickets

    return min(members, key=unfitness, default=None)
