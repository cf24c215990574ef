"""A job that came by phone or over the counter. Its memory is for the customer's DM alone."""

from dataclasses import dataclass, replace

from graph.desk import replying
from graph.desk.access import RefusedError
from graph.desk.events import Logged
from graph.desk.lifecycle import Lifecycle
from graph.desk.office import Office
from graph.desk.tickets import open_ticket
from graph.language.catalogue import join, phrase
from graph.memory.devices import Mention, record
from kb import jobs
from kb.cases import customers, devices, entries, tickets
from kb.cases.cases import Case
from kb.cases.entries import Entry
from kb.cases.tickets import Ticket
from kb.db import Connection
from kb.messaging import replies


@dataclass(frozen=True)
class Job:
    user_id: str
    problem: str
    category: str
    priority: str


async def log_job(conn: Connection, office: Office, job: Job, by: str) -> Ticket:
    if not job.problem:
        raise RefusedError("Say what is wrong, or what they need.", "problem")
    now, mention = office.now(), Mention.within(job.problem)
    customer_id = await customers.ensure(conn, job.user_id)
    # When Slack tires of waiting for us, the dialog stays open and is submitted again.
    if twin := await tickets.open_with_words(conn, customer_id, job.problem):
        raise RefusedError(f"This is open already, as {twin.reference}.", "problem")
    named = [each.id for each in mention.candidates(await devices.of_customer(conn, customer_id))]
    is_known = len(named) == 1 or (mention.kind and not named)
    case = Case(
        customer_id=customer_id,
        device_id=await record(conn, customer_id, min(named, default=None), mention, None)
        if is_known
        else None,
        product=mention.kind,
        category=job.category,
        priority=job.priority,
        opened_at=now,
        updated_at=now,
    )
    life = await Lifecycle.begin(conn, office, case, job.user_id, by)
    report = Entry(
        case_id=life.case.id, kind="reported", text=job.problem, at=now, is_report=True, author=by
    )
    await entries.add(conn, report)
    why = "Staff logged it from a phone call or the counter."
    ticket = await open_ticket(life, job.priority, {"why": why})
    await life.apply(Logged("logged"))
    await jobs.queue_memory_sync(conn, customer_id)
    unassigned = None if ticket.assignee else phrase("ticket-unassigned")
    text = join(phrase("ticket-logged", reference=ticket.reference), unassigned)
    receipt = replying.reply_in(life, (None, None), "logged", text)
    await replies.send(conn, replace(receipt, handler=ticket.assignee))
    return ticket
