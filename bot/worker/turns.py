"""The job that runs under a customer's lock: their decided reviews, then their messages."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from time import monotonic

import structlog

from bot import metrics
from bot.context import Bot
from bot.judging import Judging
from bot.worker.heard import shown_as_heard
from bot.worker.metering import metered
from graph.services import Services
from graph.state import SupersededError
from graph.turn.contact import form_contact
from graph.turn.deletions import drop_deleted
from graph.turn.handover import hand_over, hand_over_review
from graph.workflow import Workflow
from kb.cases import reviews
from kb.cases.reviews import Review
from kb.db import Connection, is_outage
from kb.messaging import inbox
from kb.messaging.inbox import Item

log = structlog.get_logger()

ATTEMPTS = 3
TURN_SECONDS = 30
_MESSAGES_A_TURN = 50
# For this long a turn starts afresh when the customer writes again; after it, the reply is due.
_REFOLD_SECONDS = 3


@dataclass(frozen=True)
class Turns:
    bot: Bot
    judging: Judging
    services: Services
    workflow: Workflow
    on_reply: Callable[[], None]

    async def run(self, user_id: str) -> None:
        """Whatever it raises, the queue runs it again, and holds up nobody else meanwhile."""
        with self.bot.turns.doing():
            await self.bot.acknowledgements.let_pass()
            await self._do_what_waits(user_id)

    async def _do_what_waits(self, user_id: str) -> None:
        async with self.bot.db.connection() as conn:
            due = await reviews.needing_work(conn, user_id)
        for review in due:
            async with self._attempt(partial(reviews.count_failure, review_id=review.id)):
                await self._resume(review)
        began = monotonic()
        while waiting := await self._waiting(user_id):
            with suppress(SupersededError):
                async with self._attempt(partial(inbox.count_failure, item_id=waiting[0].id)):
                    await self._take_turn(waiting, monotonic() - began)
                began = monotonic()

    @asynccontextmanager
    async def _attempt(
        self, count_failure: Callable[[Connection], Awaitable[None]]
    ) -> AsyncIterator[None]:
        structlog.contextvars.unbind_contextvars("turn")
        try:
            async with asyncio.timeout(TURN_SECONDS + self.judging.model_seconds):
                yield
        except Exception as error:
            if not (isinstance(error, SupersededError) or is_outage(error)):
                log.exception("turn failed")
                metrics.TURN_FAILURES.inc()
                async with self.bot.db.connection() as conn:
                    await count_failure(conn)
            raise
        self.on_reply()

    async def _resume(self, review: Review) -> None:
        _log_as(review.turn_id)
        if review.failures >= ATTEMPTS:
            await hand_over_review(self.services, review, barest=review.failures > ATTEMPTS)
            log.error("review went on without its turn", review=review.id)
            return
        await self.workflow.resume(review)
        log.info("review resumed", review=review.id, status=review.status)

    async def _waiting(self, user_id: str) -> list[Item]:
        async with self.bot.db.connection() as conn:
            return await inbox.waiting(conn, user_id, _MESSAGES_A_TURN)

    async def _take_turn(self, waiting: list[Item], seconds_spent: float) -> None:
        first = waiting[0]
        if seconds_spent > TURN_SECONDS + self.judging.model_seconds:
            raise TimeoutError  # it is superseded every time
        if first.deleted:
            await drop_deleted(self.services, first)
        elif first.failures >= ATTEMPTS:
            # Reading it may be the very thing that fails, so that is tried only once more.
            await hand_over(self.services, first, may_read=first.failures == ATTEMPTS)
            metrics.ROUTES.labels(route="handed_over").inc()
            log.error("turn handed to a person", inbox=first.id)
        elif first.failures == ATTEMPTS - 1:  # the fault may lie in a later message of its burst
            await self._answer([first], may_refold=False)
        else:
            await self._answer(waiting, may_refold=seconds_spent < _REFOLD_SECONDS)

    async def _answer(self, waiting: list[Item], may_refold: bool) -> None:
        contact = await form_contact(self.services, waiting, may_refold=may_refold)
        if contact is None:
            async with self.bot.db.connection() as conn:
                await inbox.settle(conn, [[waiting[0].id, waiting[0].revision]], "ignore")
            return
        _log_as(contact.turn_id)
        async with (
            shown_as_heard(self.bot.slack, contact, by_model=self.judging.model is not None),
            metered(self.bot, self.judging, contact.lead.inbox_id),
        ):
            plan = await self.workflow.run(contact)
            self.on_reply()  # it must not wait until the eyes are taken away
            log.info("turn done", inbox=waiting[0].id, route=plan.action, hold=plan.hold)
        metrics.ROUTES.labels(route=plan.action).inc()


def _log_as(turn_id: str) -> None:
    # Logs leave out the user id, so that erasing a person leaves nothing to find in them.
    structlog.contextvars.bind_contextvars(turn=turn_id.partition(":")[2])
