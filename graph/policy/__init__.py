"""What to do about an ask: a pure function of facts. An engine reports, and this decides."""

from graph.policy import colleagues, fixes, follow_ups, grave, quiet, records, reports
from graph.policy.facts import Facts
from graph.state import Plan

# The first that has a plan decides.
_RULES = (
    grave.flood,
    grave.urgent,
    grave.unread,
    grave.known_outage,
    colleagues.added_to_theirs,
    colleagues.apart_from_theirs,
    records.about_us,
    records.correction,
    records.enquiry,
    fixes.goes_to_try,
    fixes.after_a_fix,
    follow_ups.follow_up,
    follow_ups.after_closing,
    reports.complaint,
)


def decide(facts: Facts) -> Plan:
    if held := grave.held(facts):
        return held
    if facts.contact.edited:
        return Plan("revise", "An edit, with nothing new to act on.", silent=True)
    plan = next(filter(None, (rule(facts) for rule in _RULES)), None) or quiet.small_talk(facts)
    return quiet.hushed_if_need_be(grave.with_its_alert(plan, facts), facts)
