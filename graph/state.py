"""What a turn knows. Each step adds one immutable part, and only a review's id is ever stored."""

import operator
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Annotated, Literal, Self, TypedDict
from uuid import UUID

from graph.engines.consultation import Draft, View
from graph.engines.reading import Intent, Reading
from graph.knowledge.candidates import Candidate
from graph.knowledge.search import Found, Page
from graph.language.mishaps import Mishap
from graph.language.pointers import Pointer
from graph.memory.audience import Disclosure
from graph.priorities import Priority
from kb.cases.cases import Status
from kb.cases.companies import Origin
from kb.cases.devices import Device
from kb.cases.entries import File
from kb.cases.reviews import Reason
from kb.cases.shared_devices import Enquiry
from kb.desk.outages import Outage
from kb.desk.urgent_topics import Topic
from kb.knowledge.sources import Source
from kb.messaging.channels import Mode
from kb.messaging.inbox import Job
from kb.sheets.article_sheet import starter_ids

# The categories in which nothing is broken, and so nothing is mended or comes back.
ERRANDS = ("request", "billing", "delivery", "returns")


@dataclass(frozen=True)
class Said:
    inbox_id: int
    ts: str
    thread_ts: str
    at: datetime
    text: str
    files: list[File] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Contact:
    """The messages that a turn answers, and where they were written."""

    turn_id: str
    user_id: str
    channel: str
    audience: str
    messages: Sequence[Said]  # oldest first, with the fragments that led up to them
    lead: Said  # the one that states the matter; the reply goes to its thread
    revisions: Sequence[tuple[int, int]] = ()  # the inbox rows to settle
    newest_seen: int | None = None  # if set, a message with a later id starts the turn afresh
    addressed: bool = False  # a mention or a DM
    edited: bool = False
    flooding: bool = False
    is_a_part: bool = False  # its lead message has other asks too
    stated_intent: Intent | Literal["this_one"] | None = None  # by a button, or by staff
    case_id: int | None = None  # known already, for a button or an edit
    job: Job | None = None
    product: str | None = None
    mode: Mode = "live"
    taken_by: str | None = None
    any_urgent_topics: bool = True  # False spares the look-up
    any_outage: bool = False
    origin: Origin | None = None  # of someone who is yet to be put in a company

    @property
    def text(self) -> str:
        return "\n".join(said.text for said in self.messages)

    def only(self, words: str, *, with_the_rest: bool) -> Self:
        """One ask of several in the lead message. One of them takes the rest of the burst."""
        lead = replace(self.lead, text=words, files=self.lead.files if with_the_rest else [])
        kept = self.messages if with_the_rest else [self.lead]
        return replace(self, lead=lead, messages=[lead if e == self.lead else e for e in kept])

    @property
    def files(self) -> list[File]:
        return [file for said in self.messages for file in said.files]

    @property
    def thread(self) -> tuple[str, str]:
        return self.channel, self.lead.thread_ts

    @property
    def place(self) -> tuple[str | None, str | None]:
        """Its thread, for the records and the reply. A logged job has only its customer's DM."""
        return (None, None) if self.job else self.thread

    @property
    def by_staff(self) -> bool:
        """They made it a case, or logged it."""
        return self.stated_intent == "problem"

    @property
    def in_thread(self) -> bool:
        return self.lead.thread_ts != self.lead.ts


@dataclass(frozen=True, kw_only=True)
class ColleaguesCase:
    """Another person's case on the same device. Only `disclosed` may reach a reply."""

    id: int
    disclosed: Disclosure
    same_fault: bool
    reports: int
    in_review: bool


