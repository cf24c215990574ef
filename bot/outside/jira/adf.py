"""Plain text to and from the Atlassian Document Format."""

import json
import re
from datetime import UTC, datetime

from bot.outside.jira.client import Json

# Jira's limit of 32,767 characters counts the document's JSON.
_MOST_CHARACTERS = 30_000
_CUT = "\n\n(The rest is too long for Jira, and is in Slack.)"
_RUN_ON = ("paragraph", "heading", "codeBlock", "taskItem", "decisionItem")


def document(text: str, link: tuple[str, str] | None = None) -> Json:
    """Only text nodes, so nothing in it can become a mention or markup. `link` is label and URL."""
    kept = len(text)
    while len(json.dumps(content := _paragraphs(text[:kept]))) > _MOST_CHARACTERS:
        kept = kept * 9 // 10
    if kept < len(text):
        content += _paragraphs(_CUT)
    if link:
        marks = [{"type": "link", "attrs": {"href": link[1]}}]
        content.append({"type": "paragraph", "content": [_text(link[0]) | {"marks": marks}]})
    return {"type": "doc", "version": 1, "content": content}


def _paragraphs(text: str) -> list[Json]:
    """A text node may be neither empty nor of several lines."""
    parts = (part.strip().splitlines() for part in re.split(r"\n\s*\n", text))
    return [
        {
            "type": "paragraph",
            "content": [
                node for line in lines if line for node in ({"type": "hardBreak"}, _text(line))
            ][1:],
        }
        for lines in parts
        if lines
    ]


def _text(text: str) -> Json:
    return {"type": "text", "text": text}


def text_of(node: Json) -> str:
    """What a reader would take from it, without pictures, and without what is struck out."""
    attrs, parts = node.get("attrs") or {}, [text_of(each) for each in node.get("content") or ()]
    match node.get("type"):
        case "text":
            return _marked_text(node)
        case "hardBreak":
            return "\n"
        case "bulletList" | "taskList":
            return "\n".join(f"• {part}" for part in parts)
        case "orderedList":
            return "\n".join(f"{n}. {part}" for n, part in enumerate(parts, attrs.get("order", 1)))
        case "tableRow":
            return " | ".join(parts)
        case "date":
            return f"{datetime.fromtimestamp(int(attrs['timestamp']) / 1000, UTC):%Y-%m-%d}"
        case "mention" | "emoji" | "status" | "inlineCard" | "blockCard" | "embedCard":
            return str(attrs.get("text") or attrs.get("shortName") or attrs.get("url") or "")
        case kind:
            return ("" if kind in _RUN_ON else "\n").join(filter(None, parts))


def _marked_text(node: Json) -> str:
    marks = {mark["type"]: mark.get("attrs") or {} for mark in node.get("marks") or ()}
    text, url = str(node.get("text", "")), marks.get("link", {}).get("href")
    if "strike" in marks:
        return ""
    return f"{text} ({url})" if url and url != text else text
