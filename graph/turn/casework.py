"""Carrying out one ask's plan, in the turn's one transaction."""

from dataclasses import dataclass, field, replace
from uuid import UUID

from graph.desk import notices, replying, tickets
from graph.desk.events import (
    FixJudged,
    MishapTold,
    PriorityRaised,
    ReportedAgain,
    Staged,
    TicketJoined,
)
from graph.desk.lifecycle import Lifecycle
from graph.desk.office import Office
from graph.language.catalogue import join, phrase
from graph.language.products import same_kind
from graph.memory.frustration import FRUSTRATED
from graph.priorities import highest
from graph.state import Ask, KnownCase
from graph.turn import common_sense, precautions
from graph.turn.citing import meanwhile
from graph.turn.filing import file_messages, lock_colleagues
from graph.turn.openings import Opening
from graph.turn.waiting import Wait
from kb.cases import entries
from kb.cases.tickets import Grounds, Ticket, owner_in_thread
from kb.db import Connection
from kb.desk import roster
from kb.messaging import outbox, replies
from kb.messaging.outbox import Address
from kb.messaging.replies import NewReply
from kb.messaging.traces import StoredTrace

_NO_OPENING = Opening("", "")


@dataclass
class Casework:
    """What every action needs: speaking to the customer, and getting the case to a person."""

    conn: Connection
    office: Office
    ask: Ask
    path: list[str]
    life: Lifecycle | None = None  # once the messages are filed
    holder: Lifecycle | None = None  # the case with the ticket: that one, or a colleague's
    entry_ids: list[UUID] = field(default_factory=list)
    said: NewReply | None = None  # its part of the turn's one reply

    @property
    def trace(self) -> StoredTrace:
        return {
            "path": self.path,
            "why": self.ask["plan"].why,
            "recalled": self._recalled(),
        }

    @property
    def own(self) -> Lifecycle:
        """The customer's own case, once the messages are filed."""
        assert self.life
        return self.life

    @property
    def priority_line(self) -> str | None:
        subject = self.ask["subject"]
        before = subject.case.disclosed.ticket if subject.case else None
        was_one = before and before.status == "open" and before.priority in ("high", "urgent")
        now = self.holder and self.holder.open_ticket
        is_said_otherwise = self.ask["plan"].escalate or (now and now.priority == "urgent")
        is_news = subject.reading.is_pressing and not (was_one or is_said_otherwise)
        return phrase("prioritised") if is_news else None

    @property
    def first_aid(self) -> str | None:
        mishap, case = self.ask["understanding"].mishap, self.ask["subject"].case
        is_news = mishap and not (case and case.mishap == mishap)
        return phrase("first-aid", mishap=mishap) if is_news else None

    @property
    def may_speak_of_the_case(self) -> bool:
        """Even advice tells what a case is about, where only its number may be heard."""
        subject = self.ask["subject"]
        told = subject.beside or (subject.case and subject.case.disclosed)
        return not (told and told.reference and told.ticket is None)

    @property
    def precaution(self) -> str | None:
        """What they must do or leave alone while they wait."""
        if self.first_aid or not self.may_speak_of_the_case:
            return self.first_aid
        return precautions.while_it_waits(self.ask)

    def answers_at_once(self, life: Lifecycle) -> str | None:
        ticket = life.ticket if self.may_speak_of_the_case else None
        return common_sense.answers(self.ask, ticket, self.office) if ticket else None

    async def file(self) -> Lifecycle:
        """Gives the case to work on, which is a colleague's if theirs has the ticket."""
        self.life, self.entry_ids = await file_messages(self.conn, self.office, self.ask)
        if self.ask["plan"].hold or self.ask["subject"].reading.hold:
            await entries.mark_held(self.conn, self.entry_ids)
        self.holder = await self._join(self.life) or self.life
        return self.holder

    async def _join(self, life: Lifecycle) -> Lifecycle | None:
        theirs = self.ask["subject"].joins
        needs_a_person = self.ask["plan"].action in ("ticket", "review")
        if theirs is None or not (needs_a_person or life.case.status == "following"):
            return None
        holder = await lock_colleagues(self.conn, self.office, theirs)
        await life.apply(TicketJoined(holder.require_open().reference))
        await outbox.refresh_case(self.conn, holder.case.id)
        return holder

    def reply(
        self, kind: replies.Kind, rest: str | None, opening: Opening = _NO_OPENING
    ) -> NewReply:
        contact = self.ask["contact"]
        quotes = [*opening.quotes, *(self.entry_ids if opening.echoes else [])]
        is_promised_news = kind == "status" and contact.taken_by is not None
        return NewReply(
            user_id=contact.user_id,
            kind=kind,
            text=join(opening.text, rest),
            bare_text=join(opening.bare, rest) if quotes else None,
            quotes=quotes,
            at=contact.lead.at,
            case_id=self.life.case.id if self.life else None,
            channel=contact.place[0],
            thread_ts=contact.place[1],
            answers_ts=None if contact.job else contact.lead.ts,
            language=self.ask["subject"].language,
            firm=kind in ("safety", "holding", "approved") or contact.by_staff or is_promised_news,
        )

    def safety_reply(self, rest: str) -> NewReply:
        return self.reply("safety", f"{precautions.for_a_hazard(self.ask)}\n\n{rest}")

    def say(self, reply: NewReply) -> None:
        self.said = None if self.ask["plan"].silent else reply

    async def raise_alert(self, life: Lifecycle) -> str | None:
        """Tells those who must hear of it at once, and gives the sentence that says so."""
        alert, topic = self.ask["plan"].alert, self.ask["understanding"].urgent
        if alert is None:
            return None
        named = [Address(recipient=each) for each in topic.tell] if topic else []
        to = named or notices.supervisors_addresses(self.office.team())
        await notices.tell(
            self.conn, to, self._case_id(life), alert, self.entry_ids[0], self.entry_ids
        )
        return phrase(f"alerted-{alert}")

    def _case_id(self, life: Lifecycle) -> int:
        return (self.life or life).case.id  # a colleague's remark has no case of its own

    def wait_for(self, life: Lifecycle) -> Wait:
        return Wait(life, self.ask["subject"].reading, self.entry_ids)

    async def say_ticket(
        self, life: Lifecycle, opening: Opening, afterword: str | None = None
    ) -> None:
        """Gets the case its ticket, and tells the customer as much of it as this place may hear."""
        case, escalated = self.ask["subject"].case, self.ask["plan"].escalate
        is_new = life.open_ticket is None or (
            self.ask["subject"].mistaken is not None and not (case and case.status == "ticketed")
        )
        ticket = await self.get_ticket(life)
        told = self.ask["subject"].joins or case
        may_name = is_new or bool(told and told.disclosed.ticket)
        members = await tickets.available(life) if escalated and may_name else []
        senior = any(each.senior and each.user_id == ticket.assignee for each in members)
        name = "ticket-opened" if is_new else "ticket-continued"
        news = phrase(name, reference=ticket.reference, escalated=escalated, senior=senior)
        unassigned = phrase("ticket-unassigned") if may_name and not ticket.assignee else None
        is_question = self._is_an_open_question()
        haste = await self.raise_alert(life) or await self.wait_for(life).too_slow()
        haste = haste or self.priority_line
        reading = self.ask["subject"].reading
        price = phrase("relayed-price") if "asks_price" in reading.manner else None
        asked = common_sense.errand_in(self.ask) or (None if is_question else price)
        advice = join(self.first_aid, self.answers_at_once(life))
        reply = self.reply("ticket", join(advice, news, asked, haste, unassigned), opening)
        reply = replace(reply, passage=meanwhile(self.ask["knowledge"], self.ask["subject"]))
        afterword = join(self.office.closed_notice(), afterword) or None
        self.say(replace(reply, handler=ticket.assignee if may_name else None, afterword=afterword))

    async def tell_owner(self, life: Lifecycle, what: notices.Notice = "follow_up") -> None:
        """The latest ticket's owner, and whoever has taken over the thread."""
        contact, team, ticket = self.ask["contact"], self.office.team(), life.open_ticket
        latest = ticket or next(reversed(life.dossier.tickets), None)
        owner = notices.owners_addresses(team, latest.assignee) if latest else []
        taker = notices.owners_addresses(team, contact.taken_by) if contact.taken_by else []
        occasion: object = contact.turn_id.partition(":")[2]
        if contact.flooding:
            what, occasion = "flood", int(contact.lead.at.timestamp() // 60)
        to = dict.fromkeys([*owner, *taker, *self._watchers(life)])
        await notices.tell(self.conn, list(to), self._case_id(life), what, occasion, self.entry_ids)
        reading = self.ask["subject"].reading
        mishap = self.ask["understanding"].mishap if life is self.life else None
        if ticket and mishap:
            await life.apply(MishapTold(mishap))
        if ticket and (reading.frustration >= FRUSTRATED or reading.is_pressing or mishap):
            await life.apply(PriorityRaised("high"))
        if ticket and ticket.stage == "waiting_customer" and life is (self.life or life):
            await life.apply(Staged(None))
            await replying.redraft(life)

    def _watchers(self, life: Lifecycle) -> list[Address]:
        """Supervisors hear how an urgent matter unfolds, until somebody has taken its thread."""
        ticket = life.open_ticket
        is_urgent = ticket and ticket.priority == "urgent" and not life.case.hold
        is_news = "pleasantry" not in self.ask["subject"].reading.manner
        is_heard = self.ask["contact"].taken_by or self.ask["plan"].alert
        if is_urgent and is_news and not is_heard:
            return notices.supervisors_addresses(self.office.team())
        return []

    async def get_ticket(self, life: Lifecycle, notice: notices.Notice = "report") -> Ticket:
        """The case's open ticket, brought up to date, or else a new one."""
        plan, subject = self.ask["plan"], self.ask["subject"]
        if plan.returning and subject.case and subject.case.fix_given:
            await self.own.apply(FixJudged("failed"))
        if life.open_ticket is None:
            if subject.device_id:
                await tickets.suggest_replacing(life)
            # What was pressing when first told is no less so after a question or a failed fix.
            was_pressing = life.case.priority in ("high", "urgent") and not life.dossier.tickets
            is_pressing = plan.hold or was_pressing
            ticket = await tickets.open_ticket(
                life,
                highest(subject.priority, "high") if is_pressing else subject.priority,
                self._grounds(),
                escalated=plan.escalate,
                owner=await self._taker(),
                familiar=await self._familiar(),
            )
            for note in life.dossier.untold_remarks:
                await notices.tell_owner(life, "follow_up", note.id, [note.id])
            return ticket
        if life is self.own:
            await life.apply(ReportedAgain(self._grounds()))
        await life.apply(PriorityRaised(subject.priority))
        if plan.escalate:
            await tickets.escalate(life, "high")
        await self.tell_owner(life, notice)
        return life.require_open()

    async def _taker(self) -> str | None:
        """Whoever has taken over the thread, unless they are away."""
        taker = self.ask["contact"].taken_by
        members = await roster.members(self.conn, [taker], []) if taker else []
        return next((each.user_id for each in members if not each.away), None)

    async def _familiar(self) -> str | None:
        """Whoever has had a ticket of this conversation, or of the same fault."""
        contact, subject = self.ask["contact"], self.ask["subject"]
        told = subject.after.disclosed if subject.after else subject.others_case
        if told and told.ticket:
            return told.ticket.assignee
        is_shared = contact.in_thread or contact.is_a_part
        return await owner_in_thread(self.conn, *contact.thread) if is_shared else None

    def _grounds(self) -> Grounds:
        candidates = self.ask["knowledge"].candidates
        grounds = Grounds(
            why=self.ask["plan"].why,
            recalled=self._recalled(),
            candidates=[each.id for each in candidates if each.relevant][:3],
            memory_down=self.ask["recollection"].memory_down,
        )
        case, topic = self.ask["subject"].case, self.ask["understanding"].urgent
        if incident := (topic and topic.name) or (case and case.incident):
            grounds["incident"] = incident
        if mishap := self.ask["understanding"].mishap or (case and case.mishap):
            grounds["mishap"] = mishap
        if self._is_an_open_question():
            grounds["unanswered"] = True
        return grounds

    def _is_an_open_question(self) -> bool:
        subject = self.ask["subject"]
        is_new = subject.case is None or subject.case.status == "asking"
        is_open = not (self.ask["knowledge"].answer or self.ask["plan"].hold)
        return subject.reading.intent == "question" and is_new and is_open

    def _recalled(self) -> list[str]:
        """What staff are shown as recalled: its case, the one before, or else related hits."""
        subject, recollection = self.ask["subject"], self.ask["recollection"]
        case = subject.case or subject.after
        related = {
            e for each in recollection.cases if self._is_related(each) for e in each.entry_ids
        }
        hits = [hit for hit in recollection.hits if hit in related][:3]
        return [str(entry_id) for entry_id in (case.entry_ids if case else hits)]

    def _is_related(self, case: KnownCase) -> bool:
        """Hindsight always has a nearest hit, however far away it is."""
        reading = self.ask["subject"].reading
        if case.product and reading.product:
            return same_kind(case.product, reading.product)
        return case.category == reading.category != "unknown"
