"""Getting events, clicks and commands to the app: by signed HTTP if `url` is set, else socket."""

import asyncio
import hmac
import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlencode

import aiohttp

from bot.sandbox.clock import Changes
from bot.sandbox.errors import SlackError
from bot.sandbox.sockets import Sockets
from bot.slack.inbound import Json


@dataclass(eq=False)
class Envelope:
    """One payload's journey. `ack_seconds` is None until an attempt is acknowledged."""

    kind: str
    payload: Json
    failures: list[str] = field(default_factory=list)
    ack_seconds: float | None = None
    answer: Json = field(default_factory=dict)


class Delivery:
    def __init__(self, signing_secret: str, changes: Changes) -> None:
        self.url: str | None = None
        self.ack_timeout = 3.0
        # Slack's own are about 0, 60 and 300 seconds.
        self.retry_delays: Sequence[float] = (0.05, 1.0, 5.0)
        self.sockets = Sockets(changes)
        self.envelopes: list[Envelope] = []
        self._signing_secret = signing_secret
        self._changes = changes
        self._losing = False
        self._under_way: set[asyncio.Task[None]] = set()
        self._http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

    @property
    def idle(self) -> bool:
        return not self._under_way

    @contextmanager
    def outage(self) -> Iterator[None]:
        """Events of this time are lost for good. `send` can still deliver them, in any order."""
        self._losing = True
        try:
            yield
        finally:
            self._losing = False

    def send(self, payload: Json, *, retry: int = 0) -> Envelope:
        """Start delivering any Events API payload, with Slack's retries."""
        envelope = Envelope("events_api", payload)
        self.envelopes.append(envelope)
        if not self._losing:
            task = asyncio.create_task(self._persist(envelope, retry))
            self._under_way.add(task)
            task.add_done_callback(self._finished)
        return envelope

    async def ask(self, kind: str, payload: Json) -> Json:
        """Deliver an `interactive` or `slash_commands` payload, once, and return the answer."""
        envelope = Envelope(kind, payload)
        self.envelopes.append(envelope)
        if not await self._attempt(envelope, retry=0):
            raise SlackError("operation_timeout", f"The app gave no ack: {envelope.failures[0]}.")
        return envelope.answer

    async def close(self) -> None:
        self._losing = True
        for task in self._under_way:
            task.cancel()
        await asyncio.gather(*self._under_way, return_exceptions=True)
        await self.sockets.disconnect()
        await self._http.close()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._under_way.remove(task)
        self._changes.announce()

    async def _persist(self, envelope: Envelope, first: int) -> None:
        for retry, delay in enumerate([0, *self.retry_delays][first:], first):
            await asyncio.sleep(delay)
            if await self._attempt(envelope, retry):
                return

    async def _attempt(self, envelope: Envelope, retry: int) -> bool:
        started = time.monotonic()
        try:
            async with asyncio.timeout(self.ack_timeout):
                envelope.answer = await self._transmit(envelope, retry)
        except TimeoutError:
            envelope.failures.append("http_timeout")
        except aiohttp.ClientResponseError:
            envelope.failures.append("http_error")
        except (aiohttp.ClientError, ConnectionError):
            envelope.failures.append("connection_failed")
        else:
            envelope.ack_seconds = time.monotonic() - started
        self._changes.announce()
        return envelope.ack_seconds is not None

    async def _transmit(self, envelope: Envelope, retry: int) -> Json:
        if self.url:
            return await self._post(self.url, envelope, retry)
        is_event = envelope.kind == "events_api"
        retries = {"retry_attempt": retry, "retry_reason": "timeout" if retry else ""}
        frame = {
            "type": envelope.kind,
            "payload": envelope.payload,
            **(retries if is_event else {}),
        }
        return await self.sockets.send(frame | {"accepts_response_payload": not is_event})

    async def _post(self, url: str, envelope: Envelope, retry: int) -> Json:
        body, content_type = _encode(envelope)
        headers = {"Content-Type": content_type, **self._signature(body)}
        if retry:
            reason = envelope.failures[-1] if envelope.failures else "http_timeout"
            headers |= {"X-Slack-Retry-Num": str(retry), "X-Slack-Retry-Reason": reason}
        async with self._http.post(url, data=body, headers=headers) as response:
            response.raise_for_status()
            text = await response.text()
        if text and response.content_type == "application/json":
            return dict(json.loads(text))
        return {"text": text} if text else {}

    def _signature(self, body: bytes) -> dict[str, str]:
        now = str(int(time.time()))
        digest = hmac.new(self._signing_secret.encode(), f"v0:{now}:".encode() + body, "sha256")
        return {"X-Slack-Request-Timestamp": now, "X-Slack-Signature": f"v0={digest.hexdigest()}"}


def _encode(envelope: Envelope) -> tuple[bytes, str]:
    if envelope.kind == "events_api":
        return json.dumps(envelope.payload).encode(), "application/json"
    is_command = envelope.kind == "slash_commands"
    form = envelope.payload if is_command else {"payload": json.dumps(envelope.payload)}
    return urlencode(form, errors="replace").encode(), "application/x-www-form-urlencoded"
