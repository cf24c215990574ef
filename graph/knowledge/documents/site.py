"""Asking one site for its pages: never another host, and nothing that its robots.txt forbids."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from http import HTTPStatus

import aiohttp
from protego import Protego
from yarl import URL

from graph.knowledge.documents import limits
from graph.knowledge.documents.text import UnreadableError
from graph.knowledge.html import absolute

_AGENT = "Tellonce"
_REDIRECTS = 5
_MOVED = (301, 302, 303, 307, 308)


class AbsentError(UnreadableError):
    """The page is gone or is not ours to read, as opposed to failing for now."""


@dataclass(frozen=True)
class Page:
    url: URL  # after any redirects
    content_type: str
    data: bytes


@dataclass
class Site:
    session: aiohttp.ClientSession
    start: URL
    robots: Protego = field(default_factory=lambda: Protego.parse(""))

    def owns(self, url: URL) -> bool:
        """`www.` makes no other site, nor does a move between the usual ports of http and https."""
        return url.scheme in ("http", "https") and _identity(url) == _identity(self.start)

    async def get(self, url: URL, wanted: Callable[[URL], bool] = lambda _: True) -> Page:
        """Follows redirects itself, since each step needs the same checks as the first."""
        for _ in range(_REDIRECTS + 1):
            if not (self.owns(url) and wanted(url)):
                raise AbsentError(f"It leads out of the site, to {url}. Add that address instead.")
            if not self.robots.can_fetch(str(url), _AGENT):
                raise AbsentError("The site's robots.txt forbids reading it.")
            await asyncio.sleep(self.robots.crawl_delay(_AGENT) or 0)
            answer = await self._request(url)
            if isinstance(answer, Page):
                return answer
            url = answer
        raise AbsentError("It redirects without end.")

    async def _request(self, url: URL) -> Page | URL:
        try:
            async with self.session.get(url, allow_redirects=False) as response:
                if response.status in _MOVED:
                    return link(response.headers.get("Location", ""), url) or URL()
                _check_status(response.status)
                return Page(url, response.content_type, await _body(response))
        except TimeoutError as error:
            raise UnreadableError(f"No answer in {limits.REQUEST_SECONDS} seconds.") from error
        except aiohttp.ClientError as error:
            raise UnreadableError(f"It cannot be reached ({type(error).__name__}).") from error


@asynccontextmanager
async def open_site(start: URL) -> AsyncIterator[Site]:
    """A robots.txt that fails, as opposed to being absent, forbids everything (RFC 9309)."""
    timeout = aiohttp.ClientTimeout(total=limits.REQUEST_SECONDS)
    async with aiohttp.ClientSession(headers={"User-Agent": _AGENT}, timeout=timeout) as session:
        site = Site(session, start)
        try:
            rules = (await site.get(start.with_path("/robots.txt"))).data
        except AbsentError:
            rules = b""
        site.robots = Protego.parse(rules.decode("utf-8-sig", "replace"))
        yield site


def link(href: str, base: URL) -> URL | None:
    """Where it leads, as one spelling for each page."""
    try:
        address = absolute(href, str(base))
        return URL(address).with_fragment(None) if address else None
    except ValueError:
        return None


def _identity(url: URL) -> tuple[str, int | None]:
    return (url.host or "").removeprefix("www."), None if url.is_default_port() else url.port


def _check_status(status: int) -> None:
    passing = status >= 500 or status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
    if status != HTTPStatus.OK:
        raise (UnreadableError if passing else AbsentError)(f"The site answered {status}.")


async def _body(response: aiohttp.ClientResponse) -> bytes:
    limits.check_size(response.content_length or 0)
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        limits.check_size(len(body))
    return bytes(body)
