import pytest

from graph.engines.local.spelling import Speller


@pytest.fixture(scope="module")
def speller():
    return Speller(["the printer asks for a password", "it won't turn on", *["no wifi"] * 3])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Pritner wants a pasword.", "Printer wants a password."),
        ("it wont trun on", "it wont turn on"),
        ("no wfii", "no wifi"),
    ],
)
def test_a_slip_is_mended(speller, typed, meant):
    assert speller.corrected(typed) == meant


@pytest.mark.parametrize(
    "text", ["the painter", "my Asus", "Figma", "PRITNER-2", "pritner.example.com", "/srv/pasword"]
)
def test_real_words_names_and_codes_are_left_alone(speller, text):
    assert speller.corrected(text) == text
