"""Reminding whoever made a promise, and telling the supervisors when it is missed."""

from contextlib import suppress
from dataclasses import replace

from graph.desk import notices
from graph.desk.events import PromiseChanged
from graph.desk.lifecycle import GoneError, Lifecycle
from graph.desk.office import Office
from graph.desk.promises import keeping
from kb.cases import promises
from kb.cases.promises import Promise
from kb.db import Database


async def chase(db: Database, office: Office) -> None:
    async with db.connection() as conn:
        due = await promises.cases_to_chase(conn, office.now())
    for case_id in due:
        with suppress(GoneError):
            async with db.transaction() as conn:
                life = await Lifecycle.of_case(conn, office, case_id)
                for promise in [each for each in life.promises if each.state == "open"]:
                    await _chase(life, promise)


async def _chase(life: Lifecycle, promise: Promise) -> None:
    team = life.office.team()
    if promise.remind_at and promise.remind_at <= life.at:
        promise = replace(promise, remind_at=None)
        await life.apply(PromiseChanged(promise))
        to = notices.owners_addresses(team, promise.promiser)
        await keeping.show(life, promise, "reminder", to)
    if promise.missed_at <= life.at:
        await life.apply(PromiseChanged(replace(promise, state="missed")))
        await keeping.show(life, promise, "missed", notices.supervisors_addresses(team))
        await keeping.drop_stale_drafts(life, promise)
