"""Grouping the questions that nothing answered, and noticing when something does."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from graph.desk.office import Office
from graph.knowledge import anonymising
from graph.knowledge.anonymising import WAIT_FOR_NAMES, NamesOf
from graph.knowledge.search import search
from graph.language.embedding import Embedder
from graph.language.faults import without_padding
from graph.language.products import product_in
from kb.db import Connection, Database
from kb.knowledge import gaps
from kb.knowledge.gaps import Gap

RECENT = timedelta(days=30)
_LISTED = 5
_ALIKE = 0.6  # the mean cosine to a topic's questions


async def recent_gaps(conn: Connection, now: datetime) -> list[Gap]:
    return await gaps.most_asked(conn, now - RECENT, now + RECENT, _LISTED)


@dataclass(frozen=True)
class GapFinding:
    db: Database
    office: Office
    embedder: Embedder
    names_of: NamesOf

    async def sort_new(self) -> None:
        async with self.db.connection() as conn:
            ticket_ids = await gaps.unsorted_tickets(conn, self.office.now() - RECENT)
        for ticket_id in ticket_ids:
            await self._sort(ticket_id)

    async def drop_answered(self) -> None:
        """A document or an import may have come to answer a listed question."""
        async with self.db.connection() as conn:
            listed = await recent_gaps(conn, self.office.now())
        for gap in listed:
            found = await search(self.db, self.embedder, gap.question, product_in(gap.question))
            if found.band == "sure":
                async with self.db.connection() as conn:
                    await gaps.fill(conn, gap.ticket_id)

    async def _sort(self, ticket_id: int) -> None:
        async with self.db.connection() as conn:
            dossier = await anonymising.dossier_of(conn, ticket_id)
        if not (dossier and (problem := dossier.problem)):
            return
        names = await anonymising.customers_names(dossier, self.names_of)
        if not names and self.office.now() - problem.at < WAIT_FOR_NAMES:
            return
        question = anonymising.anonymous(problem, anonymising.details(dossier, names))
        [vector] = await self.embedder.embed([without_padding(question)])
        async with self.db.connection() as conn:
            await gaps.add(conn, ticket_id, problem, question, vector, _ALIKE)
