"""The firm phrases of a hazard, with no model."""

import pytest

from graph.engines.local.holds import hold_in


@pytest.mark.parametrize(
    ("text", "hold"),
    [
        ("Email is down because the mail server is on fire", "safety"),
        ("The rack in the comms room is burning", "safety"),
        ("Netflix won't open on Fire TV", None),
        ("My inbox is on fire this morning", None),
        ("The team is burning the midnight oil", None),
    ],
)
def test_anything_on_fire_is_a_hazard_idioms_aside(text, hold):
    assert hold_in(text, {}) == hold


@pytest.mark.parametrize(
    ("hazard", "look_alike"),
    [
        ("There's a burning smell from the hard disk", "Burning the iso to a disc fails"),
        ("Burning smell coming from the DVD player", "How do I burn these photos to a CD"),
        ("The lead is burned in two places", "The logo is burnt in on the OLED"),
        ("The charger cable has burnt in half", "The TV has burn in"),
        ("I got shocked at my desk when I touched the dock", "I was shocked at the price"),
        ("My son got shocked to the elbow by the amp", "Shocked to hear that you are closed"),
        ("It has burned through the battery casing", "It burned through the battery in an hour"),
        ("The toaster started a fire 10 minutes ago", "My Fire 10 won't charge"),
        ("There was a fire off the back of the UPS", "The laptop won't fire up"),
    ],
)
def test_a_harmless_phrase_hides_no_hazard_that_is_worded_like_it(hazard, look_alike):
    assert (hold_in(hazard, {}), hold_in(look_alike, {})) == ("safety", None)
