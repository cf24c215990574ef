"""App Home's frame: its tabs, its paged lists, and the dialogs that it opens."""

from collections.abc import Sequence
from enum import StrEnum

from bot.features.history.views import Action as HistoryAction
from bot.features.outbreaks.views import Action as OutbreakAction
from bot.features.tickets.dialogs import category_field, priority_field
from bot.slack import blocks
from bot.slack.blocks import Block
from graph.language.catalogue import phrase
from kb.desk.worklists import Page


class Section(StrEnum):
    DESK = "desk"  # the first page of each list that needs the viewer
    REVIEWS = "reviews"
    DRAFTS = "drafts"
    QUEUE = "queue"
    UNDELIVERED = "undelivered"
    MINE = "mine"
    PROMISES = "promises"
    UNASSIGNED = "unassigned"
    CLOSED = "closed"
    ROSTER = "roster"
    CHANNELS = "channels"
    COMPANIES = "companies"
    CUSTOMER = "customer"  # the tickets of someone whom staff looked up
    TICKET = "ticket"
    OWN_CASES = "own_cases"


class Action(StrEnum):
    GO = "home_go"  # a prefix, since the buttons of one row need different ids
    OPEN_TICKET = "home_open_ticket"
    FIND = "home_find"
    LOG_JOB = "home_log_job"
    SEND_AGAIN = "home_send_again"


_SUPERVISORS_TABS = {
    Section.DESK: "Desk",
    Section.MINE: "Your tickets",
    Section.CLOSED: "Closed tickets",
    Section.ROSTER: "Roster",
    Section.CHANNELS: "Channels",
    Section.COMPANIES: "Companies",
}
_TECHNICIANS_TABS = {
    Section.DESK: "Desk",
    Section.QUEUE: "Queue",
    Section.CLOSED: "Closed tickets",
}
# A staff list's title, and what it says when it is empty.
_LISTS = {
    Section.REVIEWS: ("Waiting reviews", "No review is waiting."),
    Section.DRAFTS: ("Waiting drafts", "No draft is waiting."),
    Section.QUEUE: ("Queue", "No ticket is open."),
    Section.UNDELIVERED: ("Undelivered messages", "Everything has been delivered."),
    Section.MINE: ("Your tickets", "You have no open tickets."),
    Section.PROMISES: ("Promises due today", "No promise is due today."),
    Section.UNASSIGNED: ("Unassigned", "Every ticket has an owner."),
    Section.CLOSED: ("Closed tickets", "No ticket has been closed yet."),
    Section.ROSTER: ("Roster", "Nobody is on the team."),
    Section.CHANNELS: ("Channels", "Invite Tellonce to a channel, and it will be listed here."),
    Section.COMPANIES: ("Companies", "One appears when an outside customer first has a case."),
    Section.CUSTOMER: ("Their tickets", "They have no tickets."),
}


def home(body: Sequence[Block]) -> Block:
    return {"type": "home", "blocks": list(body)}


def tabs(current: Section, *, supervisor: bool) -> Block:
    named = _SUPERVISORS_TABS if supervisor else _TECHNICIANS_TABS
    return blocks.actions(
        *(
            _go(name, section, section, 0, "primary" if section == current else None)
            for section, name in named.items()
        ),
        blocks.button("Find a ticket", Action.FIND, None),
        blocks.button("Log a job", Action.LOG_JOB, None),
        blocks.button("Declare an outage", OutbreakAction.DECLARE, None),
    )


def own_record(customer: str) -> Block:
    return blocks.actions(
        blocks.button(phrase("button-my-history"), HistoryAction.SEND, None),
        blocks.button(phrase("button-erase-history"), HistoryAction.ERASE, customer),
    )


def listing(section: Section, page: Page, rows: Sequence[Block]) -> list[Block]:
    own = phrase("home-title"), phrase("home-empty")
    title, when_empty = own if section == Section.OWN_CASES else _LISTS[section]
    if not page.total:
        return [blocks.header(title), blocks.context(when_empty)]
    return [blocks.header(f"{title} ({page.total:,})"), *rows, *_pager(section, page)]


def digest(section: Section, page: Page, lines: Sequence[str]) -> list[Block]:
    """A list's first page in one block, of which Home holds only 100. Nothing if it is empty."""
    text = "\n• ".join([f"*{_LISTS[section][0]} ({page.total:,})*", *lines])
    return [blocks.section(text, _go("Open the list", "list", section, 0))] if lines else []


def find_dialog() -> Block:
    number = blocks.text_box(multiline=False)
    hint = "In full, or just its last digits."
    fields = [
        blocks.form_field("number", "Ticket number", number, hint, optional=True),
        blocks.form_field("customer", "Customer", blocks.person_picker(), optional=True),
    ]
    return blocks.form("Find a ticket", fields, "Find", Action.FIND, None)


def job_dialog(categories: Sequence[str]) -> Block:
    told = "They get the ticket's number by direct message."
    seen = "Name the device if you can. The customer can read this in their history."
    fields = [
        blocks.form_field("customer", "Customer", blocks.person_picker(), told),
        blocks.form_field("problem", "What is wrong", blocks.text_box(), seen),
        category_field(categories, "unknown"),
        priority_field("normal"),
    ]
    return blocks.form("Log a job", fields, "Open ticket", Action.LOG_JOB, None)


def _pager(section: Section, page: Page) -> list[Block]:
    if page.count == 1:
        return []
    turns = blocks.page_turns(page.number, page.count)
    buttons = [_go(label, way, section, to) for way, (label, to) in turns.items()]
    place = phrase("home-page", page=page.number + 1, pages=page.count)
    if len(buttons) == 1:  # the desk has four first pages, and Home holds only 100 blocks
        return [blocks.section(place, *buttons)]
    return [blocks.context(place), blocks.actions(*buttons)]


def _go(name: str, key: str, section: Section, page: int, style: str | None = None) -> Block:
    return blocks.button(name, f"{Action.GO}:{key}", [section, page], style)
