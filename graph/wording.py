"""The bot's words to customers. Each sentence says only what its arguments back."""

from collections.abc import Sequence
from datetime import datetime

from graph.engines.base import Reading
from graph.frustration import FRUSTRATED
from graph.hours import BusinessHours
from graph.state import KnownCase, KnownTicket, Line
from kb.text import excerpt

SAFETY_ADVICE = (
    "Stop using it now. If anyone is hurt, or may have swallowed a battery or a part, call the "
    "emergency services at once, even if they seem well. If there is fire or smoke, get clear and "
    "call them too. Otherwise, if it is safe to, switch it off, unplug it, and leave it on a hard "
    "surface away from people and anything that can burn. Do not charge, open or press on it."
)
GREETING = "Hello! Tell me what's wrong or what you need, and I'll help or find someone who can."
AT_YOUR_SERVICE = "If anything else comes up, just write here. I'm glad to help."
PASSED_ON = "I've passed your message on."
KEEPS_HAPPENING = "I'm sorry this keeps happening."
HISTORY_SENT = "I've sent you your history in a direct message."
NOTHING_ON_RECORD = "I can't find a ticket for that. Tell me what's wrong and I'll look into it."
SAME_FAULT = "Is it the same fault as before?"
CHECK_IN = "Just checking in on the steps I sent."
DID_IT_WORK = "Did that fix it?"
GLAD = "Glad to hear that it's working. If it comes back, just say so: I'll remember."
SORRY_FOR_MIX_UP = "Sorry for the mix-up. I'm treating this as a separate problem."

STAGES = {
    "waiting_device": "We're waiting for the device to reach us.",
    "waiting_parts": "We're waiting for parts.",
    "waiting_customer": "We're waiting to hear from you.",
    "ready": "It's ready to collect.",
}
_ENDINGS = {
    "fixed": " as fixed",
    "no_fault": " with no fault found",
    "duplicate": " as a duplicate",
}
_QUOTE_CHARACTERS = 240
_DEVICES_NAMED = 4


def join(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))


def sympathy(reading: Reading, frustration: int) -> str:
    if frustration >= FRUSTRATED:
        return "I'm really sorry. I can see how frustrating this is."
    if reading["intent"] == "request":
        return "Thanks for asking."
    if reading["wants_person"] and reading["vague"]:
        return "Of course."
    if reading["product"]:
        return f"Sorry about the trouble with your {reading['product']}."
    return "Sorry about the trouble."


def return_of(case: KnownCase, frustration: int, *, quoting: bool) -> tuple[str, list[Line]]:
    """An opening for a problem that is back, and the lines that it quotes."""
    still_open = case["status"] in ("ticketed", "advised")
    sorry = "I'm sorry this is still happening" if still_open else "I'm sorry this has come back"
    sorry += ", and I can see how frustrating that is." if frustration >= FRUSTRATED else "."
    problem = case["problem"] if quoting else None
    done = [line for line in case["lines"] if quoting and line["kind"] != "reported"]
    if case["fix_given"]:
        done = [line for line in done if line["kind"] == "tried"]
    quoted = [*filter(None, [problem]), *done[-2:]]
    reference = case["ticket"]["reference"] if case["ticket"] else None
    if problem is None:
        on_file = f"I have the earlier report on file{f' as {reference}' if reference else ''}"
        return join(
            sorry, f"{on_file}, so there's no need to go over it.", *map(_done, quoted)
        ), quoted
    when = f"On {problem['date']}" if problem["date"] else "Earlier"
    told = f"{when} you told us {_quote(problem)}{_under(problem)}."
    return join(sorry, told, *(_done(line, problem) for line in quoted[1:])), quoted


def question(reading: Reading, asked: int, which_device: Sequence[str | None]) -> str:
    thing = reading["product"] or "device"
    if which_device:
        names = [f"the {name}" for name in which_device if name]
        if len(names) < len(which_device) or len(names) > _DEVICES_NAMED:
            return f"Which {thing} is it? The model or serial number will do."
        return f"Which {thing} is it: {', '.join(names[:-1])} or {names[-1]}?"
    if asked:
        return (
            "What is the last thing you see or hear before it goes wrong, such as an error message?"
        )
    if reading["product"]:
        return "What exactly happens when you try to use it?"
    return "Which device or service is it, and what is it doing?"


def fix(title: str, steps: str) -> str:
    return f"This looks like a known issue: {title.rstrip('.')}.\n\n{steps}"


def ticket_news(reference: str, *, opened: bool, escalated: bool, to_senior: bool) -> str:
    news = f"I've opened {reference}" if opened else f"I've added this to {reference}"
    if not escalated:
        return f"{news}." if opened else f"{news}, which is still open."
    return f"{news} and escalated it{' to a senior technician' if to_senior else ''}."


def holding(reference: str, *, urgent: bool, waiting: bool = False) -> str:
    ticket = f"urgent ticket {reference}" if urgent else reference
    if waiting:
        return f"I've added this to {ticket}, which is waiting for a supervisor."
    return f"This is logged as {ticket}. I've asked a supervisor to look at it personally."


def reviewed(reference: str) -> str:
    return f"A supervisor has looked at this and escalated {reference}."


def person_will_follow_up(reference: str) -> str:
    return f"Thank you for your patience. A person will follow up with you on {reference}."


def unassigned() -> str:
    return "Nobody has picked it up yet, so I've told the supervisors."


def reopening(hours: BusinessHours, now: datetime) -> str | None:
    if hours.is_open(now):
        return None
    opens = hours.next_open(now).astimezone(hours.zone)
    return f"We're closed just now, and reopen on {opens:%A} {opens.day} {opens:%B at %H:%M %Z}."


def ticket_state(ticket: KnownTicket, in_review: bool = False) -> str:
    reference = ticket["reference"]
    if not ticket["open"]:
        return f"{reference} has been closed{_ENDINGS.get(ticket['outcome'] or '', '')}."
    return join(
        f"{reference} is open{', and waiting for a supervisor' if in_review else ''}.",
        STAGES.get(ticket["stage"] or ""),
        None if ticket["assignee"] else "Nobody has picked it up yet.",
    )


def state_without_ticket(case: KnownCase) -> str:
    if case["status"] == "asking":
        return "There's no ticket yet, as I don't know what's wrong. What is it doing?"
    return "There's no ticket for this. If it's still not right, tell me and I'll open one."


def passed_on(reference: str | None) -> str:
    return f"Thank you, I've added that to {reference}." if reference else "Thank you, noted."


def job_logged(reference: str, *, assigned: bool) -> str:
    logged = f"Thank you. We've logged your job as {reference}."
    return join(logged, None if assigned else unassigned())


def at_stage(reference: str, stage: str) -> str:
    return f"An update on {reference}: {STAGES[stage]}"


def reopened(reference: str) -> str:
    return f"We've reopened {reference}."


def closed(reference: str, words: str | None) -> str:
    return join(f"{reference} is now closed.", words)


def _done(line: Line, beside: Line | None = None) -> str:
    under = "" if beside and beside["ticket"] == line["ticket"] else _under(line)
    if line["kind"] == "tried":
        return f"We suggested the fix for {_quote(line)}."
    when = f" of {line['date']}" if line["date"] else ""
    return f"Our note{when}{under} says {_quote(line)}."


def _quote(line: Line) -> str:
    return f"“{excerpt(line['text'], _QUOTE_CHARACTERS).rstrip('.')}”"


def _under(line: Line) -> str:
    return f" ({line['ticket']})" if line["ticket"] else ""
