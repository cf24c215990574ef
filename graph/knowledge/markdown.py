"""Reading Markdown: its blocks, and its words without the markup."""

import re
from dataclasses import dataclass
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.token import Token

_PARSER = MarkdownIt("commonmark").enable("table")


@dataclass(frozen=True)
class Block:
    kind: str  # markdown-it's name for it: heading, paragraph, ordered_list, table, fence...
    start: int
    end: int
    level: int  # of a heading
    first_number: int  # of a numbered list


def blocks(markdown: str) -> list[Block]:
    """The outermost ones, in order."""
    line_starts = [0, *accumulate(len(line) + 1 for line in markdown.split("\n"))]
    return [
        Block(
            kind=token.type.removesuffix("_open"),
            start=line_starts[token.map[0]],
            end=line_starts[token.map[1]],
            level=int(token.tag[1]) if token.type == "heading_open" else 0,
            first_number=int(token.attrs.get("start", 1)),
        )
        for token in _PARSER.parse(markdown)
        if token.level == 0 and token.map
    ]


def plain(markdown: str) -> str:
    """On one line, and without the addresses of links."""
    return " ".join(" ".join(map(_words, _PARSER.parse(markdown))).split())


def _words(token: Token) -> str:
    if token.children:
        return "".join(map(_words, token.children))
    if token.type.startswith("html"):
        return re.sub(r"<[^<>]*>", " ", token.content)
    return " " if token.type.endswith("break") else token.content
