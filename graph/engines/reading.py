"""What an engine is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from graph.language.incidents import Incident
from graph.priorities import Priority

Intent = Literal[
    "problem",  # a fault or a grievance
    "request",  # something wanted that is no fault: a quote, an account for a new starter
    "question",  # asks the desk what is no fault: hours, prices, policy, how to, where an order is
    "status",  # "any news?"
    "cancel",  # withdraws what was asked: "never mind, no longer needed"
    "fixed",  # "that did it"
    "not_fixed",  # "did that, no change"
    "same_here",  # joins somebody else's problem
    "other_problem",  # "no, this is a different problem"
    "history",  # "what do you remember about me?"
    "last_time",  # "what did you do last time?"
    "erasure",  # "please delete my data"
    "fragment",  # leads up to a problem without stating one: "it's about the laptop"
    "chatter",  # greetings, thanks, praise, plans, announcements
]
Hazard = Literal["legal", "safety"]
Danger = Literal["harm", "fire", "battery", "mains", "cut"]

# What a reply says of the fix or the answer that it follows.
Verdict = Literal[
    "worked",  # a plain yes, and nothing less
    "failed",  # a no, "already tried that", a partial success, or one that did not last
    "question",  # asks about the fix, or for more help with it
    "unclear",  # may be a verdict: a bare "thanks", "sort of?"
]

# What people ask or say in any support conversation, whatever its fault.
Concern = Literal[
    "reference",  # what a ticket's number is for
    "audience",  # who can see it, or a wish for secrecy
    "time_zone",
    "receipt",  # whether their earlier words arrived
    "owner",  # who has it, or whom to ask for
    "visit",  # whether they can come in now, or that they are on their way
    "blame",  # whether they have made it worse, or are in trouble
    "warn_others",
    "use_it",  # whether it is safe to
    "irreversible",  # whether to format, reset or delete
    "workaround",  # whether to use a private account or device meanwhile
    "files",  # whether theirs will be lost
    "meanwhile",  # whether they need do anything
    "scammer",  # whether to answer or pay one
    "thanks_staff",
    "misread",  # says that nothing is wrong, and that we have misunderstood
    "overcharged",
    "liquid",  # a device has just got wet
    "failing_drive",
    "too_late",  # objects to the time that they were given
    "halted",  # trade, production or a team's work has stopped
]

# How a message is put, which says what it may lean on.
Manner = Literal[
    "pleasantry",  # a greeting, thanks, or no words at all
    "signs_off",
    "refers_back",  # has no subject of its own: "it's the one upstairs"
    "circumstance",  # says when a fault shows, or what was tried
    "adds_detail",  # gives a fact or an arrangement, and states no fault or want of its own
    "vents",
    "off_topic",
    "possessive",  # speaks of something of the writer's own
    "wants_supplying",  # goods or access, which take a person and not advice
    "asks",  # awaits an answer: a question, a request or chasing, with or without a question mark
    "yes",  # opens with a bare agreement
    "no",  # opens with a bare denial
    "continues",  # opens as the next thing said in a conversation: "and…", "ok so…"
    "about_the_work",  # a price, a loan, a visit or a wait
    "asks_price",
    "asks_timing",
    "asks_for_work",
    "for_another",  # wants the same again, or for somebody else
    "asks_for_news",
    "asks_for_a_call",
    "asks_for_a_number",  # to ring
    "asks_us_to_come",
    "may_cancel",
    "stands_down",  # nobody need do anything more
    "may_close",  # says in so many words that its ticket can be closed
    "names_the_record",  # "my Docker request"
    "chases",  # has been kept waiting
    "tells_the_desk",  # how to reach them, or a check on what they told us
    "asks_how",
    "asks_what_to_try",
    "asks_in_general",  # as anybody might: hours, prices, policy, how to
    "wants_no_steps",  # has tried the usual things, wants work done, or asks of an outage
    "needs_a_part",
    "bereaved",
    "shaken",  # the writer or somebody near them is frightened or upset
    "does_a_duty",  # tells the police or asks whom to notify, and aims nothing at us
    "says_again",  # in so many words, where `recurring` takes a mere "still" too
    "discovers",  # opens as a finding does: "oh", "turns out"
    "points_back",  # has a pronoun that may stand for something said before
    "one_matter",  # says that two tickets are for the same thing
    "wants_it_explained",  # has read a page, and asks what its words mean or to have it done
    "follows_up",  # speaks of work under way, and states no fault
    "changes_the_ask",  # so it may name any other thing
    "has_business",  # says a good deal, and not only small talk
    "hints_at_hazard",
    "tells_of_a_leak",  # private data has gone to somebody who should not have it
    "asks_if_ready",
    "asks_if_bot",
    "what_about",  # only names a thing: "and the tablet?"
    "all_well",  # good news, and nothing that takes it back
    "is_glad",  # the good news comes with thanks, or a word that something has changed
    "tells_a_change",  # or the lack of one
    "tells_of_trouble",  # by any sign, however slight
    "troubled",  # as a whole, and by its clauses, a reply says that something is wrong now
    "untroubled",  # by both, it does not, whatever words it uses
    "has_a_question",
    "has_news",  # some clause is probably more than a detail
    "partly_better",  # some of it is mended, and the rest is not
    "objects",  # good news or thanks, and then a "but"
    "can_wait",
    "will_try",  # says what they will do next, or are in the middle of
    "displeased",  # with the service, however mildly
    "hopeful",  # may be good news
    "sounds_cured",  # most likely is, though with no plain word of success
    "states_fault",  # one that makes sense by itself
    "persists",  # the fault is still there, whatever else has changed
    "unchanged",  # the fault is as it was, and nothing new is wrong
    "tells_whats_new",  # something is not as it was, for better or worse
    "worsens",  # something new is wrong with it
    "leads_with_device",  # the name of its kind is among the first words
    "is_back",  # something has returned, whatever it is
    "resumes",  # wants what was called off
    "me_too",
    "advises",  # tells somebody else what to do
    "all_of_them",  # "my tickets", "all my repairs"
]


@dataclass(frozen=True, kw_only=True)
class Reading:
    """What an engine saw in a message. It decides nothing."""

    intent: Intent
    by_model: bool = False
    language: str = "en"  # ISO 639-1
    translation: str | None = None  # into English, for staff; only a model gives one
    doubtful: bool = False  # a close call between a complaint and chatter, whichever way it fell
    vague: bool = False  # says that something is wrong, but not what
    recurring: bool = False  # says that it has happened before
    wants_person: bool = False
    wants_manager: bool = False  # a manager or a supervisor in particular; implies `wants_person`
    manner: frozenset[Manner] = frozenset()
    concerns: frozenset[Concern] = frozenset()
    matter: str | None = None  # the clause that says what is wrong or asked, among others
    product: str | None = None  # the kind of device, in lower case: "laptop"
    model: str | None = None  # "ThinkPad X1"
    serial: str | None = None  # a serial, asset or order number
    category: str = "unknown"
    priority: Priority = "normal"
    frustration: int = 0  # 0 calm, 1 annoyed, 2 frustrated, 3 furious
    hold: Hazard | None = None
    danger: Danger | None = None  # the kind of hazard, should it be one
    need: str | None = None  # its words on when something is needed
    incident: Incident | None = None  # of security, as a model or classifier saw it
    same_as: int | None = None  # the index of the earlier problem that this one continues
    verdict: Verdict | None = None  # only on `as_reply`, and only after a fix
    as_reply: "Reading | None" = None  # the same words, if they answer the bot's last ones

    @property
    def is_complaint(self) -> bool:
        stated = self.intent in ("problem", "request", "question", "not_fixed", "same_here")
        return stated or self.wants_person or self.hold is not None

    @property
    def is_pressing(self) -> bool:
        """Its words say that it cannot wait long. A hold has its own way."""
        return self.priority in ("high", "urgent") and self.hold is None

    @property
    def is_chasing(self) -> bool:
        wants_news = self.intent == "status" or "receipt" in self.concerns
        return wants_news or bool(self.manner & {"chases", "asks_for_news"})

    @property
    def is_unread(self) -> bool:
        """It says something, in a language that only a model or a person can read."""
        return self.language != "en" and not self.by_model and "pleasantry" not in self.manner


@dataclass(frozen=True)
class Image:
    mime_type: str
    data: bytes


@dataclass(frozen=True)
class Message:
    text: str
    product: str | None = None  # known from elsewhere; the text need not name it
    answering: str | None = None  # the bot's last words in this thread
    after_fix: bool = False  # those last words were a fix or an answer
    language: str = "en"  # of its conversation so far, for words that could be in any


@dataclass(frozen=True)
class EarlierProblem:
    """One of the customer's earlier cases. Engines get them oldest first."""

    text: str
    product: str | None = None
    category: str | None = None


class LocalEngine(Protocol):
    """The one that needs no key, and costs nothing to ask again."""

    async def read(self, message: Message, earlier: Sequence[EarlierProblem]) -> Reading: ...

    def expect(self, text: str) -> None:
        """Begins on a short message that it will soon be asked to read."""
        ...

    async def adds_detail(self, text: str, reading: Reading, to: EarlierProblem) -> bool:
        """Whether a message sent just after `to` belongs to it, rather than being a second one."""
        ...

    async def refresh(self) -> None:
        """Learns the shop's own examples again, if they have changed."""
        ...
