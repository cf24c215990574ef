"""Webhooks, in the Standard Webhooks format."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

import aiohttp
from standardwebhooks.webhooks import EmptyWebhookSecretError, Webhook

from bot.context import Bot
from bot.outside.calls import calling, require_success
from bot.outside.courier import Courier
from bot.settings import Settings
from kb.errors import UserError
from kb.messaging.dispatches import Dispatch
from kb.reports import ticket_list

_TIMEOUT = aiohttp.ClientTimeout(total=15)


@dataclass(frozen=True)
class Receiver:
    url: str
    signer: Webhook

    @classmethod
    def chosen(cls, settings: Settings) -> Self | None:
        if settings.webhook_url is None:
            return None
        secret = settings.webhook_secret.get_secret_value() if settings.webhook_secret else ""
        try:
            return cls(settings.webhook_url, Webhook(secret))
        except (ValueError, EmptyWebhookSecretError):
            raise UserError(
                "TELLONCE_WEBHOOK_SECRET must be set beside TELLONCE_WEBHOOK_URL, to whsec_ and "
                "then base64, such as the output of `openssl rand -base64 32`."
            ) from None

    def headers(self, message_id: str, body: str) -> dict[str, str]:
        now = datetime.now(UTC)  # of this attempt, by the clock that the receiver checks it against
        return {
            "content-type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self.signer.sign(message_id, now, body),
        }


async def send_webhooks(bot: Bot, receiver: Receiver) -> None:
    """Runs until cancelled."""

    async def send(dispatch: Dispatch) -> None:
        if body := await _body(bot, dispatch):
            headers = receiver.headers(f"msg_{dispatch.token.hex}", body)
            async with calling(session, "POST", receiver.url, data=body, headers=headers) as answer:
                require_success(answer)

    async with aiohttp.ClientSession(timeout=_TIMEOUT) as session:
        await Courier(bot, "webhook", send).run()


async def _body(bot: Bot, dispatch: Dispatch) -> str | None:
    """The ticket's state is that of the event. People's words are read now, if they stand."""
    async with bot.db.connection() as conn:
        found = await ticket_list.get_many(conn, [dispatch.ticket_id])
    if not found:
        return None
    event = dispatch.args
    ticket = found[0].as_json() | event["facts"]
    if ticket["status"] != found[0].status:  # it has been closed or reopened since
        ticket["resolution"] = None
    return json.dumps({"type": event["type"], "timestamp": event["timestamp"], "data": ticket})
