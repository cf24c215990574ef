"""Weighing new reports, raising alerts and keeping them current, away from any reply."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice
from uuid import UUID

import structlog

from graph.desk import notices
from graph.desk.office import Office
from graph.desk.outbreaks.detection import Fault, History, shared_faults
from graph.engines.signatures import METHOD, Signer
from kb.db import Connection, Database
from kb.desk import outbreak_reports, outbreaks
from kb.desk.outbreak_reports import Report, Unweighed, Weighed
from kb.messaging import outbox

log = structlog.get_logger()

_SIGNED_AT_ONCE = 100


@dataclass(frozen=True)
class _Findings:
    joining: dict[int, list[Report]]  # by outbreak
    new: list[Fault]


@dataclass(frozen=True)
class Watch:
    db: Database
    office: Office
    signer: Signer
    customers: int
    window: timedelta

    async def look(self) -> None:
        """The weighing is done with no lock held, and thrown away if another process was first."""
        since = self.office.now() - self.window
        async with self.db.connection() as conn:
            revision = await outbreak_reports.revision(conn)
            unseen = await outbreak_reports.unseen(conn, since)
            weighed = await outbreak_reports.weighed(conn, since) if unseen else []
        findings = await self._weigh(unseen, weighed, since) if unseen else None
        async with self.db.transaction() as conn:
            await outbreaks.lock_all(conn)
            if findings and await outbreak_reports.revision(conn) == revision:
                await outbreak_reports.add(conn, unseen)
                await self._record(conn, findings)
            for outbreak_id in await outbreaks.note_changes(conn, self.office.now()):
                await outbox.refresh(conn, outbox.Kind.OUTBREAK, outbreak_id)

    async def _weigh(
        self, unseen: Sequence[Unweighed], weighed: Sequence[Weighed], since: datetime
    ) -> _Findings:
        new = await self._reports({each.entry_id: each.signed_id for each in unseen})
        earlier = await self._reports({each.entry_id: each.signed_id for each in weighed})
        free, ongoing = _sorted_out(earlier, weighed)
        joining, strays = await asyncio.to_thread(_share_out, new, ongoing)
        shared = await asyncio.to_thread(shared_faults, strays, free + strays, self.customers)
        if not shared:
            return _Findings(joining, [])
        async with self.db.connection() as conn:
            ordinary = await outbreak_reports.ordinary(conn, since)
        history = History(await self._reports({each: each for each in ordinary}), self.window)
        unusual = (fault for fault in shared if history.is_unusual(fault, free + strays))
        return _Findings(joining, await asyncio.to_thread(list, unusual))

    async def _reports(self, signed_ids: Mapping[UUID, UUID]) -> list[Report]:
        """Signs any that are not signed yet, which for imported history is on first need."""
        async with self.db.connection() as conn:
            unsigned = iter(
                await outbreak_reports.unsigned(conn, list(signed_ids.values()), METHOD)
            )
        while batch := list(islice(unsigned, _SIGNED_AT_ONCE)):
            signatures = await self.signer.sign([words.text for words in batch])
            async with self.db.connection() as conn:
                await outbreak_reports.sign(conn, zip(batch, signatures, strict=True), METHOD)
        async with self.db.connection() as conn:
            return await outbreak_reports.reports(conn, signed_ids, METHOD)

    async def _record(self, conn: Connection, findings: _Findings) -> None:
        for outbreak_id, reports in findings.joining.items():
            await outbreak_reports.join_outbreak(conn, reports, outbreak_id)
        for fault in findings.new:
            outbreak_id = await outbreaks.add(conn, self.office.now())
            await outbreak_reports.join_outbreak(conn, fault.reports, outbreak_id)
            to = notices.supervisors_addresses(self.office.team())
            await outbox.add(conn, outbox.Kind.OUTBREAK, outbreak_id, *to)
            log.info("outbreak raised", outbreak=outbreak_id, customers=fault.customers)


def _sorted_out(
    reports: Sequence[Report], weighed: Sequence[Weighed]
) -> tuple[list[Report], dict[int, Fault]]:
    """The reports that are in no outbreak, and the outbreaks that new reports may join."""
    by_entry = {each.entry_id: each for each in weighed}
    free, ongoing = [], defaultdict(list)
    for report in reports:
        known = by_entry[report.entry_id]
        if known.outbreak_id is None:
            free.append(report)
        elif known.takes_more:
            ongoing[known.outbreak_id].append(report)
    return free, {outbreak_id: Fault(own) for outbreak_id, own in ongoing.items()}


def _share_out(
    reports: Sequence[Report], ongoing: Mapping[int, Fault]
) -> tuple[dict[int, list[Report]], list[Report]]:
    """The reports that each outbreak takes in, and the rest."""
    joining, strays = defaultdict(list), []
    for report in reports:
        likeness = {outbreak_id: fault.likeness(report) for outbreak_id, fault in ongoing.items()}
        closest = max(likeness, key=likeness.__getitem__, default=None)
        if closest is not None and ongoing[closest].takes_in(report):
            joining[closest].append(report)
        else:
            strays.append(report)
    return joining, strays
