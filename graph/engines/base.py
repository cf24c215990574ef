"""What an engine is given and what it gives back. Plain JSON wherever a checkpoint stores it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypedDict

Intent = Literal[
    "problem",  # a fault or a grievance
    "request",  # something wanted that is no fault: a quote, an account for a new starter
    "status",  # "any news?"
    "fixed",  # "that did it"
    "not_fixed",  # "did that, no change"
    "same_here",  # joins somebody else's problem
    "other_problem",  # "no, this is a different problem"
    "history",  # "what do you remember about me?"
    "fragment",  # leads up to a problem without stating one: "it's about the laptop"
    "chatter",  # greetings, thanks, praise, plans, announcements
]
Priority = Literal["low", "normal", "high", "urgent"]
Hazard = Literal["legal", "safety"]


class Reading(TypedDict):
    """What an engine saw in a message. It decides nothing."""

    engine: Literal["local", "gemini"]
    intent: Intent
    doubtful: bool  # a close call between a complaint and chatter, whichever way it fell
    vague: bool  # says that something is wrong, but not what
    recurring: bool  # says that it has happened before
    wants_person: bool
    product: str | None  # the kind of device, in lower case: "laptop"
    model: str | None  # "ThinkPad X1"
    serial: str | None  # a serial, asset or order number
    category: str
    priority: Priority
    frustration: int  # 0 calm, 1 annoyed, 2 frustrated, 3 furious
    hold: Hazard | None
    same_as: int | None  # the index of the earlier problem that this one continues


@dataclass(frozen=True)
class Image:
    mime_type: str
    data: bytes


@dataclass(frozen=True)
class Message:
    text: str
    product: str | None = None  # known from elsewhere; the text need not name it
    answering: str | None = None  # the bot's last words in this thread
    images: Sequence[Image] = ()


@dataclass(frozen=True)
class EarlierProblem:
    """One of the customer's earlier cases. Engines get them oldest first."""

    text: str
    product: str | None = None
    category: str | None = None
    quotable: bool = True  # False: not for this audience, so it must never enter a prompt


@dataclass(frozen=True)
class Memory:
    """One recalled line that this audience may hear."""

    kind: Literal["reported", "tried", "outcome"]
    text: str
    date: str | None  # "12 Dec 2026"
    ticket: str | None


@dataclass(frozen=True)
class Brief:
    """All that may go into a reply's opening. Code adds the ticket, the owner and the fix."""

    route: Literal["clarify", "answer", "ticket", "review"]
    text: str  # the customer's words
    template: str  # the opening that the records give, and the one sent if a draft fails
    frustration: int
    recurring: bool
    memories: Sequence[Memory] = ()
    tickets: Sequence[str] = ()  # the references that the opening may name


class Engine(Protocol):
    async def read(self, message: Message, earlier: Sequence[EarlierProblem]) -> Reading: ...

    async def write(self, brief: Brief) -> str:
        """The opening of a reply, as plain text."""
        ...
