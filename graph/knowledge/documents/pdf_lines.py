"""The lines of one PDF page, in the order of reading, with its tables and links as Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median
from typing import Any

from pdfplumber.page import Page
from pdfplumber.table import Table

from graph.knowledge.html import absolute

Placed = dict[str, Any]  # pdfplumber's word or link, with its edges

_MARGIN = 0.09  # of the page's height


@dataclass(frozen=True)
class Line:
    text: str
    top: float
    size: int = 0  # 0 for a table, which is one line here
    bold: bool = False
    in_margin: bool = False

    @property
    def type(self) -> tuple[int, bool]:
        return self.size, self.bold


def lines_on(page: Page) -> list[Line]:
    tables = [each for each in page.find_tables() if len(each.rows) > 1 and len(each.columns) > 1]
    # In the order of writing, which keeps columns apart where the order on the page would not.
    words = page.extract_words(use_text_flow=True, return_chars=True, x_tolerance_ratio=0.15)
    loose = [word for word in words if not any(_within(word, table.bbox) for table in tables)]
    links = [link for link in page.hyperlinks if absolute(link["uri"], None)]
    lines = [_line(row, links, page.height) for row in _rows(loose)]
    for table in tables:
        top = table.bbox[1]
        below = (n for n, line in enumerate(lines) if line.top > top and not line.in_margin)
        lines.insert(next(below, len(lines)), Line(_table(table), top))
    page.close()  # or every page's layout would stay in memory
    return lines


def _rows(words: Sequence[Placed]) -> list[list[Placed]]:
    rows = [[word] for word in words[:1]]
    for before, word in pairwise(words):
        if abs(word["bottom"] - before["bottom"]) < word["height"] / 2:
            rows[-1].append(word)
        else:
            rows.append([word])
    return rows


def _line(words: Sequence[Placed], links: Sequence[Placed], page_height: float) -> Line:
    letters = [letter for word in words for letter in word["chars"]]
    parts = []
    for address, run in groupby(words, key=lambda word: _address(word, links)):
        text = " ".join(word["text"] for word in run)
        parts.append(f"[{text}]({address})" if address else text)
    return Line(
        text=" ".join(parts),
        top=words[0]["top"],
        size=round(median(letter["size"] for letter in letters)),
        bold=all("bold" in str(letter["fontname"]).lower() for letter in letters),
        in_margin=not _MARGIN < words[0]["bottom"] / page_height < 1 - _MARGIN,
    )


def _address(word: Placed, links: Sequence[Placed]) -> str | None:
    over = (n for n in links if _within(word, (n["x0"], n["top"], n["x1"], n["bottom"])))
    return next((link["uri"] for link in over), None)


def _within(word: Placed, box: Sequence[float]) -> bool:
    left, top, right, bottom = box
    x, y = (word["x0"] + word["x1"]) / 2, (word["top"] + word["bottom"]) / 2
    return bool(left <= x <= right and top <= y <= bottom)


def _table(table: Table) -> str:
    header, *body = [
        [" ".join((cell or "").split()).replace("|", r"\|") for cell in row]
        for row in table.extract()
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *body])
