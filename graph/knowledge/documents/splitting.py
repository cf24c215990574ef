"""Cutting a document into passages, each short enough to rank and with the answer that it gives."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from semantic_text_splitter import MarkdownSplitter

from graph.knowledge.documents.text import Text
from graph.knowledge.markdown import Block, blocks, plain

# Re-ranking costs by the word, and ten passages of this length fit its time.
_SPLITTER = MarkdownSplitter((350, 700))
_SHORT_SECTION = 1000
_LONGEST_STRETCH = 20_000
_LONGEST_PROCEDURE, _LONGEST_HEADED_STEPS = 8000, 2500
_LONGEST_HEADING = 200
_STEP = re.compile(r"\W*step (\d{1,3})\b", re.IGNORECASE)

Span = tuple[int, int]


@dataclass(frozen=True)
class Piece:
    headings: tuple[str, ...]  # outermost first
    page: int | None
    text: str
    answer: str  # the text, with whatever it makes no sense without


@dataclass(frozen=True)
class _Section:
    headings: tuple[str, ...]
    start: int  # of its heading
    blocks: list[Block]

    @property
    def step(self) -> int | None:
        numbered = _STEP.match(self.headings[-1]) if self.headings else None
        return int(numbered[1]) if numbered else None


def split(text: Text) -> list[Piece]:
    sections = _sections(text.markdown)
    procedures = _headed_steps(sections)
    return [piece for section in sections for piece in _pieces(text, section, procedures)]


def _sections(markdown: str) -> list[_Section]:
    sections = [_Section((), 0, [])]
    open_headings: dict[int, str] = {}
    for block in blocks(markdown):
        if block.kind == "heading":
            open_headings = {n: words for n, words in open_headings.items() if n < block.level}
            open_headings[block.level] = plain(markdown[block.start : block.end])[:_LONGEST_HEADING]
            sections.append(_Section(tuple(open_headings.values()), block.start, []))
        else:
            sections[-1].blocks.append(block)
    return [section for section in sections if section.blocks]


def _headed_steps(sections: list[_Section]) -> list[Span]:
    """Procedures whose steps each have a heading. Long ones are chapters, and stay apart."""
    spans: list[Span] = []
    for before, section in pairwise(sections):
        if before.step is not None and section.step == before.step + 1:
            continued = spans and spans[-1][1] == before.blocks[-1].end
            spans.append((spans.pop()[0] if continued else before.start, section.blocks[-1].end))
    return [(start, end) for start, end in spans if end - start <= _LONGEST_HEADED_STEPS]


def _pieces(text: Text, section: _Section, procedures: list[Span]) -> Iterator[Piece]:
    markdown = text.markdown
    start, end = section.blocks[0].start, section.blocks[-1].end
    short = end - start <= _SHORT_SECTION and bool(section.headings)
    wholes = [(start, end)] if short else _wholes(markdown, section.blocks)
    tables = [block for block in section.blocks if block.kind == "table"]
    for first, last in _spans(text, start, end):
        touched = [(a, b) for a, b in [*wholes, *procedures] if a < last and first < b]
        since, until = min([first, *(a for a, _ in touched)]), max([last, *(b for _, b in touched)])
        yield Piece(
            headings=section.headings,
            page=bisect_right(text.page_starts, first) or None,
            text=_cut(markdown, first, last, tables),
            answer=_cut(markdown, since, until, tables),
        )


def _spans(text: Text, start: int, end: int) -> Iterator[Span]:
    """None crosses a page, so that each is cited on the right one."""
    page_breaks = [offset for offset in text.page_starts if start < offset < end]
    breaks = sorted({start, *page_breaks, *_stretches(text.markdown, start, end), end})
    for first, last in pairwise(breaks):
        for offset, chunk in _SPLITTER.chunk_indices(text.markdown[first:last]):
            yield first + offset, first + offset + len(chunk)


def _stretches(markdown: str, start: int, end: int) -> Iterator[int]:
    """Where to part a vast section first: the splitter's time grows with the square of its text."""
    while (limit := start + _LONGEST_STRETCH) < end:
        gaps = (markdown.rfind(gap, start + 1, limit) for gap in ("\n\n", "\n", " "))
        start = next((offset for offset in gaps if offset > 0), limit)
        yield start


def _wholes(markdown: str, section: list[Block]) -> list[Span]:
    """What must be quoted whole or not at all: steps or code, with the line that leads in."""
    spans: list[Span] = []
    for before, block in pairwise([section[0], *section]):
        is_step = _STEP.match(markdown, block.start, block.end)
        continues = block.first_number > 1 or (is_step and int(is_step[1]) > 1)
        if continues and spans:
            spans[-1] = spans[-1][0], block.end
        elif is_step or block.kind in ("ordered_list", "fence"):
            leads_in = markdown[before.start : before.end].rstrip().endswith(":")
            spans.append((before.start if leads_in else block.start, block.end))
    return [(start, end) for start, end in spans if end - start <= _LONGEST_PROCEDURE]


def _cut(markdown: str, start: int, end: int, tables: list[Block]) -> str:
    """Rows from the middle of a table get its header again."""
    for table in tables:
        if table.start < start < table.end:
            above = markdown[table.start : min(start, table.start + _SHORT_SECTION)]
            return "".join(above.splitlines(keepends=True)[:2]) + markdown[start:end].strip()
    return markdown[start:end].strip()
