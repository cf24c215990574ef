"""What the commands that read and write spreadsheets have in common."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from kb.sheets import Sheet
from kb.text import counted

file_argument = click.argument("file", type=click.Path(path_type=Path))
encoding_option = click.option(
    "--encoding", help="Of a CSV file that is not in UTF-8, UTF-16 or Windows-1252."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON array.")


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
    """As JSON, or a line each with tabs between the fields and no codes for the terminal."""
    rows = [{name: getattr(item, name) for name in fields} for item in items]
    if as_json:
        click.echo(json.dumps(rows, indent=2))
        return
    for row in rows:
        cells = (str(value or "-") for value in row.values())
        click.echo("\t".join("".join(c if c.isprintable() else " " for c in t) for t in cells))
