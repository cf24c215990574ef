"""Which reminders an open ticket earns, when, and for whom: a pure function of facts."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count
from typing import Literal

from graph.desk.notices import owners_addresses, supervisors_addresses
from graph.desk.office import Team
from graph.hours import BusinessHours
from kb.desk.ticket_alarms import Watched
from kb.messaging.outbox import Address

HAZARD_EVERY = timedelta(minutes=15)
REVIEW_FIRST_AFTER = timedelta(hours=1)
REVIEW_OTHERS_AFTER = timedelta(hours=2)
REVIEW_AGAIN_EVERY = timedelta(days=1)
WARN_AT = 0.75

What = Literal["hazard", "review", "due_soon", "overdue", "owner_absent"]


@dataclass(frozen=True)
class Reminder:
    at: datetime
    what: What
    occasion: str  # nobody is told twice on one occasion
    to: list[Address]
    moment: datetime  # the time that it speaks of


@dataclass(frozen=True)
class Timetable:
    team: Team
    away: Collection[str]
    hours: BusinessHours
    targets: Mapping[str, timedelta]  # by priority

    def consult(self, ticket: Watched, now: datetime) -> tuple[list[Reminder], datetime | None]:
        """The latest reminder of each series that has come due, and the time of the next."""
        if since := _hazard_since(ticket):
            series = [self._hazard(since, now)]  # it leaves the others nothing to add
        else:
            series = [self._review(ticket), self._target(ticket), self._absence(ticket, now)]
        found = [_around(now, each) for each in series]
        upcoming = min((ahead.at for _, ahead in found if ahead), default=None)
        return [latest for latest, _ in found if latest], upcoming

    def _hazard(self, since: datetime, now: datetime) -> Iterator[Reminder]:
        everyone = _by_dm(self.team.supervisors)
        for number in count(max(1, (now - since) // HAZARD_EVERY)):
            at = since + number * HAZARD_EVERY
            yield Reminder(at, "hazard", at.isoformat(), everyone, since)

    def _review(self, ticket: Watched) -> Iterator[Reminder]:
        review_id, opened_at = ticket.review_id, ticket.review_opened_at
        if review_id is None or opened_at is None:
            return
        present = sorted(set(self.team.supervisors) - set(self.away))
        people = _by_dm(present or sorted(self.team.supervisors))
        # The first two share an occasion, so the second reaches only those whom the first did not.
        at = self.hours.after(opened_at, REVIEW_FIRST_AFTER)
        chosen = [people[review_id % len(people)]] if people else []
        yield Reminder(at, "review", f"{review_id}:0", chosen, opened_at)
        at = self.hours.after(opened_at, REVIEW_OTHERS_AFTER)
        for day in count():
            yield Reminder(at, "review", f"{review_id}:{day}", people, opened_at)
            at = self.hours.next_open(at + REVIEW_AGAIN_EVERY)

    def answer_due(self, ticket: Watched) -> datetime | None:
        """By when the desk aims, or last aimed, to answer."""
        return max((due for _, due in self._waits(ticket)), default=None)

    def _waits(self, ticket: Watched) -> Iterator[tuple[datetime, datetime]]:
        """Each one's start and deadline. To ask again never puts off a deadline that lies ahead."""
        due = None
        for since in _unattended(ticket):
            if due is None or since >= due:
                due = self.hours.after(since, self._allowed(ticket))
                yield since, due

    def _allowed(self, ticket: Watched) -> timedelta:
        agreed = ticket.response_hours.get(ticket.priority)
        return timedelta(hours=agreed) if agreed else self.targets[ticket.priority]

    def _target(self, ticket: Watched) -> Iterator[Reminder]:
        owner = owners_addresses(self.team, None if ticket.owner_absent else ticket.assignee)
        for since, due in self._waits(ticket):
            warning = self.hours.after(since, self._allowed(ticket) * WARN_AT)
            yield Reminder(
                warning, "due_soon", f"{since.isoformat()}:{ticket.priority}", owner, due
            )
            yield Reminder(due, "overdue", since.isoformat(), supervisors_addresses(self.team), due)

    def _absence(self, ticket: Watched, now: datetime) -> Iterator[Reminder]:
        if ticket.owner_absent:
            occasion = f"{ticket.assignee}:{ticket.absent_on}"
            yield Reminder(now, "owner_absent", occasion, supervisors_addresses(self.team), now)


def _hazard_since(ticket: Watched) -> datetime | None:
    """When a hazard that nobody has taken was reported. Taking it earlier does not cover it."""
    reported = [max(ticket.opened_at, at) for at in ticket.hazards_at or [ticket.opened_at]]
    untaken = (at for at in reported if ticket.taken_at is None or ticket.taken_at < at)
    return min(untaken, default=None) if ticket.hold == "safety" else None


def _unattended(ticket: Watched) -> list[datetime]:
    """The moments from which the customer waits for a person. Their answer to us starts afresh."""
    if ticket.stage == "waiting_customer":
        return []
    attended = ticket.attended_at
    asked = [
        at
        for at in (ticket.answered_at, *ticket.asked_at)
        if at and not (attended and attended >= at)
    ]
    is_untouched = not (ticket.responded_at or ticket.answered_at)
    return sorted([*asked, ticket.opened_at] if is_untouched else asked)


def _around(now: datetime, series: Iterator[Reminder]) -> tuple[Reminder | None, Reminder | None]:
    latest = None
    for reminder in series:
        if reminder.at > now:
            return latest, reminder
        latest = reminder
    return latest, None


def _by_dm(people: Collection[str]) -> list[Address]:
    return [Address(recipient=person) for person in people]
