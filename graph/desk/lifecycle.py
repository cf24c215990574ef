"""The one place where a case and all that hangs from it changes: by an event, under its lock."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from graph.desk.access import RefusedError
from graph.desk.announcing import announce
from graph.desk.events import Event, Merger, Removal, Row, Split, Standing, TicketInherited
from graph.desk.office import Office
from graph.language.catalogue import phrase
from kb import jobs
from kb.cases import cases, dossiers, entries, past_tickets, shared_devices, tickets, writes
from kb.cases.cases import Case
from kb.cases.dossiers import Dossier
from kb.cases.fixes import Fix
from kb.cases.go_aheads import GoAhead
from kb.cases.past_tickets import PastTicket, Stored
from kb.cases.promises import Promise
from kb.cases.reviews import Review
from kb.cases.tickets import Ticket
from kb.db import Connection
from kb.messaging import outbox


class GoneError(RefusedError):
    """One answer for what is erased and for what is somebody else's, so that it reveals neither."""

    def __init__(self) -> None:
        super().__init__(phrase("not-on-record"))


@dataclass(kw_only=True)
class Lifecycle(Standing):
    """One case, for the length of one transaction."""

    conn: Connection
    office: Office
    dossier: Dossier  # as it was when the lock was taken
    _refreshed: bool = False

    @classmethod
    async def begin(
        cls, conn: Connection, office: Office, case: Case, user_id: str, by: str | None = None
    ) -> Self:
        case = await writes.store(conn, case)
        empty = Dossier(case, user_id, None, [], [], [], None)
        return cls(by, office.now(), case, conn=conn, office=office, dossier=empty, _refreshed=True)

    @classmethod
    async def of_case(
        cls, conn: Connection, office: Office, case_id: int, by: str | None = None
    ) -> Self:
        """Takes the lock. Raises GoneError."""
        dossier = await dossiers.get(conn, case_id) if await cases.lock(conn, case_id) else None
        if dossier is None:
            raise GoneError
        fix = dossier.fixes[-1] if dossier.fixes else None
        owed = (dossier.waiting_go_ahead, dossier.promises)
        rows = (dossier.case, dossier.ticket, dossier.pending_review, fix, *owed)
        return cls(by, office.now(), *rows, conn=conn, office=office, dossier=dossier)

    @classmethod
    async def of_ticket(
        cls, conn: Connection, office: Office, ticket_id: int, by: str | None
    ) -> Self:
        """The same, but about this ticket, which may be an earlier one of its case."""
        seen = await tickets.get(conn, ticket_id)
        life = await cls.of_case(conn, office, seen.case_id if seen else 0, by)
        life.ticket = life.dossier.ticket_with(ticket_id)
        if life.ticket is None:
            raise GoneError
        return life

    async def apply(self, event: Event) -> int | None:
        """Stores it, logs it and refreshes the case's posts. Gives its id in the ticket's log."""
        rows = list(event.changes(self))
        was = Standing(self.by, self.at, self.case, self.ticket, promises=self.promises)
        for row in rows:
            await self._store(row)
        await announce(self.conn, self.office, event, was, self)
        # Once is enough, since posts are rendered after the commit.
        if rows and not self._refreshed:
            await outbox.refresh_case(self.conn, self.case.id)
            self._refreshed = True
        action, detail = event.logged
        if not (rows and action and self.ticket):
            return None
        if self.by and event.is_a_response and not self.ticket.responded_at:
            await self._store(replace(self.ticket, responded_at=self.at))
        return await writes.log(self.conn, self.ticket.id, self.by, action, detail, self.at)

    async def _store(self, row: Row) -> None:
        conn = self.conn
        match row:
            case Case() if row != self.case:
                self.case = await writes.store(conn, row, self.case)
            case Ticket() if row != self.ticket:
                await self._store_ticket(row)
            case Review():
                await self._store_review(row)
            case GoAhead():
                if row.id:
                    await outbox.refresh_case(conn, self.case.id, replies_too=True)
                row = await writes.store(conn, row, self.go_ahead)
                self.go_ahead = row if row.status == "waiting" else None
            case Fix() if row != self.fix:
                if row.id:
                    await outbox.refresh_case(conn, row.case_id, replies_too=True)
                self.fix = await writes.store(conn, row, self.fix)
            case Promise() if row not in self.promises:
                await self._store_promise(row)
            case Merger() | Split() | Removal():
                await self._rearrange(row)

    async def _rearrange(self, change: Merger | Split | Removal) -> None:
        match change:
            case Merger(case_id):
                await writes.merge(self.conn, case_id, into=self.case.id)
            case Split(since, into):
                await writes.split(self.conn, self.case.id, since, into)
            case Removal(fix):
                await writes.remove_fix(self.conn, fix.id)
                if self.fix and self.fix.id == fix.id:
                    self.fix = next((e for e in self.dossier.fixes[::-1] if e.id != fix.id), None)

    async def _store_review(self, row: Review) -> None:
        row = await writes.store(self.conn, row, self.review)
        self.review = row if row.status == "pending" else None
        if self.review is None:
            await jobs.queue(self.conn, jobs.TURNS, row.user_id)

    async def _store_promise(self, row: Promise) -> None:
        was = next((each for each in self.promises if each.id == row.id), None)
        row = await writes.store(self.conn, row, was)
        self.promises = [*(each for each in self.promises if each is not was), row]
        if self.case.joined_ticket:  # it shows on the card of the colleague's ticket
            await outbox.refresh_ticket(self.conn, self.case.joined_ticket)

    async def _store_ticket(self, ticket: Ticket) -> None:
        arrives = self.ticket is None or ticket.id != self.ticket.id
        self.ticket = await writes.store(self.conn, ticket, self.ticket)
        if arrives:
            await entries.file_under(self.conn, self.ticket)


async def take_in(conn: Connection, history: Sequence[PastTicket]) -> Stored:
    """Past tickets arrive all at once. One that has had an event here is left as it stands."""
    return await past_tickets.store(conn, history)


async def erase(conn: Connection, office: Office, gone: Sequence[Dossier]) -> list[Ticket]:
    """The caller holds their locks. Gives the open tickets that pass to a colleague who joined."""
    await writes.remove_cases(conn, [dossier.case.id for dossier in gone])
    inherited = []
    for ticket in (each for dossier in gone for each in dossier.tickets if each.status == "open"):
        if followers := await shared_devices.joined_to(conn, ticket.reference, "following"):
            heir = await Lifecycle.of_case(conn, office, followers[0])
            await heir.apply(TicketInherited(ticket))
            inherited.append(heir.require_open())
    return inherited
