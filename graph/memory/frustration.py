"""Frustration over time: it carries over from report to report, and fades when things go well."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from kb.cases.dossiers import Dossier

LEVELS = ("calm", "annoyed", "frustrated", "furious")
FRUSTRATED = LEVELS.index("frustrated")

_REMEMBERED_FOR = timedelta(days=30)
_RELIEF_OF_A_GOOD_OUTCOME = 2


def trend(dossiers: Sequence[Dossier]) -> list[int]:
    """The level of each report, oldest first."""
    reports = sorted((each for one in dossiers for each in one.reports), key=lambda each: each.at)
    return [report.frustration for report in reports if report.frustration is not None]


def carried(dossiers: Sequence[Dossier], now: datetime) -> int:
    """What is left today of the frustration in a customer's recent messages."""
    reliefs = [moment for dossier in dossiers for moment in _good_outcomes(dossier)]
    left = (
        entry.frustration - _RELIEF_OF_A_GOOD_OUTCOME * sum(at >= entry.at for at in reliefs)
        for dossier in dossiers
        for entry in dossier.story
        if entry.frustration and now - entry.at < _REMEMBERED_FOR
    )
    return max([0, *left])


def _good_outcomes(dossier: Dossier) -> list[datetime]:
    failed = {ticket.failed_repair_of for ticket in dossier.tickets}
    repairs = [
        ticket.closed_at
        for ticket in dossier.tickets
        if ticket.outcome == "fixed" and ticket.closed_at and ticket.id not in failed
    ]
    confirmed = [dossier.case.updated_at] if dossier.case.outcome == "confirmed" else []
    return repairs + confirmed
