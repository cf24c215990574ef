"""Bringing one ticket and its issue into step. Each run does all that waits, in both directions.

A tracker has no idempotency key. So a write is put on record before it is made, and after a doubt
it is looked for, and not made again until the first attempt can no longer take effect.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace

from bot.context import Bot
from bot.outside import issue_text
from bot.outside.calls import UNANSWERED_DOUBT_SECONDS, OutsideError
from bot.outside.tracker import Tracker
from graph.desk import tracking
from graph.desk.lifecycle import GoneError, Lifecycle
from graph.desk.tracking import Issue
from kb.cases.dossiers import Dossier
from kb.cases.tickets import Ticket
from kb.desk import issue_links
from kb.desk.issue_links import Link, OvertakenError
from kb.messaging import outbox
from kb.messaging.dispatches import Dispatch
from kb.messaging.outbox import Kind


async def sync(bot: Bot, tracker: Tracker, dispatch: Dispatch) -> None:
    async with bot.db.connection() as conn:
        link = await issue_links.get(conn, dispatch.ticket_id)
    try:
        with suppress(GoneError):
            if link:
                await _Sync(bot, tracker, link).run()
    except OvertakenError:
        raise OutsideError("overtaken by another worker") from None


@dataclass
class _Sync:
    bot: Bot
    tracker: Tracker
    link: Link

    async def run(self) -> None:
        issue = await self.tracker.read(self.link.issue_id or await self._create())
        dossier, ticket = await self._follow(issue)
        closed = ticket.status == "closed"
        has_turned = closed != self.link.closed_here
        comments = issue_text.messages(dossier, ticket)
        if has_turned and closed:
            comments |= issue_text.closing(dossier, ticket)
        for mark, text in comments.items():
            await self._comment(issue, mark, text)
        if has_turned:
            await self._move(issue, ticket)
        await self._save(replace(self.link, asked=None))

    async def _create(self) -> str:
        async with self.bot.db.transaction() as conn:
            life = await Lifecycle.of_ticket(conn, self.bot.office, self.link.ticket_id, None)
        assert life.ticket
        new = await issue_text.new_issue(self.bot, self.link, life.dossier, life.ticket)
        issue = await self.tracker.find(new, self.link.created_at) if self.link.asked else None
        if issue is None:
            prepared = await self.tracker.prepare(new)
            first = list(issue_text.messages(life.dossier, life.ticket))[:1]
            self.link = replace(self.link, sent=first)
            async with self._asking(new.mark):
                issue = await self.tracker.create(prepared)
        async with self.bot.db.transaction() as conn:
            made = replace(self.link, issue_id=issue.id, key=issue.key, url=issue.url)
            self.link = await issue_links.save(conn, made)
            await outbox.refresh(conn, Kind.TICKET_CARD, made.ticket_id)
        return issue.id

    async def _follow(self, issue: Issue) -> tuple[Dossier, Ticket]:
        async with self.bot.db.transaction() as conn:
            life = await Lifecycle.of_ticket(conn, self.bot.office, self.link.ticket_id, None)
            # Saving fails if another worker has been here, which undoes what was just done twice.
            self.link = await issue_links.save(conn, await tracking.follow(life, self.link, issue))
        assert life.ticket
        return life.dossier, life.ticket

    async def _comment(self, issue: Issue, mark: str, text: str) -> None:
        if mark in self.link.sent:
            return
        if not any(mark in each.text for each in issue.comments):
            async with self._asking(mark):
                await self.tracker.comment(issue.id, text)
        await self._save(replace(self.link, sent=[*self.link.sent, mark]))

    async def _move(self, issue: Issue, ticket: Ticket) -> None:
        closed = ticket.status == "closed"
        if closed != issue.closed:
            async with self._asking(tracking.move_to(closed=closed)):
                if closed:
                    await self.tracker.close(issue.id, ticket.outcome)
                else:
                    await self.tracker.reopen(issue.id)
        self.link = replace(self.link, closed_here=closed, closed_there=closed)

    @asynccontextmanager
    async def _asking(self, what: str) -> AsyncIterator[None]:
        if self.link.asked == what and self.link.in_doubt:
            raise OutsideError("waiting to see whether an unanswered request took effect")
        await self._save(replace(self.link, asked=what, in_doubt=False), UNANSWERED_DOUBT_SECONDS)
        try:
            yield
        except OutsideError as error:
            await self._save(self.link, error.doubt_seconds)
            raise

    async def _save(self, link: Link, doubt_seconds: float | None = None) -> None:
        async with self.bot.db.connection() as conn:
            self.link = await issue_links.save(conn, link, doubt_seconds)
