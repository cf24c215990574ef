"""What to do about a message: a pure function of facts. An engine reports, and this decides."""

from dataclasses import dataclass

from graph.engines.base import Reading
from graph.state import Action, Contact, KnownCase, Plan, Subject
from kb.reviews import Reason

QUESTION_LIMIT = 2

_GRAVITY = {None: 0, "repeat": 1, "legal": 2, "safety": 3}
_WHY_HELD = {"safety": "It describes a hazard.", "legal": "It threatens legal action."}


@dataclass(frozen=True)
class Facts:
    contact: Contact
    reading: Reading
    subject: Subject
    case: KnownCase | None
    has_answer: bool
    repeat_limit: int

    @property
    def in_conversation(self) -> bool:
        return self.subject["link"] in ("thread", "burst")

    @property
    def has_open_ticket(self) -> bool:
        return self.case is not None and self.case["status"] == "ticketed"

    @property
    def owed_a_word(self) -> bool:
        """A mention or a DM gets a reply, unless it is part of a burst that has had one."""
        return self.contact["addressed"] and not self.subject["greeted"]


def is_complaint(reading: Reading) -> bool:
    stated = reading["intent"] in ("problem", "request", "not_fixed", "same_here")
    return stated or reading["wants_person"] or reading["hold"] is not None


def outranks(reason: str | None, other: str | None) -> bool:
    return _GRAVITY[reason] > _GRAVITY[other]


def decide(facts: Facts) -> Plan:
    if held := _hold(facts):
        return held
    if facts.contact["edited"]:
        return _plan("revise", "An edit, with nothing new to act on.", silent=True)
    plan = _flood(facts) or _follow_up(facts) or _complaint(facts) or _small_talk(facts)
    keeps_quiet = facts.contact["taken_by"] or facts.contact["mode"] == "paused"
    return _hushed(plan, facts) if keeps_quiet else plan


def _hold(facts: Facts) -> Plan | None:
    hold, case, link = facts.reading["hold"], facts.case, facts.subject["link"]
    if hold is None:
        return None
    if case and not outranks(hold, case["hold"]):
        if facts.contact["edited"]:
            return None
        if facts.has_open_ticket and (link == "burst" or (link == "thread" and case["in_review"])):
            return _plan("attach", "More about a case that is already held.", silent=True)
    returning = link == "memory" or (case is not None and case["status"] == "closed")
    return _plan(
        "review",
        _WHY_HELD[hold],
        hold=hold,
        is_report=case is None or (returning and not facts.contact["edited"]),
        returning=returning,
    )


def _flood(facts: Facts) -> Plan | None:
    # A list of devices, each with its own serial number, is work and not a flood.
    if not facts.contact["flooding"] or facts.reading["serial"]:
        return None
    if facts.has_open_ticket:
        return _plan("attach", "Part of a flood of messages.", silent=True)
    if is_complaint(facts.reading):
        return _plan("ticket", "A flood of messages.", is_report=facts.case is None)
    return _plan("ignore", "Part of a flood of messages.", silent=True)


def _follow_up(facts: Facts) -> Plan | None:
    """Messages that are about a case, and report nothing."""
    intent, case = facts.reading["intent"], facts.case
    is_a_return = intent == "not_fixed" or facts.subject["link"] == "memory"
    if facts.reading["wants_person"] and not is_a_return:
        if facts.has_open_ticket:
            return _plan("status", "The customer asked for a person.")
        return _plan("ticket", "The customer asked for a person.", is_report=case is None)
    if intent == "history" and (facts.contact["addressed"] or facts.in_conversation):
        return _plan("history", "The customer asked what is remembered.")
    if intent == "status":
        if case or facts.subject["colleagues_ticket"] or facts.contact["addressed"]:
            return _plan("status", "A question about a ticket's state.")
        return _plan("ignore", "It asks for news of nothing on record.", silent=True, doubtful=True)
    by_button = facts.contact["stated_intent"] is not None
    if intent == "fixed" and case and (by_button or case["status"] != "closed"):
        return _plan("confirm", "The customer says that it works now.")
    if intent == "other_problem" and case and case["reports"] > 1:
        return _plan("unlink", "The customer says that this is a different problem.")
    return None


