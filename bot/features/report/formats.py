"""The report as plain text, as JSON, and as a page that needs nothing but itself."""

import json
from dataclasses import asdict
from datetime import date, timedelta
from math import ceil
from uuid import UUID

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.features.report import wording
from kb.reports.figures import Figures, WithoutAPerson

_ROUTES = {
    "confirmed": "Self-service, confirmed",
    "unconfirmed": "Self-service, unconfirmed",
    "ticketed": "Needed a ticket",
    "other": "At a question, or withdrawn",
}
_GRID_LINES = 4


def as_text(figures: Figures) -> str:
    lines = [f"{wording.title(figures.week)} ({figures.week.zone.key})", ""]
    for each in wording.headlines(figures):
        lines.append(f"{each.name:<27}{each.value:>11}   {each.note}")
    lines += ["", "New cases by day"]
    lines += [f"{day.cases:>7,}  {day.day:%a %d %b}" for day in figures.days]
    for heading, rows in wording.lists(figures).items():
        lines += ["", heading, *([_text_row(row) for row in rows] or ["   None."])]
    return "\n".join(lines)


def as_json(figures: Figures) -> str:
    week = figures.week
    totals = {route: figures.total(route) for route in ("cases", *_ROUTES)}
    span = {"first_day": week.first_day, "last_day": week.last_day, "time_zone": week.zone.key}
    rest = {name: value for name, value in asdict(figures).items() if name != "week"}
    shares = WithoutAPerson.of(figures.days)
    rates = {"repeat_rate": figures.repeat_rate, "without_a_person": shares and asdict(shares)}
    whole = {"week": span, **totals, **rates, **rest}
    return json.dumps(whole, indent=2, default=_jsonable)


def as_page(figures: Figures) -> str:
    templates = Environment(
        loader=PackageLoader("bot.features.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    step = _grid_step(max(day.cases for day in figures.days))
    return templates.get_template("page.html").render(
        title=wording.title(figures.week),
        figures=figures,
        headlines=wording.headlines(figures),
        lists=wording.lists(figures),
        routes=_ROUTES,
        grid=range(0, step * _GRID_LINES + 1, step),
    )


def _text_row(row: wording.Row) -> str:
    tickets = f" ({', '.join(row.tickets)})" if row.tickets else ""
    line = f"{row.count:>7,}  {row.name}, {row.note}{tickets}"
    return "".join(character if character.isprintable() else " " for character in line)


def _jsonable(value: date | timedelta | UUID) -> str | float:
    if isinstance(value, UUID):
        return str(value)
    return value.isoformat() if isinstance(value, date) else round(value.total_seconds(), 3)


def _grid_step(highest: int) -> int:
    """The least round number with which the grid reaches the highest bar."""
    least = max(1, ceil(highest / _GRID_LINES))
    magnitude: int = 10 ** (len(str(least)) - 1)
    return ceil(least / magnitude) * magnitude
