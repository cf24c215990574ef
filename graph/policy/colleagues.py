"""Words in a colleague's thread, or on a colleague's ticket."""

from dataclasses import replace

from graph.policy.facts import Facts
from graph.state import Plan


def added_to_theirs(facts: Facts) -> Plan | None:
    if facts.subject.beside is None:
        return None
    if not facts.subject.beside.is_ticketed:
        # A finding is kept for the owner of any later ticket, and listed for staff meanwhile.
        manner, why = facts.reading.manner, "A colleague's remark, in a thread with no ticket."
        if manner & {"has_business", "adds_detail"} and not manner & {"advises", "pleasantry"}:
            return Plan("pass_on", why, silent=True, doubtful=True, reacts=True)
        return Plan("ignore", why, silent=True)
    ticket = facts.subject.beside.ticket
    is_grave = ticket and ticket.priority == "urgent" and "pleasantry" not in facts.reading.manner
    needs_words = facts.awaits_answer or facts.reading.is_pressing or is_grave
    silent = not needs_words or "advises" in facts.reading.manner
    plan = Plan("pass_on", "A colleague added to the thread.", silent=silent, reacts=True)
    has_spread = facts.reading.priority == "urgent" and ticket and ticket.priority != "urgent"
    return replace(plan, alert="urgent") if has_spread else plan


def apart_from_theirs(facts: Facts) -> Plan | None:
    if facts.case is None or facts.case.status != "following":
        return None
    return Plan("ticket", "It is not the fault of the colleague's ticket that it had joined.")
