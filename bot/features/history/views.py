"""A page of a customer's history."""

from dataclasses import astuple, replace
from enum import StrEnum

from bot.slack import blocks
from bot.slack.blocks import Block, Message
from bot.slack.client import Identity
from bot.slack.markup import link, mention, snippet
from graph.hours import BusinessHours
from graph.memory.frustration import LEVELS
from graph.memory.history import Chapter, History
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry
from kb.cases.tickets import Outcome, Stage, Ticket
from kb.text import counted

MEMORY_DOWN = (
    "Memory is unavailable right now, so this comes from the case records alone, "
    "and a search matches exact words only."
)
# With a page's lines, this keeps the whole message near 8,000 characters at worst.
_WORDS_A_LINE = 240
_REPORTS_IN_A_TREND = 8

KINDS = {"reported": "Said", "tried": "Suggested", "outcome": "Outcome", "note": "Staff note"}
_CHANGES = {"correct": "Correct this", "wrong": "Mark as wrong", "forget": "Forget this"}
_STAGES: dict[Stage, str] = {
    "waiting_device": "waiting for the device",
    "waiting_parts": "waiting for parts",
    "waiting_customer": "waiting for a reply",
    "ready": "ready to collect",
}
_ENDINGS: dict[Outcome | None, str] = {
    "fixed": "closed, fixed",
    "no_fault": "closed, no fault found",
}


class Action(StrEnum):
    SEND = "history_send"
    PREVIOUS = "history_previous"
    NEXT = "history_next"
    CHANGE = "history_change"
    ERASE = "history_erase"


def history_message(
    history: History, identity: Identity, hours: BusinessHours, *, may_erase: bool
) -> Message:
    title = _title(history)
    body = [blocks.section(title)]
    if history.memory_down:
        body.append(blocks.context(MEMORY_DOWN))
    if history.frustration:
        body.append(blocks.context(f"Frustration, report by report: {trend(history.frustration)}"))
    for chapter in history.chapters:
        body += [blocks.divider(), *_chapter(history, chapter, identity, hours)]
    if buttons := _buttons(history, may_erase):
        body.append(blocks.actions(*buttons))
    return Message(title, body)


def trend(levels: list[int]) -> str:
    return " → ".join(LEVELS[level] for level in levels[-_REPORTS_IN_A_TREND:])


def date_of(entry: Entry, hours: BusinessHours) -> str:
    return hours.date_of(entry.at) if entry.dated else "undated"


def state_of(ticket: Ticket) -> str:
    if ticket.status == "closed":
        return _ENDINGS.get(ticket.outcome, "closed")
    return f"open, {_STAGES[ticket.stage]}" if ticket.stage else "open"


def _title(history: History) -> str:
    query = history.query
    whose = f"History of {mention(query.user_id)}" if history.for_staff else "Your history"
    about = f" about “{snippet(query.words, 150)}”" if query.words else ""
    if not history.chapters:
        return f"*{whose}*\n{_nothing(history, about)}"
    page = f" · page {query.page + 1} of {history.pages}" if history.pages > 1 else ""
    return f"*{whose}* · {counted(history.cases, 'case')}{about}{page}"


def _nothing(history: History, about: str) -> str:
    if history.memory_down:
        return f"The case records show nothing{about}, but I can't check my memory just now."
    if about:
        return f"I found nothing{about}. Try other words, or leave them out to see everything."
    if history.for_staff:
        return "Nothing is on record for them."
    return "Nothing is on record for you. If something goes wrong, tell me and I'll remember it."


def _chapter(
    history: History, chapter: Chapter, identity: Identity, hours: BusinessHours
) -> list[Block]:
    dossier = chapter.dossier
    page = 0 if history.query.words else history.query.page
    return [
        blocks.section(_heading(chapter)),
        *(
            blocks.section(_line(dossier, entry, identity, hours), _menu(entry, page))
            for entry in chapter.entries
        ),
    ]


def _heading(chapter: Chapter) -> str:
    dossier, device = chapter.dossier, chapter.dossier.device
    thing = (device.name if device else dossier.case.product) or "case"
    tickets = [f"{snippet(each.reference, 30)} ({state_of(each)})" for each in dossier.tickets[-3:]]
    name = f"*{snippet(thing[0].upper() + thing[1:], 40)}*"
    heading = " · ".join([name, *(tickets or ["no ticket"])])
    return heading if chapter.entries else f"{heading}\nWhat was said is no longer on record."


def _line(dossier: Dossier, entry: Entry, identity: Identity, hours: BusinessHours) -> str:
    reference, ts = dossier.reference_of(entry), entry.ts or entry.thread_ts
    url = identity.link(entry.channel, ts, entry.thread_ts) if entry.channel and ts else None
    source = [
        date_of(entry, hours),
        snippet(reference, 30) if reference else None,
        link(url, "source") if url else None,
    ]
    kind = KINDS[entry.kind] + (" (marked wrong)" if entry.wrong else "")
    return f"{kind}: {snippet(entry.text, _WORDS_A_LINE)}\n{' · '.join(filter(None, source))}"


def _menu(entry: Entry, page: int) -> Block:
    options = [
        blocks.option(label, [change, str(entry.id), page])
        for change, label in _CHANGES.items()
        if not (change == "wrong" and entry.wrong)
    ]
    return {"type": "overflow", "action_id": Action.CHANGE, "options": options}


def _buttons(history: History, may_erase: bool) -> list[Block]:
    query = history.query
    turns = (("Previous", Action.PREVIOUS, query.page - 1), ("Next", Action.NEXT, query.page + 1))
    buttons = [
        blocks.button(label, action, astuple(replace(query, page=page)))
        for label, action, page in turns
        if 0 <= page < history.pages
    ]
    if may_erase and history.chapters and not query.words:
        label = "Erase this person" if history.for_staff else "Erase my history"
        buttons.append(blocks.button(label, Action.ERASE, query.user_id, "danger"))
    return buttons
