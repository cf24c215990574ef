"""Writing a CSV file that Excel opens rightly, with no cell that it would run as a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from kb.errors import UserError

_SIGN = "[=+@\uff1d\uff0b\uff20\uff0d-]"  # Excel also takes the full-width forms
# Where Excel's separator is the semicolon, it starts a cell after each one, whatever the quotes.
# Apostrophes already there get one more, so that reading can tell ours from the writer's own.
_NEEDS_GUARD = re.compile(rf"^(?='*(?:[\t\r]|\s*{_SIGN}))|(?<=;)(?='*{_SIGN})")
_GUARD = re.compile(rf"^'(?='*(?:[\t\r]|\s*{_SIGN}))|(?<=;)'(?='*{_SIGN})")


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[str | None]]) -> None:
    """The file appears whole or not at all."""
    if path.suffix.lower() != ".csv":
        raise UserError(f"{path} would hold CSV. Give a name that ends in .csv.")
    try:
        with TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            # Without the byte-order mark, Excel reads UTF-8 as the local code page.
            with draft.open("w", encoding="utf-8-sig", newline="") as file:
                writer = csv.writer(file)
                writer.writerow(header)
                writer.writerows(
                    [_NEEDS_GUARD.sub("'", cell or "") for cell in row] for row in rows
                )
            draft.replace(path)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error


def unguarded(cell: str) -> str:
    """The cell as it was before `write_csv` made it inert."""
    return _GUARD.sub("", cell) if "'" in cell else cell
