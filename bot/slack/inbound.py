"""Reading a Slack message: whose it is, and what they said as plain text with no secret in it."""

import re
from typing import Any

import emoji

from bot.slack import files
from bot.slack.client import SLACKS_OWN_USERS
from bot.slack.rich_text import has_struck_words, markup_of
from graph.language.phrases import as_mention
from graph.language.secrets import masked
from kb.cases.entries import File
from kb.messaging.inbox import Arrival
from kb.text import storable

Json = dict[str, Any]

MAX_CHARACTERS = 100_000  # Slack cuts a message at 40,000, but it can forward others
# What reading a payload raises when it has none of Slack's shapes.
MALFORMED = (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)
USER_MENTION = re.compile(r"<@([UW][A-Z0-9_]+)(?:\|[^>]*)?>")

_HUMAN_SUBTYPES = (None, "file_share", "me_message", "thread_broadcast")
_AUDIENCES = {"im": "dm", "channel": "public", "group": "private", "mpim": "private"}
_TOKEN = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
# Not within a word, or the ":ab:" of a MAC address would be one.
_EMOJI_CODES = re.compile(r"(?<![\w:])(?::[a-z0-9_+'-]{1,100}:)+(?![\w:])")
_SUBMITTER = re.compile(
    rf"(?i:\b(?:from|by|requester|reporter|name)\W{{1,6}}){USER_MENTION.pattern}"
)
# A form's first line, if it says only who filled it in.
_BYLINE = re.compile(
    r"\A(?i:(?:\W|\b(?:new|support|request|submission|response|form|submitted|from|by)\b){1,30})"
    rf"{USER_MENTION.pattern}\W{{0,3}}\n"
)


def audience_told(body: Json) -> str | None:
    audience = _AUDIENCES.get(body["event"].get("channel_type"))
    return "shared" if audience != "dm" and body.get("is_ext_shared_channel") else audience


def read_message(message: Json, channel: str, audience: str | None, me: str) -> Arrival | None:
    """None for whatever is no person's: other apps, joins, topic changes, unknown subtypes."""
    sender = _email_sender(message)
    author, ts = sender or _author(message, me), message.get("ts")
    if not (author and ts):
        return None
    thread_ts = message.get("thread_ts")
    return Arrival(
        channel=channel,
        ts=ts,
        thread_ts=None if thread_ts == ts else thread_ts,
        user_id=author,
        audience=audience,
        text=fit_to_store(words_of(message, me)),
        files=[_file(file) for part in _parts(message) for file in _files(part)],
        addressed=audience == "dm" or me in USER_MENTION.findall(message.get("text") or ""),
        stated_intent="problem" if sender else None,
        relayed=not sender and (bool(message.get("bot_id")) or is_form(message)),
    )


def words_of(message: Json, me: str = "") -> str:
    """With those that it forwards, and as much of its files' as Slack has sent along."""
    said = []
    for part in _parts(message):
        markup = _BYLINE.sub("", markup_of(part)) if is_form(part) else markup_of(part)
        said += [plain_text(markup, me), *map(files.preview, _files(part))]
    return "\n".join(filter(None, said))


def fit_to_store(text: str) -> str:
    return masked(storable(text)[:MAX_CHARACTERS])


def is_form(message: Json) -> bool:
    """Whether Workflow Builder posted it."""
    profile = message.get("bot_profile") or {}
    return bool(message.get("workflow_id") or profile.get("is_workflow_bot"))


def is_struck_out(message: Json) -> bool:
    if not has_struck_words(message) or _files(message):
        return False
    return not any(character.isalnum() for character in words_of(message))


def plain_text(text: str, me: str = "") -> str:
    """Slack's markup as a reader saw it, but with no link hidden behind its label.

    A mention that Slack gave no name for stays as it is, for `completion` to look up.
    """

    def spell_out(token: re.Match[str]) -> str:
        target, label = token[1], token[2]
        if target == f"@{me}":
            return ""
        if target.startswith(("@", "#")):
            return as_mention(label, target[0]) if label else f"<{target}>"
        if target.startswith("!"):
            return label or ("@group" if target.startswith("!subteam") else f"@{target[1:]}")
        address = target.removeprefix("mailto:").removeprefix("tel:")
        return f"{label} ({address})" if label and label != address else address

    spelt = _EMOJI_CODES.sub(_pictured, _TOKEN.sub(spell_out, text))
    return spelt.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()


def _author(message: Json, me: str) -> str | None:
    """Of an app's post, the person whom it may be for. Only Slack can say if they are one."""
    subtype, author = message.get("subtype"), message.get("user")
    if is_form(message) and subtype in (*_HUMAN_SUBTYPES, "bot_message"):
        markup = markup_of(message)
        named = _SUBMITTER.search(markup) or USER_MENTION.search(markup)
        author = named[1] if named else None
    elif subtype not in _HUMAN_SUBTYPES:
        return None
    apps_own_user = (message.get("bot_profile") or {}).get("user_id")
    return None if author in (me, apps_own_user, *SLACKS_OWN_USERS) else author


def _email_sender(message: Json) -> str | None:
    """Whose e-mail Slack has posted. One that a person shares is that person's message."""
    if message.get("user") not in (None, *SLACKS_OWN_USERS):
        return None
    return next(filter(None, map(files.sender, _files(message))), None)


def _parts(message: Json) -> list[Json]:
    return [message, *(each for each in message.get("attachments") or [] if each.get("is_share"))]


def _files(part: Json) -> list[Json]:
    return [file for file in part.get("files") or [] if file.get("id")]


def _file(file: Json) -> File:
    link = file.get("permalink")
    known = File(id=storable(file["id"]), link=storable(link) if link else None)
    return known | {"unread": True} if files.may_say_more(file) else known


def _pictured(codes: re.Match[str]) -> str:
    """A workspace's own emoji have no character, and their names would be read as words."""
    pictures = (emoji.emojize(code, language="alias") for code in re.findall(":.+?:", codes[0]))
    return "".join(filter(emoji.is_emoji, pictures))
