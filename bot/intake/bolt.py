"""The Bolt app, built from what the features have registered."""

import logging
from collections.abc import Awaitable, Callable

import psycopg
import structlog
from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncRespond
from slack_bolt.authorization import AuthorizeResult
from slack_bolt.error import BoltUnhandledRequestError
from slack_bolt.response import BoltResponse

from bot.context import Bot
from bot.interaction import Interaction
from bot.registry import Listener, Registry
from bot.slack.client import if_slack_answers
from bot.slack.inbound import MALFORMED, Json
from graph.desk.access import RefusedError

log = structlog.get_logger()

BoltListener = Callable[..., Awaitable[None]]


def build_app(bot: Bot, registry: Registry) -> AsyncApp:
    # Left to itself Bolt asks auth.test on the first event, and acks it even if that fails.
    async def authorize() -> AuthorizeResult:
        return AuthorizeResult(
            enterprise_id=bot.identity.enterprise_id,
            team_id=bot.identity.team_id,
            bot_token=bot.slack.token,
            bot_id=bot.identity.bot_id,
            bot_user_id=bot.identity.user_id,
        )

    bolt_log = logging.getLogger("slack_bolt.tellonce")
    bolt_log.setLevel(logging.ERROR)
    app = AsyncApp(
        name="tellonce",
        logger=bolt_log,
        client=bot.slack,
        authorize=authorize,
        process_before_response=True,  # so that nothing is acknowledged before it is stored
        raise_error_for_unhandled_request=True,
        request_verification_enabled=False,  # bot.web does it, before the body is parsed
    )
    app.error(_on_error)
    for name, on_event in registry.events.items():
        app.event(name)(_hearing(bot, on_event))
    for listener in registry.listeners:
        getattr(app, listener.kind)(listener.name)(_answering(bot, registry, listener))
    return app


def _hearing(bot: Bot, on_event: Callable[[Bot, Json], Awaitable[None]]) -> BoltListener:
    async def hear(body: Json) -> None:
        await on_event(bot, body)

    return hear


def _answering(bot: Bot, registry: Registry, listener: Listener) -> BoltListener:
    async def answer(ack: AsyncAck, body: Json, respond: AsyncRespond) -> None:
        await ack()  # sent only when this returns, so the handler can still replace it
        interaction = Interaction(bot, body, ack, respond)
        async with if_slack_answers("interaction not answered", seconds=None):
            await _handle(listener, interaction)
            for follow in registry.after_interaction:
                await follow(interaction)

    return answer


async def _handle(listener: Listener, interaction: Interaction) -> None:
    try:
        if listener.only:
            listener.only(interaction.bot.team, interaction.user)
        await listener.handler(interaction)
    except RefusedError as refusal:
        await interaction.refuse(refusal)


async def _on_error(error: Exception) -> BoltResponse:
    """Slack retries whatever is not acknowledged, which helps only if we failed."""
    if isinstance(error, BoltUnhandledRequestError):
        return BoltResponse(status=200)
    log.error("listener failed", exc_info=error)
    return BoltResponse(status=400 if isinstance(error, (*MALFORMED, psycopg.DataError)) else 500)