@dataclass(frozen=True)
class SharedDevice:
    """The device that an ask is about, as colleagues know it."""

    marks: Collection[str] = ()  # that the ask gives it
    cases: Sequence[ColleaguesCase] = ()  # the least recently active first
    enquiry: Enquiry | None = None  # what was looked up, if anything
    found: Collection[int] = ()  # and all the cases that it gave

    @property
    def reports(self) -> int:
        """Of this fault, wherever they were made."""
        return sum(case.reports for case in self.cases if case.same_fault)

    @property
    def heard(self) -> list[ColleaguesCase]:
        """Those whose details were told in this channel."""
        return [case for case in self.cases if case.disclosed.states_fault]

    @property
    def open_case(self) -> ColleaguesCase | None:
        """The one whose ticket a report of this fault joins."""
        return next((e for e in self.heard if e.same_fault and e.disclosed.is_ticketed), None)

    @property
    def has_come_back(self) -> bool:
        """This place knows that the fault has had a ticket."""
        return any(case.same_fault and case.disclosed.reference for case in self.heard)

    @property
    def last_repair(self) -> Disclosure | None:
        """Of this fault if it has had one, or else of any."""
        told = [e.disclosed for e in sorted(self.heard, key=lambda case: case.same_fault)]
        done = [e for e in told if e.reference and any(each.kind == "outcome" for each in e.lines)]
        return done[-1] if done else None


@dataclass(frozen=True, kw_only=True)
class KnownCase:
    """One of the customer's cases. Only `disclosed` may reach a reply or a prompt.

    One that follows a colleague's ticket stands as that ticket does, and so is "ticketed".
    """

    id: int
    status: Status
    disclosed: Disclosure = field(default_factory=Disclosure)
    account: str = ""  # what is wrong
    product: str | None = None
    category: str = "unknown"
    language: str = "en"
    hold: str | None = None
    device_id: int | None = None
    entry_ids: Sequence[UUID] = ()  # those worth showing to staff
    whose: str | None = None  # its device, if its customer said
    repaired: bool = False  # it is closed, and something was done
    days: Sequence[date] = ()  # on which it was reported or repaired
    numbers: frozenset[str] = frozenset()  # of its tickets, and of orders that it names
    marks: Collection[str] = ()  # of its device
    follows: ColleaguesCase | None = None
    reports: int = 1
    questions_asked: int = 0
    fix_given: bool = False  # the last thing done about it was an article's fix
    was_answered: bool = False  # that fix was the answer to a question
    in_review: bool = False
    awaits_them_here: bool = False  # its ticket waits for the customer, who was asked in this DM
    in_this_channel: bool = False
    in_this_thread: bool = False
    silence_seconds: float = 0  # since the customer's last top-level message about it
    idle_seconds: float = 0  # since anything at all happened to it

    @property
    def is_urgent(self) -> bool:
        ticket = self.disclosed.ticket
        return self.status == "ticketed" and ticket is not None and ticket.priority == "urgent"

    @property
    def incident(self) -> str | None:
        """The topic that its open ticket is urgent for. Stopped work or a deadline has none."""
        ticket = self.disclosed.ticket
        return ticket.grounds.get("incident") if ticket and self.is_urgent else None

    @property
    def mishap(self) -> str | None:
        """The damage that use would worsen, while its ticket is open."""
        ticket = self.disclosed.ticket
        return ticket.grounds.get("mishap") if ticket and self.status == "ticketed" else None

    @property
    def was_withdrawn(self) -> bool:
        ticket = self.disclosed.ticket
        return self.status == "closed" and ticket is not None and ticket.outcome == "withdrawn"

    @property
    def awaits_acceptance(self) -> bool:
        ticket = self.disclosed.ticket
        return ticket is not None and ticket.stage == "waiting_acceptance"


@dataclass(frozen=True)
class LastWords:
    """What the bot last said, where the message may be answering it."""

    text: str
    kind: str = ""
    gave_a_fix: bool = False
    passage: str | None = None  # of that fix
    kinds: Collection[str] = ()  # of all the replies that its case has had
    all_in_its_case: str = ""  # only to tell what need not be said again


