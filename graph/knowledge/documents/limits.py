"""How much is taken in. Anything larger is refused before the work of reading it."""

from graph.knowledge.documents.text import UnreadableError

MEGABYTE = 1024 * 1024

FILE_BYTES = 50 * MEGABYTE
TEXT_BYTES = 5 * MEGABYTE  # of Markdown, HTML or plain text
PDF_PAGES = 1000
UNPACKED_BYTES = 500 * MEGABYTE
FILES = 20_000
SITE_PAGES = 2000
SITE_SECONDS = 3600
REQUEST_SECONDS = 20


def check_size(size: int, limit: int = FILE_BYTES) -> None:
    if size > limit:
        raise UnreadableError(f"It is over the limit of {limit // MEGABYTE} MB. Split it.")


def check_count(files: int) -> None:
    if files > FILES:
        raise UnreadableError(f"It has over {FILES:,} files. Add it in parts.")


def check_unpacked(size: int, limit: int) -> None:
    if size > limit:
        raise UnreadableError(f"It unpacks to over the limit of {limit // MEGABYTE} MB. Split it.")
