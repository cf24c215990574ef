"""recall_memory: Hindsight's hits, joined with the customer's latest cases."""

import re
from collections.abc import Sequence
from uuid import UUID

from graph import frustration
from graph.audience import Listeners
from graph.devices import Mention
from graph.hours import BusinessHours
from graph.memory import MemoryDownError
from graph.metrics import FALLBACKS
from graph.services import Services
from graph.state import (
    Contact,
    KnownCase,
    KnownDevice,
    KnownTicket,
    Line,
    Recollection,
    State,
    text_of,
)
from kb import cases, customers, devices, dossiers, fixes
from kb.devices import Device
from kb.dossiers import Dossier
from kb.entries import Entry
from kb.inbox import time_of
from kb.text import excerpt
from kb.tickets import Ticket

_HITS = 8
_LINES_A_CASE = 8
_LINE_CHARACTERS = 600


def nothing_recalled(memory_down: bool = False) -> Recollection:
    return Recollection(
        cases=[], devices=[], hits=[], failed_articles=[], frustration=0, memory_down=memory_down
    )


def references_in(text: str) -> list[str]:
    return [found.upper() for found in re.findall(r"\bTKT-\d{4}-\d{5,}\b", text, re.IGNORECASE)]


async def recall_memory(state: State, services: Services) -> State:
    contact = state["contact"]
    async with services.db.connection() as conn:
        customer_id = await customers.find(conn, contact["user_id"])
    if customer_id is None or not services.remember:
        return {"recollection": nothing_recalled(memory_down=not services.memory.up)}
    try:
        hits, memory_down = await services.memory.recall(customer_id, text_of(contact)), False
    except MemoryDownError:
        FALLBACKS.labels(part="memory").inc()
        hits, memory_down = [], True
    recollection = await _join_with_cases(services, contact, customer_id, hits[:_HITS])
    return {"recollection": {**recollection, "memory_down": memory_down}}


async def _join_with_cases(
    services: Services, contact: Contact, customer_id: UUID, hits: Sequence[UUID]
) -> Recollection:
    text, channel = text_of(contact), contact["channel"]
    mention = Mention.within(text)
    async with services.db.connection() as conn:
        owned = await devices.of_customer(conn, customer_id)
        here = Listeners(channel, contact["audience"], frozenset())
        known_devices = [_known_device(device, here) for device in owned]
        case_ids = await cases.worth_recalling(
            conn,
            customer_id,
            entry_ids=hits,
            references=references_in(text),
            device_ids=[device["id"] for device in mention.candidates(known_devices)],
            product=mention.kind,
            channel=channel,
            thread_ts=contact["lead"]["thread_ts"],
        )
        found = await dossiers.get_many(conn, [*case_ids, *filter(None, [contact["case_id"]])])
        sources = (entry.channel for dossier in found for entry in dossier.entries)
        listeners = await Listeners.of(conn, channel, contact["audience"], sources)
        failed_articles = await fixes.failed_articles(conn, customer_id)
    hours = services.office.hours
    return Recollection(
        cases=[_known_case(each, contact, listeners, hours, hits) for each in found],
        devices=known_devices,
        hits=[str(hit) for hit in hits],
        failed_articles=failed_articles,
        frustration=frustration.carried(found, time_of(contact["lead"]["ts"])),
        memory_down=False,
    )


def known_ticket(ticket: Ticket) -> KnownTicket:
    return KnownTicket(
        reference=ticket.reference,
        open=ticket.status == "open",
        assignee=ticket.assignee,
        stage=ticket.stage,
        outcome=ticket.outcome,
    )


def _known_device(device: Device, listeners: Listeners) -> KnownDevice:
    nameable = (device.model or device.serial) and listeners.may_hear_from(device.named_in)
    return KnownDevice(
        id=device.id,
        kind=device.kind,
        model=device.model,
        serial=device.serial,
        name=device.name if nameable else None,
    )


def _known_case(
    dossier: Dossier,
    contact: Contact,
    listeners: Listeners,
    hours: BusinessHours,
    hits: Sequence[UUID],
) -> KnownCase:
    def line(entry: Entry) -> Line:
        assert entry.kind != "note"
        return Line(
            id=str(entry.id),
            kind=entry.kind,
            text=excerpt(entry.text, _LINE_CHARACTERS),
            date=hours.date_of(entry.at) if entry.dated else None,
            ticket=dossier.reference_of(entry),
        )

    case, problem, story = dossier.case, dossier.problem, dossier.story
    latest = story[-_LINES_A_CASE:]
    shown = [
        entry
        for entry in story
        if entry in latest or entry is problem or entry.kind == "outcome" or entry.id in hits
    ]
    quotable = problem is not None and listeners.may_hear(problem)
    said = [entry for entry in dossier.entries if entry.kind == "reported"]
    thread = (contact["channel"], contact["lead"]["thread_ts"])
    threads = {(case.channel, case.thread_ts), *((each.channel, each.thread_ts) for each in said)}
    top_level = [entry.at for entry in said if entry.ts == entry.thread_ts]
    last_heard = max(top_level, default=case.opened_at)
    return KnownCase(
        id=case.id,
        status=case.status,
        product=case.product,
        category=case.category,
        hold=case.hold,
        device_id=case.device_id,
        account=excerpt(problem.text, _LINE_CHARACTERS) if problem else "",
        quotable=quotable,
        problem=line(problem) if problem and quotable else None,
        lines=[line(entry) for entry in shown if listeners.may_hear(entry)],
        entry_ids=[str(entry.id) for entry in shown],
        ticket=known_ticket(dossier.ticket) if dossier.ticket else None,
        reports=len(dossier.reports),
        questions_asked=case.questions_asked,
        fix_given=bool(dossier.fixes) and not dossier.tickets,
        in_review=dossier.pending_review is not None,
        in_this_channel=case.channel == contact["channel"],
        in_this_thread=thread in threads,
        silence_seconds=abs((time_of(contact["lead"]["ts"]) - last_heard).total_seconds()),
    )
