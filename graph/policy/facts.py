"""All that a decision goes by."""

from dataclasses import dataclass

from graph.engines.reading import Reading
from graph.state import Contact, Knowledge, KnownCase, Subject, Understanding

# The actions that put a question or a fix to the customer, of which a reply holds one.
CONVERSING = ("clarify", "answer", "ask_which", "check", "next_steps")


@dataclass(frozen=True, kw_only=True)
class Facts:
    contact: Contact
    understanding: Understanding
    subject: Subject
    knowledge: Knowledge
    repeat_limit: int
    may_converse: bool = True  # no other ask of this message has the reply's question or fix
    may_hold: bool = True  # nor the turn's one review

    @property
    def reading(self) -> Reading:
        return self.subject.reading

    @property
    def case(self) -> KnownCase | None:
        return self.subject.case

    @property
    def in_conversation(self) -> bool:
        return self.subject.link in ("thread", "burst")

    @property
    def has_open_ticket(self) -> bool:
        return self.case is not None and self.case.status == "ticketed"

    @property
    def awaits_answer(self) -> bool:
        return self.reading.intent in ("question", "request") or "asks" in self.reading.manner

    @property
    def restates_a_fault(self) -> bool:
        """It does more than ask about one."""
        is_of_a_request = self.case is not None and self.case.category == "request"
        manner = self.reading.manner
        is_hopeful = "hopeful" in manner and not self.reading.recurring
        is_calm = is_of_a_request or is_hopeful or self.reading.intent == "question"
        if is_calm and "states_fault" not in manner:
            return False
        goes_on = manner & {"follows_up", "adds_detail", "names_the_record", "may_cancel", "chases"}
        only_asks = self.awaits_answer or bool(goes_on)
        return self.reading.recurring or bool(self.understanding.ailing) or not only_asks

    @property
    def gives_leave_to_close(self) -> bool:
        """A plain yes to a fix closes its case as fixed, which is better."""
        is_advised = self.case is not None and self.case.status == "advised"
        is_open = self.has_open_ticket or (is_advised and self.reading.intent != "fixed")
        return is_open and "may_close" in self.reading.manner

    @property
    def owed_a_word(self) -> bool:
        """A mention or a DM gets a reply, unless it is part of a burst that has had one."""
        return self.contact.addressed and not self.subject.greeted
