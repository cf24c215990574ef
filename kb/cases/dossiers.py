"""Dossiers: all that is on record about a case, read in one query."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from kb.cases import cases
from kb.cases.cases import Case
from kb.cases.devices import Device
from kb.cases.entries import Entry
from kb.cases.fixes import Fix
from kb.cases.go_aheads import GoAhead
from kb.cases.promises import Promise
from kb.cases.reviews import Review
from kb.cases.tickets import Ticket
from kb.db import Connection, fetch_column


@dataclass(frozen=True)
class Dossier:
    case: Case
    user_id: str | None
    device: Device | None
    entries: list[Entry]  # oldest first, as are the lists below
    tickets: list[Ticket]
    fixes: list[Fix]
    pending_review: Review | None
    answered: bool = False  # the bot took it for a question, and answered it
    go_aheads: list[GoAhead] = field(default_factory=list)
    promises: Sequence[Promise] = ()

    @property
    def untold_remarks(self) -> list[Entry]:
        """What colleagues added to its thread while it had no ticket, and so no owner."""
        return [e for e in self.entries if e.kind == "note" and e.ts and e.ticket_id is None]

    @property
    def story(self) -> list[Entry]:
        """The entries that count as memory: no staff note or promise, and nothing marked wrong."""
        return [e for e in self.entries if e.kind not in ("note", "promised") and not e.wrong]

    @property
    def reports(self) -> list[Entry]:
        return [entry for entry in self.story if entry.is_report]

    @property
    def problem(self) -> Entry | None:
        """The customer's words that best say what is wrong."""
        said = [entry for entry in self.story if entry.kind == "reported"]
        ranked = sorted(said, key=lambda entry: (not entry.states_fault, not entry.is_report))
        return ranked[0] if ranked else None

    @property
    def ticket(self) -> Ticket | None:
        """The open ticket, or else the last."""
        return max(self.tickets, key=lambda each: (each.status == "open", each.id), default=None)

    @property
    def waiting_go_ahead(self) -> GoAhead | None:
        return next((each for each in self.go_aheads if each.status == "waiting"), None)

    def go_ahead_with(self, go_ahead_id: int | None) -> GoAhead | None:
        return next((each for each in self.go_aheads if each.id == go_ahead_id), None)

    @property
    def reference(self) -> str | None:
        """Of the colleague's ticket that it joined, or else of its own."""
        return self.case.joined_ticket or (self.ticket.reference if self.ticket else None)

    @property
    def references(self) -> set[str]:
        """Of its own tickets, and of a colleague's that it joined."""
        return set(filter(None, [self.case.joined_ticket, *(e.reference for e in self.tickets)]))

    @property
    def marks(self) -> set[str]:
        return {mark for entry in self.story for mark in entry.marks}

    def said_in(self, channel: str, ts: str) -> list[Entry]:
        """What one message added to it."""
        return [entry for entry in self.entries if (entry.channel, entry.ts) == (channel, ts)]

    def ticket_with(self, ticket_id: int | None) -> Ticket | None:
        return next((each for each in self.tickets if each.id == ticket_id), None)

    def promise_with(self, promise_id: int | None) -> Promise | None:
        return next((each for each in self.promises if each.id == promise_id), None)

    def entry_of(self, promise: Promise) -> Entry:
        return next(each for each in self.entries if each.id == promise.entry_id)

    def reference_of(self, entry: Entry) -> str | None:
        ticket = self.ticket_with(entry.ticket_id)
        return ticket.reference if ticket else self.case.joined_ticket


_DOSSIERS = TypeAdapter(Dossier)


async def get_many(conn: Connection, case_ids: Sequence[int]) -> list[Dossier]:
    """The least recently active first."""
    found = await fetch_column(
        conn,
        """
        SELECT json_build_object(
            'case', c,
            'user_id', (SELECT user_id FROM customers WHERE id = c.customer_id),
            'device', (SELECT d FROM devices d WHERE id = c.device_id),
            'entries', ARRAY(SELECT e FROM entries e WHERE case_id = c.id ORDER BY at, seq),
            'tickets', ARRAY(SELECT t FROM tickets t WHERE case_id = c.id ORDER BY id),
            'go_aheads', ARRAY(SELECT g FROM go_aheads g JOIN tickets t ON t.id = ticket_id
                WHERE case_id = c.id ORDER BY g.id),
            'fixes', ARRAY(SELECT f FROM fixes f WHERE case_id = c.id AND NOT EXISTS (
                SELECT FROM replies WHERE fix_id = f.id AND status = 'draft') ORDER BY id),
            'promises', ARRAY(SELECT p FROM promises p JOIN entries e ON e.id = p.entry_id
                WHERE e.case_id = c.id AND p.state <> 'dismissed' ORDER BY p.id),
            'pending_review', (SELECT r FROM reviews r WHERE case_id = c.id AND status = 'pending'),
            'answered', EXISTS (SELECT FROM replies WHERE case_id = c.id AND kind = 'answer')
        )::text
        FROM cases c WHERE id = ANY(%s) ORDER BY updated_at, id
        """,
        [list(case_ids)],
    )
    return [_DOSSIERS.validate_json(dossier) for dossier in found]


async def get(conn: Connection, case_id: int) -> Dossier | None:
    found = await get_many(conn, [case_id])
    return found[0] if found else None


async def around(conn: Connection, ticket_id: int) -> tuple[Dossier, Ticket, list[Dossier]] | None:
    """A ticket with its own dossier, and those of its customer's and device's latest cases."""
    related = await get_many(conn, await cases.around(conn, ticket_id, limit=8))
    own = ((each, ticket, related) for each in related if (ticket := each.ticket_with(ticket_id)))
    return next(own, None)
