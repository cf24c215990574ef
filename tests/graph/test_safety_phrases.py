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
