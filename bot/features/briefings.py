"""A customer's story in a few lines, for whoever has taken their ticket."""

from bot.context import Bot
from bot.features.companies import in_brief
from bot.features.history.views import date_of, state_of, trend
from bot.features.tickets.case_file import customer
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Message, Rendered, Unsaid
from bot.slack.markup import quote, snippet
from graph.hours import BusinessHours
from graph.memory.briefing import Briefing, from_records, with_reflection
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry
from kb.messaging.outbox import Kind, Post
from kb.text import counted

_OTHER_CASES = 3
_ATTEMPTS = 3


def register(app: Registry) -> None:
    app.posts[Kind.BRIEFING] = _briefing


async def _briefing(bot: Bot, post: Post) -> Rendered:
    found = await from_records(bot.db, post.ref or 0, post.quotes)
    if found is None:
        return Unsaid.BLANK
    # A second attempt or an update must not wait on a model again.
    if post.ts is None and not (post.unsure or post.attempts):
        found = await with_reflection(bot.db, bot.memory, found)
    return briefing_message(found, bot.office.hours, memory_down=not bot.memory.up)


def briefing_message(briefing: Briefing, hours: BusinessHours, *, memory_down: bool) -> Message:
    dossier = briefing.dossier
    title = f"*Briefing on {snippet(briefing.ticket.reference, 60)}*, from {customer(dossier)}"
    if briefing.reflection:
        story = quote(briefing.reflection)
        source = "Summarised from memory by a model, which can err."
    else:
        story = "\n".join(f"• {line}" for line in _story(briefing, hours))
        source = "From the case records" + (": memory is unavailable." if memory_down else ".")
    notes = [f"{counted(briefing.case_count, 'case')} on record."]
    if briefing.frustration:
        notes.append(f"Frustration: {trend(briefing.frustration)}.")
    body = [f"{title}\n{story}", _company(briefing, hours)]
    sections = [blocks.section(text) for text in body if text]
    return Message(title, [*sections, blocks.context(" ".join([*notes, source]))])


def _company(briefing: Briefing, hours: BusinessHours) -> str:
    theirs = [f"• {_other_case(e, hours, f'From {customer(e)}')}" for e in briefing.colleagues]
    if briefing.company:
        return "\n".join([in_brief(*briefing.company), *theirs])
    return "\n".join(["*Also on this device*", *theirs]) if theirs else ""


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


def _other_case(other: Dossier, hours: BusinessHours, whose: str = "Another case") -> str:
    assert other.problem
    ticket = other.ticket
    under = f", {snippet(ticket.reference, 30)}, {state_of(ticket)}" if ticket else ""
    outcomes = [snippet(entry.text, 150) for entry in other.story if entry.kind == "outcome"]
    said = f"“{snippet(other.problem.text, 150)}”"
    return " ".join([f"{whose} ({date_of(other.problem, hours)}{under}):", said, *outcomes[-1:]])
