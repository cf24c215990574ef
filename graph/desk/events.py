"""All that can happen to a case, its ticket, review, fix, go-ahead and promises.

An event is pure: it gives the rows as they are afterwards, or raises RefusedError.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import ClassVar, Literal

from graph.desk.access import RefusedError
from graph.language.catalogue import phrase
from graph.priorities import highest
from kb.cases import cases, fixes, go_aheads, reviews, tickets
from kb.cases.cases import Case
from kb.cases.entries import Entry
from kb.cases.fixes import Fix
from kb.cases.go_aheads import GoAhead
from kb.cases.promises import Promise
from kb.cases.reviews import Review
from kb.cases.tickets import Grounds, Ticket


@dataclass(frozen=True)
class Merger:
    """Another case ends, and all that was said in it becomes this one's."""

    case_id: int


@dataclass(frozen=True)
class Split:
    """What was said in this case from a given time on becomes another's."""

    since: datetime
    into: int


@dataclass(frozen=True)
class Removal:
    fix: Fix


Row = Case | Ticket | Review | Fix | GoAhead | Promise | Merger | Split | Removal
Rows = Iterator[Row]
Thread = tuple[str | None, str | None]
PromiseEnding = Literal["kept", "moved", "dropped", "dismissed"]

_GRAVITY = {None: 0, "repeat": 1, "legal": 2, "safety": 3}


def outranks(reason: str | None, other: str | None) -> bool:
    return _GRAVITY[reason] > _GRAVITY[other]


@dataclass
class Standing:
    """Where a case stands, and who is acting on it when."""

    by: str | None  # None: the bot
    at: datetime
    case: Case
    ticket: Ticket | None = None
    review: Review | None = None  # the pending one
    fix: Fix | None = None  # the latest
    go_ahead: GoAhead | None = None  # the waiting one
    promises: Sequence[Promise] = ()

    @property
    def open_ticket(self) -> Ticket | None:
        return self.ticket if self.ticket and self.ticket.status == "open" else None

    def require_open(self) -> Ticket:
        if self.open_ticket is None:
            raise RefusedError("This ticket has been closed. Nothing has changed.")
        return self.open_ticket

    def require_waiting(self, go_ahead_id: int) -> GoAhead:
        if self.go_ahead is None or self.go_ahead.id != go_ahead_id:
            raise RefusedError(phrase("go-ahead-over"))
        return self.go_ahead

    def require_owed(self, promise: Promise) -> Promise:
        if not promise.is_owed:
            raise RefusedError("This promise has ended already. Nothing has changed.")
        return promise


class Event:
    """One with an `action` goes into its ticket's log, with its first field as the detail."""

    action: ClassVar[str | None] = None

    def changes(self, now: Standing) -> Rows:
        raise NotImplementedError

    @property
    def logged(self) -> tuple[str | None, str | None]:
        detail = next(iter(vars(self).values()), None)
        return self.action, detail if isinstance(detail, str) else None

    @property
    def is_a_response(self) -> bool:
        """Whether a person who does it has attended to the ticket."""
        return self.logged[0] is not None


@dataclass(frozen=True)
class Logged(Event):
    """Something done around a ticket, which changes no state and is only logged."""

    what: Literal[
        "opened", "logged", "asked", "note", "wrote", "handed_back", "edited_draft",
        "draft_approved", "draft_rejected", "retracted", "corrected_entry", "marked_entry_wrong",
        "forgot_entry", "tracked", "rated_good", "rated_bad",
    ]  # fmt: skip

    def changes(self, now: Standing) -> Rows:
        yield now.case

    @property
    def logged(self) -> tuple[str, None]:
        return self.what, None

    @property
    def is_a_response(self) -> bool:
        return self.what in ("note", "wrote", "handed_back")


@dataclass(frozen=True)
class CustomerWrote(Event):
    """What is left out stays as it is."""

    at: datetime
    thread: Thread | None = None
    device_id: int | None = None
    product: str | None = None
    category: str | None = None
    language: str | None = None

    def changes(self, now: Standing) -> Rows:
        case = now.case
        channel, thread_ts = self.thread or (case.channel, case.thread_ts)
        yield replace(
            case,
            updated_at=max(case.updated_at, self.at),
            channel=channel,
            thread_ts=thread_ts,
            device_id=self.device_id or case.device_id,
            product=self.product or case.product,
            category=self.category or case.category,
            language=self.language or case.language,
        )


