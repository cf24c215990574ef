"""Reply and import times at 100,000 cases, against a tenth of that."""

import asyncio
import csv
from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import cycle, product
from pathlib import Path
from time import monotonic

from bench.speed import stage, words
from bench.speed.passages import SIZE, fill_library
from bench.speed.stage import Figure, ms
from bench.workplace import Workplace, renewed
from bot.sandbox import Person

_CUSTOMERS = 10_000
_CASES_A_CUSTOMER = 10
_SAMPLES = 33


@dataclass(frozen=True)
class _Loaded:
    place: Workplace
    measured: list[Person]
    articles: float
    tickets: float


async def size(site: Workplace) -> AsyncIterator[Figure]:
    """The small imports are timed before and after the large, since the machine's speed drifts."""
    async with renewed(site, "tenth") as tenth:
        earlier = await _load(tenth, _CUSTOMERS // 10)
    async with renewed(site, "tenth") as tenth, renewed(site) as whole:
        large, small = await _load(whole, _CUSTOMERS), await _load(tenth, _CUSTOMERS // 10)
        async with stage.tellonce(tenth), stage.tellonce(whole):
            await asyncio.gather(fill_library(tenth, SIZE // 10), fill_library(whole, SIZE))
            await stage.quiet(tenth)
            await stage.quiet(whole)
            crowds = [(each.place, each.measured) for each in (small, large)]
            at_a_tenth, at_size = await stage.idle_medians(crowds, words.complaints())
    ratio = at_size / at_a_tenth
    result = f"{ms(at_size)} against {ms(at_a_tenth)}: {ratio:.2f} times"
    measure = "Reply at 100,000 cases, 10,000 customers and 50,000 passages, against a tenth"
    yield Figure(measure, result, "within 1.1 times", ratio <= 1.1)
    for what, more, fewer in (
        ("10,000 articles against 1,000", large.articles, (earlier.articles + small.articles) / 2),
        ("100,000 tickets against 10,000", large.tickets, (earlier.tickets + small.tickets) / 2),
    ):
        result = f"{more:.0f} s against {fewer:.1f} s: {more / fewer:.1f} times"
        yield Figure(f"Import of {what}", result, "linear", more <= 10 * fewer)


async def _load(place: Workplace, customers: int) -> _Loaded:
    people = stage.newcomers(place, customers)
    articles = await import_rows(place, "kb", _articles(customers))
    tickets = await import_rows(place, "tickets", _tickets([each.id for each in people]))
    measured = people[:_SAMPLES]
    await _give_banks_only_to(place, [each.id for each in measured])
    return _Loaded(place, measured, articles, tickets)


async def import_rows(place: Workplace, noun: str, rows: Iterable[Sequence[object]]) -> float:
    file = place.folder / f"{noun}.csv"
    _save(file, rows)
    began = monotonic()
    await stage.command(place, noun, "import", str(file))
    return monotonic() - began


def _save(file: Path, rows: Iterable[Sequence[object]]) -> None:
    with file.open("w", newline="") as out:
        csv.writer(out).writerows(rows)


def _articles(count: int) -> Iterable[Sequence[object]]:
    yield "id", "product", "title", "symptoms", "fix"
    for number, (device, fault) in zip(range(count), cycle(product(words.DEVICES, words.FAULTS))):
        title = f"Acme Z{number} {device} {fault}"
        yield f"A{number}", device, title, f"It {fault} and shows error E{number}.", "Restart it."


def _tickets(user_ids: Sequence[str]) -> Iterable[Sequence[object]]:
    yield "customer", "date", "text", "resolution"
    texts, today = words.complaints(seed=2), date.today()  # noqa: DTZ011
    for age, user_id in product(range(1, _CASES_A_CUSTOMER + 1), user_ids):
        yield user_id, today - timedelta(days=60 * age), next(texts), "Repaired and tested."


async def _give_banks_only_to(place: Workplace, user_ids: Sequence[str]) -> None:
    """Retaining 200,000 entries would take hours, and nobody would recall them."""
    others = f"SELECT id FROM customers WHERE user_id <> ALL('{{{','.join(user_ids)}}}')"
    await stage.query(
        place,
        f"""
        DELETE FROM procrastinate_jobs WHERE (args->>'subject')::uuid IN ({others});
        UPDATE entries SET retained = true
        WHERE case_id IN (SELECT id FROM cases WHERE customer_id IN ({others}))
        """,
    )
    await stage.query(place, "VACUUM ANALYZE")
