"""A problem, question or request: new, or come back."""

from dataclasses import replace

from graph.policy.facts import Facts
from graph.policy.follow_ups import WANTED_AFTER_ALL, detail
from graph.state import KnownCase, Plan

QUESTION_LIMIT = 2
_JUST_TOLD_SECONDS = 900


def complaint(facts: Facts) -> Plan | None:
    reading, case = facts.reading, facts.case
    if not reading.is_complaint:
        return None
    if case is None or case.status == "asking":
        return _known_to_colleagues(facts) or _new_problem(facts)
    fix_failed = reading.intent == "not_fixed" or (
        reading.recurring and facts.subject.link == "thread" and reading.intent == "problem"
    )
    if not facts.in_conversation and facts.has_open_ticket and not facts.restates_a_fault:
        return detail(facts)
    if case.was_withdrawn and not reading.recurring:
        return WANTED_AFTER_ALL
    if not facts.in_conversation or case.status == "closed":
        return _return(facts, case, "The problem has come back.", escalate=True)
    if fix_failed and case.status == "advised":
        return _return(facts, case, "The article's fix did not work.", escalate=False)
    is_said_anew = facts.subject.link == "thread" and not facts.subject.greeted
    if fix_failed and (facts.contact.stated_intent or (is_said_anew and not _describes_it(facts))):
        return Plan("status", "The problem is still there, and its ticket is open.")
    return detail(facts)


def _describes_it(facts: Facts) -> bool:
    """A "still" may only tell more of a fault that nobody has yet tried to mend."""
    is_fresh = facts.case is not None and facts.case.idle_seconds < _JUST_TOLD_SECONDS
    return is_fresh and "has_business" in facts.reading.manner and not facts.understanding.tried


def _return(facts: Facts, case: KnownCase, why: str, escalate: bool) -> Plan:
    if held := _repeat(facts, case.reports + 1):
        return replace(held, is_report=True, returning=True)
    return Plan("ticket", why, is_report=True, returning=True, escalate=escalate)


def _known_to_colleagues(facts: Facts) -> Plan | None:
    """Their reports count wherever they were made, but only what was told here may show."""
    shared, is_report = facts.subject.shared, facts.case is None
    if not shared.reports:
        return None
    if held := _repeat(facts, 1):
        return replace(held, is_report=is_report, returning=shared.has_come_back)
    if facts.subject.joins:
        return Plan("ticket", "A colleague has the same fault on it.", is_report=is_report)
    if shared.has_come_back:
        why = "A problem that a colleague reported has come back."
        return Plan("ticket", why, is_report=is_report, returning=True, escalate=True)
    return None


def _repeat(facts: Facts, own_reports: int) -> Plan | None:
    reports, holder = own_reports + facts.subject.shared.reports, facts.subject.joins or facts.case
    if (reports >= facts.repeat_limit or (holder and holder.in_review)) and facts.may_hold:
        return Plan("review", f"This is report {reports} of the same problem.", hold="repeat")
    return None


def _new_problem(facts: Facts) -> Plan:
    case, is_report = facts.case, facts.case is None
    if facts.repeat_limit == 1 and facts.may_hold:
        return Plan("review", "Every report is reviewed.", hold="repeat", is_report=is_report)
    if facts.subject.which_case and facts.may_converse:
        return Plan("ask_which", "It could be about one of several cases.", is_report=True)
    may_ask = (case.questions_asked if case else 0) < QUESTION_LIMIT and facts.may_converse
    may_ask &= not (case and facts.awaits_answer and "has_business" in facts.reading.manner)
    # A person can look at a photo, and the bot's question would only delay them.
    unclear = facts.reading.vague and not (facts.knowledge.answer or facts.contact.files)
    if facts.subject.which_device or unclear:
        if facts.subject.link == "burst":
            return Plan(
                "attach", "A further detail, while a question is open.", silent=True, reacts=True
            )
        if may_ask:
            why = "No fault is stated." if unclear else "It could be one of several devices."
            return Plan("clarify", why, is_report=is_report)
    if facts.knowledge.answer and facts.may_converse:
        return Plan("answer", "Something on file answers it.", is_report=is_report)
    return Plan("ticket", _why_a_ticket(facts, unclear), is_report=is_report)


def _why_a_ticket(facts: Facts, unclear: bool) -> str:
    if job := facts.contact.job:
        by_staff = "Staff logged it from a phone call or the counter."
        return by_staff if job["by"] else "Another program opened it, through the API."
    if unclear:
        return "The fault is not yet clear."
    if (theirs := facts.subject.others_case) and theirs.reference:
        return f"It is the same as a colleague's {theirs.reference}."
    if facts.reading.intent == "request":
        return "It is a request, which needs a person."
    if facts.reading.intent == "question":
        return "It is a question that nothing on file answers."
    return "No article is sure to answer it."
