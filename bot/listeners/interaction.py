"""A click, a shortcut or a submitted dialog, and the ways to answer whoever made it."""

import json
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import structlog
from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncRespond

from bot.context import Bot
from bot.inbound import Json
from bot.slack import SLACK_FAILURES, error_code
from bot.views import blocks
from kb.text import storable

log = structlog.get_logger()


@dataclass(frozen=True)
class Interaction:
    bot: Bot
    body: Json
    ack: AsyncAck
    respond: AsyncRespond

    @property
    def user(self) -> str:
        user_id: str = self.body["user"]["id"]
        return user_id

    @property
    def value(self) -> Any:
        """What the view put in the button or the chosen option, or in the submitted dialog."""
        if self.body["type"] == "view_submission":
            return json.loads(self.body["view"]["private_metadata"])
        action = self.body["actions"][0]
        return json.loads((action.get("selected_option") or action)["value"])

    def field(self, name: str) -> Any:
        """A dialog's field: text, an option's value, a list of those, a user id, or None."""
        state = self.body["view"]["state"]["values"].get(name, {}).get(name, {})
        if "selected_options" in state:
            return [json.loads(option["value"]) for option in state["selected_options"] or []]
        if option := state.get("selected_option"):
            return json.loads(option["value"])
        return state.get("selected_user") or storable(state.get("value") or "").strip() or None

    async def open(self, dialog: Json) -> None:
        """On top of the dialog that the click was in, if any."""
        in_dialog = (self.body.get("view") or {}).get("type") == "modal"
        show = self.bot.slack.views_push if in_dialog else self.bot.slack.views_open
        await show(trigger_id=self.body["trigger_id"], view=dialog)

    async def whisper(self, text: str) -> None:
        """Tells only them. `text` is mrkdwn, already escaped."""
        notice = blocks.dialog("Tellonce", [blocks.section(text)])
        if self.body["type"] == "view_submission":
            await self.ack(response_action="update", view=notice)
        elif self.body.get("view"):
            await self.open(notice)
        else:
            # Left unsaid, replace_original would put this in the card's place for everyone.
            await self.respond(text=text, response_type="ephemeral", replace_original=False)

    async def reject(self, **errors: str) -> None:
        """Shows an error under each named field, and keeps what was typed."""
        await self.ack(response_action="errors", errors=errors)


Handler = Callable[[Interaction], Awaitable[None]]


def on_click(app: AsyncApp, bot: Bot, action_id: str | re.Pattern[str], handler: Handler) -> None:
    app.action(action_id)(_listener(bot, handler))


def on_submit(app: AsyncApp, bot: Bot, callback_id: str, handler: Handler) -> None:
    app.view(callback_id)(_listener(bot, handler))


def on_shortcut(app: AsyncApp, bot: Bot, callback_id: str, handler: Handler) -> None:
    app.shortcut(callback_id)(_listener(bot, handler))


def _listener(bot: Bot, handler: Handler) -> Callable[..., Awaitable[None]]:
    async def listener(ack: AsyncAck, body: Json, respond: AsyncRespond) -> None:
        await ack()  # sent only when this returns, so the handler can still replace it
        try:
            await handler(Interaction(bot, body, ack, respond))
        except SLACK_FAILURES as error:
            log.warning("interaction not answered", error=error_code(error))

    return listener
