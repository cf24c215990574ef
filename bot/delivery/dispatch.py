"""Emptying the outbox: leasing due posts, and deciding what a failure means for each."""

from collections.abc import Mapping
from dataclasses import replace
from time import monotonic

import psycopg
import structlog

from bot import metrics
from bot.context import Bot
from bot.delivery.posting import OutOfTimeError, Posting
from bot.leasing import Leasing, Work
from bot.precedence import Urgent
from bot.registry import Renderer
from bot.slack.client import SLACK_FAILURES, TIMEOUT_SECONDS, RateLimitedError, error_code
from bot.slack.errors import Handling, handling_of
from graph.desk import notices, replying
from kb.db import is_outage
from kb.messaging import outbox
from kb.messaging.outbox import Kind, Post, State

log = structlog.get_logger()

LEASE_SECONDS = 25
_AT_ONCE = 16
_POLL_SECONDS = 0.25
_REPLY_SECONDS = 0.05
_PLAINEST = 2
_FIRST_WAIT_SECONDS = 1
_LONGEST_WAIT_SECONDS = 30
# With the longest wait, a Slack that is failing gets about a day; an unknown code 15 seconds.
_ATTEMPTS = {Handling.WAIT: 3000, Handling.LOOK: 3000, Handling.UNKNOWN: 5}


class Delivery(Leasing):
    def __init__(self, bot: Bot, renderers: Mapping[Kind, Renderer]) -> None:
        super().__init__(_AT_ONCE, _POLL_SECONDS)
        self._bot = bot
        self._renderers = renderers
        self._replies = Urgent(rush_from=1, longest_wait=_REPLY_SECONDS)

    async def lease(self, room: int) -> list[Work]:
        post_by = monotonic() + LEASE_SECONDS - TIMEOUT_SECONDS - 2
        async with self._bot.db.connection() as conn:
            wait = self._bot.turns.asks_to_wait
            posts = await outbox.lease(conn, room, LEASE_SECONDS, cards_wait=wait)
        posts.sort(key=lambda post: post.kind != Kind.REPLY)
        return [self._in_turn(Posting(self._bot, each, self._renderers, post_by)) for each in posts]

    async def _in_turn(self, posting: Posting) -> None:
        """Staff's cards are slow to draw, and the customer should not wait for that."""
        if posting.post.kind == Kind.REPLY:
            with self._replies.doing():
                await self._deliver(posting)
        else:
            await self._replies.let_pass()
            await self._deliver(posting)

    async def _deliver(self, posting: Posting) -> None:
        with structlog.contextvars.bound_contextvars(turn=posting.post.turn, post=posting.post.id):
            try:
                if not await self._attempt(posting):
                    # This process stalled and another took over, so both may have written.
                    async with self._bot.db.connection() as conn:
                        await outbox.recheck(conn, posting.post, 0)
            except psycopg.Error as error:
                # Its lease runs out, and it is then looked for before it is posted.
                log.warning("post not recorded", error=type(error).__name__)

    async def _attempt(self, posting: Posting) -> bool:
        """False if the lease had been lost by the end."""
        try:
            state = await posting.carry_out()
        except RateLimitedError as limit:
            return await self._postpone(posting.post, limit.seconds, "ratelimited")
        except SLACK_FAILURES as error:
            return await self._handle(posting.post, error_code(error))
        except OutOfTimeError:
            return await self._postpone(posting.post, 0, "out_of_time")
        except Exception as error:
            if is_outage(error):
                return await self._postpone(posting.post, 1, "database_down")
            log.exception("post failed")
            return await self._handle(posting.post, "internal_fault")
        log.info("post done", kind=posting.post.kind, state=state)
        if posting.finished:
            return True
        if state == "dropped" and posting.post.kind == Kind.REPLY and posting.post.ts is None:
            async with self._bot.db.transaction() as conn:
                await replying.fall_back_to_dm(conn, posting.post.ref or 0)
                return await outbox.finish(conn, posting.post, state)
        async with self._bot.db.connection() as conn:
            return await outbox.finish(conn, posting.post, state)

    async def _handle(self, post: Post, code: str) -> bool:
        handling = handling_of(code)
        metrics.DELIVERY_FAILURES.labels(handling=handling).inc()
        log.warning("post refused", error=code, handling=handling.value)
        post = replace(post, attempts=post.attempts + 1)
        if handling is Handling.SIMPLIFY and post.plainness < _PLAINEST:
            return await self._postpone(replace(post, plainness=post.plainness + 1), 0, code)
        if post.attempts < _ATTEMPTS.get(handling, 0):
            wait = min(_FIRST_WAIT_SECONDS * 2 ** min(post.attempts - 1, 8), _LONGEST_WAIT_SECONDS)
            return await self._postpone(post, wait, code)
        if handling is not Handling.PARK and self._is_news_for_the_staff_channel(post):
            return await self._divert_to_supervisors(post, code)
        return await self._give_up(post, "parked" if handling is Handling.PARK else "failed", code)

    def _is_news_for_the_staff_channel(self, post: Post) -> bool:
        is_new = post.ts is None and post.thread_ts is None
        return (
            is_new and post.recipient is None and post.channel == self._bot.settings.staff_channel
        )

    async def _divert_to_supervisors(self, post: Post, code: str) -> bool:
        async with self._bot.db.transaction() as conn:
            await outbox.copy_to(conn, post, self._bot.team.supervisors)
            return await outbox.finish(conn, post, "dropped", code)

    async def _postpone(self, post: Post, seconds: float, code: str) -> bool:
        async with self._bot.db.connection() as conn:
            return await outbox.postpone(conn, post, seconds, code)

    async def _give_up(self, post: Post, state: State, code: str) -> bool:
        if post.kind == Kind.REACTION:  # nobody need hear of a mark that is missing
            async with self._bot.db.connection() as conn:
                return await outbox.finish(conn, post, "dropped", code)
        to = notices.supervisors_addresses(self._bot.team)
        # A parked post is tried again by itself, and is worth only one notice.
        occasion = state if state == "parked" else str(post.lease)
        async with self._bot.db.transaction() as conn:
            finished = await outbox.finish(conn, post, state, code)
            if finished and post.kind != Kind.UNDELIVERED:
                await outbox.add(conn, Kind.UNDELIVERED, post.id, *to, occasion=occasion)
        return finished
