"""Finding a site's pages at and below one address, by its sitemap and by its links."""

import asyncio
import gzip
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from time import monotonic

from bs4 import BeautifulSoup
from bs4.filter import SoupStrainer
from yarl import URL

from graph.knowledge.documents import limits
from graph.knowledge.documents.site import AbsentError, Page, Site, link, open_site
from graph.knowledge.documents.text import File, Refused, UnreadableError

_ENDINGS = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/markdown": ".md",
    "text/plain": ".txt",
    "application/pdf": ".pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
}
_NO_DOCUMENTS = (
    ".png .jpg .jpeg .gif .svg .webp .ico .css .js .json .xml .zip .gz .exe .msi .dmg .pkg .iso "
    ".mp3 .mp4 .mov"
)
_SITEMAPS = 50


async def crawl(address: str, known: Iterable[str]) -> AsyncGenerator[File | Refused]:
    """`known` holds the pages found last time. Raises UnreadableError if it cannot finish."""
    start = link(address, URL())
    if start is None or not start.host:
        raise UnreadableError("It is no address. Write one like https://help.example.com/.")
    if start.user:
        raise UnreadableError("It has a login, which every link would show. Add an export instead.")
    async with open_site(start) as site:
        async for found in _Crawl(site, _section(start), [URL(each) for each in known]).files():
            yield found


@dataclass
class _Crawl:
    site: Site
    section: str  # the path that every page is at or below
    known: list[URL]
    waiting: deque[URL] = field(default_factory=deque)
    queued: set[str] = field(default_factory=set)
    taken: set[str] = field(default_factory=set)

    async def files(self) -> AsyncIterator[File | Refused]:
        deadline = monotonic() + limits.SITE_SECONDS
        await self._begin()
        while self.waiting:
            if len(self.queued) - len(self.waiting) >= limits.SITE_PAGES or monotonic() > deadline:
                raise UnreadableError(
                    f"The crawl stopped at its limit of {limits.SITE_PAGES:,} pages or "
                    f"{limits.SITE_SECONDS // 60} minutes. Add the site a section at a time."
                )
            if found := await self._visit(self.waiting.popleft()):
                yield found

    async def _begin(self) -> None:
        start = self.site.start
        if _is_sitemap(start):
            self._queue(await self._listed([start]))
        else:
            named = filter(None, (link(each, start) for each in self.site.robots.sitemaps))
            usual = [start.with_path(f"{path}/sitemap.xml") for path in (self.section, "")]
            self._queue([start, *await self._listed([*named, *usual])])
        if len(self.queued) > limits.SITE_PAGES:
            raise UnreadableError(
                f"Its sitemap lists over {limits.SITE_PAGES:,} pages. Add it a section at a time."
            )

    async def _listed(self, sitemaps: list[URL]) -> list[URL]:
        pages: list[URL] = []
        read: set[URL] = set()
        while sitemaps and len(read) < _SITEMAPS:
            if (url := sitemaps.pop()) not in read:
                read.add(url)
                with suppress(AbsentError):
                    listed, nested = await asyncio.to_thread(_entries, await self.site.get(url))
                    pages += filter(self._is_wanted, listed)
                    sitemaps += nested
        return pages

    async def _visit(self, url: URL) -> File | Refused | None:
        try:
            page = await self.site.get(url, self._is_wanted)
        except AbsentError:
            if url == self.site.start and not self.waiting:
                raise
            return None
        except UnreadableError as error:
            self._queue(self.known)  # or those that only it links to would seem gone
            return Refused(str(url), str(error))
        ending = _ENDINGS.get(page.content_type, page.url.suffix.lower())
        if page.url.path_qs in self.taken or ending not in _ENDINGS.values():
            return None
        self.taken.add(page.url.path_qs)
        if ending == ".html":
            self._queue(await asyncio.to_thread(_links, page))
        return File(str(page.url), ending, page.data, url=str(page.url))

    def _queue(self, urls: Iterable[URL]) -> None:
        for url in filter(self._is_wanted, urls):
            if url.path_qs not in self.queued:
                self.queued.add(url.path_qs)
                self.waiting.append(url)

    def _is_wanted(self, url: URL) -> bool:
        # Manuals are mostly kept elsewhere on a site than the pages that link to them.
        within = f"{url.path}/".startswith(f"{self.section}/") or url.suffix in (".pdf", ".docx")
        return self.site.owns(url) and within and url.suffix.lower() not in _NO_DOCUMENTS.split()


def _section(start: URL) -> str:
    """`/help` and `/help/index.html` both stand for all that is under `/help/`."""
    return (start.parent if start.suffix else start).path.rstrip("/")


def _is_sitemap(url: URL) -> bool:
    return url.name.endswith((".xml", ".xml.gz"))


def _entries(sitemap: Page) -> tuple[list[URL], list[URL]]:
    """The pages that it lists, and the further sitemaps."""
    data = sitemap.data
    with suppress(OSError, EOFError):  # most are not compressed
        data = gzip.GzipFile(fileobj=BytesIO(data)).read(limits.FILE_BYTES)
    tree = BeautifulSoup(data, "xml")
    pages, nested = (
        [url for tag in tree.select(f"{parent} > loc") if (url := link(tag.text, sitemap.url))]
        for parent in ("url", "sitemap")
    )
    return pages, nested


def _links(page: Page) -> list[URL]:
    anchors = BeautifulSoup(page.data[: limits.TEXT_BYTES], "lxml", parse_only=SoupStrainer("a"))
    found = (link(str(anchor["href"]), page.url) for anchor in anchors.select("a[href]"))
    return [url for url in found if url]
