"""What a customer is told of their wait, and who hears when it is too long for them."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from graph.desk import notices
from graph.desk.events import Logged, PriorityRaised
from graph.desk.lifecycle import Lifecycle
from graph.desk.reminders.timetable import Timetable
from graph.engines.reading import Reading
from graph.language.catalogue import join, phrase
from graph.language.deadlines import deadline_in, wants_it_now
from kb.desk import ticket_alarms

# Only a need that is this near takes a supervisor from their work.
_IMMINENT = timedelta(hours=2)


@dataclass(frozen=True)
class Wait:
    """A customer's wait for the owner of an open ticket."""

    life: Lifecycle
    reading: Reading  # of what they have just written
    entry_ids: list[UUID]

    async def begin_afresh(self, *, may_complain: bool = True) -> str | None:
        """Restarts the response target, and gives the sentences that say what to expect.

        A missed target is owned up to, unless they are content or somebody is seeing to it.
        """
        missed, _ = await self._deadlines()
        await self.life.apply(Logged("asked"))
        if may_complain and self._is_impatient():
            await self.life.apply(PriorityRaised("normal"))
        if may_complain and (too_slow := await self.too_slow()):
            return join(too_slow, await self._aim())
        is_unanswered = self.life.require_open().responded_at is None
        missed = missed if may_complain and (is_unanswered or self._is_impatient()) else None
        if missed:
            await self.life.apply(PriorityRaised("high"))
            await notices.tell_supervisors(self.life, "chased", missed.isoformat(), self.entry_ids)
        return join(phrase("alerted-overdue") if missed else None, await self._aim()) or None

    async def is_overdue(self) -> bool:
        missed, _ = await self._deadlines()
        return missed is not None

    async def too_slow(self) -> str | None:
        """If they need it before the desk aims to answer, it is hurried, and this says so."""
        needed = self._needed_at()
        if needed is None or not await self._is_due_after(needed):
            return None
        await self.life.apply(PriorityRaised("high"))
        if needed - self.life.at > _IMMINENT or not await self._is_due_after(needed):
            return None
        was_urgent = self._is_urgent()
        await self.life.apply(PriorityRaised("urgent"))
        await notices.tell_supervisors(self.life, "deadline", needed.date(), self.entry_ids)
        return phrase("alerted-again" if was_urgent else "alerted-deadline")

    async def _aim(self) -> str | None:
        _, due = await self._deadlines()
        hours, now = self.life.office.hours, self.life.at
        if due is None or not hours.is_today(due, now):
            return phrase("aim", when=hours.time_of(due)) if due else None
        if (needed := self._needed_at()) and needed < due and self._is_urgent():
            return phrase("aim-at-worst", when=hours.clock_of(due))
        return phrase("aim-today", when=hours.clock_of(due), soon=due - now <= timedelta(hours=1))

    def _needed_at(self) -> datetime | None:
        need = self.reading.need or ""
        if wants_it_now(need) or ("too_late" in self.reading.concerns and self.reading.is_pressing):
            return self.life.at
        deadline = deadline_in(need, self.life.at, self.life.office.hours)
        return deadline.at if deadline else self._first_needed_at()

    def _first_needed_at(self) -> datetime | None:
        """An hour that made their first report pressing holds until it has come."""
        problem, life = self.life.dossier.problem, self.life
        is_heeded = self._is_urgent() or "can_wait" in self.reading.manner
        if problem is None or life.case.priority != "high" or is_heeded:
            return None
        deadline = deadline_in(problem.text, problem.at, life.office.hours)
        return deadline.at if deadline and deadline.timed and deadline.at > life.at else None

    def _is_urgent(self) -> bool:
        return self.life.require_open().priority == "urgent"

    def _is_impatient(self) -> bool:
        chases = self.reading.manner & {"chases", "asks_for_news", "asks_timing", "asks_for_a_call"}
        return bool(self.reading.intent == "status" or chases or self.reading.frustration)

    async def _is_due_after(self, moment: datetime) -> bool:
        _, due = await self._deadlines()
        return due is not None and due > moment

    async def _deadlines(self) -> tuple[datetime | None, datetime | None]:
        """The one that was missed, if there is none ahead, and the one that is ahead."""
        life, office = self.life, self.life.office
        ticket = await ticket_alarms.get(life.conn, life.require_open().id)
        timetable = Timetable(office.team(), (), office.hours, office.targets)
        due = timetable.answer_due(ticket) if ticket else None
        return (due, None) if due and due <= life.at else (None, due)
