"""A document's Markdown in Slack's own formatting. Its words stay words, and ping nobody."""

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from bot.slack.markup import escape, link, with_links

_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_MARKS = {"strong": "*", "em": "_", "s": "~", "heading": "*"}
_BETWEEN = {"root": "\n\n", "blockquote": "\n", "list_item": "\n", "tr": " | "}
_LINES = ("table", "thead", "tbody")


def as_mrkdwn(markdown: str) -> str:
    return _render(SyntaxTreeNode(_PARSER.parse(markdown)))


def _render(node: SyntaxTreeNode) -> str:
    match node.type:
        case "text":
            return with_links(escape(node.content))
        case "softbreak" | "hardbreak":
            return "\n"
        case "code_inline":
            return f"`{escape(node.content)}`"
        case "fence" | "code_block":
            return f"```\n{escape(node.content)}```"
        case "link":
            return _link(node)
        case "bullet_list" | "ordered_list":
            return _list(node)
    between = "\n" if node.type in _LINES else _BETWEEN.get(node.type, "")
    inner, mark = between.join(filter(None, map(_render, node.children))), _MARKS.get(node.type, "")
    return f"{mark}{inner}{mark}" if inner else ""


def _link(node: SyntaxTreeNode) -> str:
    """Only an address on the web can be opened from Slack."""
    url = str(node.attrs["href"])
    label = "".join(each.content for each in node.walk() if each.type in ("text", "code_inline"))
    return (
        link(url, label or url)
        if url.startswith(("https://", "http://", "mailto:"))
        else escape(label)
    )


def _list(node: SyntaxTreeNode) -> str:
    is_numbered = node.type == "ordered_list"
    items = enumerate(node.children, start=int(node.attrs.get("start", 1)))
    return "\n".join(
        f"{f'{number}.' if is_numbered else '•'} " + _render(item).replace("\n", "\n    ")
        for number, item in items
    )
