"""Emptying the outbox: leasing due posts, and deciding what a failure means for each."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from time import monotonic

import psycopg
import structlog

from bot import metrics
from bot.context import Bot
from bot.slack import SLACK_FAILURES, TIMEOUT_SECONDS, RateLimitedError, error_code
from bot.work.posting import ExposedError, OutOfTimeError, Posting
from bot.work.slack_errors import Handling, handling_of
from graph.desk import notices
from kb import outbox
from kb.outbox import Address, Post, State

log = structlog.get_logger()

LEASE_SECONDS = 25
_AT_ONCE = 16
_POLL_SECONDS = 0.25
_PLAINEST = 2
_LONGEST_WAIT_SECONDS = 30
# With the longest wait, a Slack that is failing gets about a day; an unknown code half a minute.
_ATTEMPTS = {Handling.WAIT: 3000, Handling.LOOK: 3000, Handling.UNKNOWN: 5}


class Delivery:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._woken = asyncio.Event()
        self._running: set[asyncio.Task[None]] = set()
        self._draining = False

    def wake(self) -> None:
        self._woken.set()

    def drain(self) -> None:
        """Has `run` return once nothing is due or on its way."""
        self._draining = True
        self.wake()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._woken.clear()
                post_by = monotonic() + LEASE_SECONDS - TIMEOUT_SECONDS - 2
                draining = self._draining and not self._running
                posts = await self._lease()
                if draining and not posts:
                    return
                for post in posts:
                    task = tasks.create_task(self._deliver(Posting(self._bot, post, post_by)))
                    self._running.add(task)
                    task.add_done_callback(self._ended)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL_SECONDS):
                        await self._woken.wait()

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        self.wake()

    async def _lease(self) -> list[Post]:
        try:
            async with self._bot.db.connection() as conn:
                return await outbox.lease(conn, _AT_ONCE - len(self._running), LEASE_SECONDS)
        except psycopg.OperationalError:
            return []

    async def _deliver(self, posting: Posting) -> None:
        try:
            await self._attempt(posting)
        except psycopg.Error as error:
            # Its lease runs out, and it is then looked for before it is posted.
            log.warning("post not recorded", post=posting.post.id, error=type(error).__name__)

    async def _attempt(self, posting: Posting) -> None:
        was_unsure = posting.post.unsure
        try:
            state = await posting.carry_out()
        except RateLimitedError as limit:
            await self._postpone(
                replace(posting.post, unsure=was_unsure), limit.seconds, "ratelimited"
            )
        except SLACK_FAILURES as error:
            await self._handle(posting.post, error_code(error), was_unsure)
        except OutOfTimeError:
            await self._postpone(posting.post, 0, "out_of_time")
        except ExposedError:
            await self._give_up(posting.post, "failed", "staff_channel_not_private")
        except psycopg.OperationalError:
            await self._postpone(posting.post, 1, "database_down")
        except Exception:
            log.exception("post failed", post=posting.post.id)
            await self._handle(posting.post, "internal_fault", was_unsure)
        else:
            async with self._bot.db.connection() as conn:
                await outbox.finish(conn, replace(posting.post, unsure=False), state)
            log.debug("post done", post=posting.post.id, kind=posting.post.kind, state=state)

    async def _handle(self, post: Post, code: str, was_unsure: bool) -> None:
        handling = handling_of(code)
        metrics.DELIVERY_FAILURES.labels(handling=handling).inc()
        log.warning("post refused", post=post.id, error=code, handling=handling.value)
        may_be_there = was_unsure or (post.unsure and handling in (Handling.LOOK, Handling.UNKNOWN))
        post = replace(post, unsure=may_be_there, attempts=post.attempts + 1)
        if handling is Handling.SIMPLIFY and post.plainness < _PLAINEST:
            await self._postpone(replace(post, plainness=post.plainness + 1), 0, code)
        elif post.attempts < _ATTEMPTS.get(handling, 0):
            await self._postpone(post, min(2 ** (post.attempts - 1), _LONGEST_WAIT_SECONDS), code)
        else:
            await self._give_up(post, "parked" if handling is Handling.PARK else "failed", code)

    async def _postpone(self, post: Post, seconds: float, code: str) -> None:
        async with self._bot.db.connection() as conn:
            await outbox.postpone(conn, post, seconds, code)

    async def _give_up(self, post: Post, state: State, code: str) -> None:
        team = self._bot.team
        to = notices.supervisors_addresses(team)
        if post.channel and post.channel == self._bot.settings.staff_channel:
            to = [Address(recipient=supervisor) for supervisor in team.supervisors]
        async with self._bot.db.transaction() as conn:
            if await outbox.finish(conn, post, state, code) and post.kind != "undelivered":
                for address in to:
                    await outbox.add(conn, "undelivered", post.id, address)
