"""One page of a customer's history: all of it, or the cases that some words are about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from math import ceil
from uuid import UUID

from graph.language.marks import number_mark, shared_name_in
from graph.language.products import product_in
from graph.language.references import references_in
from graph.memory import frustration
from graph.memory.hindsight import Memory, MemoryDownError
from kb.cases import companies, customers, dossiers, histories
from kb.cases.companies import Company, Summary
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry
from kb.cases.histories import Line
from kb.db import Connection, Database

LINES_A_PAGE = 14
_COMPANIES = 3
_CASES_IN_A_TREND = 8
_NUMBER = re.compile(r"\b(?=[a-z-]*\d)[a-z\d][a-z\d-]{2,}[a-z\d]\b", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Query:
    user_id: str
    words: str = ""
    page: int = 0


@dataclass(frozen=True)
class Chapter:
    """A case, and those of its entries that are on the page."""

    dossier: Dossier
    entries: list[Entry]


@dataclass(frozen=True)
class History:
    query: Query
    for_staff: bool
    memory_down: bool
    chapters: list[Chapter] = field(default_factory=list)
    cases: int = 0
    pages: int = 0
    frustration: list[int] = field(default_factory=list)
    of_many: bool = False  # it is of a company, a device or an order, and not of one person
    companies: Sequence[tuple[Company, Summary]] = ()


async def look_up(db: Database, memory: Memory, query: Query, *, for_staff: bool) -> History:
    """Only `for_staff` does it hold, or search, staff notes and frustration."""
    async with db.connection() as conn:
        customer_id = await customers.find(conn, query.user_id)
    hits = await _hits(memory, customer_id, query.words)
    history = History(query, for_staff, memory_down=hits is None)
    if customer_id is None:
        return history
    async with db.connection() as conn:
        lines = await histories.lines(conn, customer_id, notes=for_staff)
        if references := references_in(query.words):  # nothing is merely like a number
            named = await histories.cases_numbered(conn, customer_id, references)
            lines = [line for line in lines if line.case_id in named]
        elif query.words:
            lines = await _found(conn, customer_id, query.words, lines, hits or [], for_staff)
        trend = await _trend(conn, customer_id) if for_staff else []
        return await _paged(conn, replace(history, frustration=trend), lines)


async def look_across(db: Database, query: Query) -> History | None:
    """For staff: the company, device or order that the words name, if they name one."""
    numbers = [number_mark(each) for each in _NUMBER.findall(query.words)]
    marks = [*numbers, *filter(None, [shared_name_in(f"the {query.words}")])]
    # People leave a number's hyphens out, or put their own in.
    pattern = "|".join(rf"\m{'-?'.join(mark[1:])}\M" for mark in numbers) or None
    async with db.connection() as conn:
        named = await companies.named(conn, query.words)
        if not (named or marks):
            return None
        lines = await histories.lines_across(conn, [each.id for each in named], marks, pattern)
        shown = [(each, await companies.summary(conn, each.id)) for each in named[:_COMPANIES]]
        history = History(query, for_staff=True, memory_down=False, of_many=True, companies=shown)
        return await _paged(conn, history, lines) if lines or named else None


async def _paged(conn: Connection, history: History, lines: list[Line]) -> History:
    pages = ceil(len(lines) / LINES_A_PAGE)
    page = max(min(history.query.page, pages - 1), 0)
    return replace(
        history,
        query=replace(history.query, page=page),
        chapters=await _chapters(conn, lines[page * LINES_A_PAGE :][:LINES_A_PAGE]),
        cases=len({line.case_id for line in lines}),
        pages=pages,
    )


async def _hits(memory: Memory, customer_id: UUID | None, words: str) -> list[UUID] | None:
    """None while memory is unavailable."""
    if customer_id is None or not words:
        return [] if await memory.answers() else None
    try:
        return await memory.search(customer_id, words)
    except MemoryDownError:
        return None


async def _found(
    conn: Connection,
    customer_id: UUID,
    words: str,
    lines: list[Line],
    hits: list[UUID],
    notes: bool,
) -> list[Line]:
    """The lines of the cases that match by their words or in meaning, the best case first."""
    case_of = {line.entry_id: line.case_id for line in lines}
    found = await histories.cases_saying(conn, customer_id, words, notes=notes)
    found += [case_of[hit] for hit in hits if hit in case_of]
    # One word is too little for an embedding to be sure that a notebook is a laptop.
    if " " not in words and (product := product_in(words)):
        found += await histories.cases_saying(conn, customer_id, product, notes=notes)
    if not found:
        found = await histories.cases_saying(conn, customer_id, words, notes=notes, any_word=True)
    rank = {case_id: place for place, case_id in enumerate(dict.fromkeys(found))}
    return sorted((each for each in lines if each.case_id in rank), key=lambda e: rank[e.case_id])


async def _chapters(conn: Connection, lines: list[Line]) -> list[Chapter]:
    case_ids = [case_id for case_id, _ in groupby(line.case_id for line in lines)]
    on_the_page = {line.entry_id for line in lines}
    found = await dossiers.get_many(conn, case_ids)
    return [
        Chapter(dossier, [entry for entry in dossier.entries if entry.id in on_the_page])
        for dossier in sorted(found, key=lambda each: case_ids.index(each.case.id))
    ]


async def _trend(conn: Connection, customer_id: UUID) -> list[int]:
    latest = await histories.latest_cases(conn, customer_id, _CASES_IN_A_TREND)
    return frustration.trend(await dossiers.get_many(conn, latest))
