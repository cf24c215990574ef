import pytest

from graph.language.attempts import steps_of, tried_in, untried, without_denials

STEPS = [
    "Restart the device. If the router is yours, unplug it for 30 seconds too.",
    "In the Wi-Fi settings, forget the network, then join it again with its password.",
    "Try another cable or port.",
    "Install any waiting system updates, which include Wi-Fi drivers.",
    "Check the ink or toner levels and replace any empty cartridge.",
    "Move closer to the router, and choose the 5 GHz network if there is one.",
    "Turn the printer off for 30 seconds, then on again.",
]


@pytest.mark.parametrize(
    ("text", "tried"),
    [
        (
            "I already restarted it and rejoined the network",
            ["restarted it", "rejoined the network"],
        ),
        ("restarting didn't help", ["restarting"]),
        ("Won't charge, tried a different cable", ["tried a different cable"]),
        ("I've turned it off and on again", ["turned it off and on again"]),
        (
            "Tried rebooting, clearing the cache and a new lead.",
            ["Tried rebooting", "clearing the cache", "a new lead"],
        ),
        ("It drops even after a reboot", ["a reboot"]),
        ("A factory reset made no difference", ["A factory reset"]),
        ("I updated the drivers but it still crashes", ["updated the drivers"]),
        ("did steps 1 and 2, no luck", ["did steps 1 and 2"]),
        ("Have reinstalled Teams twice", ["reinstalled Teams twice"]),
        ("I've tried:\n- restarting\n- another port", ["restarting", "another port"]),
        ("Unplugged it and plugged it back in, same thing", ["Unplugged it", "plugged it back in"]),
        ("The printer is offline although I've restarted it", ["restarted it"]),
        ("wifi is down already rebooted the router", ["rebooted the router"]),
        ("It's been restarted twice", ["restarted twice"]),
        ("Turning it off and on didn't work", ["Turning it off and on"]),
        ("I turned it off and then on again", ["turned it off and then on again"]),
        ("It's still slow after restarting", ["restarting"]),
        ("I haven't restarted it yet", []),
        ("Should I try restarting?", []),
        ("It restarted by itself", []),
        ("my laptop froze and restarted", []),
        ("It keeps rebooting", []),
        ("I tried to print and it jammed", []),
        ("I tried logging in but it says error 5", []),
        ("I updated Windows and now the wifi is gone", []),
        ("Printing didn't work this morning", []),
        ("I forgot my password", []),
        ("It crashes after restarting from sleep", []),
    ],
)
def test_attempts_are_found_in_the_writers_words(text, tried):
    assert tried_in(text) == tried


@pytest.mark.parametrize(
    ("attempt", "covered"),
    [
        ("restarted it", [1, 7]),
        ("turned it off and on again", [1, 7]),
        ("rebooted my laptop", [1]),
        ("power cycled the printer", [1, 7]),
        ("restarted Teams", []),
        ("rejoined the network", [2]),
        ("reconnecting to the wifi", [2]),
        ("forgot the network", [2]),
        ("tried a different lead", [3]),
        ("swapped cables", [3]),
        ("updated the drivers", [4]),
        ("put in a new cartridge", [5]),
        ("checked the toner", [5]),
        ("moved closer", [6]),
        ("did step 1", [1]),
        ("did steps 2-4", [2, 3, 4]),
        ("tried the second one", [2]),
        ("tried the first two steps", [1, 2]),
        ("did all of that", [1, 2, 3, 4, 5, 6, 7]),
        ("tried everything", []),
        ("cleared the cache", []),
        ("checked the network", []),
    ],
)
def test_a_step_that_was_tried_is_not_left(attempt, covered):
    left = untried(STEPS, [attempt])
    assert [number for number, step in enumerate(STEPS, 1) if step not in left] == covered


def test_a_step_that_only_ends_with_what_was_tried_is_left():
    steps = ["Check that the touchpad is on, then restart."]
    assert untried(steps, ["restarted it"]) == steps


@pytest.mark.parametrize(
    ("fix", "steps"),
    [
        ("1. Unplug it. Wait.\n2. Choose HDMI 1.", ["Unplug it. Wait.", "Choose HDMI 1."]),
        ("Try these:\n- Restart\n- Update", ["Restart", "Update"]),
        ("1) Restart 2) Update", ["Restart", "Update"]),
        ("1. Restart it. 2. Update it.", ["Restart it.", "Update it."]),
        ("Restart it. Or use e.g. a hub.", ["Restart it.", "Or use e.g. a hub."]),
        ("", []),
    ],
)
def test_a_fix_is_split_into_steps(fix, steps):
    assert steps_of(fix) == steps


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("it isn't jammed, it just prints blank", "it just prints blank"),
        ("No paper jam but it won't feed", "it won't feed"),
        ("It's not the battery. The screen stays black", "The screen stays black"),
        ("The wifi is fine, VPN won't connect", "VPN won't connect"),
        ("I restarted it and it still won't print", "it still won't print"),
        ("Won't boot, no error message", "Won't boot"),
        ("it's not slow or frozen, there's just no sound", "there's just no sound"),
        ("printer prints blank pages with no error", "printer prints blank pages"),
        ("not jammed just printing blank", "just printing blank"),
        ("I tried restarting my laptop that won't charge", "that won't charge"),
        ("I don't think it's overheating, it shuts down at random", "it shuts down at random"),
    ],
)
def test_denied_faults_and_attempts_are_left_out(text, rest):
    assert without_denials(text) == rest


@pytest.mark.parametrize(
    "text",
    [
        "it isn't printing",
        "no sound",
        "won't charge, and doesn't turn on",
        "it won't stop crashing",
        "I can't clear the jam",
        "it's not only slow",
        "the screen is not full size",
        "the hair dryer is not hot enough",
        "Charging doesn't change the battery level",
    ],
)
def test_a_fault_stated_in_the_negative_stays(text):
    assert without_denials(text) == text


@pytest.mark.timeout(20)
@pytest.mark.parametrize("piece", ["a", ".", " ", "1 ", "also, ", "password is ", "not stolen "])
def test_a_huge_message_is_read_quickly(piece):
    without_denials(piece * (100_000 // len(piece)))
