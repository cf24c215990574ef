"""When a promise earns its reminder, and when it counts as missed."""

from datetime import datetime, time, timedelta

from graph.hours import BusinessHours
from graph.language.deadlines import Deadline

_TOO_SHORT_TO_WARN = timedelta(minutes=30)
_WARNING = timedelta(hours=1)
_TIME_TO_ACT = timedelta(minutes=10)
_MORNING = time(8)  # at a desk that never closes
_DAYS_LOOKED_BACK = 7


def reminder_time(deadline: Deadline, made_at: datetime, hours: BusinessHours) -> datetime:
    notice = deadline.at - made_at
    if notice <= _TOO_SHORT_TO_WARN:
        return deadline.at
    shortly_before = deadline.at - min(_WARNING, notice / 3)
    mornings = [] if deadline.timed else _open_mornings(deadline.at, hours)
    return next((each for each in mornings if made_at < each < shortly_before), shortly_before)


def missing_time(deadline: Deadline, remind_at: datetime) -> datetime:
    """Someone who is reminded only as it falls due still has time to keep it."""
    return max(deadline.at, remind_at + _TIME_TO_ACT)


def _open_mornings(due: datetime, hours: BusinessHours) -> list[datetime]:
    """The morning of its day, or of the last day before it on which the desk opens."""
    start = _MORNING if hours.opens_at == hours.closes_at else hours.opens_at
    day = due.astimezone(hours.zone).date()
    mornings = (
        datetime.combine(day - timedelta(days=back), start, hours.zone)
        for back in range(_DAYS_LOOKED_BACK)
    )
    return [each for each in mornings if hours.is_open(each)][:1]
