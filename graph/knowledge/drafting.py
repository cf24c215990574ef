"""Turning a repair that no article covered into an article, if staff approve."""

import re
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, replace
from datetime import timedelta

from graph.desk import notices
from graph.desk.access import RefusedError
from graph.desk.office import Office
from graph.knowledge.publishing import publish_articles
from graph.knowledge.search import search
from graph.language import redaction
from graph.language.cues import is_specific, states_fault
from graph.language.embedding import Embedder
from kb.cases import cases, dossiers, tickets
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry
from kb.db import Connection, Database
from kb.knowledge import article_drafts
from kb.knowledge.article_drafts import Draft, Repair
from kb.knowledge.articles import Article
from kb.messaging import outbox
from kb.text import excerpt

TITLE_LIMIT = 150
_TEXT_LIMIT = 2500
_OFFERED_WITHIN = timedelta(days=3)
_WAIT_FOR_NAMES = timedelta(minutes=10)
_GREETING = re.compile(r"(?i)^(?:hi|hello|hey|good \w+)(?: there| team| all| everyone)?[,.!]+\s*")


@dataclass(frozen=True)
class Drafting:
    db: Database
    office: Office
    embedder: Embedder
    names_of: Callable[[str], Awaitable[list[str]]]  # empty if they cannot be had just now

    async def offer_new(self) -> None:
        async with self.db.connection() as conn:
            repairs = await article_drafts.unconsidered_repairs(
                conn, self.office.now() - _OFFERED_WITHIN
            )
        for repair in repairs:
            await self._consider(repair)

    async def publish_approved(self) -> None:
        """Publishing replaces by id, so it is safe to do twice, as after a crash."""
        async with self.db.connection() as conn:
            approved = await article_drafts.approved(conn)
        for draft in approved:
            published = replace(await self._checked_again(draft), status="published")
            await publish_articles(self.db, self.embedder, [published.article])
            async with self.db.transaction() as conn:
                await _store(conn, draft, published)

    async def _consider(self, repair: Repair) -> None:
        async with self.db.connection() as conn:
            dossier = await dossiers.get(conn, repair.case_id)
            done = repair.outbreak_id and await article_drafts.outbreak_has_one(
                conn, repair.outbreak_id
            )
        sources = _sources(dossier, repair) if dossier and not done else None
        if not dossier or not sources or await self._is_covered(dossier, sources[0]):
            await self._pass_over(repair)
            return
        names = await self._names(dossier)
        if not names and self.office.now() - repair.closed_at < _WAIT_FOR_NAMES:
            return
        article = _written(dossier, *sources, _details(dossier, names))
        if not (article.symptoms and article.fix):
            await self._pass_over(repair)
            return
        async with self.db.transaction() as conn:
            await self._offer(conn, repair, article, sources)

    async def _offer(
        self, conn: Connection, repair: Repair, article: Article, sources: tuple[Entry, Entry]
    ) -> None:
        await cases.lock(conn, repair.case_id)
        dossier = await dossiers.get(conn, repair.case_id)
        unchanged = dossier is not None and _sources(dossier, repair) == sources
        if unchanged and await article_drafts.offer(
            conn, repair, article, [each.id for each in sources]
        ):
            to = notices.owners_addresses(self.office.team(), sources[1].author)
            await outbox.add(
                conn, outbox.Kind.ARTICLE_DRAFT, repair.ticket_id, *to, case_id=repair.case_id
            )

    async def _pass_over(self, repair: Repair) -> None:
        async with self.db.connection() as conn:
            await article_drafts.pass_over(conn, repair.ticket_id)

    async def _is_covered(self, dossier: Dossier, problem: Entry) -> bool:
        """An article that was given and still left a ticket did not cover it."""
        given = [fix.article_id for fix in dossier.fixes]
        found = await search(self.db, self.embedder, problem.text, dossier.case.product, given)
        return found.band == "sure"

    async def _checked_again(self, draft: Draft) -> Draft:
        """Staff may add a link or a number of the shop's own, but not put back the customer's."""
        async with self.db.connection() as conn:
            ticket = await tickets.get(conn, draft.ticket_id)
            dossier = await dossiers.get(conn, ticket.case_id) if ticket else None
        known = _details(dossier, await self._names(dossier)) if dossier else set()
        return replace(
            draft,
            product=redaction.without(draft.product, known),
            title=redaction.without(draft.title, known),
            symptoms=redaction.without(draft.symptoms, known),
            fix=redaction.without(draft.fix, known),
        )

    async def _names(self, dossier: Dossier) -> list[str]:
        return await self.names_of(dossier.user_id) if dossier.user_id else []


async def offered(conn: Connection, ticket_id: int) -> Draft:
    draft = await article_drafts.get(conn, ticket_id)
    if draft is None or draft.status != "offered":
        raise RefusedError(
            "This draft has been published or discarded already. Nothing has changed."
        )
    return draft


async def revise(conn: Connection, draft: Draft, revised: Draft, version: int, by: str) -> None:
    """A member of staff's edit or decision, which applies to the version that they saw."""
    revised = replace(revised, version=version + 1, decided_by=by)
    if not (draft.version == version and await _store(conn, draft, revised)):
        raise RefusedError("The draft has been edited since. Nothing has changed: read it again.")


async def _store(conn: Connection, old: Draft, new: Draft) -> bool:
    stored = await article_drafts.replace(conn, old, new)
    if stored:
        await outbox.refresh(conn, outbox.Kind.ARTICLE_DRAFT, old.ticket_id)
    return stored


def _sources(dossier: Dossier, repair: Repair) -> tuple[Entry, Entry] | None:
    """The problem and its outcome. A hazard or a legal threat must never get an instant answer."""
    problem = dossier.problem
    outcome = next((entry for entry in dossier.story if entry.id == repair.outcome_id), None)
    if problem and problem.states_fault and outcome and not dossier.case.hold:
        return problem, outcome
    return None


def _details(dossier: Dossier, names: Collection[str]) -> set[str]:
    said = [entry.text[:_TEXT_LIMIT] for entry in dossier.entries if entry.kind == "reported"]
    serial = dossier.device.serial if dossier.device else None
    return {
        *redaction.name_forms(names),
        *redaction.details_in(said),
        *(ticket.reference for ticket in dossier.tickets),
        *filter(None, [serial, dossier.user_id]),
    }


def _written(dossier: Dossier, problem: Entry, outcome: Entry, known: set[str]) -> Article:
    said = _GREETING.sub("", redaction.redact(problem.text[: 2 * _TEXT_LIMIT], known))
    symptoms = excerpt(said[:1].upper() + said[1:], _TEXT_LIMIT)
    sentences = re.split(r"(?<=[.!?])\s+", symptoms)
    telling = max(sentences, key=lambda sentence: (states_fault(sentence), is_specific(sentence)))
    title = re.sub(r"(?i)^(?:my|our|the) ", "", telling).rstrip(".!?")
    return Article(
        id="",
        product=redaction.redact(dossier.case.product or "", known).lower(),
        title=excerpt(title[:1].upper() + title[1:], TITLE_LIMIT // 2),
        symptoms=symptoms,
        fix=redaction.redact(outcome.text, known),
    )
