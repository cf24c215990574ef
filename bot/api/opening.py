"""Opening a ticket: a job is logged, once for each key, and its turn is waited for."""

import asyncio
from http import HTTPStatus
from time import monotonic

from bot.api.errors import ApiError
from bot.api.operation import IDEMPOTENCY_KEY, Call
from bot.api.shapes import Opening
from bot.context import Bot
from bot.slack.client import SLACK_FAILURES, error_code, is_active_person
from graph.desk.logged_jobs import log_job
from kb.messaging import api_requests
from kb.messaging.inbox import Job

WAIT_SECONDS = 25  # a router in front, such as Heroku's, gives up at 30
_LOOK_SECONDS = 0.05
_SLACK_SECONDS = 2


async def open_ticket(call: Call[Opening]) -> int:
    """Gives the ticket's id."""
    if not await _may_be_a_customer(call.bot, call.given.customer):
        raise ApiError(HTTPStatus.NOT_FOUND, "`customer` is no person with an active account.")
    return await _ticket_of(call.bot, await _log_once(call))


async def _may_be_a_customer(bot: Bot, user_id: str) -> bool:
    """While Slack cannot say, they may: a ticket too many is better than one lost."""
    try:
        async with asyncio.timeout(_SLACK_SECONDS):
            return is_active_person((await bot.slack.users_info(user=user_id))["user"])
    except SLACK_FAILURES as error:
        return error_code(error) != "user_not_found"


async def _log_once(call: Call[Opening]) -> int:
    """Gives the job's id in the inbox."""
    asked, body = call.given, call.given.model_dump_json()
    async with call.bot.db.transaction() as conn:
        await api_requests.take_turns(conn)
        earlier = await api_requests.find(conn, call.key, body) if call.key else None
        if earlier is None:
            job = Job(by=asked.by, category="unknown", priority=asked.priority)
            arrival = await log_job(conn, call.bot.office, asked.customer, asked.text, job)
            return await api_requests.record(conn, arrival, call.key, body)
    if not earlier.asked_the_same:
        raise ApiError(HTTPStatus.CONFLICT, f"This {IDEMPOTENCY_KEY} came with another body.")
    return earlier.inbox_id


async def _ticket_of(bot: Bot, inbox_id: int) -> int:
    deadline = monotonic() + WAIT_SECONDS
    while monotonic() < deadline:
        async with bot.db.connection() as conn:
            progress = await api_requests.progress(conn, inbox_id)
        if progress and progress.ticket_id:
            return progress.ticket_id
        if not (progress and progress.waiting):
            raise ApiError(HTTPStatus.CONFLICT, "This was taken in, but has no ticket on record.")
        await asyncio.sleep(_LOOK_SECONDS)
    raise ApiError(
        HTTPStatus.SERVICE_UNAVAILABLE,
        f"It is stored, and its ticket will open. Repeat the {IDEMPOTENCY_KEY} to get it.",
    )
