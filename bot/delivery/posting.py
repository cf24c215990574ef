"""Getting one outbox row into Slack, once. Slack has no idempotency key, so we look."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any

import structlog
from slack_sdk.errors import SlackApiError

from bot.context import Bot
from bot.registry import Renderer
from bot.slack.blocks import Message, Rendered, Unsaid, blanked
from bot.slack.client import SLACK_FAILURES, error_code
from bot.slack.errors import may_have_acted, will_pass
from kb.messaging import channels, outbox
from kb.messaging.outbox import Kind, Post, State

log = structlog.get_logger()

RECHECK_SECONDS = 20

_NOTED = "memo"  # a check mark would read as a yes
_EVENT_TYPE = "tellonce_post"
_INERT: dict[str, Any] = {"parse": "none", "link_names": False}


class OutOfTimeError(Exception):
    """The lease is nearly over, so another worker may be about to take the post."""


@dataclass
class Posting:
    """`post` follows what is known as it goes, so that a failure can be recorded as it stands."""

    bot: Bot
    post: Post
    renderers: Mapping[Kind, Renderer]
    post_by: float  # on the monotonic clock
    finished: bool = False  # its lease has been ended already

    async def carry_out(self) -> State:
        if self.post.kind == Kind.REACTION:
            return await self._react()
        channel = self.post.channel or await self.bot.directory.dm_channel(
            self.post.recipient or ""
        )
        if self.post.unsure:
            await self._look_for_it(channel)
        rendered = await self.renderers[self.post.kind](self.bot, self.post)
        if isinstance(rendered, Message) and await self._is_exposed(channel):
            await self._divert_to_supervisors()
            rendered = Unsaid.BLANK
        if monotonic() > self.post_by:
            raise OutOfTimeError
        if self.post.ts:
            return await self._bring_up_to_date(channel, self.post.ts, rendered)
        return await self._send(channel, rendered) if isinstance(rendered, Message) else "dropped"

    async def _react(self) -> State:
        """Slack takes a reaction only once, so there is nothing to look for after a doubt."""
        post = self.post = replace(self.post, unsure=False)
        try:
            await self.bot.slack.reactions_add(
                channel=post.channel or "", timestamp=post.thread_ts or "", name=_NOTED
            )
        except SlackApiError as error:
            if will_pass(error_code(error)):
                raise
            return "sent" if error_code(error) == "already_reacted" else "dropped"
        return "sent"

    async def _is_exposed(self, channel: str) -> bool:
        """Whether this is the staff channel, and outsiders can now read it."""
        if channel != self.bot.settings.staff_channel:
            return False
        await self.bot.directory.audience(channel)
        async with self.bot.db.connection() as conn:  # another process may have heard of it first
            known = await channels.get(conn, channel)
        return known is None or known.audience != "private"

    async def _divert_to_supervisors(self) -> None:
        async with self.bot.db.connection() as conn:
            await outbox.copy_to(conn, self.post, self.bot.team.supervisors)

    async def _send(self, channel: str, message: Message) -> State:
        thread_ts = self.post.thread_ts
        self.post = replace(self.post, unsure=True)
        try:
            answer = await self.bot.slack.chat_postMessage(
                channel=channel,
                thread_ts=thread_ts,
                metadata=self._label(),
                unfurl_links=False,
                unfurl_media=False,
                **_INERT,
                **message.payload(self.post.plainness),
            )
        except SLACK_FAILURES as error:
            self.post = replace(self.post, unsure=may_have_acted(error_code(error)))
            raise
        ts, in_thread = answer["ts"], (answer.get("message") or {}).get("thread_ts")
        strayed = thread_ts and not in_thread and await self._parent_is_gone(channel, thread_ts)
        await (self._delete(channel, ts) if strayed else self._conclude(channel, ts))
        self.post = replace(self.post, unsure=False)
        return "dropped" if strayed else "sent"

    def _label(self) -> dict[str, Any] | None:
        """What the post is known by if its answer is lost, unless Slack has just refused that."""
        if "metadata" in (self.post.error or ""):
            return None
        return {"event_type": _EVENT_TYPE, "event_payload": {"key": str(self.post.token)}}

    async def _conclude(self, channel: str, ts: str) -> None:
        async with self.bot.db.connection() as conn:
            self.finished = await outbox.record_and_finish(conn, self.post, channel, ts)
        if not self.finished:
            await self._record(channel, ts)

    async def _record(self, channel: str, ts: str) -> None:
        async with self.bot.db.connection() as conn:
            recorded = await outbox.record_posting(conn, self.post, channel, ts)
        if recorded:
            self.post = replace(self.post, channel=channel, ts=ts)
        else:
            log.warning("second copy withdrawn", post=self.post.id)
            await self._delete(channel, ts)

    async def _bring_up_to_date(self, channel: str, ts: str, rendered: Rendered) -> State:
        if rendered is Unsaid.DELETE:
            await self._delete(channel, ts)
            return "dropped"
        message = rendered if isinstance(rendered, Message) else blanked()
        try:
            payload = message.payload(self.post.plainness)
            await self.bot.slack.chat_update(channel=channel, ts=ts, **_INERT, **payload)
        except SlackApiError as error:
            if error_code(error) != "message_not_found":
                raise
            return "dropped"  # somebody has deleted it
        return "sent" if isinstance(rendered, Message) else "dropped"

    async def _look_for_it(self, channel: str) -> None:
        thread_ts = self.post.thread_ts
        if thread_ts and await self._parent_is_gone(channel, thread_ts):
            for stray in await self._copies("conversations.history", channel=channel):
                await self._delete(channel, stray)
            copies = []
        elif thread_ts:
            copies = await self._copies("conversations.replies", channel=channel, ts=thread_ts)
        else:
            copies = await self._copies("conversations.history", channel=channel)
        for ts in sorted(copies):
            await self._record(channel, ts)
        if self.post.ts is None:  # Slack may only be slow, and show the first attempt later
            async with self.bot.db.connection() as conn:
                await outbox.recheck(conn, self.post, RECHECK_SECONDS)
        self.post = replace(self.post, unsure=False)

    async def _copies(self, method: str, **place: Any) -> list[str]:
        # An hour allows for Slack's clock differing from the database's.
        oldest = f"{self.post.created_at.timestamp() - 3600:.6f}"
        since: dict[str, Any] = {} if "ts" in place else {"oldest": oldest}
        messages = await self.bot.slack.listed(
            method, "messages", include_all_metadata=True, **place, **since
        )
        return [message["ts"] for message in messages if self._is_ours(message)]

    def _is_ours(self, message: dict[str, Any]) -> bool:
        key = (message.get("metadata") or {}).get("event_payload", {}).get("key")
        return key == str(self.post.token) and message.get("bot_id") == self.bot.identity.bot_id

    async def _parent_is_gone(self, channel: str, thread_ts: str) -> bool:
        try:
            await self.bot.slack.conversations_replies(channel=channel, ts=thread_ts, limit=1)
        except SlackApiError as error:
            if error_code(error) not in ("thread_not_found", "message_not_found"):
                raise
            return True
        return False

    async def _delete(self, channel: str, ts: str) -> None:
        try:
            await self.bot.slack.chat_delete(channel=channel, ts=ts)
        except SlackApiError as error:
            if error_code(error) != "message_not_found":
                raise
