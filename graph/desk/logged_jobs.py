"""A job that came by phone or over the counter. It is read as a message in its customer's DM."""

from graph.desk.access import RefusedError
from graph.desk.office import Office
from kb.cases import customers, tickets
from kb.db import Connection
from kb.messaging import inbox
from kb.messaging.inbox import Arrival, Job


async def log_job(
    conn: Connection, office: Office, user_id: str, problem: str | None, job: Job
) -> Arrival:
    if not problem:
        raise RefusedError("Say what is wrong, or what they need.", "problem")
    # When Slack tires of waiting for us, the dialog stays open and is submitted again.
    if await inbox.is_waiting(conn, user_id, problem):
        raise RefusedError("This has just been logged.", "problem")
    if twin := await tickets.open_with_words(conn, await customers.ensure(conn, user_id), problem):
        raise RefusedError(f"This is open already, as {twin.reference}.", "problem")
    arrival = Arrival(
        channel=user_id,  # it was written in none
        ts=f"{office.now().timestamp():.6f}",
        user_id=user_id,
        text=problem,
        stated_intent="problem",
        job=job,
    )
    await inbox.add(conn, arrival, office.now())
    return arrival
