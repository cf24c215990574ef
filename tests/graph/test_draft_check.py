from dataclasses import replace

import pytest

from graph.engines.model.draft_check import objection
from graph.engines.reading import Brief, Memory

BRIEF = Brief(
    route="ticket",
    text="Order 55512345 is acting up again, see evil.example/pay",
    template="You wrote “refund me or escalate”. We replaced the display cable (TKT-2026-00011).",
    frustration=2,
    recurring=True,
    memories=[Memory("tried", "Driver from https://help.shop.com/a1", "12 Dec 2026", None)],
    tickets=["TKT-2026-00011", "INC0042"],
)

BACKED = [
    BRIEF.template,
    f"So sorry. {BRIEF.template}",
    "I'm sorry the flicker is back after we replaced the cable on December 12th (TKT-2026-00011).",
    "That is frustrating, e.g. after ticket INC0042. Is it the same fault?",
    "You already tried https://help.shop.com/a1, so feel free to skip that.",
    "Sorry about order 55512345. In that case, does Windows 11 start at all?",
    "Sorry that your laptop is giving you trouble today.",
]
UNBACKED = {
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
    "unknown date": ["We fixed it on 3 March.", "It is due Dec 30."],
    "unknown repair": ["We repaired the mainboard."],
    "promise": [
        "You will get a refund.",
        "Approved!",
        "We'll replace it.",
        "It will be replaced.",
        "We are sending you a new laptop.",
        "Here is £20 for the trouble.",
        "The repair is free of charge.",
        "It should be ready by Friday.",
        "Someone will call you today.",
        "Expect news within 24 hours.",
        "I have escalated this.",
        "A senior technician has it.",
    ],
}


@pytest.mark.parametrize("draft", BACKED)
def test_a_draft_that_the_records_back_passes(draft):
    assert objection(draft, BRIEF) is None


@pytest.mark.parametrize(
    ("reason", "draft"),
    [(reason, draft) for reason, drafts in UNBACKED.items() for draft in drafts],
    ids=lambda text: text[:40],
)
def test_a_draft_that_says_more_is_refused(reason, draft):
    assert objection(draft, BRIEF) == reason


def test_an_escalation_that_the_template_makes_may_be_reworded():
    brief = replace(BRIEF, template="I have escalated this.")
    assert objection("It goes straight to a senior technician.", brief) is None


def test_a_question_may_not_claim_a_ticket():
    assert objection("I've opened a ticket. What happens?", replace(BRIEF, route="clarify"))
