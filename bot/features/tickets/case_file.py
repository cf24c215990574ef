"""A case as staff see it, on a ticket's card and on a review's."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.context import Bot
from bot.features.history.views import date_of, kind_of, trend
from bot.slack import blocks
from bot.slack.blocks import Block
from bot.slack.client import Identity
from bot.slack.markup import label, link, mention, quote_for_staff, snippet
from graph.desk.tickets import REPAIRS_BEFORE_REPLACING
from graph.hours import BusinessHours
from graph.language.attempts import tried_in
from graph.language.catalogue import phrase
from graph.language.products import same_kind
from graph.memory import frustration
from kb.cases import devices, dossiers, entries, shared_devices, tickets
from kb.cases.customers import writes_by_email
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry
from kb.cases.tickets import Event, Ticket
from kb.db import Connection
from kb.desk import issue_links
from kb.desk.issue_links import Link
from kb.knowledge import articles, sources
from kb.knowledge.articles import Article
from kb.knowledge.sources import Source
from kb.messaging import takeovers

_ON_THE_DEVICE = 4
_LINES = 4
_MESSAGES_READ = 10
_BY_EMAIL = "*This came by e-mail. A reply in the thread does not reach the sender.*"


@dataclass(frozen=True)
class CaseFile:
    """A ticket, and all that staff are shown around it."""

    dossier: Dossier
    ticket: Ticket
    events: list[Event]
    recalled: list[Entry]
    candidates: list[Source]
    same_device: list[Dossier]
    repairs: int
    frustration: list[int]
    taken_by: str | None
    identity: Identity
    hours: BusinessHours
    joined: Sequence[Dossier] = ()  # the cases of colleagues who share the ticket
    given: Sequence[Article] = ()
    has_tracker: bool = False
    issue: Link | None = None


async def load_case_file(conn: Connection, bot: Bot, ticket_id: int) -> CaseFile | None:
    if (found := await dossiers.around(conn, ticket_id)) is None:
        return None
    dossier, ticket, related = found
    case, grounds = dossier.case, ticket.grounds
    recalled, candidates = grounds.get("recalled"), grounds.get("candidates")
    same_device = [
        other
        for other in related
        if other is not dossier and case.device_id and other.case.device_id == case.device_id
    ]
    if dossier.marks or (dossier.device and dossier.device.serial):
        colleagues = await shared_devices.beside(conn, case.id)
        same_device += [e for e in colleagues if same_kind(case.product, e.case.product)]
    given = [fix.article_id for fix in dossier.fixes[-1:]]
    has_past = bool(same_device) or len(dossier.tickets) > 1 or ticket.status == "closed"
    return CaseFile(
        dossier=dossier,
        ticket=ticket,
        events=await tickets.events(conn, ticket_id),
        recalled=await entries.get_many(conn, recalled) if recalled else [],
        candidates=await sources.get_many(conn, candidates) if candidates else [],
        same_device=same_device[-_ON_THE_DEVICE:],
        repairs=await devices.repair_count(conn, case.device_id, case.id)
        if case.device_id and has_past
        else 0,
        frustration=frustration.trend(related),
        taken_by=await takeovers.taken_by(conn, case.channel or "", case.thread_ts or ""),
        identity=bot.identity,
        hours=bot.office.hours,
        joined=[each for each in same_device if each.case.joined_ticket == ticket.reference],
        given=await articles.get_many(conn, given) if given else [],
        has_tracker=bool(bot.office.tracking),
        issue=await issue_links.get(conn, ticket_id) if bot.office.tracking else None,
    )


def customer(dossier: Dossier) -> str:
    return mention(dossier.user_id) if dossier.user_id else "someone not on Slack"


def summary(dossier: Dossier, limit: int = 300) -> str:
    return snippet(dossier.problem.text, limit) if dossier.problem else phrase("words-removed")


def headline(file: CaseFile) -> str:
    """The problem, and the later words that opened this ticket, if any did."""
    dossier, opened_at = file.dossier, file.ticket.opened_at
    said = [each for each in dossier.story if each.kind == "reported" and each.at <= opened_at]
    later = f" Then: {snippet(said[-1].text, 300)}" if said and said[-1] != dossier.problem else ""
    return summary(dossier) + later


def story(file: CaseFile) -> list[Block]:
    dossier, grounds = file.dossier, file.ticket.grounds
    thread = file.identity.link_for_staff(dossier.case.channel, dossier.case.thread_ts)
    apart = (dossier.problem, *file.recalled)
    since = [each for each in dossier.entries if each not in apart and each.kind != "promised"]
    lists = {
        "Memory recalled": [_line(file, entry) for entry in file.recalled[-_LINES:]],
        "Since then" if file.recalled else "So far": [_line(file, e) for e in since[-_LINES:]],
        "Already tried": [snippet(each, 150) for each in _tried(dossier)[-_LINES:]],
        "The fix that was given": [snippet(each.fix, 600) for each in file.given],
        "Also on this device": [_other_case(file, other) for other in file.same_device],
        "These may help": [_source(each) for each in file.candidates],
    }
    notes = [
        _BY_EMAIL if writes_by_email(dossier.user_id or "") else None,
        f"Why: {grounds['why']}" if "why" in grounds else None,
        "Memory was unavailable, so this rests on the case records alone."
        if grounds.get("memory_down")
        else None,
        *_photos(file),
        link(thread, "Open the thread") if thread else None,
    ]
    return [
        blocks.section(quote_for_staff(dossier.problem) if dossier.problem else summary(dossier)),
        blocks.fields(_facts(file)),
        *(blocks.section("\n• ".join([f"*{k}*", *lines])) for k, lines in lists.items() if lines),
        blocks.context(" · ".join(filter(None, notes)) or "Logged by staff."),
    ]


def replacement_advice(file: CaseFile) -> list[Block]:
    if file.repairs < REPAIRS_BEFORE_REPLACING:
        return []
    advice = f"This device has had {file.repairs} repairs. Consider a replacement."
    return [blocks.section(f"*{advice}* The customer has been promised nothing.")]


def _source(source: Source) -> str:
    if source.file is None:
        return f"{snippet(source.id, 40)}: {snippet(source.title, 90)}"
    name = link(source.url, source.name[:120]) if source.url else snippet(source.name, 120)
    page = f", page {source.page}" if source.page else ""
    return f"{name}{page}{' (internal)' if source.internal else ''}"


def _tried(dossier: Dossier) -> list[str]:
    said = [entry.text for entry in dossier.story if entry.kind == "reported"][-_MESSAGES_READ:]
    return list(dict.fromkeys(attempt for text in said for attempt in tried_in(text)))


def _facts(file: CaseFile) -> dict[str, str]:
    case, ticket, device = file.dossier.case, file.ticket, file.dossier.device
    facts = {
        "Customer": customer(file.dossier),
        "Owner": mention(ticket.assignee) if ticket.assignee else "Unassigned",
        "Priority": label(ticket.priority) + (", escalated" if ticket.escalated else ""),
        "Category": snippet(label(case.category), 60),
    }
    if thing := (device.name if device else case.product):
        facts["Device"] = snippet(thing, 100)
    if issue := file.issue:
        facts["Jira"] = link(issue.url, issue.key) if issue.url and issue.key else "On its way"
    if file.frustration:
        facts["Frustration"] = trend(file.frustration, most=4)
    if first := file.dossier.ticket_with(ticket.failed_repair_of):
        facts["Failed repair of"] = snippet(first.reference, 60)
    return facts


def _line(file: CaseFile, entry: Entry) -> str:
    reference = file.dossier.reference_of(entry)
    earlier = (
        f" ({snippet(reference, 40)})" if reference not in (None, file.ticket.reference) else ""
    )
    author = f" by {mention(entry.author)}" if entry.author else ""
    kind = "added" if entry.author and entry.ts else kind_of(entry).lower()
    wrong = " (marked wrong)" if entry.wrong else ""
    heading = f"{date_of(entry, file.hours)}, {kind}{author}{earlier}{wrong}"
    english = f" (model-translated: {snippet(entry.translation, 160)})" if entry.translation else ""
    return f"{heading}: {snippet(entry.text, 260)}{english}"


def _other_case(file: CaseFile, other: Dossier) -> str:
    ticket = other.ticket
    ending = (
        f" ({snippet(ticket.reference, 40)}, {label(ticket.outcome or 'open').lower()})"
        if ticket
        else ""
    )
    hours = file.hours
    day = date_of(other.problem, hours) if other.problem else hours.date_of(other.case.opened_at)
    if other.user_id == file.dossier.user_id:
        return f"{day}: {summary(other, 100)}{ending}"
    if joined := other.case.joined_ticket:
        ending = f" (joined {snippet(joined, 40)})"
    done = [snippet(entry.text, 150) for entry in other.story if entry.kind == "outcome"]
    return " ".join([f"{day}, from {customer(other)}: {summary(other, 100)}{ending}", *done[-1:]])


def _photos(file: CaseFile) -> list[str]:
    """A stub from a shared channel has no link of its own, so its message stands in."""
    urls = [
        (message := file.identity.link_for_staff(entry.channel, entry.ts, entry.thread_ts))
        and (each["link"] or message)
        for entry in file.dossier.entries
        for each in entry.files
    ]
    return [
        link(url, f"Attachment {number}") if url else f"Attachment {number} is in their DM"
        for number, url in enumerate(urls[-4:], start=1)
    ]
