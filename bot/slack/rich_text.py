"""A message's blocks as Slack's markup, for what its `text` leaves out or cannot show."""

import re
from collections.abc import Iterator
from typing import Any

from bot.slack.blocks import Block

_HEADING = re.compile(
    r"(?i)(?:device|item|product|model|asset|serial|fault|problem|issue|description)s?(?: \w+)?"
)
_TOKENS = {
    "user": "<@{user_id}>",
    "channel": "<#{channel_id}>",
    "usergroup": "<!subteam^{usergroup_id}>",
    "broadcast": "<!{range}>",
    "emoji": " :{name}: ",
}


def markup_of(message: Block) -> str:
    """What its author says, tables included and struck words left out."""
    blocks = message.get("blocks") or []
    prose = [block for block in blocks if block.get("type") != "table"]
    said = message.get("text") or ""
    if has_struck_words(message):
        said = _lines(prose)
    elif not said or any(block.get("type") == "section" for block in prose):
        said = _lines(prose) or said  # an app's `text` is only for notifications
    attached = [b for each in message.get("attachments") or [] for b in each.get("blocks") or []]
    tables = [_table(block) for block in (*blocks, *attached) if block.get("type") == "table"]
    return "\n".join([said, *tables])


def has_struck_words(message: Block) -> bool:
    """Only the blocks can tell: in the text, a tilde may mean "about"."""
    return any(_is_styled(node, "strike") for node in _nodes(message.get("blocks") or []))


def _nodes(nodes: list[Block]) -> Iterator[Block]:
    for node in filter(None, nodes):
        yield node
        yield from _nodes(node.get("elements") or [])


def _is_styled(node: Block, style: str) -> bool:
    styles = node.get("style")  # a list's is a string
    return isinstance(styles, dict) and bool(styles.get(style))


def _lines(nodes: list[Any], bullet: str = "") -> str:
    rendered = (_markup(node).strip() for node in nodes if node)
    return "\n".join(bullet + line for line in rendered if line)


def _markup(node: Block) -> str:
    elements = node.get("elements") or []
    match node.get("type"):
        case _ if _is_styled(node, "strike"):
            return ""
        case "rich_text_section" | "rich_text_quote" | "rich_text_preformatted":
            return "".join(map(_markup, elements))
        case "rich_text_list":
            return _lines(elements, "• ")
        case "rich_text" | "context":
            return _lines(elements)
        case "section" | "header":
            return _lines([node.get("text"), *(node.get("fields") or [])])
    return _leaf(node)


def _leaf(node: Block) -> str:
    kind, words = node.get("type", ""), node.get("text") or node.get("fallback") or ""
    if kind in _TOKENS:
        return _TOKENS[kind].format_map(node)
    if kind == "mrkdwn":
        return str(words)
    escaped = str(words).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return f"<{node['url']}|{escaped}>" if kind == "link" else escaped


def _table(table: Block) -> str:
    """A list with a row a line, and each cell after its column's heading."""
    cells = table.get("rows") or [[]]
    rows = [[" ".join(_lines([cell]).split()) for cell in row] for row in cells]
    is_bold = any(_is_styled(node, "bold") for node in _nodes(cells[0]))
    has_headings = len(rows) > 1 and (is_bold or any(map(_HEADING.fullmatch, rows[0])))
    headings = dict(enumerate(rows.pop(0))) if has_headings else {}
    return "\n".join(f"• {_row(row, headings)}" for row in rows if any(row))


def _row(cells: list[str], headings: dict[int, str]) -> str:
    labelled = (filter(None, [headings.get(at), cell]) for at, cell in enumerate(cells) if cell)
    return ", ".join(map(": ".join, labelled))