@dataclass(frozen=True)
class Moved(Event):
    """The case turns out to be about another device."""

    device_id: int | None
    product: str | None

    def changes(self, now: Standing) -> Rows:
        yield replace(now.case, device_id=self.device_id, product=self.product)


@dataclass(frozen=True)
class Categorised(Event):
    category: str
    action = "category"

    def changes(self, now: Standing) -> Rows:
        if self.category != now.case.category:
            yield replace(now.case, category=self.category)


class QuestionAsked(Event):
    def changes(self, now: Standing) -> Rows:
        yield replace(now.case, questions_asked=now.case.questions_asked + 1)


@dataclass(frozen=True)
class QuestionFolded(Event):
    """A case that was only a question turns out to be about this one."""

    question: Case

    def changes(self, now: Standing) -> Rows:
        if self.question.status != "asking":
            raise RefusedError("That has become a case of its own. Nothing has changed.")
        yield Merger(self.question.id)


@dataclass(frozen=True)
class FixGiven(Event):
    """Once when it is chosen, and in draft mode again when it is approved."""

    article_id: str
    reworded: bool = False

    def changes(self, now: Standing) -> Rows:
        if now.fix and now.fix.article_id == self.article_id and now.fix.result is None:
            yield replace(now.fix, offered_at=now.at, reworded=self.reworded)
            yield replace(now.case, updated_at=now.at)
        else:
            yield Fix(0, now.case.id, self.article_id, None, now.at, self.reworded)
            yield replace(now.case, status="advised")


@dataclass(frozen=True)
class FixJudged(Event):
    """Even one that seemed at first to have worked. None takes a verdict back."""

    result: fixes.Result | None

    def changes(self, now: Standing) -> Rows:
        if now.fix:
            yield replace(now.fix, result=self.result)
        if self.result == "worked" and now.case.outcome == "unconfirmed":  # a late answer
            yield replace(now.case, outcome="confirmed")


@dataclass(frozen=True)
class FixWithdrawn(Event):
    """As if it had never been given."""

    fix: Fix

    def changes(self, now: Standing) -> Rows:
        if self.fix.result:
            raise RefusedError("The customer has tried it already. Nothing has changed.")
        yield Removal(self.fix)


@dataclass(frozen=True)
class OutageJoined(Event):
    """The case waits for a known outage to end, with no ticket of its own."""

    outage_id: int

    def changes(self, now: Standing) -> Rows:
        yield replace(now.case, status="joined", outcome=None, outage_id=self.outage_id)


@dataclass(frozen=True)
class TicketJoined(Event):
    """The case waits on a colleague's ticket for the same fault, with none of its own."""

    reference: str

    def changes(self, now: Standing) -> Rows:
        if now.open_ticket:
            raise RefusedError("It has a ticket of its own. Nothing has changed.")
        yield replace(now.case, status="following", outcome=None, joined_ticket=self.reference)


@dataclass(frozen=True)
class JoinedTicketClosed(Event):
    outcome: tickets.Outcome | None

    def changes(self, now: Standing) -> Rows:
        if now.case.status == "following":
            yield replace(now.case, status="closed", updated_at=now.at)
            yield from _promises_closed(now, self.outcome)


@dataclass(frozen=True)
class Settled(Event):
    """The case closes with no ticket to close."""

    outcome: cases.Outcome | None

    def changes(self, now: Standing) -> Rows:
        if now.open_ticket:
            raise RefusedError("Its ticket is open. Nothing has changed.")
        yield replace(now.case, status="closed", outcome=self.outcome)


@dataclass(frozen=True)
class WordsWithdrawn(Event):
    """Entries were withdrawn. A case with no ticket closes when its customer's last words go."""

    story: Sequence[Entry]
    gone: Sequence[Entry]

    def changes(self, now: Standing) -> Rows:
        left = [
            entry for entry in self.story if entry.kind == "reported" and entry not in self.gone
        ]
        if not left and now.case.status in ("asking", "advised", "joined", "following"):
            yield from Settled("withdrawn").changes(now)


