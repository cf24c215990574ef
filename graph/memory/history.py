"""One page of a customer's history: all of it, or the cases that some words are about."""

from dataclasses import dataclass, field, replace
from itertools import groupby
from math import ceil
from uuid import UUID

from graph.language.products import product_in
from graph.language.references import references_in
from graph.memory import frustration
from graph.memory.hindsight import Memory, MemoryDownError
from kb.cases import customers, dossiers, histories
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry
from kb.cases.histories import Line
from kb.db import Connection, Database

LINES_A_PAGE = 14
_CASES_IN_A_TREND = 8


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
        pages = ceil(len(lines) / LINES_A_PAGE)
        page = max(min(query.page, pages - 1), 0)
        return replace(
            history,
            query=replace(query, page=page),
            chapters=await _chapters(conn, lines[page * LINES_A_PAGE :][:LINES_A_PAGE]),
            cases=len({line.case_id for line in lines}),
            pages=pages,
            frustration=await _trend(conn, customer_id) if for_staff else [],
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
