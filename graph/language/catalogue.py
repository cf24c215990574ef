"""The bot's words to customers, from the Fluent file of their language."""

from functools import cache
from importlib.resources import files

from fluent.runtime import FluentBundle, FluentResource

from graph.reply_language import reply_language
from kb.text import excerpt

_FACT_CHARACTERS = 600  # Fluent refuses a variable, or a phrase within a phrase, of over 1,000


def phrase(name: str, /, **facts: str | int | None) -> str:
    """In the catalogue, a flag is `yes` or `no`, and a missing fact is `none`."""
    bundle = _bundle(reply_language())
    spelt = {key: _spelt(value) for key, value in facts.items()}
    pattern = bundle.get_message(name).value
    assert pattern
    text, errors = bundle.format_pattern(pattern, spelt)
    if errors:
        raise errors[0]
    return str(text)


def join(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences)).replace("\n\n ", "\n\n")


def _spelt(value: str | int | None) -> str | int:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return excerpt(value, _FACT_CHARACTERS)
    return "none" if value is None else value


@cache
def _bundle(language: str) -> FluentBundle:
    """The first wording of a phrase stands, so English only fills the gaps."""
    bundle = FluentBundle([language], use_isolating=False)
    for each in dict.fromkeys([language, "en"]):
        source = files(__package__) / "locales" / f"{each}.ftl"
        bundle.add_resource(FluentResource(source.read_text("utf-8")))
    return bundle
