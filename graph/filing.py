"""Putting a turn's messages on record, under their customer, device and case."""

from dataclasses import dataclass
from uuid import UUID

from graph.policy import is_complaint
from graph.state import Said, State, SupersededError, known_case, subject_case
from kb import cases, customers, devices, entries, inbox, outbox, replies, tickets
from kb.db import Connection
from kb.inbox import time_of
from kb.tickets import Ticket

_NO_WORDS = "(a file, with no words)"


@dataclass(frozen=True)
class Filed:
    customer_id: UUID
    case_id: int
    category: str
    ticket: Ticket | None  # the case's open ticket, or else its last
    entry_ids: list[UUID]

    @property
    def open_ticket(self) -> Ticket | None:
        return self.ticket if self.ticket and self.ticket.status == "open" else None


async def settle_messages(conn: Connection, state: State) -> None:
    """The first write of a turn's one transaction, and the reason that it happens only once."""
    contact, plan = state["contact"], state["plan"]
    # A hazard waits for nothing. Any other reply is better for having heard the next message.
    may_refold = not plan["silent"] and not plan["hold"]
    settled = await inbox.settle(
        conn,
        contact["revisions"],
        plan["action"],
        fragment=state["reading"]["intent"] == "fragment",
        doubtful=plan["doubtful"],
        newest_seen=contact["newest_seen"] if may_refold else None,
    )
    if not settled:
        raise SupersededError


async def file_messages(conn: Connection, state: State) -> Filed:
    contact = state["contact"]
    customer_id = await customers.ensure(conn, contact["user_id"])
    if subject_case(state):
        case_id, category = await _continue_case(conn, state, customer_id)
        ticket = await tickets.latest(conn, case_id)
    else:
        case_id, category = await open_case(conn, state, customer_id), state["reading"]["category"]
        ticket = None
    open_ticket_id = ticket.id if ticket and ticket.status == "open" else None
    entry_ids = [
        await _file_message(conn, state, said, case_id, open_ticket_id)
        for said in contact["messages"]
    ]
    await inbox.file_under(conn, [said["inbox_id"] for said in contact["messages"]], case_id)
    return Filed(customer_id, case_id, category, ticket, entry_ids)


async def open_case(conn: Connection, state: State, customer_id: UUID) -> int:
    """It starts as a question; the turn's action then says what it is."""
    contact, reading = state["contact"], state["reading"]
    return await cases.add(
        conn,
        customer_id,
        time_of(contact["lead"]["ts"]),
        device_id=await _device(conn, state, customer_id),
        product=reading["product"],
        category=reading["category"],
        priority=state["subject"]["priority"],
        status="asking",
        channel=contact["channel"],
        thread_ts=contact["lead"]["thread_ts"],
    )


async def _continue_case(conn: Connection, state: State, customer_id: UUID) -> tuple[int, str]:
    contact, reading, known = state["contact"], state["reading"], subject_case(state)
    assert known
    case = await cases.lock(conn, known["id"])
    if case is None or case.status != known["status"]:
        raise SupersededError
    if question := known_case(state, state["subject"]["question_case_id"]):
        await cases.merge(conn, question["id"], into=case.id)
    changes: dict[str, object] = {
        "updated_at": max(case.updated_at, time_of(contact["lead"]["ts"]))
    }
    if state["plan"]["is_report"] or state["plan"]["action"] in (
        "clarify",
        "answer",
        "ticket",
        "review",
    ):
        changes |= {"channel": contact["channel"], "thread_ts": contact["lead"]["thread_ts"]}
    if reading["model"] or reading["serial"] or case.device_id is None:
        changes["device_id"] = await _device(conn, state, customer_id) or case.device_id
    learns = (case.status == "asking" or case.category == "unknown") and _states_fault(state)
    category = reading["category"] if learns else case.category
    product = case.product or reading["product"]
    await cases.update(conn, case.id, product=product, category=category, **changes)
    return case.id, category


async def _device(conn: Connection, state: State, customer_id: UUID) -> int | None:
    reading, subject, case = state["reading"], state["subject"], subject_case(state)
    kind = reading["product"] or (case["product"] if case else None)
    model, serial = reading["model"], reading["serial"]
    device_id = subject["device_id"]
    if device_id is None:
        owns_one = any(each["kind"] == kind for each in state["recollection"]["devices"])
        is_new = model or serial or (kind and not owns_one)
        if subject["which_device"] or not is_new or reading["intent"] == "request":
            return None
        device_id = await devices.add(conn, customer_id, kind or "device")
    if model or serial:
        await devices.name(conn, device_id, model, serial, state["contact"]["channel"])
    return device_id


def _states_fault(state: State) -> bool:
    reading, action = state["reading"], state["plan"]["action"]
    if action == "unlink":
        return reading["category"] != "unknown"
    stated = reading["intent"] in ("problem", "request") and not reading["vague"]
    return stated and not state["subject"]["like_case_id"] and action != "attach"


async def _file_message(
    conn: Connection, state: State, said: Said, case_id: int, ticket_id: int | None
) -> UUID:
    contact, reading = state["contact"], state["reading"]
    text = said["text"] or _NO_WORDS
    if contact["edited"]:
        for entry in await entries.of_message(conn, case_id, contact["channel"], said["ts"]):
            await entries.rewrite(conn, entry.id, text)
            await replies.unquote(conn, entry.id, contact["user_id"])
            await outbox.refresh_cards(conn, case_id)
            return entry.id
    leads = said == contact["lead"]
    # The question that this answers was the report, and has been counted.
    counted = state["subject"]["question_case_id"] is not None
    return await entries.add(
        conn,
        case_id,
        "reported",
        text,
        time_of(said["ts"]),
        said["files"],
        ticket_id=ticket_id,
        is_report=leads and state["plan"]["is_report"] and not counted,
        states_fault=leads and _states_fault(state),
        frustration=reading["frustration"] if leads and is_complaint(reading) else None,
        channel=contact["channel"],
        thread_ts=said["thread_ts"],
        ts=said["ts"],
        said_in_public=contact["audience"] == "public",
    )