@dataclass(frozen=True, kw_only=True)
class Recollection:
    cases: Sequence[KnownCase] = ()  # the least recently active first
    devices: Sequence[Device] = ()
    device_names: Mapping[int, str | None] = field(default_factory=dict)  # as disclosed
    hits: Sequence[UUID] = ()  # the entries that Hindsight found, best first
    failed_articles: Sequence[str] = ()
    frustration: int = 0  # carried over from earlier reports
    last_words: LastWords | None = None
    memory_down: bool = False

    def was_just_told(self, words: str) -> bool:
        return self.last_words is not None and words in self.last_words.text

    def case(self, case_id: int | None) -> KnownCase | None:
        return next((case for case in self.cases if case.id == case_id), None)


@dataclass(frozen=True)
class Query:
    text: str
    product: str | None
    internal: bool


@dataclass(frozen=True)
class Consultation:
    """What the model made of an ask, and what had been fetched for it."""

    view: View
    searches: Mapping[Query, Found]
    pages: Mapping[str, Page]
    shown: Sequence[UUID]  # the entries that it saw
    is_alone: bool  # the message has no other ask


@dataclass(frozen=True)
class Understanding:
    """The words, read alone and beside each case that they might belong to."""

    reading: Reading
    returns_to: int | None = None  # the earlier case whose fault they describe
    adds_to: frozenset[int] = frozenset()  # the nearby cases that they give a detail of
    as_answer: Mapping[int, Reading] = field(default_factory=dict)  # to a case's open question
    pointer: Pointer = field(default_factory=Pointer)  # what they say of which case is meant
    references: Sequence[str] = ()  # tickets and orders, as they are written
    tried: Sequence[str] = ()
    ailing: Collection[str] = ()  # the devices and services that they say are in trouble
    asks_what_is_open: bool = False
    was_thought_over: bool = False  # the bot has just told its owner that a ticket may be closed
    was_misread: bool = False  # they say so, of the ticket that they have just been given
    fix_may_need_us: bool = False  # the one just given leaves some cases to the desk
    is_separate: bool = False  # they are marked as another matter
    mishap: Mishap | None = None
    urgent: Topic | None = None
    was_asked: bool = False  # the bot's last words were a question
    said_before: Collection[str] = ()  # the kinds of reply that the nearest case has had
    consultation: Consultation | None = None

    @property
    def stands_alone(self) -> bool:
        """It is too grave to pass for a mere remark on another case, or is marked as separate."""
        return bool(self.reading.hold or self.urgent or self.is_separate)

    @property
    def draft(self) -> Draft | None:
        return self.consultation.view.draft if self.consultation else None


# How a message belongs to a case: written in its thread or in answer to its question, typed
# straight after it, or recognised as its return.
Link = Literal["thread", "burst", "memory"]


@dataclass(frozen=True, kw_only=True)
class Subject:
    """What the message is about."""

    reading: Reading  # in the light of that
    case: KnownCase | None = None
    link: Link | None = None
    question_case: KnownCase | None = None  # one that was only a question, and is really `case`
    after: KnownCase | None = None  # what the conversation was about, if this is a new matter
    after_our_work: bool = False  # it says that the trouble follows a repair, perhaps of `after`
    device_id: int | None = None
    which_device: Sequence[str | None] = ()  # the names of those that it might be, if several
    which_case: Sequence[KnownCase] = ()  # those that it might be about, if several
    mistaken: KnownCase | None = None  # the case that their last report was wrongly put under
    duplicate: KnownCase | None = None  # their latest, which they say is the same matter as `case`
    corrects_device: bool = False  # `case` is about another device than they first said
    not_found: str | None = None  # a reference that they gave
    others_case: Disclosure | None = None  # another customer's, which it joins or asks about
    is_widespread: bool = False  # two others have reported it in this thread already
    beside: Disclosure | None = None  # another customer's, to whose thread it only adds
    shared: SharedDevice = field(default_factory=SharedDevice)
    joins: ColleaguesCase | None = None  # the one whose open ticket it belongs with
    open_here: Sequence[Disclosure] | None = None  # all that is open, if that is what it asks
    outage: Outage | None = None  # the known one that it is part of
    greeted: bool = False  # the bot spoke to them here a moment ago
    priority: Priority = "normal"
    frustration: int = 0
    language: str = "en"  # to answer in


