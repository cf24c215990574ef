import pytest

from graph.language.reusable import reusable

QUESTION, FAULT = "How long does a repair take?", "My laptop screen is flickering."
NOISE = [
    "Done",
    "Replaced the cable",
    "We replaced the display cable.",
    "looking into it",
    "Good question, let me check with the team.",
    "I'll have it back to you by Thursday",
    "Which model is it?",
    "Your laptop is ready for collection.",
    "I've reset it, try again now",
    "Thanks for your patience!",
]


@pytest.mark.parametrize("asked", [QUESTION, FAULT])
@pytest.mark.parametrize("words", NOISE)
def test_news_of_one_case_is_of_no_use_to_others(asked, words):
    assert reusable(asked, words) == ""


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        (QUESTION, "Most repairs take three working days."),
        (QUESTION, "3 days"),
        (QUESTION, "We need about a week."),
        (FAULT, "1. Open Settings.\n2. Set the refresh rate to 60 Hz."),
        (FAULT, "It was the driver: install the latest one from Software Centre."),
    ],
)
def test_answers_and_steps_are_kept_whole(asked, words):
    assert reusable(asked, f"Thanks for waiting. {words}") == words
