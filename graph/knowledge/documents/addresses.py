"""Where a document is, in full: its URL, or its collection's path and then its own."""

from pathlib import Path

from kb.text import storable


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def location_of(source: str) -> str:
    """One spelling for a source, from whichever folder it is named."""
    return storable(source if is_url(source) else str(Path(source).expanduser().resolve()))


def address_of(location: str, file: str) -> str:
    return file if is_url(file) else f"{location}/{file}"


def within(address: str, outer: str) -> bool:
    return f"{address}/".startswith(f"{outer.rstrip('/')}/")
