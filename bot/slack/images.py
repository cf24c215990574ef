"""Fetching a message's photos for the model: images only, from Slack's file host only."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

import structlog
from yarl import URL

from bot.slack.client import SLACK_FAILURES, SlackClient, error_code
from graph.engines.reading import Image
from kb.cases.entries import File

log = structlog.get_logger()

MAX_IMAGES = 3
MAX_BYTES = 4_000_000  # three of them, in base64, fit in Gemini's 20 MB request
_PATIENCE_SECONDS = 3


@dataclass(frozen=True)
class Images:
    slack: SlackClient

    async def fetch(self, files: Sequence[File]) -> list[Image]:
        found = await asyncio.gather(*(self._fetch(file["id"]) for file in files[:MAX_IMAGES]))
        return [image for image in found if image]

    async def _fetch(self, file_id: str) -> Image | None:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                # In a shared channel the event holds only a stub, so Slack is always asked.
                file = (await self.slack.files_info(file=file_id))["file"]
                url, mime_type = URL(file.get("url_private", "")), file.get("mimetype", "")
                wanted = mime_type.startswith("image/") and file.get("size", 0) <= MAX_BYTES
                data = await self._download(url) if wanted and self._is_slacks(url) else None
        except SLACK_FAILURES as error:
            log.warning("image not fetched", error=error_code(error))
            return None
        return Image(mime_type, data) if data else None

    def _is_slacks(self, url: URL) -> bool:
        """The token goes with the request, and a file's URL can point anywhere."""
        api = URL(self.slack.base_url)
        hosts = (api.origin(), api.with_host(f"files.{api.host}").origin())
        return url.is_absolute() and url.origin() in hosts

    async def _download(self, url: URL) -> bytes | None:
        headers = {"Authorization": f"Bearer {self.slack.token}"}
        assert self.slack.session
        async with self.slack.session.get(url, headers=headers, allow_redirects=False) as response:
            # Without files:read Slack answers 200 too, with its sign-in page.
            if response.status != 200 or response.content_type == "text/html":
                return None
            try:
                await response.content.readexactly(MAX_BYTES + 1)
            except asyncio.IncompleteReadError as whole:
                return whole.partial
            return None
