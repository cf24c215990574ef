"""Each translation keeps step with the English catalogue."""

import re
from datetime import UTC, datetime, time
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from fluent.syntax import ast, parse, serializer

from graph.hours import BusinessHours
from graph.language.catalogue import phrase
from graph.reply_language import LANGUAGES, replying_in

LOCALES = Path(__file__).parents[2] / "graph/language/locales"
FIRST_GROUP_OF_PAGES = "Buttons, dialogs and the prompt for a review"
REPLIES_AMONG_PAGES = {"erasure-how", "history-sent"}
# Said outside any conversation, or put on record for staff.
ALWAYS_ENGLISH = {
    "welcome", "removed", "this-one", "choice-not-yours", "fix-not-yours",
    "fix-answered",
}  # fmt: skip

translated = pytest.mark.parametrize("language", LANGUAGES[1:])


def source(language):
    return (LOCALES / f"{language}.ftl").read_text("utf-8")


def signatures(text):
    """Each phrase's variables, the phrases within it, and the cases that it tells apart."""
    body = parse(text).body
    assert [each.content for each in body if isinstance(each, ast.Junk)] == []
    return {
        each.id.name: set(
            re.findall(r"\$\w+|\{ [a-z][\w-]* \}|\[\w+\]", serializer.serialize_message(each))
        )
        for each in body
        if isinstance(each, ast.Message)
    }


@translated
def test_a_translation_has_the_same_variables_and_no_unknown_phrase(language):
    english, theirs = signatures(source("en")), signatures(source(language))

    assert theirs == {name: english.get(name) for name in theirs}
    assert "Model-translated" in source(language).splitlines()[0]


@translated
def test_no_reply_advice_or_button_is_missing(language):
    replies, _ = source("en").split(f"## {FIRST_GROUP_OF_PAGES}")
    wanted = (signatures(replies).keys() | REPLIES_AMONG_PAGES) - ALWAYS_ENGLISH

    assert sorted(wanted - signatures(source(language)).keys()) == []


def test_english_stands_in_for_a_missing_phrase_or_language():
    with replying_in("de"):
        assert (phrase("source"), phrase("home-title")) == ("Quelle:", "Your cases")
        with replying_in("ja"):
            assert phrase("source") == "Source:"
    assert phrase("source") == "Source:"


@pytest.mark.parametrize(
    ("language", "date", "moment"),
    [
        ("en", "3 Sep 2026", "Thursday 3 September at 09:05 CEST"),
        ("es", "3 sept 2026", "jueves 3 de septiembre a las 09:05 CEST"),
        ("de", "3. Sept. 2026", "Donnerstag, 3. September um 09:05 CEST"),
        ("fr", "3 sept. 2026", "jeudi 3 septembre à 09:05 CEST"),
        ("pt", "3 de set. 2026", "quinta-feira, 3 de setembro às 09:05 CEST"),
    ],
)
def test_dates_follow_the_language(language, date, moment):
    hours = BusinessHours(ZoneInfo("Europe/Berlin"), ["thu"], time(9), time(17), ())
    at = datetime(2026, 9, 3, 7, 5, tzinfo=UTC)

    with replying_in(language):
        assert (hours.date_of(at), hours.time_of(at)) == (date, moment)
