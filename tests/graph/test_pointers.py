from datetime import date

import pytest

from graph.language.pointers import Pointer, outside_references, pointer_in, whose_in

TODAY = date(2026, 6, 18)  # a Thursday


def test_a_plain_report_points_nowhere():
    assert pointer_in("the wifi has been down since Monday", TODAY) == Pointer()


@pytest.mark.parametrize(
    ("text", "repaired"),
    [
        ("the problem you fixed is back", True),
        ("It's been slow since the repair", True),
        ("got it back from you and it's worse", True),
        ("the screen your technician replaced has a line", True),
        ("the phone that was repaired won't charge", True),
        ("I had the battery replaced and it drains", True),
        ("the laptop Sam fixed is dead", True),
        ("the one you still have", False),
        ("any news on my open ticket?", False),
        ("the tablet you're working on", False),
        ("not the one you fixed, the one that's still with you", False),
        ("the one that hasn't been fixed yet", False),
        ("have you fixed it?", None),
        ("can I get it repaired?", None),
        ("I need the screen replaced", None),
        ("I already replaced the batteries", None),
        ("the lid is still open", None),
        ("the thing you fixed is still not fixed", True),
    ],
)
def test_repaired_or_open(text, repaired):
    assert pointer_in(text, TODAY).repaired is repaired


@pytest.mark.parametrize(
    ("text", "within", "outside"),
    [
        ("the problem you fixed last week is back", date(2026, 6, 9), date(2026, 5, 20)),
        ("the laptop I brought in in March", date(2026, 3, 31), date(2026, 5, 1)),
        ("the one from November", date(2025, 11, 2), date(2026, 1, 20)),
        ("what I reported yesterday", date(2026, 6, 17), date(2026, 6, 10)),
        ("On Monday you replaced the fan", date(2026, 6, 15), date(2026, 6, 8)),
        ("last week's ticket", date(2026, 6, 10), TODAY),
        ("same problem as two weeks ago", date(2026, 6, 4), TODAY),
        ("died today, you repaired it a month ago", date(2026, 5, 18), TODAY),
        ("the phone I dropped off on Tuesday", date(2026, 6, 16), date(2026, 6, 1)),
        ("you fixed it a couple of months back", date(2026, 4, 18), TODAY),
        ("the repair last month didn't hold", date(2026, 5, 5), TODAY),
    ],
)
def test_the_cases_time_has_generous_bounds(text, within, outside):
    first, last = pointer_in(text, TODAY).between
    assert first <= within <= last
    assert not first <= outside <= last


@pytest.mark.parametrize(
    "text",
    [
        "the screen you fixed broke again yesterday",
        "it started last week",
        "the laptop you repaired has been slow since Monday",
        "the phone you fixed crashed this morning",
        "the one you fixed won't start today",
        "can it be fixed on Friday?",
        "I dropped it yesterday",
        "I opened the lid this morning",
    ],
)
def test_the_symptoms_time_is_not_the_cases(text):
    assert pointer_in(text, TODAY).between is None


@pytest.mark.parametrize(
    ("text", "whose"),
    [
        ("my laptop is slow", "my"),
        ("My work Dell XPS 13 died", "my"),
        ("my laptop's screen", "my"),
        ("my laptop won't connect to the reception printer", "my"),
        ("my laptop in the meeting room won't connect", "my"),
        ("the reception laptop", "reception"),
        ("the PC at the front desk", "reception"),
        ("my son's iPad", "son"),
        ("my sons phone", "son"),
        ("my mother's tablet", "mum"),
        ("my daughter dropped her phone", "daughter"),
        ("the TV in the meeting room", "meeting room"),
        ("Priya’s laptop", "priya"),
        ("not my laptop, the warehouse one", "warehouse"),
        ("the printer upstairs", "upstairs"),
        ("the old laptop", None),
        ("it's the printer", None),
        ("last week's ticket", None),
        ("any news on my ticket?", None),
        ("my screen is black", "my"),
    ],
)
def test_whose_device(text, whose):
    assert whose_in(text) == whose


@pytest.mark.parametrize(
    ("text", "corrects"),
    [
        ("no, the laptop", True),
        ("I meant the printer", True),
        ("not that one", True),
        ("Sorry, wrong ticket", True),
        ("nope it's the reception PC", True),
        ("the tablet, not the phone", True),
        ("No, the other one.", True),
        ("no, the wifi problem", True),
        ("no the mouse", True),
        ("no, the laptop still won't start", False),
        ("no sound on the laptop", False),
        ("I meant to call you", False),
        ("no", False),
    ],
)
def test_corrections(text, corrects):
    assert pointer_in(text, TODAY).corrects is corrects


@pytest.mark.parametrize(
    ("text", "references"),
    [
        ("news on RMA-2291 or order 55012?", ["RMA-2291", "order 55012"]),
        ("Has PO 7731 shipped yet?", ["PO 7731"]),
        ("ticket 4412 and #5521", ["ticket 4412", "#5521"]),
        ("invoice no. INV-2026-0042 is wrong", ["invoice no. INV-2026-0042"]),
        ("job 8812 was due today", ["job 8812"]),
        ("order 55012 arrives when?", ["order 55012"]),
        ("see INC0012345", ["INC0012345"]),
        ("ticket TKT-2026-00011", []),
        ("error #5521 on the LaserJet 4200, serial 883321", []),
        ("can I order 200 cables", []),
        ("can you repair A2338 MacBooks", []),
        ("the quote is 120 pounds", []),
    ],
)
def test_outside_references(text, references):
    assert outside_references(text) == references


@pytest.mark.timeout(20)
@pytest.mark.parametrize("piece", ["a", ".", " ", "1 ", "also, ", "password is ", "not stolen "])
def test_a_huge_message_is_read_quickly(piece):
    outside_references(piece * (100_000 // len(piece)))
