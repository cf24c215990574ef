"""The one gate for what a place may hear. Every fact passes it on its way to a reply or prompt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Self
from uuid import UUID

from graph.language.products import products_in
from kb.cases import entries
from kb.cases.devices import Device
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry
from kb.cases.promises import Promise
from kb.cases.tickets import Ticket
from kb.db import Connection
from kb.messaging import channels
from kb.messaging.replies import Reply


@dataclass(frozen=True)
class Line:
    """An entry that has passed the gate."""

    id: UUID
    kind: entries.Kind
    text: str
    at: datetime | None
    ticket: str | None


@dataclass(frozen=True)
class Disclosure:
    """All that one place may be told of a case."""

    case_id: int = 0
    is_ticketed: bool = False  # so that somebody reads what is added to it
    is_joined: bool = False  # its ticket is a colleague's
    is_own: bool = True  # whoever hears it raised its ticket
    lines: Sequence[Line] = ()
    problem: Line | None = None
    product: str | None = None
    category: str = "unknown"
    reference: str | None = None  # a customer may always hear their own ticket's number
    ticket: Ticket | None = None  # with its stage, outcome and owner
    in_review: bool = False
    states_fault: bool = False  # what is wrong is known here
    promises: Sequence[Promise] = ()  # those still owed
    marks: frozenset[str] = frozenset()  # of its device


@dataclass(frozen=True)
class Audience:
    """The people who can read one channel."""

    channel: str | None
    kind: str
    public_channels: frozenset[str] = frozenset()  # of those in question, the ones public now

    @classmethod
    async def of(
        cls, conn: Connection, channel: str | None, kind: str, said: Iterable[Entry]
    ) -> Self:
        elsewhere = {each.channel for each in said if each.channel not in (None, channel)}
        public = await channels.public_among(conn, filter(None, elsewhere)) if elsewhere else []
        return cls(channel, kind, frozenset(public))

    def may_hear(self, entry: Entry) -> bool:
        if entry.kind == "note" or entry.wrong:
            return False
        # Public both then and now: a channel can be closed or opened after the words were said.
        public = entry.said_in_public and entry.channel in self.public_channels
        return self._is_at(entry.channel) or (public and self.kind in ("public", "private"))

    def may_follow(self, dossier: Dossier) -> bool:
        """Whether news of a case may be given here: its details must all have been told here."""
        details = _details_of(dossier)
        return all(map(self.may_hear, details)) if details else self.kind == "dm"

    def name_of(self, device: Device) -> str | None:
        is_named = device.model or device.serial
        return device.name if is_named and self._is_at(device.named_in) else None

    def disclose(self, dossier: Dossier, to: str | None) -> Disclosure:
        """Another customer hears only what was said in the very channel where they ask."""
        is_own = to == dossier.user_id
        place = self if is_own else Audience(self.channel, "shared")
        case, ticket, follows = dossier.case, dossier.ticket, place.may_follow(dossier)
        heard = [entry for entry in dossier.story if place.may_hear(entry)]
        named = (follows and heard == dossier.story) or any(
            case.product in products_in(e.text) for e in heard
        )
        lines = {
            e.id: Line(e.id, e.kind, e.text, e.at if e.dated else None, dossier.reference_of(e))
            for e in heard
        }
        return Disclosure(
            case_id=case.id,
            is_ticketed=case.status == "ticketed",
            is_joined=case.joined_ticket is not None,
            is_own=is_own and case.joined_ticket is None,
            lines=list(lines.values()),
            problem=lines.get(dossier.problem.id) if dossier.problem else None,
            product=case.product if heard and named else None,
            category=case.category if follows else "unknown",
            reference=dossier.reference if is_own or follows else None,
            ticket=ticket if follows and not case.joined_ticket else None,
            in_review=follows and dossier.pending_review is not None,
            states_fault=follows and case.status != "asking",
            promises=[
                each
                for each in dossier.promises
                if each.is_owed and place.may_hear(dossier.entry_of(each))
            ],
            marks=frozenset(mark for entry in heard for mark in entry.marks),
        )

    def may_repeat(self, reply: Reply, quoted: Sequence[Entry]) -> bool:
        """It is asked again at sending: a draft can wait for days, while its channel is shared."""
        return len(quoted) == len(set(reply.quotes)) and all(map(self.may_hear, quoted))

    def _is_at(self, source: str | None) -> bool:
        return self.kind == "dm" or (source is not None and source == self.channel)


def _details_of(dossier: Dossier) -> list[Entry]:
    """None once its first words are gone, since nothing then shows where it was raised."""
    said = [entry for entry in dossier.story if entry.kind == "reported"]
    if not any(entry.at <= dossier.case.opened_at for entry in said):
        return []
    details = [entry for entry in said if entry.states_fault or entry is dossier.problem]
    # Imported history has no place, and yields to a report that has one.
    return [entry for entry in details if entry.channel or entry.author] or details
