"""How large a file may be. Anything larger is refused before the work of reading it."""

from pathlib import Path

from kb.errors import UserError

MEGABYTE = 1024 * 1024

ROWS = 200_000
FILE_BYTES = 100 * MEGABYTE
UNPACKED_BYTES = 300 * MEGABYTE
ROWS_ABOVE_HEADER = 50
FILLED_RECORDS = ROWS_ABOVE_HEADER + 1 + ROWS
# Excel's own limits. The first counts empty rows too.
RECORDS = 1_048_576
CELL_CHARACTERS = 32_767


def too_many_rows(path: Path) -> UserError:
    return UserError(f"{path} is over the limit of {ROWS:,} rows. Split it into smaller files.")
