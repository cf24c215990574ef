"""A document on its way in: as it was found, and once it is read."""

from dataclasses import dataclass


class UnreadableError(Exception):
    """Something cannot be taken in. Its text is the cause, then any remedy."""


@dataclass(frozen=True)
class File:
    name: str  # its path within its collection, or its URL
    ending: str  # such as .pdf
    data: bytes
    url: str | None = None


@dataclass(frozen=True)
class Refused:
    name: str
    cause: str


@dataclass(frozen=True)
class Text:
    markdown: str
    title: str = ""
    page_starts: tuple[int, ...] = ()  # where in `markdown` each page of a PDF begins
