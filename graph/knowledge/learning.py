"""A draft's life once staff decide: published in their name, and retired if it keeps failing."""

from dataclasses import dataclass, replace

from graph.desk import notices
from graph.desk.access import RefusedError
from graph.desk.office import Office
from graph.knowledge import anonymising
from graph.knowledge.anonymising import NamesOf
from graph.knowledge.drafting import is_from_inside, title_of
from graph.knowledge.publishing import publish_articles
from graph.language import redaction
from graph.language.embedding import Embedder
from kb.cases import tickets
from kb.db import Connection, Database
from kb.knowledge import article_drafts, articles, gaps, learned_answers
from kb.knowledge.article_drafts import Draft, Offer
from kb.knowledge.articles import Article
from kb.knowledge.learned_answers import Learned
from kb.messaging import outbox
from kb.messaging.outbox import Kind

_FAILED_CUSTOMERS = 3


@dataclass(frozen=True)
class Learning:
    db: Database
    office: Office
    embedder: Embedder
    names_of: NamesOf

    async def publish_approved(self) -> None:
        """Publishing replaces by id, so it is safe to do twice, as after a crash."""
        async with self.db.connection() as conn:
            approved = await article_drafts.approved(conn)
        for draft in approved:
            await self._publish(draft)

    async def retire_failing(self) -> None:
        async with self.db.transaction() as conn:
            for learned in await learned_answers.claim_failing(conn, _FAILED_CUSTOMERS):
                await articles.retire(conn, [learned.article_id])
                await self._ask_for_review(conn, learned)

    async def _publish(self, draft: Draft) -> None:
        published = replace(await self._checked_again(draft), status="published")
        learned = Learned(draft.article_id, draft.decided_by or "", self.office.now())
        await publish_articles(self.db, self.embedder, [published.article])
        async with self.db.transaction() as conn:
            await learned_answers.save(conn, learned)
            await _store(conn, draft, published)
            await gaps.fill(conn, draft.ticket_id)

    async def _ask_for_review(self, conn: Connection, learned: Learned) -> None:
        """Its draft is on offer again, unless that has gone with its customer's words."""
        ticket = await tickets.get(conn, await article_drafts.reopen(conn, learned.article_id) or 0)
        if ticket:
            await outbox.refresh(conn, Kind.ARTICLE_DRAFT, ticket.id)
        await outbox.add(
            conn,
            Kind.ARTICLE_DRAFT,
            ticket.id if ticket else None,
            *notices.owners_addresses(self.office.team(), learned.author),
            case_id=ticket.case_id if ticket else None,
            occasion=f"{learned.article_id}:{self.office.now().isoformat()}",
            args={"retired": learned.article_id},
        )

    async def _checked_again(self, draft: Draft) -> Draft:
        """Staff may add a link or a number of the shop's own, but not put back the customer's."""
        async with self.db.connection() as conn:
            dossier = await anonymising.dossier_of(conn, draft.ticket_id)
        if dossier is None:
            return draft
        names = await anonymising.customers_names(dossier, self.names_of)
        known = anonymising.details(dossier, names)
        return replace(
            draft,
            product=redaction.without(draft.product, known),
            title=redaction.without(draft.title, known),
            symptoms=redaction.without(draft.symptoms, known),
            fix=redaction.without(draft.fix, known),
        )


async def offered(conn: Connection, ticket_id: int) -> Draft:
    draft = await article_drafts.get(conn, ticket_id)
    if draft is None or draft.status != "offered":
        raise RefusedError(
            "This draft has been published or discarded already. Nothing has changed."
        )
    return draft


async def for_gap(conn: Connection, ticket_id: int) -> Draft:
    """The draft in which to write the answer to this ticket's question. It may have no fix yet."""
    question = await gaps.open_question(conn, ticket_id)
    dossier = await anonymising.dossier_of(conn, ticket_id)
    if not (question and dossier and (problem := dossier.problem)):
        raise RefusedError("That question has been answered or withdrawn since.")
    internal = await is_from_inside(conn, problem)
    blank = Article("", "", title_of(question), question, "", internal=internal)
    await article_drafts.begin(conn, Offer(ticket_id, blank, [problem.id]))
    return await offered(conn, ticket_id)


async def revise(conn: Connection, draft: Draft, revised: Draft, version: int, by: str) -> None:
    """A member of staff's edit or decision, which applies to the version that they saw."""
    revised = replace(revised, version=version + 1, decided_by=by)
    if revised.status == "approved" and not revised.fix:
        raise RefusedError("It has no answer yet. Edit it first.")
    if not (draft.version == version and await _store(conn, draft, revised)):
        raise RefusedError("The draft has been edited since. Nothing has changed: read it again.")


async def _store(conn: Connection, old: Draft, new: Draft) -> bool:
    stored = await article_drafts.replace(conn, old, new)
    if stored:
        await outbox.refresh(conn, Kind.ARTICLE_DRAFT, old.ticket_id)
    return stored
