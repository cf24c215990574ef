import pytest

from graph.language.redaction import details_in, name_forms, redact, without

NAMES = name_forms(["Will O'Neil", "will.oneil", "Zoë"])


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("This is Will. It will not boot.", "It will not boot."),
        ("zoë's laptop won't start, says <@U012ABCDEF>", "Laptop won't start, says"),
        ("It won't start, says @Mary-Jo\xa0van\xa0Dyke", "It won't start, says"),
        ("It won't start for W0ABCDEFGH", "It won't start"),
        ("No sound (serial no. C02XK1ZZJG5H).", "No sound."),
        ("No sound on 5CD1234XYZ since order #A-99812.", "No sound since."),
        ("No sound. Call me on (555) 010-4477 or +44 7700 900123.", "No sound."),
        ("No sound, email me at a.b+c@mail.example.co.uk", "No sound"),
        ("No sound. Photos: https://example.org/a?b=c and www.example.org/d", "No sound."),
        ("Sent a new one to Flat 2, 14 Elm Road, Leeds LS1 4AP.", "Sent a new one."),
        ("Shipped to 1600 Grand Ave, Springfield, IL 62704.", "Shipped."),
        ("Swapped the fan, see TKT-2026-00011.", "Swapped the fan."),
        ("My name is Priya Nair. The fan rattles. Thanks, Priya", "The fan rattles."),
    ],
)
def test_details_go_and_the_fault_stays(said, left):
    assert redact(said, NAMES) == left


@pytest.mark.parametrize(
    "said",
    [
        "My Dell XPS 13 shows error 0x80070057 after 3 minutes.",
        "The LaserJet M404dn stops with error code 49.4C02 on 2 of 10 pages.",
        "Hold the power button for 30 seconds.\nInstall driver 31.0.101 on the 512 GB drive.",
        "The WH-1000XM4 gives error 30088001.",
    ],
)
def test_models_error_codes_and_amounts_are_no_details(said):
    assert redact(said, NAMES) == said


def test_staff_may_add_the_shops_details_but_not_the_customers():
    known = details_in(["Ring 07700 900123 about it"])
    edited = "Ring us on 020 7946 0000.\n\n  1. Or ring 07700 900123."
    assert without(edited, known) == "Ring us on 020 7946 0000.\n\n1."
