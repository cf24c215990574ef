"""A PDF as Markdown. It has no structure but its layout, so headings are told by their type."""

import re
from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from itertools import accumulate, pairwise

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError
from pdfplumber.utils.exceptions import PdfminerException

from graph.knowledge.documents import limits
from graph.knowledge.documents.pdf_lines import Line, lines_on
from graph.knowledge.documents.text import Text, UnreadableError

_LONGEST_HEADING = 120
_BULLET = re.compile(r"^(?:[•●▪■◦‣·\uf0b7\uf0a7]|\(cid:127\)|[-–*] )\s*")
_ITEM = re.compile(r"\d{1,3}[.)] |- ")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s*\d+$")


def read_pdf(data: bytes) -> Text:
    pages = _without_furniture(_pages(data))
    lines = [line for page in pages for line in page]
    if not lines:
        raise UnreadableError("It has no text, so it is probably scanned. Run it through OCR.")
    levels = _heading_levels(lines)
    written = [_markdown(page, levels) + "\n\n" for page in pages]
    markdown = "".join(written)
    largest = re.findall(r"^# (.+)", markdown, re.MULTILINE)
    title = largest[0] if len(largest) == 1 and largest[0] in written[0] else ""
    return Text(markdown, title, page_starts=(0, *accumulate(map(len, written[:-1]))))


def _pages(data: bytes) -> list[list[Line]]:
    try:
        with pdfplumber.open(BytesIO(data)) as pdf:
            if len(pdf.pages) > limits.PDF_PAGES:
                raise UnreadableError(f"It has over {limits.PDF_PAGES:,} pages. Split it.")
            return [lines_on(page) for page in pdf.pages]
    except PdfminerException as error:
        if isinstance(error.args[0], PDFEncryptionError):
            raise UnreadableError("It is encrypted. Save a copy without a password.") from error
        raise


def _without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    """Drops a table of contents, and what recurs in the margins: running heads and page numbers."""

    def pattern(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), line.size

    seen = Counter(each for page in pages for each in {pattern(n) for n in page if n.in_margin})

    def is_furniture(line: Line) -> bool:
        recurs = line.in_margin and seen[pattern(line)] >= max(2, min(4, len(pages) / 2))
        return recurs or bool(_CONTENTS_ENTRY.search(line.text))

    return [[line for line in page if not is_furniture(line)] for page in pages]


def _heading_levels(lines: Sequence[Line]) -> dict[tuple[int, bool], int]:
    """For each type that is larger or bolder than the commonest."""
    letters: Counter[tuple[int, bool]] = Counter()
    for line in lines:
        letters[line.type] += len(line.text)
    [(body, _)] = letters.most_common(1)
    prominent = sorted((each for each in letters if each > body), reverse=True)
    return {each: min(level, 6) for level, each in enumerate(prominent, start=1)}


def _markdown(page: Sequence[Line], levels: dict[tuple[int, bool], int]) -> str:
    written = []
    for paragraph in _paragraphs(page):
        text = _BULLET.sub("- ", " ".join(line.text for line in paragraph))
        level = levels.get(paragraph[0].type, 0)
        is_heading = level and len(text) <= _LONGEST_HEADING and not text.endswith((".", ":"))
        written.append(f"{'#' * level} {text}" if is_heading else _escaped(text))
    gaps = ["\n" if _ITEM.match(a) and _ITEM.match(b) else "\n\n" for a, b in pairwise(written)]
    return "".join(gap + text for gap, text in zip(["", *gaps], written, strict=False))


def _escaped(text: str) -> str:
    return f"\\{text}" if text.startswith(("#", ">", "```")) else text


def _paragraphs(page: Sequence[Line]) -> list[list[Line]]:
    paragraphs = [[line] for line in page[:1]]
    for above, line in pairwise(page):
        runs_on = line.type == above.type and 0 <= line.top - above.top < 1.7 * line.size
        if runs_on and not (_ITEM.match(line.text) or _BULLET.match(line.text)):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs
