"""What comes before all else: hazards, threats, floods, incidents and outages."""

from dataclasses import replace

from graph.desk.events import outranks
from graph.policy.facts import Facts
from graph.state import Plan

_A_MILDER_TURN = ("compromised_account", "phishing")
_WHY_HELD = {"safety": "It describes a hazard.", "legal": "It threatens legal action."}


def held(facts: Facts) -> Plan | None:
    hold, case, link = facts.reading.hold, facts.case, facts.subject.link
    if hold is None:
        return None
    if facts.subject.beside:
        why = "A colleague tells more of a hazard that is held."
        return None if facts.contact.edited else Plan("warn", why)
    if case and not outranks(hold, case.hold):
        if facts.contact.edited:
            return None
        # Worse news of a hazard must never go unanswered, unless it comes in a flood.
        may_wait = hold == "legal" or facts.contact.flooding
        is_known = link == "burst" or (link == "thread" and case.in_review)
        if facts.has_open_ticket and is_known and may_wait:
            return Plan(
                "attach", "More about a case that is already held.", silent=True, reacts=True
            )
    returning = link == "memory" or (case is not None and case.status == "closed")
    is_report = case is None or (returning and not facts.contact.edited)
    return Plan("review", _WHY_HELD[hold], hold=hold, is_report=is_report, returning=returning)


def flood(facts: Facts) -> Plan | None:
    # A list of devices, each with its own serial number, is work and not a flood.
    if not facts.contact.flooding or facts.reading.serial:
        return None
    if facts.has_open_ticket:
        return Plan("attach", "Part of a flood of messages.", silent=True)
    if facts.reading.is_complaint:
        return Plan("ticket", "A flood of messages.", is_report=facts.case is None)
    return Plan("ignore", "Part of a flood of messages.", silent=True)


def urgent(facts: Facts) -> Plan | None:
    topic, case = facts.understanding.urgent, facts.case
    known = case.incident if case and facts.in_conversation else None
    # A hacked account is often told of by the e-mails that it sends, which is no second incident.
    if topic is None or known == topic.name or (known, topic.name) == _A_MILDER_TURN:
        return None
    return Plan("ticket", "It cannot wait.", is_report=not facts.in_conversation, alert="urgent")


def unread(facts: Facts) -> Plan | None:
    """It might be thanks or a relapse, so it closes nothing and escalates nothing."""
    if not facts.reading.is_unread or facts.subject.beside:
        return None
    why = "It is in a language that the bot cannot read without a model."
    if not facts.has_open_ticket:
        return Plan("ticket", why, is_report=facts.case is None)
    if facts.subject.link == "burst":
        return Plan("attach", why, silent=True, reacts=True)
    return Plan("relay", why)


def known_outage(facts: Facts) -> Plan | None:
    reading = facts.reading
    outage = None if facts.contact.job else facts.subject.outage  # a job is owed its ticket
    if not (facts.case and facts.case.status == "joined"):
        is_report = facts.case is None
        return Plan("outage", "It is a known outage.", is_report=is_report) if outage else None
    wants_more = reading.wants_person or reading.intent in ("request", "other_problem")
    if wants_more or (reading.is_complaint and not outage):
        return Plan("ticket", "It needs a person, beyond the known outage.")
    if outage and (reading.is_complaint or reading.intent == "status" or facts.awaits_answer):
        return Plan("outage", "The known outage is not over.")
    return None


def with_its_alert(plan: Plan, facts: Facts) -> Plan:
    """The supervisors hear of whoever asks for them, and of work that has stopped for many."""
    if plan.alert:
        return plan
    if facts.reading.wants_manager and plan.action in ("ticket", "status"):
        return replace(plan, alert="manager")
    if _stops_everyone(facts) and plan.action in ("ticket", "status", "relay"):
        return replace(plan, action="ticket", alert="urgent")
    return plan


def _stops_everyone(facts: Facts) -> bool:
    is_new = facts.case is None and facts.reading.is_complaint and not facts.subject.which_case
    is_news = is_new or bool(facts.case and facts.has_open_ticket and not facts.case.is_urgent)
    return facts.reading.priority == "urgent" and is_news
