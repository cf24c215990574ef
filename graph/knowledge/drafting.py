"""Drafting an article from what staff answered in a thread, or from the fix they closed with."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from graph.desk import notices
from graph.desk.office import Office
from graph.knowledge import anonymising
from graph.knowledge.anonymising import WAIT_FOR_NAMES, NamesOf
from graph.knowledge.search import search
from graph.language import redaction
from graph.language.cues import is_question, is_specific, states_fault
from graph.language.embedding import Embedder
from graph.language.reusable import reusable
from kb.cases import cases, dossiers
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry
from kb.db import Connection, Database
from kb.knowledge import article_drafts, staff_replies
from kb.knowledge.article_drafts import Offer, Repair
from kb.knowledge.articles import Article
from kb.messaging import channels, outbox
from kb.text import excerpt

TITLE_LIMIT = 150
_OFFERED_WITHIN = timedelta(days=3)


@dataclass(frozen=True)
class _Lesson:
    """What a member of staff told one customer, as far as it could help others."""

    ticket_id: int
    problem: Entry
    words: str
    author: str | None
    at: datetime
    outcome: Entry | None = None  # if the words closed the ticket
    outbreak_id: int | None = None

    @property
    def sources(self) -> list[Entry]:
        return [self.problem, *filter(None, [self.outcome])]


@dataclass(frozen=True)
class Drafting:
    db: Database
    office: Office
    embedder: Embedder
    names_of: NamesOf

    async def offer_new(self) -> None:
        since = self.office.now() - _OFFERED_WITHIN
        async with self.db.connection() as conn:
            await staff_replies.expire(conn, since)
            answered = await staff_replies.unconsidered_tickets(conn)
        for ticket_id in answered:
            await self._consider_thread(ticket_id)
        async with self.db.connection() as conn:
            repairs = await article_drafts.unconsidered_repairs(conn, since)
        for repair in repairs:
            await self._consider_repair(repair)

    async def _consider_thread(self, ticket_id: int) -> None:
        """Until staff touch the draft, it follows what they add to the thread, edit and delete."""
        async with self.db.connection() as conn:
            dossier = await anonymising.dossier_of(conn, ticket_id)
            replies = await staff_replies.of_ticket(conn, ticket_id)
        problem = _problem(dossier)
        parts = [
            (reply, words)
            for reply in replies
            if problem
            and is_question(problem.text)
            and (words := reusable(problem.text, reply.text))
        ]
        if dossier and problem and parts:
            last, whole = parts[-1][0], "\n".join(words for _, words in parts)
            if not await self._draft(
                dossier, _Lesson(ticket_id, problem, whole, last.author, last.at)
            ):
                return
        async with self.db.transaction() as conn:
            if not parts and await article_drafts.withdraw_untouched(conn, ticket_id):
                await outbox.refresh(conn, outbox.Kind.ARTICLE_DRAFT, ticket_id)
            await staff_replies.mark_considered(conn, ticket_id, replies)

    async def _consider_repair(self, repair: Repair) -> None:
        async with self.db.connection() as conn:
            dossier = await dossiers.get(conn, repair.case_id)
            done = repair.outbreak_id and await article_drafts.outbreak_has_one(
                conn, repair.outbreak_id
            )
        lesson = _lesson_of(dossier, repair) if dossier and not done else None
        if dossier and lesson and not await self._draft(dossier, lesson):
            return
        async with self.db.connection() as conn:
            await article_drafts.pass_over(conn, repair.ticket_id)

    async def _draft(self, dossier: Dossier, lesson: _Lesson) -> bool:
        """Offers it, if it is wanted. False if it must be considered again."""
        if await self._is_covered(dossier, lesson.problem):
            return True
        names = await anonymising.customers_names(dossier, self.names_of)
        if not names and self.office.now() - lesson.at < WAIT_FOR_NAMES:
            return False
        article = _written(dossier, lesson, anonymising.details(dossier, names))
        if not (article.symptoms and article.fix):
            return True
        async with self.db.transaction() as conn:
            return await self._offer(conn, lesson, article)

    async def _offer(self, conn: Connection, lesson: _Lesson, article: Article) -> bool:
        """False if its sources have changed meanwhile."""
        case_id, ticket_id = lesson.problem.case_id, lesson.ticket_id
        await cases.lock(conn, case_id)
        dossier = await dossiers.get(conn, case_id)
        if dossier is None or any(each not in dossier.story for each in lesson.sources):
            return False
        sources = [each.id for each in lesson.sources]
        article = replace(article, internal=await is_from_inside(conn, lesson.problem))
        if await article_drafts.offer(conn, Offer(ticket_id, article, sources, lesson.outbreak_id)):
            kind = outbox.Kind.ARTICLE_DRAFT
            await outbox.refresh(conn, kind, ticket_id)
            to = notices.owners_addresses(self.office.team(), lesson.author)
            await outbox.add(conn, kind, ticket_id, *to, case_id=case_id)
        return True

    async def _is_covered(self, dossier: Dossier, problem: Entry) -> bool:
        """An article that was given and still left a ticket did not cover it."""
        given, product = [fix.article_id for fix in dossier.fixes], dossier.case.product
        async with self.db.connection() as conn:
            internal = await is_from_inside(conn, problem) and problem.said_in_public
        found = await search(
            self.db, self.embedder, problem.text, product, given, internal=internal
        )
        return found.band == "sure"


async def is_from_inside(conn: Connection, problem: Entry) -> bool:
    """Only in a shared channel did staff write for outsiders to read."""
    channel = await channels.get(conn, problem.channel or "")
    return problem.said_in_public or channel is None or channel.audience != "shared"


def title_of(symptoms: str) -> str:
    sentences = re.split(r"(?<=[.!?])\s+", symptoms)
    telling = max(
        sentences, key=lambda each: (states_fault(each), is_question(each), is_specific(each))
    )
    title = re.sub(r"(?i)^(?:my|our|the) ", "", telling).rstrip(".!")
    return excerpt(title[:1].upper() + title[1:], TITLE_LIMIT // 2)


def _problem(dossier: Dossier | None) -> Entry | None:
    """A hazard or a legal threat must never get an instant answer."""
    problem = dossier.problem if dossier and not dossier.case.hold else None
    return problem if problem and problem.states_fault else None


def _lesson_of(dossier: Dossier, repair: Repair) -> _Lesson | None:
    problem = _problem(dossier)
    outcome = next((entry for entry in dossier.story if entry.id == repair.outcome_id), None)
    if not (problem and outcome and (words := reusable(problem.text, outcome.text))):
        return None
    return _Lesson(
        repair.ticket_id, problem, words, outcome.author, outcome.at, outcome, repair.outbreak_id
    )


def _written(dossier: Dossier, lesson: _Lesson, known: set[str]) -> Article:
    symptoms = anonymising.anonymous(lesson.problem, known)
    return Article(
        id="",
        product=redaction.redact(dossier.case.product or "", known).lower(),
        title=title_of(symptoms),
        symptoms=symptoms,
        fix=redaction.redact(lesson.words, known, spare_pages=True),
    )