def _complaint(facts: Facts) -> Plan | None:
    reading, case = facts.reading, facts.case
    if not is_complaint(reading):
        return None
    if case is None or case["status"] == "asking":
        return _new_problem(facts)
    fix_failed = reading["intent"] == "not_fixed" or (
        reading["recurring"] and facts.subject["link"] == "thread"
    )
    if not facts.in_conversation or case["status"] == "closed":
        return _return(facts, case, "The problem has come back.", escalate=True)
    if fix_failed and case["status"] == "advised":
        return _return(facts, case, "The article's fix did not work.", escalate=False)
    if fix_failed and facts.subject["link"] == "thread" and not facts.subject["greeted"]:
        return _plan("status", "The problem is still there, and its ticket is open.")
    return _detail(facts)


def _detail(facts: Facts) -> Plan:
    # With no ticket there is no owner to read a question about the fix, so staff get it listed.
    pressing = facts.subject["link"] == "thread" or facts.reading["recurring"]
    unheard = pressing and not facts.has_open_ticket
    return _plan("attach", "A further detail.", silent=not facts.owed_a_word, doubtful=unheard)


def _return(facts: Facts, case: KnownCase, why: str, escalate: bool) -> Plan:
    if case["reports"] + 1 >= facts.repeat_limit or case["in_review"]:
        why = f"This is report {case['reports'] + 1} of the same problem."
        return _plan("review", why, hold="repeat", is_report=True, returning=True)
    return _plan("ticket", why, is_report=True, returning=True, escalate=escalate)


def _new_problem(facts: Facts) -> Plan:
    case, is_report = facts.case, facts.case is None
    if facts.repeat_limit == 1:
        return _plan("review", "Every report is reviewed.", hold="repeat", is_report=is_report)
    may_ask = (case["questions_asked"] if case else 0) < QUESTION_LIMIT
    # A person can look at a photo, and the bot's question would only delay them.
    has_photo = any(said["files"] for said in facts.contact["messages"])
    unclear = facts.reading["vague"] and not (facts.has_answer or has_photo)
    if facts.subject["which_device"] or unclear:
        if facts.subject["link"] == "burst":
            return _plan("attach", "A further detail, while a question is open.", silent=True)
        if may_ask:
            why = "It could be one of several devices." if not unclear else "No fault is stated."
            return _plan("clarify", why, is_report=is_report)
    if facts.has_answer:
        return _plan("answer", "An article answers it.", is_report=is_report)
    return _plan("ticket", _why_a_ticket(facts, unclear), is_report=is_report)


def _why_a_ticket(facts: Facts, unclear: bool) -> str:
    if unclear:
        return "Two questions did not bring out the fault."
    if facts.reading["intent"] == "request":
        return "It is a request, which needs a person."
    return "No article is sure to answer it."


def _small_talk(facts: Facts) -> Plan:
    reading, link = facts.reading, facts.subject["link"]
    about_the_case = reading["intent"] == "fragment" or reading["frustration"] > 0
    owner_should_hear = link == "thread" and facts.has_open_ticket
    if owner_should_hear or (facts.in_conversation and about_the_case):
        return _detail(facts)
    if facts.owed_a_word:
        return _plan("greet", "It is addressed to the bot, and states no problem.")
    return _plan("ignore", "It states no problem.", silent=True, doubtful=reading["doubtful"])


def _hushed(plan: Plan, facts: Facts) -> Plan:
    """Where the bot keeps quiet, a complaint goes to a person and the rest is passed on."""
    action = plan["action"]
    if action in ("clarify", "answer", "review"):
        return {**plan, "action": "ticket", "hold": None, "silent": True, "why": _why_quiet(facts)}
    if action in ("ignore", "greet", "history", "status"):
        action = "attach" if facts.subject["link"] == "thread" or action == "status" else "ignore"
    if action == "attach" and facts.case is None:
        action = "ignore"
    return {**plan, "action": action, "silent": True}


def _why_quiet(facts: Facts) -> str:
    return "Staff have taken the thread." if facts.contact["taken_by"] else "The channel is paused."


def _plan(
    action: Action,
    why: str,
    *,
    is_report: bool = False,
    returning: bool = False,
    escalate: bool = False,
    hold: Reason | None = None,
    silent: bool = False,
    doubtful: bool = False,
) -> Plan:
    return Plan(
        action=action,
        why=why,
        is_report=is_report,
        returning=returning,
        escalate=escalate,
        hold=hold,
        silent=silent,
        doubtful=doubtful,
    )
