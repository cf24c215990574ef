"""Who may act at the desk, and how an action is turned down."""

from graph.desk.office import Team
from graph.language.catalogue import phrase


class RefusedError(Exception):
    """Its text tells whoever acted why nothing changed. `field` names the input at fault."""

    def __init__(self, reason: str, field: str | None = None) -> None:
        super().__init__(reason)
        self.field = field


def require_staff(team: Team, user_id: str) -> None:
    if not team.is_staff(user_id):
        raise RefusedError(phrase("only-staff"))


def require_supervisor(team: Team, user_id: str) -> None:
    if not team.is_supervisor(user_id):
        raise RefusedError(phrase("only-supervisors"))