@dataclass(frozen=True)
class Held(Event):
    """The case, and its review if one is pending, take on a graver reason."""

    reason: reviews.Reason

    def changes(self, now: Standing) -> Rows:
        if self.reason != "repeat" and outranks(self.reason, now.case.hold):
            yield replace(now.case, hold=self.reason)
        if now.review and outranks(self.reason, now.review.reason):
            yield replace(now.review, reason=self.reason)


@dataclass(frozen=True)
class TicketOpened(Event):
    """A new ticket, or one that a mistaken return had opened under another case."""

    ticket: Ticket

    def changes(self, now: Standing) -> Rows:
        if now.open_ticket:
            raise RefusedError(f"This is open already, as {now.open_ticket.reference}.")
        repair = now.ticket.id if now.ticket and now.ticket.outcome == "fixed" else None
        yield replace(self.ticket, case_id=now.case.id, failed_repair_of=repair)
        yield replace(now.case, status="ticketed", outcome=None, joined_ticket=None)


@dataclass(frozen=True)
class TicketInherited(Event):
    """Whoever raised the ticket that it follows is erased. Its state passes on, and no words."""

    theirs: Ticket

    def changes(self, now: Standing) -> Rows:
        if (now.case.status, now.case.joined_ticket) != ("following", self.theirs.reference):
            raise RefusedError("It no longer follows that ticket. Nothing has changed.")
        # The wait for an answer or an approval goes with whoever it was asked of or for.
        stands = self.theirs.stage in ("waiting_device", "waiting_parts", "ready")
        ticket = replace(
            self.theirs,
            id=0,
            stage=self.theirs.stage if stands else None,
            import_key=None,
            grounds={"why": "They had joined this ticket, and whoever raised it has been erased."},
        )
        yield from TicketOpened(ticket).changes(now)


@dataclass(frozen=True)
class ReportedAgain(Event):
    grounds: Grounds

    def changes(self, now: Standing) -> Rows:
        ticket = now.require_open()
        before = (ticket.priority, ticket.escalated, ticket.assignee)
        yield replace(ticket, grounds={**self.grounds, "before": before})


@dataclass(frozen=True)
class MishapTold(Event):
    mishap: str

    def changes(self, now: Standing) -> Rows:
        ticket = now.require_open()
        yield replace(ticket, grounds={**ticket.grounds, "mishap": self.mishap})


@dataclass(frozen=True)
class Prioritised(Event):
    priority: str
    action = "priority"

    def changes(self, now: Standing) -> Rows:
        if self.priority != now.require_open().priority:
            yield replace(now.require_open(), priority=self.priority)


class PriorityRaised(Prioritised):
    """At least this priority, for what the customer wrote."""

    action = "raised"

    def changes(self, now: Standing) -> Rows:
        if highest(now.require_open().priority, self.priority) == self.priority:
            yield from super().changes(now)


@dataclass(frozen=True)
class Escalated(Event):
    at_least: str
    action = "escalated"

    def changes(self, now: Standing) -> Rows:
        ticket = now.require_open()
        yield replace(ticket, escalated=True, priority=highest(ticket.priority, self.at_least))


@dataclass(frozen=True)
class Assigned(Event):
    owner: str
    action = "assigned"

    def changes(self, now: Standing) -> Rows:
        yield replace(now.require_open(), assignee=self.owner)


@dataclass(frozen=True)
class Staged(Event):
    stage: tickets.Stage | None
    action = "stage"

    def changes(self, now: Standing) -> Rows:
        if self.stage != now.require_open().stage:
            yield replace(now.require_open(), stage=self.stage)


@dataclass(frozen=True)
class GoAheadAsked(Event):
    go_ahead: GoAhead
    action = "go_ahead_asked"

    def changes(self, now: Standing) -> Rows:
        now.require_open()
        if now.go_ahead:
            raise RefusedError("Another is waiting for its answer. Withdraw that one first.")
        yield self.go_ahead


class GoAheadChased(Event):
    action = "go_ahead_chased"

    def changes(self, now: Standing) -> Rows:
        if now.go_ahead:
            yield replace(now.go_ahead, chase_at=None)


