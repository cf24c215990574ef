"""Slack's text format: escaping it, and working out what a reader sees and who is notified."""

import re
from collections.abc import Iterator
from typing import Any

from bot.slack.inbound import Json

_TOKEN = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_BARE_BROADCAST = re.compile(r"(?<![\w@])@(here|channel|everyone)\b")
_BROADCASTS = ("!here", "!channel", "!everyone")


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def unescape(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def typed(text: str) -> str:
    """What Slack sends for typed text: all escaped, but for mentions such as `<@U1>`."""
    return re.sub(r"&lt;([@#][A-Z][A-Z0-9_]+)&gt;", r"<\1>", escape(text))


def nodes(tree: Any) -> Iterator[Json]:
    """Every object on show in some Block Kit, in reading order."""
    if isinstance(tree, list):
        for item in tree:
            yield from nodes(item)
    elif isinstance(tree, dict):
        yield tree
        yield from nodes([value for key, value in tree.items() if key != "confirm"])


def words(tree: Any) -> str:
    """The text on show, a line for each piece. Mentions stay tokens, and links show their label."""
    return "\n".join(filter(None, map(_words, nodes(tree))))


def _words(node: Json) -> str:
    match node:
        case {"type": "mrkdwn", "text": str(text)}:
            return unescape(_TOKEN.sub(_shown, text))
        case (
            {"text": str(text)} | {"initial_value": str(text)} | {"url": str(text), "type": "link"}
        ):
            return text
        case {"type": "user", "user_id": user}:
            return f"<@{user}>"
    return ""


def _shown(token: re.Match[str]) -> str:
    target, label = token.groups()
    return label or (token[0] if target[0] in "@#!" else target)


def pings(tree: Any) -> set[str]:
    """The user and group ids, and any of "here", "channel" and "everyone", that are notified."""
    return {target for node in nodes(tree) for target in _pings(node)}


def _pings(node: Json) -> Iterator[str]:
    match node:
        case {"type": "mrkdwn" | "markdown", "text": str(text)}:
            for target, _ in _TOKEN.findall(text):
                if target.startswith(("@", "!subteam^")) or target in _BROADCASTS:
                    yield target.removeprefix("!subteam^").lstrip("@!")
            if not node.get("verbatim"):
                yield from _BARE_BROADCAST.findall(text)
        case {"user_id": target} | {"usergroup_id": target} | {"range": target}:
            yield target


def links(tree: Any) -> list[tuple[str, str]]:
    """Each explicit link, as its address and the words that stand for it."""
    return [link for node in nodes(tree) for link in _links(node)]


def _links(node: Json) -> Iterator[tuple[str, str]]:
    match node:
        case {"type": "mrkdwn", "text": str(text)}:
            for target, label in _TOKEN.findall(text):
                if target[0] not in "@#!":
                    yield unescape(target), unescape(label or target)
        case {"type": "link" | "button", "url": url}:
            yield url, words(node)
