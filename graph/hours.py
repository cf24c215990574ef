"""Business hours: when the desk is open, and arithmetic that counts only those times."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from babel.dates import format_datetime

from graph.reply_language import reply_language

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_DATE = {"en": "d MMM y", "es": "d MMM y", "de": "d. MMM y", "fr": "d MMM y", "pt": "d 'de' MMM y"}
_DAY = {
    "en": "EEEE d MMMM",
    "es": "EEEE d 'de' MMMM",
    "de": "EEEE, d. MMMM",
    "fr": "EEEE d MMMM",
    "pt": "EEEE, d 'de' MMMM",
}
_TIME = {
    "en": "EEEE d MMMM 'at' HH:mm",
    "es": "EEEE d 'de' MMMM 'a las' HH:mm",
    "de": "EEEE, d. MMMM 'um' HH:mm",
    "fr": "EEEE d MMMM 'à' HH:mm",
    "pt": "EEEE, d 'de' MMMM 'às' HH:mm",
}


@dataclass(frozen=True)
class BusinessHours:
    zone: ZoneInfo
    days: Collection[str]
    opens_at: time
    closes_at: time  # at or before the opening time, it is on the next day
    holidays: Collection[date]

    def next_open(self, moment: datetime) -> datetime:
        """The moment itself, if the desk is open then."""
        return next(self._spans_from(moment))[0]

    def is_open(self, moment: datetime) -> bool:
        return self.next_open(moment) == moment

    def after(self, moment: datetime, working: timedelta) -> datetime:
        """When so much business time will have passed."""
        spans = self._spans_from(moment)
        start, end = next(spans)
        while working > end - start:
            working -= end - start
            start, end = next(spans)
        return start + working

    def time_of(self, moment: datetime) -> str:
        local, language = moment.astimezone(self.zone), reply_language()
        return f"{format_datetime(local, _TIME[language], locale=language)} {local:%Z}"

    def clock_of(self, moment: datetime) -> str:
        return f"{moment.astimezone(self.zone):%H:%M %Z}"

    def is_today(self, moment: datetime, now: datetime) -> bool:
        return moment.astimezone(self.zone).date() == now.astimezone(self.zone).date()

    def day_of(self, moment: datetime) -> str:
        local, language = moment.astimezone(self.zone), reply_language()
        return format_datetime(local, _DAY[language], locale=language)

    def date_of(self, moment: datetime) -> str:
        local, language = moment.astimezone(self.zone), reply_language()
        return format_datetime(local, _DATE[language], locale=language)

    def _spans_from(self, moment: datetime) -> Iterator[tuple[datetime, datetime]]:
        """The open stretches from a moment on, in UTC so that a clock change counts rightly."""
        overnight = timedelta(days=self.closes_at <= self.opens_at)
        for offset in count(-1):
            day = moment.astimezone(self.zone).date() + timedelta(days=offset)
            if _WEEKDAYS[day.weekday()] not in self.days or day in self.holidays:
                continue
            start = datetime.combine(day, self.opens_at, self.zone).astimezone(UTC)
            end = datetime.combine(day + overnight, self.closes_at, self.zone).astimezone(UTC)
            start = max(start, moment.astimezone(UTC))
            if end > start:
                yield start, end
