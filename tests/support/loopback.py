"""A web server on loopback that can be made to fail."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web


class Loopback:
    """Faults: a status, "drop", "hang", or for a call that took effect "lost" or "500 after"."""

    def __init__(self):
        # Asked at each call for which no fault is scripted.
        self.fault: Callable[[], object] = lambda: None
        self.retry_after = 1
        self.faults_dealt = []
        self._scripted = defaultdict(deque)
        self._closing = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(middlewares=[self._failing])
        app.add_routes(self.routes())
        self._runner = web.AppRunner(app, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        self._closing.set()
        await self._runner.cleanup()

    def routes(self):
        raise NotImplementedError

    def fail(self, handler, *faults):
        """The next calls to the handler of this name meet these faults, one each."""
        self._scripted[handler].extend(faults)

    @web.middleware
    async def _failing(self, request, handler):
        scripted = self._scripted[request.match_info.handler.__name__]
        if not (fault := scripted.popleft() if scripted else self.fault()):
            return await handler(request)
        self.faults_dealt.append(fault)
        if fault in ("lost", "500 after"):
            with suppress(web.HTTPException):
                await handler(request)
        if fault == "hang":
            await self._closing.wait()
        if fault in ("lost", "drop", "hang"):
            if request.transport:
                request.transport.abort()
            return web.Response()
        headers = {"Retry-After": str(self.retry_after)} if fault == 429 else {}
        return web.Response(status=500 if fault == "500 after" else fault, headers=headers)
