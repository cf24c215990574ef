"""Carrying out a plan. All of it happens in one transaction, with the messages' settling."""

from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from graph import wording
from graph.desk import assignment, notices, replacement, speaking
from graph.desk import tickets as desk
from graph.desk.office import Office
from graph.filing import Filed
from graph.frustration import FRUSTRATED
from graph.openings import Opening, recalled_entry_ids
from graph.priorities import highest
from graph.state import State, subject_case
from kb import fixes, outbox, tickets
from kb.db import Connection
from kb.inbox import time_of
from kb.replies import NewReply
from kb.tickets import Grounds, Ticket
from kb.traces import StoredTrace


@dataclass
class Casework:
    """What every action needs: speaking to the customer, and getting the case to a person."""

    conn: Connection
    office: Office
    state: State
    filed: Filed | None = None

    @property
    def trace(self) -> StoredTrace:
        state = self.state
        return {
            "path": state["path"],
            "why": state["plan"]["why"],
            "recalled": recalled_entry_ids(state),
        }

    def reply(self, kind: str, opening: Opening | None, rest: str | None, **parts: Any) -> NewReply:
        contact, opening = self.state["contact"], opening or Opening("", "")
        may_repeat = opening.quotes or opening.text != opening.bare
        return NewReply(
            user_id=contact["user_id"],
            kind=kind,
            text=wording.join(opening.text, rest),
            bare_text=wording.join(opening.bare, rest) if may_repeat else None,
            quotes=opening.quotes,
            at=time_of(contact["lead"]["ts"]),
            case_id=self.filed.case_id if self.filed else None,
            channel=contact["channel"],
            thread_ts=contact["lead"]["thread_ts"],
            answers_ts=contact["lead"]["ts"],
            **parts,
        )

    async def say(self, reply: NewReply) -> None:
        if not self.state["plan"]["silent"]:
            team, mode = self.office.team(), self.state["contact"]["mode"]
            await speaking.say(self.conn, team, reply, mode, self.trace)

    async def tell_owner(self, filed: Filed, what: str = "follow_up") -> None:
        """The ticket's owner, and whoever has taken over the thread."""
        contact, team, ticket = self.state["contact"], self.office.team(), filed.open_ticket
        owner = notices.owners_addresses(team, ticket.assignee) if ticket else []
        taker = notices.owners_addresses(team, contact["taken_by"]) if contact["taken_by"] else []
        minute = str(int(float(contact["lead"]["ts"]) // 60))
        await notices.tell(
            self.conn,
            [*owner, *taker],
            filed.case_id,
            "flood" if contact["flooding"] else what,
            minute if contact["flooding"] else contact["turn_id"].partition(":")[2],
            entries=_as_text(filed.entry_ids),
        )
        reading = self.state["reading"]
        if ticket and (reading["frustration"] >= FRUSTRATED or reading["priority"] == "high"):
            await desk.raise_priority(self.conn, ticket, "high")
        if ticket and ticket.stage == "waiting_customer":
            await tickets.update(self.conn, ticket.id, stage=None)
            await tickets.log_event(self.conn, ticket.id, None, "stage", self.office.now())
        await outbox.refresh_cards(self.conn, filed.case_id)

    async def get_ticket(self, filed: Filed) -> Ticket:
        """The case's open ticket, brought up to date, or else a new one."""
        plan, case = self.state["plan"], subject_case(self.state)
        priority = self.state["subject"]["priority"]
        if plan["returning"] and case and case["fix_given"]:
            await fixes.settle(self.conn, filed.case_id, "failed")
            await outbox.refresh_case(self.conn, filed.case_id)
        if filed.open_ticket is None:
            device_id = self.state["subject"]["device_id"]
            await replacement.suggest_if_due(
                self.conn, self.office.team(), filed.case_id, device_id
            )
            return await desk.open_ticket(
                self.conn,
                self.office,
                filed.case_id,
                filed.category,
                highest(priority, "high") if plan["hold"] else priority,
                self._grounds(),
                escalated=plan["escalate"],
                owner=self.state["contact"]["taken_by"],
                after=filed.ticket,
            )
        await tickets.set_grounds(self.conn, filed.open_ticket.id, self._grounds())
        ticket = await desk.raise_priority(self.conn, filed.open_ticket, priority)
        if plan["escalate"]:
            ticket = await desk.escalate(
                self.conn, self.office, ticket, filed.category, "high", None
            )
        await self.tell_owner(replace(filed, ticket=ticket), "report")
        return ticket

    async def ticket_news(self, ticket: Ticket, *, opened: bool) -> str:
        escalated = self.state["plan"]["escalate"]
        members = await assignment.available(self.conn, self.office.team()) if escalated else []
        to_senior = any(each.senior and each.user_id == ticket.assignee for each in members)
        return wording.join(
            wording.ticket_news(
                ticket.reference, opened=opened, escalated=escalated, to_senior=to_senior
            ),
            None if ticket.assignee else wording.unassigned(),
        )

    def reopening(self) -> str | None:
        return wording.reopening(self.office.hours, self.office.now())

    def _grounds(self) -> Grounds:
        state = self.state
        return Grounds(
            why=state["plan"]["why"],
            recalled=recalled_entry_ids(state),
            candidates=state["articles"]["candidates"] if state["articles"]["related"] else [],
            memory_down=state["recollection"]["memory_down"],
        )


def _as_text(entry_ids: list[UUID]) -> list[str]:
    return [str(entry_id) for entry_id in entry_ids]
