"""The language that the bot is speaking, set around whatever words something for a customer."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

LANGUAGES = ("en", "es", "de", "fr", "pt")

_language = ContextVar("language", default="en")


@contextmanager
def replying_in(language: str) -> Iterator[None]:
    """Phrases and dates follow. A language that the catalogue lacks is answered in English."""
    token = _language.set(language if language in LANGUAGES else "en")
    try:
        yield
    finally:
        _language.reset(token)


def reply_language() -> str:
    return _language.get()
