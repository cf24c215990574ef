"""A click, a shortcut, a command or a submitted dialog, and the ways to answer whoever made it."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from slack_bolt.async_app import AsyncAck, AsyncRespond

from bot.context import Bot
from bot.slack import blocks
from bot.slack.client import if_slack_answers
from bot.slack.inbound import Json, fit_to_store
from bot.slack.markup import escape
from graph.desk.access import RefusedError


@dataclass(frozen=True)
class Interaction:
    bot: Bot
    body: Json
    ack: AsyncAck
    respond: AsyncRespond

    @property
    def user(self) -> str:
        user_id: str = self.body.get("user_id") or self.body["user"]["id"]
        return user_id

    @property
    def value(self) -> Any:
        """What the view put in the button or the chosen option, or in the submitted dialog."""
        if self.body["type"] == "view_submission":
            return json.loads(self.body["view"]["private_metadata"])
        action = self.body["actions"][0]
        return json.loads((action.get("selected_option") or action)["value"])

    def field(self, name: str) -> Any:
        """A dialog's field: text, an option's value, a list of those, a user id, a date or None."""
        state = self.body["view"]["state"]["values"].get(name, {}).get(name, {})
        if "selected_options" in state:
            return [json.loads(option["value"]) for option in state["selected_options"] or []]
        if option := state.get("selected_option"):
            return json.loads(option["value"])
        picked = state.get("selected_user") or state.get("selected_date")
        return picked or fit_to_store(state.get("value") or "").strip() or None

    async def open(self, dialog: Json) -> None:
        """On top of the dialog that the click was in, if any."""
        in_dialog = (self.body.get("view") or {}).get("type") == "modal"
        show = self.bot.slack.views_push if in_dialog else self.bot.slack.views_open
        await show(trigger_id=self.body["trigger_id"], view=dialog)

    async def whisper(self, text: str) -> None:
        """Tells only them. `text` is mrkdwn, already escaped."""
        notice = blocks.dialog("Tellonce", [blocks.section(text)])
        if self.body.get("type") == "view_submission":
            await self.ack(response_action="update", view=notice)
        elif self.body.get("view"):
            await self.open(notice)
        elif not await self._whispered_in_thread(text):
            # Left unsaid, replace_original would put this in the card's place for everyone.
            await self.respond(text=text, response_type="ephemeral", replace_original=False)

    async def _whispered_in_thread(self, text: str) -> bool:
        """A response URL answers at the channel's top level, which a thread's reader misses."""
        message = self.body.get("message") or {}
        if (thread_ts := message.get("thread_ts")) in (None, message.get("ts")):
            return False
        async with if_slack_answers("not answered in the thread", seconds=1):
            await self.bot.slack.chat_postEphemeral(
                channel=self.body["channel"]["id"], user=self.user, thread_ts=thread_ts, text=text
            )
            return True
        return False

    async def refuse(self, refusal: RefusedError) -> None:
        """The one way to turn it down. In a dialog the reason stands under a field, which stays."""
        is_form = self.body.get("type") == "view_submission"
        shown = self.body["view"]["blocks"] if is_form else []
        if inputs := [block["block_id"] for block in shown if block["type"] == "input"]:
            errors = {refusal.field or inputs[0]: str(refusal)}
            await self.ack(response_action="errors", errors=errors)
        else:
            await self.whisper(escape(str(refusal)))


Handler = Callable[[Interaction], Awaitable[None]]