@dataclass(frozen=True, kw_only=True)
class Knowledge:
    """What the desk's articles and documents have on it."""

    candidates: Sequence[Candidate] = ()  # best first, for staff
    source: Source | None = None  # the best that this place may hear, if it is at least likely
    passage: str = ""  # its words, in Markdown
    is_sure: bool = False
    is_close: bool = False  # though unsure, it is much like the message as a whole
    is_an_excerpt: bool = False  # the passage is a part of the page on their first question
    steps_left: Sequence[str] = ()  # of the passage, if the customer has tried only some
    tailored: str | None = None  # a model's answer from it
    further_sources: Sequence[Source] = ()  # of that answer

    @property
    def answer(self) -> Source | None:
        return self.source if self.is_sure else None

    @property
    def is_a_starter(self) -> bool:
        """Its source is one of the general articles that we ship, and not the desk's own."""
        return self.source is not None and self.source.id in starter_ids()


Action = Literal[
    "ignore",
    "greet",
    "history",
    "status",
    "attach",  # add it to its case, and tell the owner
    "relay",  # the same, for a question that awaits the owner's answer
    "warn",  # a colleague's words on the thread's hazard, to its review
    "pass_on",  # a colleague's words, to the owner of the thread's case
    "recall",  # what was done last time
    "withdraw",
    "merge",  # their latest ticket duplicates an earlier one
    "check",  # whether the fix worked
    "next_steps",
    "ask_which",
    "revise",  # an edit that changes nothing but the words on record
    "confirm",  # the fix worked
    "unlink",  # it was not a return after all
    "outage",  # tell them of the known outage, which their case joins
    "clarify",
    "answer",
    "ticket",
    "review",
]


@dataclass(frozen=True)
class Plan:
    action: Action
    why: str  # a fixed phrase, for staff
    is_report: bool = False
    returning: bool = False  # the problem has been reported before
    escalate: bool = False
    hold: Reason | None = None
    alert: Literal["manager", "urgent"] | None = None  # why supervisors must hear of it
    silent: bool = False
    reacts: bool = False  # a mark on the message shows that it was heard
    chases: bool = False  # they have been kept waiting, in a thread where the bot is quiet
    doubtful: bool = False  # list it for staff if nobody answers


class Ask(TypedDict, total=False):
    """One matter of a message, which may hold several. Each goes through the steps by itself."""

    contact: Contact
    recollection: Recollection
    understanding: Understanding
    subject: Subject
    knowledge: Knowledge
    plan: Plan


class State(TypedDict, total=False):
    contact: Contact
    recollection: Recollection
    asks: list[Ask]
    review_id: int
    verdict: str
    customer_id: UUID | None
    reply_id: int | None  # a verdict's, whose trace still ends at the pause
    path: Annotated[list[str], operator.add]


def main_ask(state: State) -> Ask:
    """The one that is held, before all one that has no review yet, or else the first complaint."""

    def weight(ask: Ask) -> tuple[bool, ...]:
        case, is_held = ask["subject"].case, bool(ask["plan"].hold)
        is_unreviewed = is_held and not (case and (case.in_review or case.hold))
        return is_held, is_unreviewed, ask["subject"].reading.is_complaint

    return max(state["asks"], key=weight)


def language_of(state: State) -> str:
    """The one to answer in, once the turn has been linked."""
    return next((e["subject"].language for e in state.get("asks", ()) if "subject" in e), "en")


class SupersededError(Exception):
    """What the turn read has changed. It has stored nothing, and is to start afresh."""
