"""Emptying one destination's outbox. Nothing is given up: a failure waits, and is tried again."""

import asyncio
from collections.abc import Awaitable, Callable

import psycopg
import structlog

from bot.context import Bot
from bot.leasing import Leasing, Work
from bot.outside.calls import OutsideError
from graph.desk import notices
from kb.db import is_outage
from kb.messaging import dispatches, outbox
from kb.messaging.dispatches import Destination, Dispatch
from kb.messaging.outbox import Kind

log = structlog.get_logger()

_AT_ONCE = 4
_POLL_SECONDS = 0.5
_ATTEMPT_SECONDS = 18
_LEASE_SECONDS = _ATTEMPT_SECONDS + 2
_FIRST_WAIT_SECONDS = 1
_GROWTH = 1.5
_LONGEST_WAIT_SECONDS = 300
_ATTEMPTS_BEFORE_NOTICE = 10  # over a minute, so that a receiver's restart troubles nobody


class Courier(Leasing):
    def __init__(
        self, bot: Bot, to: Destination, send: Callable[[Dispatch], Awaitable[None]]
    ) -> None:
        super().__init__(_AT_ONCE, _POLL_SECONDS)
        self._bot = bot
        self._to = to
        self._send = send

    async def lease(self, room: int) -> list[Work]:
        await self._bot.turns.let_pass()
        async with self._bot.db.connection() as conn:
            leased = await dispatches.lease(conn, self._to, room, _LEASE_SECONDS)
        return [self._deliver(dispatch) for dispatch in leased]

    async def _deliver(self, dispatch: Dispatch) -> None:
        with structlog.contextvars.bound_contextvars(dispatch=dispatch.id, to=self._to):
            try:
                if failure := await self._attempt(dispatch):
                    await self._postpone(dispatch, failure)
                else:
                    async with self._bot.db.connection() as conn:
                        await dispatches.finish(conn, dispatch)
            except psycopg.Error as error:  # its lease runs out, and it goes again
                log.warning("dispatch not recorded", error=type(error).__name__)

    async def _attempt(self, dispatch: Dispatch) -> OutsideError | None:
        try:
            async with asyncio.timeout(_ATTEMPT_SECONDS):
                await self._send(dispatch)
        except OutsideError as error:
            return error
        except TimeoutError:
            return OutsideError("out of time")
        except Exception as error:
            if is_outage(error):
                return OutsideError("database down")
            log.exception("dispatch failed")
            return OutsideError("internal fault")
        return None

    async def _postpone(self, dispatch: Dispatch, failure: OutsideError) -> None:
        log.warning("dispatch put off", error=str(failure))
        wait = _FIRST_WAIT_SECONDS * _GROWTH ** min(dispatch.attempts, 30)
        async with self._bot.db.transaction() as conn:
            await dispatches.postpone(
                conn, dispatch, min(wait, _LONGEST_WAIT_SECONDS), str(failure)
            )
            if failure.rest_seconds:
                await dispatches.rest(conn, self._to, failure.rest_seconds)
            if dispatch.attempts + 1 == _ATTEMPTS_BEFORE_NOTICE:
                await outbox.add(
                    conn,
                    Kind.UNDISPATCHED,
                    None,
                    *notices.supervisors_addresses(self._bot.team),
                    occasion=f"{self._to}:{self._bot.now().date()}",
                    args={"to": self._to, "error": str(failure)},
                )
