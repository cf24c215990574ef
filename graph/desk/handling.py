"""What staff do to a ticket. Every action starts from `Handling.begin`, in one transaction."""

from dataclasses import dataclass
from typing import Self

from graph import wording
from graph.desk import notices, telling
from graph.desk.access import RefusedError, require_staff
from graph.desk.closing import close_ticket
from graph.desk.office import Office
from graph.desk.tickets import assign
from kb import cases, categories, dossiers, entries, outbox, takeovers, tickets
from kb.categories import Example
from kb.db import Connection
from kb.dossiers import Dossier
from kb.outbox import Address
from kb.tickets import Outcome, Stage, Ticket


@dataclass(frozen=True)
class Handling:
    """One ticket in the hands of one member of staff. An action may raise RefusedError."""

    conn: Connection
    office: Office
    dossier: Dossier
    ticket: Ticket
    by: str

    @classmethod
    async def begin(cls, conn: Connection, office: Office, ticket_id: int, by: str) -> Self:
        """Checks who is acting, and reads the ticket under its case's lock."""
        require_staff(office.team(), by)
        seen = await tickets.get(conn, ticket_id)
        case = await cases.lock(conn, seen.case_id) if seen else None
        dossier = await dossiers.get(conn, case.id) if case else None
        if dossier and (ticket := dossier.ticket_with(ticket_id)):
            return cls(conn, office, dossier, ticket, by)
        raise RefusedError("This ticket is no longer on record.")

    def require_open(self) -> None:
        if self.ticket.status != "open":
            raise RefusedError("This ticket has been closed. Nothing has changed.")

    async def take(self, owner_seen: str | None) -> None:
        """Its owner can take it too, to say that they are on it."""
        self.require_open()
        if self.ticket.assignee not in (owner_seen, self.by):
            raise RefusedError("Somebody else has just been given this. Nothing has changed.")
        events = await tickets.events(self.conn, self.ticket.id)
        last = next((each for each in reversed(events) if each.action == "assigned"), None)
        if self.ticket.assignee != self.by:
            await self._hand_to(self.by)
        elif not (last and last.actor == self.by):
            await self._record("assigned", self.by)
        await self._brief()

    async def reassign(self, owner: str) -> None:
        self.require_open()
        if not self.office.team().is_staff(owner):
            raise RefusedError("Choose a technician or a supervisor.", "owner")
        if owner == self.by:
            await self.take(self.ticket.assignee)
        elif owner == self.ticket.assignee:
            raise RefusedError("It is theirs already.", "owner")
        else:
            await self._hand_to(owner)

    async def set_priority(self, priority: str) -> None:
        self.require_open()
        if priority != self.ticket.priority:
            await tickets.update(self.conn, self.ticket.id, priority=priority)
            await self._record("priority", priority)

    async def set_category(self, category: str) -> None:
        """The engine learns from it."""
        case, problem = self.dossier.case, self.dossier.problem
        if category == case.category:
            return
        await cases.update(self.conn, case.id, category=category)
        if problem:
            example = Example(case.id, problem.text, case.product, category)
            await categories.correct(self.conn, example)
        await self._record("category", category)

    async def add_note(self, text: str | None) -> None:
        if not text:
            raise RefusedError("Write the note, or cancel.", "note")
        ticket, now = self.ticket, self.office.now()
        await entries.add(
            self.conn, ticket.case_id, "note", text, now, ticket_id=ticket.id, author=self.by
        )
        await self._record("note")

    async def set_stage(self, stage: Stage | None) -> None:
        self.require_open()
        if stage == self.ticket.stage:
            return
        await tickets.update(self.conn, self.ticket.id, stage=stage)
        await self._record("stage", stage)
        if stage:
            await self._tell("stage", wording.at_stage(self.ticket.reference, stage))

    async def close(self, outcome: Outcome, words: str | None, note: str | None) -> None:
        self.require_open()
        if not words and outcome != "not_a_case":
            reason = "Say what was done. The customer reads it, and it is remembered."
            raise RefusedError(reason, "words")
        if note:
            await self.add_note(note)
        await close_ticket(
            self.conn, self.office, self.dossier, self.ticket, self.by, outcome, words or ""
        )

    async def reopen(self) -> None:
        ticket, latest = self.ticket, self.dossier.ticket
        if ticket.status == "open":
            raise RefusedError("This ticket is open already.")
        if ticket.import_key:
            raise RefusedError("Imported history cannot be reopened. Log a job instead.")
        if latest and latest != ticket:
            raise RefusedError(f"This problem came back as {latest.reference}. Use that ticket.")
        await tickets.update(self.conn, ticket.id, status="open", outcome=None, closed_at=None)
        now = self.office.now()
        await cases.update(self.conn, ticket.case_id, status="ticketed", updated_at=now)
        event_id = await self._record("reopened")
        await self._tell("reopened", wording.reopened(ticket.reference))
        if ticket.assignee != self.by:
            owner = notices.owners_addresses(self.office.team(), ticket.assignee)
            await notices.tell(self.conn, owner, ticket.case_id, "reopened", str(event_id))

    async def hand_back(self) -> None:
        channel, thread_ts = self.dossier.case.channel or "", self.dossier.case.thread_ts or ""
        if not await takeovers.release(self.conn, channel, thread_ts, self.office.now()):
            raise RefusedError("The bot has this thread already.")
        await self._record("handed_back")

    async def _hand_to(self, owner: str) -> None:
        await assign(self.conn, self.office, self.ticket, owner, self.by)
        await tickets.mark_responded(self.conn, self.ticket.id, self.office.now())

    async def _brief(self) -> None:
        """Once each time that it comes into their hands, however often they click."""
        ticket, to = self.ticket, Address(recipient=self.by)
        events = await tickets.events(self.conn, ticket.id)
        occasion = str(max(each.id for each in events if each.action == "assigned"))
        await outbox.add(
            self.conn, "briefing", ticket.id, to, case_id=ticket.case_id, occasion=occasion
        )

    async def _tell(self, kind: telling.Kind, text: str) -> None:
        await telling.tell_customer(self.conn, self.dossier, kind, text, self.office.now())

    async def _record(self, action: str, detail: str | None = None) -> int:
        now = self.office.now()
        await tickets.mark_responded(self.conn, self.ticket.id, now)
        await outbox.refresh_cards(self.conn, self.ticket.case_id)
        return await tickets.log_event(self.conn, self.ticket.id, self.by, action, now, detail)
