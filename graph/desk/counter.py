"""A job that came by phone or over the counter. Its memory is for the customer's DM alone."""

from dataclasses import dataclass
from uuid import UUID

from graph import wording
from graph.desk.access import RefusedError, require_staff
from graph.desk.office import Office
from graph.desk.tickets import open_ticket
from graph.devices import Mention
from graph.state import KnownDevice
from kb import cases, customers, devices, entries, jobs, replies, tickets
from kb.db import Connection
from kb.replies import NewReply
from kb.tickets import Ticket


@dataclass(frozen=True)
class Job:
    user_id: str
    problem: str
    category: str
    priority: str


async def log_job(conn: Connection, office: Office, job: Job, by: str) -> Ticket:
    require_staff(office.team(), by)
    if not job.problem:
        raise RefusedError("Say what is wrong, or what they need.", "problem")
    now, mention = office.now(), Mention.within(job.problem)
    customer_id = await customers.ensure(conn, job.user_id)
    # When Slack tires of waiting for us, the dialog stays open and is submitted again.
    if twin := await tickets.open_with_words(conn, customer_id, job.problem):
        raise RefusedError(f"This is open already, as {twin.reference}.", "problem")
    case_id = await cases.add(
        conn,
        customer_id,
        now,
        device_id=await _device(conn, customer_id, mention),
        product=mention.kind,
        category=job.category,
        priority=job.priority,
        status="ticketed",
    )
    await entries.add(conn, case_id, "reported", job.problem, now, is_report=True, author=by)
    why = "Staff logged it from a phone call or the counter."
    ticket = await open_ticket(conn, office, case_id, job.category, job.priority, {"why": why})
    await tickets.log_event(conn, ticket.id, by, "logged", now)
    await jobs.queue_memory_sync(conn, [customer_id])
    text = wording.job_logged(ticket.reference, assigned=ticket.assignee is not None)
    receipt = NewReply(
        user_id=job.user_id,
        kind="logged",
        text=text,
        at=now,
        case_id=case_id,
        handler=ticket.assignee,
    )
    await replies.send(conn, receipt)
    return ticket


async def _device(conn: Connection, customer_id: UUID, mention: Mention) -> int | None:
    """The one that the words name, added if it is new. None if they fit several."""
    owned = [
        KnownDevice(id=each.id, kind=each.kind, model=each.model, serial=each.serial, name=None)
        for each in await devices.of_customer(conn, customer_id)
    ]
    match mention.candidates(owned):
        case [only]:
            device_id = only["id"]
        case [] if mention.kind:
            device_id = await devices.add(conn, customer_id, mention.kind)
        case _:
            return None
    await devices.name(conn, device_id, mention.model, mention.serial, None)
    return device_id
