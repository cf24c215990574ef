"""What to do about a message: a pure function of facts. An engine reports, and this decides."""

from dataclasses import dataclass, replace

from graph.desk.events import outranks
from graph.engines.reading import Reading
from graph.language.references import references_in
from graph.state import Contact, KnownCase, Plan, Subject

QUESTION_LIMIT = 2

_WHY_HELD = {"safety": "It describes a hazard.", "legal": "It threatens legal action."}


@dataclass(frozen=True)
class Facts:
    contact: Contact
    subject: Subject
    has_answer: bool
    repeat_limit: int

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
    def owed_a_word(self) -> bool:
        """A mention or a DM gets a reply, unless it is part of a burst that has had one."""
        return self.contact.addressed and not self.subject.greeted


def decide(facts: Facts) -> Plan:
    if held := _hold(facts):
        return held
    if facts.contact.edited:
        return Plan("revise", "An edit, with nothing new to act on.", silent=True)
    plan = _flood(facts) or _follow_up(facts) or _complaint(facts) or _small_talk(facts)
    keeps_quiet = facts.contact.taken_by or facts.contact.mode == "paused"
    return _hushed(plan, facts) if keeps_quiet else plan


def _hold(facts: Facts) -> Plan | None:
    hold, case, link = facts.reading.hold, facts.case, facts.subject.link
    if hold is None:
        return None
    if case and not outranks(hold, case.hold):
        if facts.contact.edited:
            return None
        # Worse news of a hazard must never go unanswered, unless it comes in a flood.
        may_wait = hold == "legal" or facts.contact.flooding
        is_known = link == "burst" or (link == "thread" and case.in_review)
        if facts.has_open_ticket and is_known and may_wait:
            return Plan("attach", "More about a case that is already held.", silent=True)
    returning = link == "memory" or (case is not None and case.status == "closed")
    return Plan(
        "review",
        _WHY_HELD[hold],
        hold=hold,
        is_report=case is None or (returning and not facts.contact.edited),
        returning=returning,
    )


def _flood(facts: Facts) -> Plan | None:
    # A list of devices, each with its own serial number, is work and not a flood.
    if not facts.contact.flooding or facts.reading.serial:
        return None
    if facts.has_open_ticket:
        return Plan("attach", "Part of a flood of messages.", silent=True)
    if facts.reading.is_complaint:
        return Plan("ticket", "A flood of messages.", is_report=facts.case is None)
    return Plan("ignore", "Part of a flood of messages.", silent=True)


def _follow_up(facts: Facts) -> Plan | None:
    """Messages that are about a case, and report nothing."""
    intent, case = facts.reading.intent, facts.case
    is_a_return = intent == "not_fixed" or facts.subject.link == "memory"
    if facts.reading.wants_person and not is_a_return:
        if facts.has_open_ticket:
            return Plan("status", "The customer asked for a person.")
        return Plan("ticket", "The customer asked for a person.", is_report=case is None)
    if intent == "history" and (facts.contact.addressed or facts.in_conversation):
        return Plan("history", "The customer asked what is remembered.")
    if intent == "status":
        if case or facts.subject.others_case or facts.contact.addressed or _means_a_ticket(facts):
            return Plan("status", "A question about a ticket's state.")
        return Plan("ignore", "It asks for news of nothing on record.", silent=True, doubtful=True)
    by_button = facts.contact.stated_intent is not None
    if intent == "fixed" and case and (by_button or case.status != "closed"):
        return Plan("confirm", "The customer says that it works now.")
    if intent == "other_problem" and case and case.reports > 1:
        return Plan("unlink", "The customer says that this is a different problem.")
    return None


def _means_a_ticket(facts: Facts) -> bool:
    return "possessive" in facts.reading.manner or bool(references_in(facts.contact.text))


def _complaint(facts: Facts) -> Plan | None:
    reading, case = facts.reading, facts.case
    if not reading.is_complaint:
        return None
    if case is None or case.status == "asking":
        return _new_problem(facts)
    fix_failed = reading.intent == "not_fixed" or (
        reading.recurring and facts.subject.link == "thread"
    )
    if not facts.in_conversation or case.status == "closed":
        return _return(facts, case, "The problem has come back.", escalate=True)
    if fix_failed and case.status == "advised":
        return _return(facts, case, "The article's fix did not work.", escalate=False)
    if fix_failed and facts.subject.link == "thread" and not facts.subject.greeted:
        return Plan("status", "The problem is still there, and its ticket is open.")
    return _detail(facts)


def _detail(facts: Facts) -> Plan:
    # With no ticket there is no owner to read a question about the fix, so staff get it listed.
    pressing = facts.subject.link == "thread" or facts.reading.recurring
    unheard = pressing and not facts.has_open_ticket
    return Plan("attach", "A further detail.", silent=not facts.owed_a_word, doubtful=unheard)


def _return(facts: Facts, case: KnownCase, why: str, escalate: bool) -> Plan:
    if case.reports + 1 >= facts.repeat_limit or case.in_review:
        why = f"This is report {case.reports + 1} of the same problem."
        return Plan("review", why, hold="repeat", is_report=True, returning=True)
    return Plan("ticket", why, is_report=True, returning=True, escalate=escalate)


def _new_problem(facts: Facts) -> Plan:
    case, is_report = facts.case, facts.case is None
    if facts.repeat_limit == 1:
        return Plan("review", "Every report is reviewed.", hold="repeat", is_report=is_report)
    may_ask = (case.questions_asked if case else 0) < QUESTION_LIMIT
    # A person can look at a photo, and the bot's question would only delay them.
    has_photo = bool(facts.contact.files)
    unclear = facts.reading.vague and not (facts.has_answer or has_photo)
    if facts.subject.which_device or unclear:
        if facts.subject.link == "burst":
            return Plan("attach", "A further detail, while a question is open.", silent=True)
        if may_ask:
            why = "It could be one of several devices." if not unclear else "No fault is stated."
            return Plan("clarify", why, is_report=is_report)
    if facts.has_answer:
        return Plan("answer", "An article answers it.", is_report=is_report)
    return Plan("ticket", _why_a_ticket(facts, unclear), is_report=is_report)


def _why_a_ticket(facts: Facts, unclear: bool) -> str:
    if unclear:
        return "Two questions did not bring out the fault."
    if facts.reading.intent == "request":
        return "It is a request, which needs a person."
    return "No article is sure to answer it."


def _small_talk(facts: Facts) -> Plan:
    reading, link = facts.reading, facts.subject.link
    about_the_case = reading.intent == "fragment" or reading.frustration > 0
    owner_should_hear = link == "thread" and facts.has_open_ticket
    if owner_should_hear or (facts.in_conversation and about_the_case):
        return _detail(facts)
    if facts.owed_a_word:
        return Plan("greet", "It is addressed to the bot, and states no problem.")
    return Plan("ignore", "It states no problem.", silent=True, doubtful=reading.doubtful)


def _hushed(plan: Plan, facts: Facts) -> Plan:
    """Where the bot keeps quiet, a complaint goes to a person and the rest is passed on."""
    action = plan.action
    if action in ("clarify", "answer", "review"):
        return replace(plan, action="ticket", hold=None, silent=True, why=_why_quiet(facts))
    if action in ("ignore", "greet", "history", "status"):
        action = "attach" if facts.subject.link == "thread" or action == "status" else "ignore"
    if action == "attach" and facts.case is None:
        action = "ignore"
    return replace(plan, action=action, silent=True)


def _why_quiet(facts: Facts) -> str:
    return "Staff have taken the thread." if facts.contact.taken_by else "The channel is paused."
