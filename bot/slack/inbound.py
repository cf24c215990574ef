"""Reading a Slack message: whether a person wrote it, and what they said as plain text."""

import re
from typing import Any

import emoji

from kb.cases.entries import File
from kb.messaging.inbox import Arrival
from kb.text import storable

Json = dict[str, Any]

MAX_CHARACTERS = 100_000  # Slack cuts a message at 40,000, but it can forward others
# What reading a payload raises when it has none of Slack's shapes.
MALFORMED = (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)

_HUMAN_SUBTYPES = (None, "file_share", "me_message", "thread_broadcast")
_AUDIENCES = {"im": "dm", "channel": "public", "group": "private", "mpim": "private"}
_TOKEN = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
# Not within a word, or the ":ab:" of a MAC address would be one.
_EMOJI_CODES = re.compile(r"(?<![\w:])(?::[a-z0-9_+'-]{1,100}:)+(?![\w:])")


def audience_told(body: Json) -> str | None:
    audience = _AUDIENCES.get(body["event"].get("channel_type"))
    return "shared" if audience != "dm" and body.get("is_ext_shared_channel") else audience


def read_message(message: Json, channel: str, audience: str | None, me: str) -> Arrival | None:
    """None for whatever no person wrote: other apps, joins, topic changes, unknown subtypes."""
    author, ts = message.get("user"), message.get("ts")
    human = message.get("subtype") in _HUMAN_SUBTYPES and not message.get("bot_id")
    if not (human and author and ts) or author in (me, "USLACKBOT"):
        return None
    forwarded = [each for each in message.get("attachments") or [] if each.get("is_share")]
    parts = [message, *forwarded]
    own_words = message.get("text") or ""
    text = "\n".join(filter(None, (plain_text(part.get("text") or "", me) for part in parts)))
    thread_ts = message.get("thread_ts")
    return Arrival(
        channel=channel,
        ts=ts,
        thread_ts=None if thread_ts == ts else thread_ts,
        user_id=author,
        audience=audience,
        text=storable(text)[:MAX_CHARACTERS],
        files=[_file(file) for part in parts for file in part.get("files") or [] if file.get("id")],
        addressed=audience == "dm" or re.search(rf"<@{me}[|>]", own_words) is not None,
    )


def plain_text(text: str, me: str = "") -> str:
    """Slack's markup as a reader saw it, but with no link hidden behind its label."""

    def spell_out(token: re.Match[str]) -> str:
        target, label = token[1], token[2]
        if target == f"@{me}":
            return ""
        if target.startswith(("@", "#")):
            return f"{target[0]}{label}" if label else target
        if target.startswith("!"):
            return label or f"@{target[1:]}"
        address = target.removeprefix("mailto:").removeprefix("tel:")
        return f"{label} ({address})" if label and label != address else address

    spelt = _EMOJI_CODES.sub(_pictured, _TOKEN.sub(spell_out, text))
    return spelt.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()


def _pictured(codes: re.Match[str]) -> str:
    """A workspace's own emoji have no character, and their names would be read as words."""
    pictures = (emoji.emojize(code, language="alias") for code in re.findall(":.+?:", codes[0]))
    return "".join(filter(emoji.is_emoji, pictures))


def _file(file: Json) -> File:
    link = file.get("permalink")
    return File(id=storable(file["id"]), link=storable(link) if link else None)
