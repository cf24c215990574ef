"""The job that runs under a customer's lock: their decided reviews, then their messages."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

import psycopg
import structlog

from bot import metrics
from bot.context import Bot
from bot.judging import Judging
from bot.work.contacts import form_contact
from bot.work.deletions import drop_deleted
from bot.work.handover import hand_over
from graph.state import SupersededError
from graph.workflow import Workflow
from kb import inbox, reviews
from kb.inbox import Item

log = structlog.get_logger()

ATTEMPTS = 3
TURN_SECONDS = 60
_MESSAGES_A_TURN = 50
# For this long a turn starts afresh when the customer writes again; after it, the reply is due.
_REFOLD_SECONDS = 3


@dataclass(frozen=True)
class Turns:
    bot: Bot
    judging: Judging
    workflow: Workflow
    on_reply: Callable[[], None]

    async def run(self, user_id: str) -> None:
        """Whatever it raises, the queue runs it again, and holds up nobody else meanwhile."""
        await self._resume_reviews(user_id)
        began = monotonic()
        while waiting := await self._waiting(user_id):
            try:
                await self._take_turn(waiting, monotonic() - began < _REFOLD_SECONDS)
            except SupersededError:
                if monotonic() - began > TURN_SECONDS:
                    await self._count_failure(waiting[0])
                continue
            self.on_reply()
            began = monotonic()

    async def _resume_reviews(self, user_id: str) -> None:
        async with self.bot.db.connection() as conn:
            due = await reviews.needing_work(conn, user_id)
        for review in due:
            with structlog.contextvars.bound_contextvars(turn=review.turn_id.partition(":")[2]):
                async with asyncio.timeout(TURN_SECONDS):
                    await self.workflow.resume(review)
                log.info("review resumed", review=review.id, status=review.status)
            self.on_reply()

    async def _waiting(self, user_id: str) -> list[Item]:
        async with self.bot.db.connection() as conn:
            return await inbox.waiting(conn, user_id, _MESSAGES_A_TURN)

    async def _take_turn(self, waiting: list[Item], may_refold: bool) -> None:
        first = waiting[0]
        if first.deleted:
            await drop_deleted(self.bot, first)
            return
        if first.failures >= ATTEMPTS:
            await hand_over(self.bot, self.judging.judge.local, first)
            return
        try:
            async with asyncio.timeout(TURN_SECONDS):
                await self._answer(waiting, may_refold)
        except (SupersededError, psycopg.OperationalError):
            raise  # neither is this message's fault
        except Exception:
            log.exception("turn failed", inbox=first.id)
            await self._count_failure(first)
            raise

    async def _answer(self, waiting: list[Item], may_refold: bool) -> None:
        local = self.judging.judge.local
        contact = await form_contact(self.bot, local, waiting, may_refold=may_refold)
        if contact is None:
            async with self.bot.db.connection() as conn:
                await inbox.settle(conn, [[waiting[0].id, waiting[0].revision]], "ignore")
            return
        # Logs leave out the user id, so that erasing a person leaves nothing to find in them.
        turn = contact["turn_id"].partition(":")[2]
        with structlog.contextvars.bound_contextvars(turn=turn), self.judging.time_limit():
            plan = await self.workflow.run(contact)
            log.info("turn done", inbox=waiting[0].id, route=plan["action"], hold=plan["hold"])
        metrics.ROUTES.labels(route=plan["action"]).inc()

    async def _count_failure(self, item: Item) -> None:
        metrics.TURN_FAILURES.inc()
        async with self.bot.db.connection() as conn:
            await inbox.count_failure(conn, item.id)
