"""What a turn knows. Plain JSON throughout, since a paused turn is stored in a checkpoint."""

import operator
from typing import Annotated, Literal, TypedDict

from graph.engines.base import Intent, Priority, Reading
from kb.channels import Mode
from kb.entries import File
from kb.reviews import Reason


class Said(TypedDict):
    inbox_id: int
    ts: str
    thread_ts: str
    text: str
    files: list[File]


class Contact(TypedDict):
    """The messages that a turn answers, and where they were written."""

    turn_id: str
    user_id: str
    channel: str
    audience: str
    messages: list[Said]  # oldest first, with the fragments that led up to them
    lead: Said  # the one that states the matter; the reply goes to its thread
    revisions: list[list[int]]  # the inbox rows to settle, as id and revision
    newest_seen: int | None  # if set, a message with a later id starts the turn afresh
    addressed: bool  # a mention or a DM
    edited: bool
    flooding: bool
    stated_intent: Intent | None
    case_id: int | None  # known already, for a button or an edit
    product: str | None
    mode: Mode
    taken_by: str | None


class Line(TypedDict):
    """An entry that this audience may hear."""

    id: str
    kind: Literal["reported", "tried", "outcome"]
    text: str
    date: str | None
    ticket: str | None


class KnownTicket(TypedDict):
    reference: str
    open: bool
    assignee: str | None
    stage: str | None
    outcome: str | None


class KnownCase(TypedDict):
    id: int
    status: str
    product: str | None
    category: str
    hold: str | None
    device_id: int | None
    account: str  # what is wrong, for matching; it may be quoted only if `quotable`
    quotable: bool
    problem: Line | None
    lines: list[Line]
    entry_ids: list[str]  # whatever their audience: for staff
    ticket: KnownTicket | None
    reports: int
    questions_asked: int
    fix_given: bool  # the last thing done about it was an article's fix
    in_review: bool
    in_this_channel: bool
    in_this_thread: bool
    silence_seconds: float  # since the customer's last top-level message about it


class KnownDevice(TypedDict):
    id: int
    kind: str
    model: str | None
    serial: str | None
    name: str | None  # None if this audience may not hear it


class Recollection(TypedDict):
    cases: list[KnownCase]  # the least recently active first
    devices: list[KnownDevice]
    hits: list[str]  # the entries that Hindsight found, best first
    failed_articles: list[str]
    frustration: int  # carried over from earlier reports
    memory_down: bool


# How a message belongs to a case: written in its thread or in answer to its question, typed
# straight after it, or recognised as its return.
Link = Literal["thread", "burst", "memory"]


class Subject(TypedDict):
    """What the message is about."""

    case_id: int | None
    link: Link | None
    question_case_id: int | None  # a case that was only a question, now found to be `case_id`
    device_id: int | None
    which_device: list[str | None]  # the devices that it might be, if several
    like_case_id: int | None  # "same here": the other customer's case in this thread
    colleagues_ticket: KnownTicket | None
    greeted: bool  # the bot spoke to them here a moment ago
    priority: Priority
    frustration: int


class Articles(TypedDict):
    answer: str | None
    candidates: list[str]  # best first
    related: bool  # whether the candidates are worth showing to staff


Action = Literal[
    "ignore",
    "greet",
    "history",
    "status",
    "attach",  # add it to its case, and tell the owner
    "revise",  # an edit that changes nothing but the words on record
    "confirm",  # the fix worked
    "unlink",  # it was not a return after all
    "clarify",
    "answer",
    "ticket",
    "review",
]


class Plan(TypedDict):
    action: Action
    why: str  # a fixed phrase, for staff
    is_report: bool
    returning: bool  # the problem has been reported before
    escalate: bool
    hold: Reason | None
    silent: bool
    doubtful: bool  # list it for staff if nobody answers


class State(TypedDict, total=False):
    contact: Contact
    recollection: Recollection
    conversation: tuple[int, Link] | None
    reading: Reading
    subject: Subject
    articles: Articles
    plan: Plan
    review_id: int
    verdict: str
    customer_id: str | None
    reply_id: int | None  # a verdict's, whose trace still ends at the pause
    path: Annotated[list[str], operator.add]


class SupersededError(Exception):
    """What the turn read has changed. It has stored nothing, and is to start afresh."""


def text_of(contact: Contact) -> str:
    return "\n".join(said["text"] for said in contact["messages"])


def known_case(state: State, case_id: int | None) -> KnownCase | None:
    return next((case for case in state["recollection"]["cases"] if case["id"] == case_id), None)


def subject_case(state: State) -> KnownCase | None:
    return known_case(state, state["subject"]["case_id"])