@dataclass(frozen=True)
class GoAheadEnded(Event):
    ending: go_aheads.Ending
    action = "go_ahead_ended"

    def changes(self, now: Standing) -> Rows:
        if now.go_ahead:
            yield replace(now.go_ahead, status=self.ending, ended_at=now.at)


@dataclass(frozen=True)
class PromiseChanged(Event):
    promise: Promise

    def changes(self, now: Standing) -> Rows:
        yield self.promise


class PromiseMade(PromiseChanged):
    action = "promised"


@dataclass(frozen=True)
class PromiseEnded(Event):
    """One that was late stays missed, however it ends, unless it never was a promise."""

    how: PromiseEnding
    promise: Promise
    action = "promise"

    def changes(self, now: Standing) -> Rows:
        promise = now.require_owed(self.promise)
        is_late = promise.state == "missed" or now.at >= promise.missed_at
        missed = is_late and self.how != "dismissed"
        yield replace(promise, state="missed" if missed else self.how, ended_at=now.at)


@dataclass(frozen=True)
class Closed(Event):
    outcome: tickets.Outcome | None  # None: a tracker closed it, and did not say how
    action = "closed"

    def changes(self, now: Standing) -> Rows:
        ticket = now.require_open()
        yield replace(ticket, status="closed", outcome=self.outcome, stage=None, closed_at=now.at)
        yield replace(now.case, status="closed", updated_at=now.at)
        yield from GoAheadEnded("withdrawn").changes(now)
        if now.review:
            yield from ReviewEnded("cancelled").changes(now)
        yield from _promises_closed(now, self.outcome)


def _promises_closed(now: Standing, outcome: tickets.Outcome | None) -> Rows:
    how: PromiseEnding = "kept" if outcome in ("fixed", "no_fault") else "dropped"
    for promise in [each for each in now.promises if each.is_owed]:
        yield from PromiseEnded(how, promise).changes(now)


@dataclass(frozen=True)
class Reopened(Event):
    latest: Ticket | None  # of its case
    action = "reopened"

    def changes(self, now: Standing) -> Rows:
        if now.ticket is None or now.open_ticket:
            raise RefusedError("This ticket is open already.")
        if now.ticket.import_key:
            raise RefusedError("Imported history cannot be reopened. Log a job instead.")
        if self.latest and self.latest.id != now.ticket.id:
            raise RefusedError(
                f"This problem came back as {self.latest.reference}. Use that ticket."
            )
        yield replace(now.ticket, status="open", outcome=None, closed_at=None)
        yield replace(now.case, status="ticketed", joined_ticket=None, updated_at=now.at)


@dataclass(frozen=True)
class ReturnTakenBack(Event):
    """The case is as it was before a report that turned out not to be about it."""

    report: Split
    thread: Thread
    loses_ticket: bool  # that report had opened it
    outcome: cases.Outcome | None
    action = "unlinked"

    def changes(self, now: Standing) -> Rows:
        yield self.report
        case = replace(now.case, channel=self.thread[0], thread_ts=self.thread[1])
        yield replace(case, status="closed", outcome=self.outcome) if self.loses_ticket else case
        if now.open_ticket and (before := now.open_ticket.grounds.get("before")):
            priority, escalated, owner = before
            ticket = replace(now.open_ticket, escalated=escalated, grounds={})
            yield replace(ticket, priority=priority, assignee=owner)


@dataclass(frozen=True)
class ReviewOpened(Event):
    review: Review

    def changes(self, now: Standing) -> Rows:
        now.require_open()
        yield self.review


@dataclass(frozen=True)
class ReviewEnded(Event):
    """The one way that a review ends. Its paused turn then resumes."""

    status: Literal["approved", "rejected", "cancelled"]

    def changes(self, now: Standing) -> Rows:
        if now.review is None:
            raise RefusedError("This has already been decided, so nothing has changed.")
        by = None if self.status == "cancelled" else now.by
        yield replace(now.review, status=self.status, decided_by=by, decided_at=now.at)

    @property
    def logged(self) -> tuple[str | None, None]:
        return None if self.status == "cancelled" else self.status, None
