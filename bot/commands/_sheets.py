"""What the commands that read and write spreadsheets have in common."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from kb.errors import UserError
from kb.sheets import Sheet
from kb.text import counted, excerpt

ROWS_PREVIEWED = 10

file_argument = click.argument("file", type=click.Path(path_type=Path))
encoding_option = click.option(
    "--encoding", help="Of a CSV file that is not in UTF-8, UTF-16 or Windows-1252."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON array.")
dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Show how the first rows were understood, and store nothing."
)


def map_option(fields: Sequence[str]) -> Callable[[Any], Any]:
    def parse(_: click.Context, __: click.Parameter, pairs: Sequence[str]) -> dict[str, str]:
        mapped = {}
        for pair in pairs:
            name, equals, column = (each.strip() for each in pair.partition("="))
            if not equals or name.lower() not in fields:
                raise UserError(
                    f"--map {pair!r} is not FIELD=COLUMN. The fields are {', '.join(fields)}."
                )
            mapped[name.lower()] = column
        return mapped

    return click.option(
        "--map",
        "mapped",
        metavar="FIELD=COLUMN",
        multiple=True,
        callback=parse,
        help=f"Read a field from a column of another name. The fields are {', '.join(fields)}.",
    )


def tell(message: str) -> None:
    click.echo(message, err=True)


def tell_of_reading(sheet: Sheet) -> None:
    tell(f"Read {counted(len(sheet.rows), 'row')}.")
    for note in sheet.notes:
        tell(note)


def first_few(items: Sequence[object]) -> str:
    shown = ", ".join(map(str, items[:10]))
    return f"{shown} and {len(items) - 10:,} more" if len(items) > 10 else shown


def print_list(items: Iterable[object], fields: Sequence[str], as_json: bool) -> None:
    """As JSON, or a line each. A terminal gets headed columns, and a program tabs alone."""
    rows = [{name: getattr(item, name) for name in fields} for item in items]
    if as_json:
        print_json(rows)
        return
    lines = [[_printable(str(value or "-")) for value in row.values()] for row in rows]
    if lines and sys.stdout.isatty():
        _print_columns([[name.upper() for name in fields], *lines])
        return
    for line in lines:
        click.echo("\t".join(line))


def print_json(rows: Sequence[object]) -> None:
    click.echo(json.dumps(rows, indent=2))


def print_preview(rows: Iterable[Iterable[tuple[str, object]]]) -> None:
    """A paragraph each, of what is not blank."""
    for row in rows:
        for name, value in row:
            if value:
                click.echo(f"{name + ':':<12}{_printable(excerpt(str(value), 160))}")
        click.echo()
    tell("This was a dry run, so nothing was stored.")


def _print_columns(lines: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text)
