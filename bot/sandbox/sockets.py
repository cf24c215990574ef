"""Socket Mode: the app's open WebSockets, each payload going to one of them."""

import asyncio
import secrets
from collections import deque
from dataclasses import dataclass
from uuid import uuid4

from aiohttp import WSMsgType, web

from bot.sandbox.clock import Changes
from bot.sandbox.model import APP
from bot.slack.inbound import Json

_MOST_CONNECTIONS = 10


@dataclass(eq=False)
class _Connection:
    socket: web.WebSocketResponse
    silent: bool = False


class Sockets:
    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self._tickets: set[str] = set()
        self._connections: deque[_Connection] = deque()
        self._awaiting_ack: dict[str, asyncio.Future[Json]] = {}

    @property
    def connections(self) -> int:
        """How many are open and not silent."""
        return sum(not each.silent for each in self._connections)

    def go_silent(self) -> None:
        """Leave the present connections open, but send no frame or pong on them again."""
        for each in self._connections:
            each.silent = True

    async def disconnect(self) -> None:
        await asyncio.gather(*(each.socket.close() for each in self._connections))

    def issue_ticket(self) -> str:
        ticket = secrets.token_urlsafe()
        self._tickets.add(ticket)
        return ticket

    async def send(self, frame: Json) -> Json:
        """Send a frame and wait, without limit, for the payload of its ack."""
        if not self._connections:
            raise ConnectionError("no socket is open")
        self._connections.rotate()
        connection, envelope_id = self._connections[0], str(uuid4())
        self._awaiting_ack[envelope_id] = asyncio.get_running_loop().create_future()
        try:
            if not connection.silent:
                await connection.socket.send_json({"envelope_id": envelope_id, **frame})
            return await self._awaiting_ack[envelope_id]
        finally:
            del self._awaiting_ack[envelope_id]

    async def accept(self, request: web.Request) -> web.WebSocketResponse:
        ticket = request.query.get("ticket", "")
        if ticket not in self._tickets or len(self._connections) >= _MOST_CONNECTIONS:
            raise web.HTTPForbidden
        self._tickets.remove(ticket)
        connection = _Connection(web.WebSocketResponse(autoping=False, timeout=1))
        await connection.socket.prepare(request)
        self._connections.append(connection)
        try:
            await self._converse(connection)
        except ConnectionError:
            pass  # The app was killed while we wrote to it.
        finally:
            self._connections.remove(connection)
            self._changes.announce()
        return connection.socket

    async def _converse(self, connection: _Connection) -> None:
        hello = {"num_connections": len(self._connections), "connection_info": {"app_id": APP}}
        await connection.socket.send_json({"type": "hello", **hello})
        self._changes.announce()
        async for frame in connection.socket:
            if frame.type is WSMsgType.PING and not connection.silent:
                await connection.socket.pong(frame.data)
            elif frame.type is WSMsgType.TEXT and not connection.silent:
                self._acknowledge(frame.json())

    def _acknowledge(self, ack: Json) -> None:
        waiting = self._awaiting_ack.get(ack.get("envelope_id", ""))
        if waiting and not waiting.done():
            waiting.set_result(ack.get("payload") or {})
