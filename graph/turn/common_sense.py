"""What a first-line colleague says at once, from the records or from plain caution.

None of it depends on the fault. The owner hears the question as well, and may add to it.
"""

from graph.desk.office import Office
from graph.engines.reading import Concern, Manner
from graph.language.catalogue import join, phrase
from graph.language.cues import is_question
from graph.language.phrases import phrases, plain, sentences
from graph.state import Ask
from kb.cases.tickets import Ticket

_FULLY_ANSWERED: frozenset[Concern] = frozenset({"reference", "audience", "time_zone", "owner"})
_ERRANDS: dict[Manner | Concern, str] = {
    "asks_for_a_number": "relayed-number",
    "asks_for_a_call": "relayed-call",
    "asks_us_to_come": "relayed-come",
    "visit": "relayed-visit",
}
_AND_ALSO = phrases(r"(?<!^)(?<![.?!] )and (?:can|could|do|does|is|will|would|should|how|what)")
_SCAMS = ("phishing", "compromised_account")
_MOST_ANSWERS = 2


def answers(ask: Ask, ticket: Ticket, office: Office) -> str | None:
    """`ticket` must be one whose details this place may hear."""
    found = (
        phrase(
            "at-once",
            concern=_wording(each, ask),
            reference=ticket.reference,
            now=office.hours.clock_of(ask["contact"].lead.at),
        )
        for each in _answerable(ask, ticket)[:_MOST_ANSWERS]
    )
    return join(*(each for each in found if not ask["recollection"].was_just_told(each))) or None


def errand_in(ask: Ask) -> str | None:
    """That a call or a visit has been asked for, which "passed on" would not tell them."""
    reading, case = ask["subject"].reading, ask["subject"].case
    shown = {*reading.manner, *reading.concerns}
    if (case and case.hold == "safety") or questions_in(ask) > 1:
        shown.discard("visit")  # it may be unsafe to bring, or the desk may be shut
    return next((phrase(name) for each, name in _ERRANDS.items() if each in shown), None)


def settles_it(ask: Ask, ticket: Ticket) -> bool:
    """Whether the message asks one thing, which needs no other word."""
    wants_more = ask["subject"].reading.manner & {*_ERRANDS, "asks_for_work", "chases"}
    return (
        questions_in(ask) <= 1
        and not wants_more
        and bool(_FULLY_ANSWERED & {*_answerable(ask, ticket)})
    )


def questions_in(ask: Ask) -> int:
    text = ask["contact"].text
    return sum(map(is_question, sentences(text))) + bool(_AND_ALSO.search(plain(text)))


def _answerable(ask: Ask, ticket: Ticket) -> list[Concern]:
    case, reading = ask["subject"].case, ask["subject"].reading
    is_open, is_known = ticket.status == "open", case is not None and case.status != "asking"
    is_an_incident = is_open and "incident" in ticket.grounds
    applies: dict[Concern, object] = {
        "scammer": is_known and ticket.grounds.get("incident") in _SCAMS,
        "use_it": is_an_incident and is_known,
        "irreversible": is_open and not ask["understanding"].mishap,
        "workaround": is_open,
        "warn_others": (case or reading).category != "request",
        "blame": True,
        "audience": True,
        "receipt": is_known,
        "reference": is_known,
        "time_zone": is_known,
        "owner": is_known and is_open and ticket.assignee,
        "files": is_open and (is_known or reading.intent == "problem"),
    }
    return [each for each, is_apt in applies.items() if is_apt and each in reading.concerns]


def _wording(concern: Concern, ask: Ask) -> str:
    case = ask["subject"].case
    if concern == "audience" and ask["contact"].audience == "dm":
        return "audience_dm"
    if concern == "warn_others" and case and case.incident in _SCAMS:
        return "warn_of_scam"
    if concern == "blame" and case and case.mishap:
        return "made_it_worse"
    return concern
