"""The files in a message: the words of snippets, clips and e-mails, and photos for a model."""

import asyncio
import codecs
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import structlog
from aiohttp import ClientResponse, ClientTimeout
from yarl import URL

from bot.slack.client import SlackClient, if_slack_answers
from graph.engines.reading import Image
from graph.language.phrases import as_mention
from kb.cases.entries import File

log = structlog.get_logger()

MAX_IMAGES = 3
MAX_BYTES = 4_000_000  # three of them, in base64, fit in Gemini's 20 MB request
_PATIENCE_SECONDS = 3
_DOCUMENT_SECONDS = 120
_FILE_HOSTS = ("files", "files-origin")
_MOST_REQUESTS = 4
_THUMBNAILS = ("thumb_1024", "thumb_960", "thumb_720", "thumb_480", "thumb_360")
_UTF_16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)  # as Windows writes its logs
_ADDRESS = re.compile(r"[\w.+'=-]{1,64}@[\w.-]{1,190}")
_NOT_SPEECH = re.compile(r"^(?:WEBVTT.*|\d+|.*-->.*)$|^- |<[^<>\n]*>", re.MULTILINE)

Described = dict[str, Any]  # a file, as Slack describes it


class _Download(NamedTuple):
    mime_type: str
    data: bytes
    is_whole: bool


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
        if may_say_more(file) and address and (text := await _download(slack, address, MAX_BYTES)):
            data = text.data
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
        found = await _download(slack, file.get("url_private", ""), limit, page_size)
        return found.data if found and found.is_whole else None
    return None


async def images(slack: SlackClient, files: Sequence[File]) -> list[Image]:
    found = await asyncio.gather(*(_image(slack, file["id"]) for file in files[:MAX_IMAGES]))
    return [image for image in found if image]


async def _image(slack: SlackClient, file_id: str) -> Image | None:
    async with if_slack_answers("image not fetched", _PATIENCE_SECONDS):
        # In a shared channel the event holds only a stub, so Slack is always asked.
        file = (await slack.files_info(file=file_id))["file"]
        if not file.get("mimetype", "").startswith("image/"):
            return None
        address = file.get("url_private")
        if file.get("size", 0) > MAX_BYTES:
            address = next(filter(None, map(file.get, _THUMBNAILS)), None)
        photo = await _download(slack, address or "", MAX_BYTES)
        if photo and photo.is_whole:
            return Image(photo.mime_type, photo.data)
        log.warning("image not fetched", file=file_id)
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


def is_file_host(url: URL, api: URL) -> bool:
    hosts = [api, *(api.with_host(f"{name}.{api.host}") for name in _FILE_HOSTS)]
    return url.is_absolute() and url.origin() in [host.origin() for host in hosts]


async def _download(
    slack: SlackClient, address: str, limit: int, page_size: int | None = None
) -> _Download | None:
    """`page_size` is that of a file which is itself a web page."""
    url, headers = URL(address), {"Authorization": f"Bearer {slack.token}"}
    timeout = ClientTimeout(_DOCUMENT_SECONDS)  # each caller has its own patience
    for _ in range(_MOST_REQUESTS):
        # The token goes with the request, and a file's URL or a redirect can point anywhere.
        if not (slack.session and is_file_host(url, URL(slack.base_url))):
            break
        async with slack.session.get(
            url, headers=headers, allow_redirects=False, timeout=timeout
        ) as response:
            if "Location" not in response.headers:
                return await _body(response, limit, page_size)
            url = url.join(URL(response.headers["Location"]))
    log.warning("file not fetched", host=url.host)
    return None


async def _body(response: ClientResponse, limit: int, page_size: int | None) -> _Download | None:
    try:
        data = await response.content.readexactly(limit + 1)
    except asyncio.IncompleteReadError as whole:
        data = whole.partial
    # Without files:read Slack answers 200 too, with its sign-in page.
    if response.status != 200 or (response.content_type == "text/html" and len(data) != page_size):
        log.warning("file not fetched", status=response.status)
        return None
    return _Download(response.content_type, data[:limit], is_whole=len(data) <= limit)
