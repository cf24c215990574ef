"""The files in a message: the words of snippets, clips and e-mails, and photos for a model."""

import asyncio
import codecs
import re
from collections.abc import Callable, Sequence
from typing import Any

from aiohttp import ClientTimeout
from yarl import URL

from bot.slack.client import SlackClient, if_slack_answers
from graph.engines.reading import Image
from graph.language.phrases import as_mention
from kb.cases.entries import File

MAX_IMAGES = 3
MAX_BYTES = 4_000_000  # three of them, in base64, fit in Gemini's 20 MB request
_PATIENCE_SECONDS = 3
_DOCUMENT_SECONDS = 120
_UTF_16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)  # as Windows writes its logs
_ADDRESS = re.compile(r"[\w.+'=-]{1,64}@[\w.-]{1,190}")
_NOT_SPEECH = re.compile(r"^(?:WEBVTT.*|\d+|.*-->.*)$|^- |<[^<>\n]*>", re.MULTILINE)

Described = dict[str, Any]  # a file, as Slack describes it


def preview(file: Described) -> str:
    """As much of its words as come with it."""
    if _is_email(file):
        name = _from(file).get("name")
        subject = f"{as_mention(name) if name else ''} {file.get('subject') or ''}".strip()
        body = file.get("plain_text") or file.get("preview_plain_text") or ""
        return f"{subject}\n{body}".strip()
    return str(_transcript(file).get("content") or (_is_text(file) and file.get("preview")) or "")


def may_say_more(file: Described) -> bool:
    if _is_clip(file):
        return not preview(file) or bool(_transcript(file).get("has_more"))
    if _is_text(file):
        return not preview(file) or bool(file.get("preview_is_truncated") or file.get("lines_more"))
    return _is_stub(file) or (_is_email(file) and not file.get("plain_text"))


def sender(file: Described) -> str | None:
    """The address that an e-mail came from. If Slack hides it, one that is nobody else's."""
    if not (_is_email(file) or _is_stub(file)):
        return None
    address = _from(file).get("address") or ""
    return (address if _ADDRESS.fullmatch(address) else f"{file['id']}@unknown.invalid").lower()


async def read(slack: SlackClient, file_id: str) -> tuple[str, str] | None:
    """Its preview, and all of its words that can be had."""
    found = None
    async with if_slack_answers("file not read", _PATIENCE_SECONDS):
        file = (await slack.files_info(file=file_id))["file"]
        found = (start := preview(file)), start
        address = file.get("url_private") if _is_text(file) else file.get("vtt")
        if may_say_more(file) and address and (data := await _download(slack, address)):
            words = data.decode("utf-16" if data.startswith(_UTF_16) else "utf-8-sig", "replace")
            found = start, words if _is_text(file) else _speech(words)
    return found


def is_document(file: Described) -> bool:
    is_media = (file.get("mimetype") or "").startswith(("image/", "audio/", "video/"))
    return bool(file.get("id") and file.get("name")) and not (is_media or _is_email(file))


async def document(
    slack: SlackClient, file_id: str, limit: int, check_size: Callable[[int], None]
) -> bytes | None:
    """Its content. `check_size` may raise, before anything is fetched."""
    async with if_slack_answers("document not fetched", _DOCUMENT_SECONDS):
        file = (await slack.files_info(file=file_id))["file"]
        check_size(size := file.get("size", 0))
        page_size = size if file.get("mimetype") == "text/html" else None
        return await _download(slack, file.get("url_private", ""), limit, page_size)
    return None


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


def _is_stub(file: Described) -> bool:
    return file.get("mode") == "file_access"


def _is_email(file: Described) -> bool:
    return file.get("filetype") == "email"


def _is_text(file: Described) -> bool:
    return file.get("mode") == "snippet" or file.get("mimetype") == "text/plain"


def _is_clip(file: Described) -> bool:
    return "transcription" in file or file.get("subtype") in ("slack_audio", "slack_video")


def _from(email: Described) -> Described:
    return next(iter(email.get("from") or []), {})


def _transcript(clip: Described) -> Described:
    return (clip.get("transcription") or {}).get("preview") or {}


def _speech(subtitles: str) -> str:
    return " ".join(_NOT_SPEECH.sub("", "\n".join(subtitles.splitlines())).split())


async def _download(
    slack: SlackClient, address: str, limit: int = MAX_BYTES, page_size: int | None = None
) -> bytes | None:
    """`page_size` is that of a file which is itself a web page."""
    # The token goes with the request, and a file's URL can point anywhere.
    url, api = URL(address), URL(slack.base_url)
    hosts = (api.origin(), api.with_host(f"files.{api.host}").origin())
    if not (slack.session and url.is_absolute() and url.origin() in hosts):
        return None
    headers = {"Authorization": f"Bearer {slack.token}"}
    timeout = ClientTimeout(_DOCUMENT_SECONDS)  # each caller has its own patience
    async with slack.session.get(
        url, headers=headers, allow_redirects=False, timeout=timeout
    ) as response:
        if response.status != 200:
            return None
        try:
            await response.content.readexactly(limit + 1)
        except asyncio.IncompleteReadError as whole:
            # Without files:read Slack answers 200 too, with its sign-in page.
            signs_in = response.content_type == "text/html" and len(whole.partial) != page_size
            return None if signs_in else whole.partial
        return None
