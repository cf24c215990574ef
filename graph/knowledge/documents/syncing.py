"""Bringing one collection's documents into line with what its source holds now."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing
from dataclasses import dataclass, field
from datetime import datetime

from graph.knowledge.documents import indexing
from graph.knowledge.documents.addresses import address_of, within
from graph.knowledge.documents.text import File, Refused, UnreadableError
from graph.language.embedding import Embedder
from kb.db import Connection, Database
from kb.knowledge import collections, documents, passage_index
from kb.knowledge.collections import Collection

Findings = AsyncGenerator[File | Refused]
Progress = Callable[[str], None]  # told of each file as work on it begins


@dataclass
class Outcome:
    """Each list holds files."""

    location: str
    internal: bool
    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    refused: list[Refused] = field(default_factory=list)
    failure: str | None = None  # of the source as a whole; then nothing was dropped

    @property
    def present(self) -> list[str]:
        return [*self.added, *self.changed, *self.unchanged]


@dataclass(frozen=True)
class Syncing:
    db: Database
    embedder: Embedder
    collection: Collection
    progress: Progress

    async def run(self, findings: Findings, now: datetime) -> Outcome:
        location = self.collection.location
        outcome = Outcome(location, self.collection.internal)
        async with collections.reading(self.db, location), aclosing(findings):
            try:
                await self._take_all(findings, outcome)
            except UnreadableError as error:
                outcome.failure = str(error)
            async with self.db.connection() as conn:
                await documents.drop(conn, location, outcome.dropped)
                await collections.record_try(conn, location, now, outcome.failure)
        if outcome.added or outcome.changed or outcome.dropped:
            await passage_index.recount_terms(self.db)
        return outcome

    async def _take_all(self, findings: Findings, outcome: Outcome) -> None:
        async with self.db.connection() as conn:
            known = await documents.fingerprints(conn, outcome.location)
            left_out = await self._left_out(conn)
        async for found in findings:
            if not any(within(address_of(outcome.location, found.name), n) for n in left_out):
                self.progress(found.name)
                await self._take(found, known.get(found.name), outcome)
        if not outcome.present:
            # More likely an outage or an unmounted disk than the end of every document.
            raise UnreadableError("No document could be read there.")
        absent = sorted(known.keys() - outcome.present)
        refused = [each.name for each in outcome.refused]
        outcome.dropped = [file for file in absent if not any(within(file, n) for n in refused)]

    async def _left_out(self, conn: Connection) -> list[str]:
        """A part that was added by itself, perhaps as internal, is no longer this one's."""
        own = self.collection.location
        others = [each.location for each in await collections.list_all(conn)]
        parts = [each for each in others if within(each, own) and not within(own, each)]
        return [*self.collection.removed, *parts]

    async def _take(self, found: File | Refused, fingerprint: str | None, outcome: Outcome) -> None:
        if isinstance(found, Refused):
            outcome.refused.append(found)
            return
        try:
            differs = fingerprint != indexing.fingerprint(found) and await indexing.index(
                self.db, self.embedder, outcome.location, found
            )
        except UnreadableError as error:
            outcome.refused.append(Refused(found.name, str(error)))
        else:
            touched = outcome.changed if fingerprint else outcome.added
            (touched if differs else outcome.unchanged).append(found.name)


async def off_the_loop(files: Iterator[File | Refused]) -> Findings:
    while found := await asyncio.to_thread(next, files, None):
        yield found
