"""The short-lived rights that come with a click or a command: a trigger and a response URL."""

import secrets
import time
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.sandbox.clock import Clock
from bot.sandbox.errors import SlackError
from bot.sandbox.model import Channel, Message, User

_RESPONSE_USES = 5
_RESPONSE_LIFE = timedelta(minutes=30)


@dataclass
class _Trigger:
    user: User
    issued: float
    used: bool = False


@dataclass
class Responder:
    user: User
    channel: Channel
    source: Message | None
    issued: datetime
    uses: int = 0


class Grants:
    def __init__(self, clock: Clock) -> None:
        self.trigger_seconds = 3.0
        self._clock = clock
        self._triggers: dict[str, _Trigger] = {}
        self._responders: dict[str, Responder] = {}

    def issue_trigger(self, user: User) -> str:
        trigger_id = f"{self._clock.stamp()}.{secrets.token_hex(8)}"
        self._triggers[trigger_id] = _Trigger(user, time.monotonic())
        return trigger_id

    def use_trigger(self, trigger_id: str) -> User:
        trigger = self._triggers.get(trigger_id)
        if trigger is None:
            raise SlackError("invalid_trigger_id")
        if trigger.used:
            raise SlackError("exchanged_trigger_id")
        if time.monotonic() - trigger.issued > self.trigger_seconds:
            raise SlackError("expired_trigger_id")
        trigger.used = True
        return trigger.user

    def issue_responder(self, user: User, channel: Channel, source: Message | None) -> str:
        key = secrets.token_urlsafe()
        self._responders[key] = Responder(user, channel, source, self._clock.now())
        return key

    def use_responder(self, key: str) -> Responder:
        responder = self._responders.get(key)
        if responder is None:
            raise SlackError("invalid_token")
        if self._clock.now() - responder.issued > _RESPONSE_LIFE:
            raise SlackError("expired_url")
        if responder.uses >= _RESPONSE_USES:
            raise SlackError("used_url")
        responder.uses += 1
        return responder
