"""The Bolt app: one module a feature. A listener stores and returns, within Slack's 3 seconds."""

import logging

import psycopg
import structlog
from slack_bolt.async_app import AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_bolt.error import BoltUnhandledRequestError
from slack_bolt.response import BoltResponse

from bot.context import Bot
from bot.inbound import MALFORMED
from bot.listeners import (
    article_drafts,
    corrections,
    doubts,
    drafts,
    fixes,
    history,
    home,
    messages,
    outbreaks,
    reviews,
    shortcuts,
    team,
    tickets,
    workspace,
)

log = structlog.get_logger()

FEATURES = (
    messages,
    workspace,
    fixes,
    doubts,
    reviews,
    tickets,
    drafts,
    home,
    team,
    shortcuts,
    history,
    corrections,
    outbreaks,
    article_drafts,
)


def build_app(bot: Bot) -> AsyncApp:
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
    for feature in FEATURES:
        feature.register(app, bot)
    return app


async def _on_error(error: Exception) -> BoltResponse:
    """Slack retries whatever is not acknowledged, which helps only if we failed."""
    if isinstance(error, BoltUnhandledRequestError):
        return BoltResponse(status=200)
    log.error("listener failed", exc_info=error)
    return BoltResponse(status=400 if isinstance(error, (*MALFORMED, psycopg.DataError)) else 500)
