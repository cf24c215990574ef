"""A page of a customer's history."""

from collections.abc import Callable
from dataclasses import astuple, replace
from enum import StrEnum
from typing import get_args

from bot.features.companies import in_brief
from bot.slack import blocks
from bot.slack.blocks import Block, Message
from bot.slack.client import Identity
from bot.slack.markup import link, mention, snippet
from graph.hours import BusinessHours
from graph.language.catalogue import join, phrase
from graph.memory.frustration import LEVELS
from graph.memory.history import Chapter, History
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry
from kb.cases.tickets import Ticket
from kb.privacy.change_requests import EntryChange

# With a page's lines, this keeps the whole message near 8,000 characters at worst.
_WORDS_A_LINE = 240
_REPORTS_IN_A_TREND = 8

LinkTo = Callable[[str, str, str | None], str | None]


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
    body = [blocks.section("\n".join([title, *(in_brief(*e) for e in history.companies)]))]
    if history.memory_down:
        body.append(blocks.context(phrase("history-memory-down")))
    if history.frustration:
        body.append(blocks.context(f"Frustration, report by report: {trend(history.frustration)}"))
    for chapter in history.chapters:
        body += [blocks.divider(), *_chapter(history, chapter, identity, hours)]
    if buttons := _buttons(history, may_erase):
        body.append(blocks.actions(*buttons))
    return Message(title, body)


def trend(levels: list[int], most: int = _REPORTS_IN_A_TREND) -> str:
    return " → ".join(LEVELS[level] for level in levels[-most:])


def kind_of(entry: Entry) -> str:
    return phrase("history-kind", kind=entry.kind)


def date_of(entry: Entry, hours: BusinessHours) -> str:
    return hours.date_of(entry.at) if entry.dated else phrase("history-undated")


def state_of(ticket: Ticket) -> str:
    detail = ticket.outcome if ticket.status == "closed" else ticket.stage
    return phrase("history-state", status=ticket.status, detail=detail)


def _title(history: History) -> str:
    query, words = history.query, snippet(history.query.words, 150) or None
    whose = f"History of {mention(query.user_id)}" if history.for_staff else phrase("history-yours")
    whose = "Everyone's history" if history.of_many else whose
    if not history.chapters:
        return f"*{whose}*\n{_nothing(history, words)}"
    extent = {"count": history.cases, "page": query.page + 1, "pages": history.pages}
    return f"*{whose}* · {phrase('history-cases', words=words, **extent)}"


def _nothing(history: History, words: str | None) -> str:
    if history.memory_down or words:
        return phrase("history-unsure" if history.memory_down else "history-no-match", words=words)
    return "Nothing is on record for them." if history.for_staff else phrase("history-empty")


def _chapter(
    history: History, chapter: Chapter, identity: Identity, hours: BusinessHours
) -> list[Block]:
    dossier = chapter.dossier
    link_to = identity.link_for_staff if history.for_staff else identity.link
    page = 0 if history.query.words else history.query.page
    return [
        blocks.section(_heading(chapter, with_customer=history.of_many)),
        *(
            blocks.section(_line(dossier, entry, link_to, hours), _menu(entry, page))
            for entry in chapter.entries
        ),
    ]


def _heading(chapter: Chapter, *, with_customer: bool) -> str:
    dossier, device = chapter.dossier, chapter.dossier.device
    thing = (device.name if device else dossier.case.product) or phrase("history-case")
    tickets = [f"{snippet(each.reference, 30)} ({state_of(each)})" for each in dossier.tickets[-3:]]
    if joined := dossier.case.joined_ticket:
        tickets.append(phrase("history-joined", reference=joined))
    name = f"*{snippet(thing[0].upper() + thing[1:], 40)}*"
    name += f" · {mention(dossier.user_id)}" if with_customer and dossier.user_id else ""
    heading = " · ".join([name, *(tickets or [phrase("history-no-ticket")])])
    return heading if chapter.entries else f"{heading}\n{phrase('history-words-gone')}"


def _line(dossier: Dossier, entry: Entry, link_to: LinkTo, hours: BusinessHours) -> str:
    reference, ts = dossier.reference_of(entry), entry.ts or entry.thread_ts
    url = link_to(entry.channel, ts, entry.thread_ts) if entry.channel and ts else None
    source = [
        date_of(entry, hours),
        snippet(reference, 30) if reference else None,
        link(url, phrase("history-source")) if url else None,
    ]
    kind = join(kind_of(entry), phrase("history-marked-wrong") if entry.wrong else None)
    return f"{kind}: {snippet(entry.text, _WORDS_A_LINE)}\n{' · '.join(filter(None, source))}"


def _menu(entry: Entry, page: int) -> Block:
    options = [
        blocks.option(phrase("change-name", change=change), [change, str(entry.id), page])
        for change in get_args(EntryChange)
        if not (change == "wrong" and entry.wrong)
    ]
    return {"type": "overflow", "action_id": Action.CHANGE, "options": options}


def _buttons(history: History, may_erase: bool) -> list[Block]:
    query = history.query
    buttons = [
        blocks.button(label, Action[way.upper()], astuple(replace(query, page=page)))
        for way, (label, page) in blocks.page_turns(query.page, history.pages).items()
    ]
    if may_erase and history.chapters and not query.words:
        label = "Erase this person" if history.for_staff else phrase("button-erase-history")
        buttons.append(blocks.button(label, Action.ERASE, query.user_id, "danger"))
    return buttons
