"""Old closed cases are erased, and then the customers who have nothing left."""

from datetime import datetime
from functools import partial

import structlog

from graph.desk.office import Office
from graph.privacy.erasure import erase_cases, erase_person
from kb.db import Connection, Database
from kb.privacy import purges

log = structlog.get_logger()

# Intake waits while a batch is erased, so batches are small.
_CASES_A_BATCH = 50
_CUSTOMERS_A_BATCH = 10


async def expire(db: Database, office: Office, before: datetime) -> None:
    while await _is_any_due(db, before):
        await purges.exclusively(db, partial(_expire_some, office=office, before=before))


async def _is_any_due(db: Database, before: datetime) -> bool:
    async with db.connection() as conn:
        old = await purges.lock_cases_closed_before(conn, before, 1)
        return bool(old or await purges.idle_customers(conn, before, 1))


async def _expire_some(conn: Connection, office: Office, before: datetime) -> None:
    case_ids = await purges.lock_cases_closed_before(conn, before, _CASES_A_BATCH)
    await erase_cases(conn, office, case_ids)
    idle = await purges.idle_customers(conn, before, _CUSTOMERS_A_BATCH)
    for identifier in idle:
        await erase_person(conn, office, identifier, before)
    log.info("retention applied", cases=len(case_ids), customers=len(idle))
