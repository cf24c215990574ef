"""A customer's story in a few lines, for whoever has taken their ticket."""

from bot.views import blocks
from bot.views.blocks import Message
from bot.views.history import date_of, state_of, trend
from bot.views.text import mention, quote, snippet
from graph.briefing import Briefing
from graph.hours import BusinessHours
from kb.dossiers import Dossier
from kb.entries import Entry
from kb.text import counted

_OTHER_CASES = 3
_ATTEMPTS = 3


def briefing_message(briefing: Briefing, hours: BusinessHours, *, memory_down: bool) -> Message:
    dossier = briefing.dossier
    customer = mention(dossier.user_id) if dossier.user_id else "someone who is not on Slack"
    title = f"*Briefing on {snippet(briefing.ticket.reference, 60)}*, from {customer}"
    if briefing.reflection:
        story = quote(briefing.reflection)
        source = "Summarised from memory by a model, which can err."
    else:
        story = "\n".join(f"• {line}" for line in _story(briefing, hours))
        source = "From the case records" + (": memory is unavailable." if memory_down else ".")
    notes = [f"{counted(briefing.case_count, 'case')} on record."]
    if briefing.frustration:
        notes.append(f"Frustration: {trend(briefing.frustration)}.")
    return Message(
        title, [blocks.section(f"{title}\n{story}"), blocks.context(" ".join([*notes, source]))]
    )


def _story(briefing: Briefing, hours: BusinessHours) -> list[str]:
    dossier = briefing.dossier
    attempts = [entry for entry in dossier.story if entry.kind != "reported"]
    return [
        _opening(dossier, hours),
        *(_attempt(dossier, entry, hours) for entry in attempts[-_ATTEMPTS:]),
        *(_other_case(other, hours) for other in briefing.others[:_OTHER_CASES]),
    ]


def _opening(dossier: Dossier, hours: BusinessHours) -> str:
    problem, reports = dossier.problem, len(dossier.reports)
    if problem is None:
        return "What they first said is no longer on record."
    again = f" Reported {reports} times." if reports > 1 else ""
    return f"Said ({date_of(problem, hours)}): “{snippet(problem.text, 300)}”{again}"


def _attempt(dossier: Dossier, entry: Entry, hours: BusinessHours) -> str:
    reference = dossier.reference_of(entry)
    what = "Suggested" if entry.kind == "tried" else "Outcome"
    under = f", {snippet(reference, 30)}" if reference else ""
    return f"{what} ({date_of(entry, hours)}{under}): {snippet(entry.text, 200)}"


def _other_case(other: Dossier, hours: BusinessHours) -> str:
    assert other.problem
    ticket = other.ticket
    under = f", {snippet(ticket.reference, 30)}, {state_of(ticket)}" if ticket else ""
    outcomes = [snippet(entry.text, 150) for entry in other.story if entry.kind == "outcome"]
    said = f"“{snippet(other.problem.text, 150)}”"
    return " ".join(
        [f"Another case ({date_of(other.problem, hours)}{under}):", said, *outcomes[-1:]]
    )
