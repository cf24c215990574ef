"""`tellonce report`: a week of support, as text or JSON, and as a page with charts."""

import asyncio
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import click

from bot.features.report import formats
from bot.resources import open_database
from bot.settings import Settings, load_settings
from kb.errors import UserError
from kb.reports import figures
from kb.reports.figures import Figures, Week

_EARLIEST = date(1970, 1, 1)


@click.command()
@click.option(
    "--week",
    "named",
    metavar="WEEK",
    help="Monday to Sunday: 'this', 'last', 2026-W07, or any day in it, as 2026-02-11. "
    "[default: the seven days up to today]",
)
@click.option("--json", "in_json", is_flag=True, help="Print JSON in place of text.")
@click.option(
    "--html",
    "page",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write the page. [default: tellonce-report-FIRST_DAY.html]",
)
@click.option("--demo", "of_demo", is_flag=True, help="Report on the running demo's workspace.")
def command(named: str | None, in_json: bool, page: Path | None, of_demo: bool) -> None:
    """Summarise a week of support, and write it as one self-contained HTML page."""
    settings, now = load_settings(), datetime.now(UTC)
    if of_demo:
        from bot.sandbox.demo.whereabouts import running_demo  # brings the whole bot with it

        settings, now = running_demo(settings)
    week = _week(named, now.astimezone(settings.time_zone).date(), settings.time_zone)
    found = asyncio.run(_read(settings, week, now))
    _write(page or Path(f"tellonce-report-{week.first_day}.html"), formats.as_page(found))
    click.echo(formats.as_json(found) if in_json else formats.as_text(found))


def _week(named: str | None, today: date, zone: ZoneInfo) -> Week:
    if named is None:
        return Week.up_to(today, zone)
    relative = {"this": today, "last": today - timedelta(days=7)}
    try:
        day = relative.get(named.lower()) or date.fromisoformat(named.upper())
    except ValueError:
        raise UserError(
            f"--week {named!r} is no week. Give 'this', 'last', a week such as 2026-W07, "
            "or a day such as 2026-02-11."
        ) from None
    week = Week.around(day, zone)
    if not _EARLIEST <= week.first_day <= today:
        raise UserError(f"--week {named} is out of range. Give a week from 1970 up to this one.")
    return week


async def _read(settings: Settings, week: Week, now: datetime) -> Figures:
    async with open_database(settings) as db, db.connection() as conn:
        return await figures.of_week(conn, week, now)


def _write(path: Path, page: str) -> None:
    try:
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise UserError(
            f"{path} cannot be written: {error.strerror}. Name another file with --html."
        ) from error
    click.echo(f"Wrote {path}.", err=True)
