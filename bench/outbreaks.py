"""Measures outbreak detection: false alerts on ordinary reports, and planted outbreaks found.

    python -m bench.outbreaks FILE.jsonl

FILE holds one ordinary report a line, as {"text", "product"}. They are replayed in several
shuffles, each from a cold start, through the same signatures and rules as a running bot uses.
"""

import asyncio
import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from uuid import uuid4

import click

from bot.settings import load_settings
from graph.desk.outbreaks.detection import Fault, History, shared_faults
from graph.engines.signatures import Signer
from graph.language.embedding import Embedder
from graph.language.labelled_text import read_labelled
from graph.language.products import canonical_product, product_in
from kb.desk.outbreak_reports import Report

START = datetime(2026, 1, 5, tzinfo=UTC)
WINDOW, CUSTOMERS = timedelta(hours=48), 4
PLANTED_ON_DAYS = (2, 10, 30)
BLIND = "blind_outbreaks.txt"


@dataclass(frozen=True)
class Stream:
    """Reports in the order of their arrival."""

    reports: list[Report]

    def alerts(self, watched: Sequence[Report]) -> Iterator[tuple[datetime, Fault]]:
        """No later report joins an alert here, as it would in the bot, so none hides the next."""
        dismissed: list[Report] = []
        for new in watched:
            gone = {report.entry_id for report in dismissed}
            so_far = [r for r in self.reports if r.at <= new.at and r.entry_id not in gone]
            recent = [report for report in so_far if report.at >= new.at - WINDOW]
            history = History(so_far[: -len(recent)] + dismissed, WINDOW)
            for fault in shared_faults([new], recent, CUSTOMERS):
                if history.is_unusual(fault, recent):
                    dismissed += fault.reports
                    yield new.at, fault

    def finds(self, planted: Sequence[Report], day: float) -> bool:
        """Whether an alert is mostly of these reports, when they come in over twelve hours."""
        times = [START + timedelta(days=day, hours=random.uniform(0, 12)) for _ in planted]
        added = [replace(report, at=at) for report, at in zip(planted, sorted(times), strict=True)]
        mixed = Stream(sorted(self.reports + added, key=lambda report: report.at))
        ids = {report.entry_id for report in added}
        return any(
            2 * sum(report.entry_id in ids for report in fault.reports) > len(fault.reports)
            for _, fault in mixed.alerts(added)
        )


def shuffled(reports: list[Report], a_day: int) -> Stream:
    days = len(reports) / a_day
    timed = [replace(each, at=START + timedelta(days=random.uniform(0, days))) for each in reports]
    return Stream(sorted(timed, key=lambda report: report.at))


async def signed(signer: Signer, texts: list[str], products: list[str | None]) -> list[Report]:
    signatures = await signer.sign(texts)
    return [
        Report(uuid4(), uuid4(), product, START, signature)
        for product, signature in zip(products, signatures, strict=True)
    ]


async def written_groups(signer: Signer, name: str, size: int) -> list[list[Report]]:
    texts = [text for text, _ in read_labelled(Path(__file__).with_name(name))]
    reports = await signed(signer, texts, [product_in(text) for text in texts])
    return [reports[start : start + size] for start in range(0, len(reports), size)]


async def print_blind_groups(signer: Signer) -> None:
    labels = [label for _, label in read_labelled(Path(__file__).with_name(BLIND))][::CUSTOMERS]
    groups = await written_groups(signer, BLIND, CUSTOMERS)
    for kind in ("outbreak", "apart"):
        raised = [
            Stream([]).finds(group, 0)
            for label, group in zip(labels, groups, strict=True)
            if label.startswith(kind)
        ]
        click.echo(f"Written blind, labelled {kind}: {sum(raised)} of {len(raised)} raised")


def print_false_alerts(streams: list[Stream], days: float) -> None:
    times = [[at for at, _ in stream.alerts(stream.reports)] for stream in streams]
    counts = [len(each) for each in times]
    early = sum(at < START + timedelta(days=7) for each in times for at in each)
    click.echo(
        f"False alerts in {days:.0f} days: {sum(counts) / len(counts):.1f} on average "
        f"({min(counts)} to {max(counts)}), {early / len(counts):.1f} of them in the first week"
    )


def print_found(streams: list[Stream], planted: list[list[Report]], day: float, where: str) -> None:
    for size in (4, 6):
        found = [
            stream.finds(random.sample(group, size), day) for stream in streams for group in planted
        ]
        click.echo(f"Planted, {size} reports, {where}: {sum(found)} of {len(found)} found")


async def measure(rows: list[dict[str, str]], a_day: int, shuffles: int) -> None:
    signer = Signer(Embedder(load_settings().embedding_model_folder))
    products = [canonical_product(row.get("product") or "") or None for row in rows]
    ordinary = await signed(signer, [row["text"] for row in rows], products)
    planted = await written_groups(signer, "planted_outbreaks.txt", 6)
    unrelated = await written_groups(signer, "unrelated_faults.txt", 4)

    random.seed(0)
    streams, days = [shuffled(ordinary, a_day) for _ in range(shuffles)], len(rows) / a_day
    print_false_alerts(streams, days)
    print_found([Stream([])] * shuffles, planted, 0, "alone in a new installation")
    for day in (day for day in PLANTED_ON_DAYS if day < days):
        print_found(streams, planted, day, f"on day {day}")
    raised = sum(Stream([]).finds(group, 0) for group in unrelated)
    click.echo(f"Four different faults of one category: {raised} of {len(unrelated)} raised")
    await print_blind_groups(signer)


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--a-day", default=30, type=click.IntRange(1), help="Reports a day.")
@click.option("--shuffles", default=10, type=click.IntRange(1))
def main(file: Path, a_day: int, shuffles: int) -> None:
    rows = [json.loads(line) for line in file.read_bytes().splitlines() if line.strip()]
    asyncio.run(measure(rows, a_day, shuffles))


if __name__ == "__main__":
    main()
