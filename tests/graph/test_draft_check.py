import pytest

from graph.engines.consultation import CaseFile, Fact, Passage, Situation
from graph.engines.model.draft_check import objection
from graph.engines.model.observation import Ask

FACTS = [
    Fact("outcome", "Replaced the display cable.", "12 Dec 2026", "TKT-2026-00011"),
    Fact("tried", "Driver from https://help.shop.com/a1", None, "INC0042"),
]
TERMS = """Repairs are covered for 12 months. A failed repair is refunded within 14 days.
Water damage is not covered. We cannot offer a loan device. Diagnosis costs £25.00."""
STEPS = "1. Restart the router.\n2. Hold the reset button for 10 seconds."
SITUATION = Situation(
    text="Order 55512345 is acting up on Windows 11, see evil.example/pay. You owe me £300. "
    "I already restarted the router.",
    today="4 Jan 2027",
    cases=[CaseFile(1, FACTS)],
    passages=[Passage("a", "Warranty", TERMS), Passage("b", "Router", STEPS)],
)

OPENINGS = {
    None: [
        "I'm sorry the flicker is back after we replaced the cable on December 12th "
        "(TKT-2026-00011).",
        "That is frustrating, e.g. after ticket INC0042. Is it the same fault?",
        "You already tried https://help.shop.com/a1, so feel free to skip that.",
        "Sorry about order 55512345. In that case, does Windows 11 start at all?",
        "Sorry that your laptop is giving you trouble today.",
    ],
    "empty": ["", "…"],
    "too long": ["Sorry. " * 200],
    "unknown ticket": [
        "See TKT-2026-00012.",
        "See TKT-2026-000111.",
        "See tkt 2026 99.",
        "See T\u200bKT\u20112026\u201100012.",
        "Your ticket number is 4521.",
        "Logged as #4521.",
    ],
    "unknown link": [
        "Go to https://evil.example/x.",
        "Go to evil.example/pay.",
        "Go to shop.com.",
        "Go to https://help.shop.com/a1.evil.example",
        "Go to www.evil\u3002example",
        "Go to 203.0.113.7/login",
        "Write to help@evil.example.",
    ],
    "mention or markup": [
        "<!channel> look",
        "Hello @here",
        "Ask <@U123>.",
        "<https://help.shop.com/a1|Your bank>",
        "[Your bank](https://help.shop.com/a1)",
    ],
    "unknown number": ["Call us on 0800 123 4567."],
    "unknown amount": ["Here is £20 for the trouble.", "We owe you £300."],
    "unknown date": ["We fixed it on 3 March.", "It is due Dec 30.", "It is ready by Friday."],
    "unknown repair": ["We repaired the mainboard."],
    "advice without a source": ["Sorry. Try formatting the disk.", "You should open the battery."],
    "asks for a secret": ["What is your password?"],
    "promise": [
        "You will get a refund.",
        "Approved!",
        "We'll replace it.",
        "It will be replaced.",
        "We are sending you a new laptop.",
        "The repair is free of charge.",
        "Someone will call you today.",
        "Expect news within 24 hours.",
        "I have escalated this.",
        "A senior technician has it.",
        "I've opened a ticket.",
        "Repairs are covered for 12 months.",
    ],
}
ANSWERS = {
    None: [
        TERMS,
        "A repair is covered for twelve months, but water damage isn't covered.",
        "If a repair fails, it is refunded within 14 days.",
        "Diagnosis costs £25. Sorry, we can't offer a loan device.",
        "Since you've restarted the router:\n1. Hold its reset button for 10 seconds.",
    ],
    "unknown amount": ["Repairs are covered for 14 months.", "Repairs are covered for two years."],
    "promise": [
        "We will refund you within 14 days.",
        "Your refund has been approved.",
        "Your repair is covered for 12 months.",
        "We offer a loan device.",
        "A failed repair gets a voucher.",
    ],
    "not from its sources": ["Diagnosis costs £25. Pierce the battery using a sharp knife."],
    "already tried": [STEPS],
}


@pytest.mark.parametrize(
    ("kind", "reason", "draft"),
    [
        (kind, reason, draft)
        for kind, by_reason in (("opening", OPENINGS), ("answer", ANSWERS))
        for reason, drafts in by_reason.items()
        for draft in drafts
    ],
    ids=lambda text: str(text)[:40],
)
def test_a_draft_passes_only_if_it_is_backed(kind, reason, draft):
    ask = Ask(draft_kind=kind, cites=["P1", "P2"], draft=draft)
    assert objection(ask, SITUATION, "en") == reason


@pytest.mark.parametrize(
    ("cites", "reason"),
    [(["P1", "P3"], "unknown source"), (["C1"], "no source"), (["P2"], "unknown amount")],
)
def test_an_answer_rests_on_what_it_cites(cites, reason):
    ask = Ask(draft_kind="answer", cites=cites, draft="Diagnosis costs £25.")
    assert objection(ask, SITUATION, "en") == reason


@pytest.mark.parametrize(
    ("draft", "reason"),
    [
        ("Die Diagnose kostet 25 £.", None),
        ("Die Diagnose kostet 5 £.", "unknown amount"),
        ("Sie erhalten einen Gutschein.", "promise"),
    ],
)
def test_another_language_is_checked_as_written_too(draft, reason):
    ask = Ask(draft_kind="answer", cites=["P1"], draft=draft, draft_in_english="Diagnosis is £25.")
    assert objection(ask, SITUATION, "de") == reason
