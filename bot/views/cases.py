"""A case as staff see it, on a ticket's card and on a review's."""

from dataclasses import dataclass

from bot.slack import Identity
from bot.views import blocks
from bot.views.blocks import Block
from bot.views.history import KINDS, date_of
from bot.views.text import label, link, mention, quote, snippet
from graph.desk.replacement import REPAIRS_BEFORE_REPLACING
from graph.frustration import LEVELS
from graph.hours import BusinessHours
from kb.articles import Article
from kb.dossiers import Dossier
from kb.entries import Entry
from kb.tickets import Event, Ticket

_LINES = 4


@dataclass(frozen=True)
class CaseFile:
    """A ticket, and all that staff are shown around it."""

    dossier: Dossier
    ticket: Ticket
    events: list[Event]
    recalled: list[Entry]
    candidates: list[Article]
    same_device: list[Dossier]
    repairs: int
    frustration: list[int]
    taken_by: str | None
    identity: Identity
    hours: BusinessHours

    @property
    def customer(self) -> str:
        return mention(self.dossier.user_id) if self.dossier.user_id else "Not on Slack"

    @property
    def thread_link(self) -> str | None:
        case = self.dossier.case
        if case.channel is None or case.thread_ts is None:
            return None
        return link(self.identity.link(case.channel, case.thread_ts), "Open the thread")


def summary(dossier: Dossier, limit: int = 300) -> str:
    return snippet(dossier.problem.text, limit) if dossier.problem else "(its words were removed)"


def story(file: CaseFile) -> list[Block]:
    dossier, grounds = file.dossier, file.ticket.grounds
    since = [entry for entry in dossier.entries if entry not in (dossier.problem, *file.recalled)]
    lists = {
        "Memory recalled": [_line(file, entry) for entry in file.recalled[-_LINES:]],
        "Since then" if file.recalled else "So far": [_line(file, e) for e in since[-_LINES:]],
        "Also on this device": [_other_case(file, other) for other in file.same_device],
        "Articles that may help": [
            f"{snippet(a.id, 40)}: {snippet(a.title, 90)}" for a in file.candidates
        ],
    }
    notes = [
        f"Why: {grounds['why']}" if "why" in grounds else None,
        "Memory was unavailable, so this rests on the case records alone."
        if grounds.get("memory_down")
        else None,
        *_photos(file),
        file.thread_link,
    ]
    return [
        blocks.section(quote(dossier.problem.text) if dossier.problem else summary(dossier)),
        blocks.fields(_facts(file)),
        *(blocks.section("\n• ".join([f"*{k}*", *lines])) for k, lines in lists.items() if lines),
        blocks.context(" · ".join(filter(None, notes)) or "Logged by staff."),
    ]


def replacement_advice(file: CaseFile) -> list[Block]:
    if file.repairs < REPAIRS_BEFORE_REPLACING:
        return []
    advice = f"This device has had {file.repairs} repairs. Consider a replacement."
    return [blocks.section(f"*{advice}* The customer has been promised nothing.")]


def _facts(file: CaseFile) -> dict[str, str]:
    case, ticket, device = file.dossier.case, file.ticket, file.dossier.device
    facts = {
        "Customer": file.customer,
        "Owner": mention(ticket.assignee) if ticket.assignee else "Unassigned",
        "Priority": label(ticket.priority) + (", escalated" if ticket.escalated else ""),
        "Category": snippet(label(case.category), 60),
    }
    if thing := (device.name if device else case.product):
        facts["Device"] = snippet(thing, 100)
    if file.frustration:
        facts["Frustration"] = " → ".join(LEVELS[level] for level in file.frustration[-4:])
    if first := next((t for t in file.dossier.tickets if t.id == ticket.failed_repair_of), None):
        facts["Failed repair of"] = snippet(first.reference, 60)
    return facts


def _line(file: CaseFile, entry: Entry) -> str:
    reference = file.dossier.reference_of(entry)
    earlier = (
        f" ({snippet(reference, 40)})" if reference not in (None, file.ticket.reference) else ""
    )
    author = f" by {mention(entry.author)}" if entry.author else ""
    wrong = " (marked wrong)" if entry.wrong else ""
    heading = f"{date_of(entry, file.hours)}, {KINDS[entry.kind].lower()}{author}{earlier}{wrong}"
    return f"{heading}: {snippet(entry.text, 260)}"


def _other_case(file: CaseFile, other: Dossier) -> str:
    ticket = other.ticket
    ending = (
        f" ({snippet(ticket.reference, 40)}, {label(ticket.outcome or 'open').lower()})"
        if ticket
        else ""
    )
    hours = file.hours
    day = date_of(other.problem, hours) if other.problem else hours.date_of(other.case.opened_at)
    return f"{day}: {summary(other, 100)}{ending}"


def _photos(file: CaseFile) -> list[str]:
    """A stub from a shared channel has no link of its own, so its message stands in."""
    urls = [
        each["link"] or file.identity.link(entry.channel or "", entry.ts or "", entry.thread_ts)
        for entry in file.dossier.entries
        for each in entry.files
    ]
    return [link(url, f"Attachment {number}") for number, url in enumerate(urls[-4:], start=1)]
