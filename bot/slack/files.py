"""Fetching a message's photos for the model: images only, from Slack's file host only."""

import asyncio
from collections.abc import Sequence

from yarl import URL

from bot.slack.client import SlackClient, if_slack_answers
from graph.engines.reading import Image
from kb.cases.entries import File

MAX_IMAGES = 3
MAX_BYTES = 4_000_000  # three of them, in base64, fit in Gemini's 20 MB request
_PATIENCE_SECONDS = 3


async def images(slack: SlackClient, files: Sequence[File]) -> list[Image]:
    found = await asyncio.gather(*(_image(slack, file["id"]) for file in files[:MAX_IMAGES]))
    return [image for image in found if image]


async def _image(slack: SlackClient, file_id: str) -> Image | None:
    async with if_slack_answers("image not fetched", _PATIENCE_SECONDS):
        # In a shared channel the event holds only a stub, so Slack is always asked.
        file = (await slack.files_info(file=file_id))["file"]
        mime_type = file.get("mimetype", "")
        wanted = mime_type.startswith("image/") and file.get("size", 0) <= MAX_BYTES
        if wanted and (data := await _download(slack, file.get("url_private", ""))):
            return Image(mime_type, data)
    return None


async def _download(slack: SlackClient, address: str) -> bytes | None:
    # The token goes with the request, and a file's URL can point anywhere.
    url, api = URL(address), URL(slack.base_url)
    hosts = (api.origin(), api.with_host(f"files.{api.host}").origin())
    if not (slack.session and url.is_absolute() and url.origin() in hosts):
        return None
    headers = {"Authorization": f"Bearer {slack.token}"}
    async with slack.session.get(url, headers=headers, allow_redirects=False) as response:
        # Without files:read Slack answers 200 too, with its sign-in page.
        if response.status != 200 or response.content_type == "text/html":
            return None
        try:
            await response.content.readexactly(MAX_BYTES + 1)
        except asyncio.IncompleteReadError as whole:
            return whole.partial
        return None
