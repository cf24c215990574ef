"""Numbers and shared names of devices, and asking for all that is open."""

import pytest

from graph.language.marks import marks_in, possible_marks_in, shared_name_in
from graph.language.open_tickets import asks_what_is_open


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The reception printer jams", "reception printer"),
        ("Reception's printer is jamming again", "reception printer"),
        ("the printer at the front desk is dead", "reception printer"),
        ("Our reception HP LaserJet has streaks", "reception printer"),
        ("the reception label printer is stuck", "reception printer"),
        ("The TV in the board room has no sound", "boardroom tv"),
        ("boardroom telly is silent", "boardroom tv"),
        ("The PC in surgery 2 won't boot", "surgery 2 computer"),
        ("the second floor copier smudges", "2nd floor printer"),
        ("The printer on the 2nd floor smudges", "2nd floor printer"),
        ("Till 3 keeps freezing", "till 3"),
        ("The payroll scanner is slow", "payroll scanner"),
        ("the lobby screen is blank", "lobby screen"),
        ("The printer jams", None),
        ("The new printer jams", None),
        ("The Canon printer jams", None),
        ("My office printer jams", None),
        ("The work laptop is slow", None),
        ("The sales laptop is slow", None),
        ("My laptop can't reach the reception printer", None),
        ("I restarted the printer 3 times", None),
    ],
)
def test_a_shared_name_has_one_spelling(text, name):
    assert shared_name_in(text) == name


def test_a_number_is_a_mark_only_once_it_is_called_one():
    assert marks_in("Laptop, asset tag lt-4471, is dead") == {"#LT4471"}
    assert marks_in("LT4471 is dead, see TKT-2027-00001") == set()
    assert "#LT4471" in possible_marks_in("LT4471 is dead")


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("What do we have open?", True),
        ("what have we got outstanding with you at the moment", True),
        ("Hi, which tickets are still open for Harbour Dental?", True),
        ("Can you list our tickets please", True),
        ("any open tickets?", True),
        ("What's still pending?", True),
        ("Any news on our repairs?", True),
        ("What are you working on for us?", True),
        ("What tickets do I have open?", False),
        ("When are you open?", False),
        ("What's open on Sunday?", False),
        ("Can we open a ticket?", False),
        ("How do we open tickets?", False),
        ("What do we have open? Also the VPN is down", False),
        ("Any open tickets on the printer?", False),
        ("Please cancel all our open tickets", False),
    ],
)
def test_asking_what_is_open(text, asks):
    assert asks_what_is_open(text) is asks
