"""Which reports are of a known outage. The wordings are model-written and model-labelled."""

import pytest

from graph.engines.outages import OutageMatcher

# What is down: the reports that are of it, and those that are not.
WORDINGS = {
    "The VPN won't connect": (
        [
            "GlobalProtect has been sat on 'connecting' for ten minutes",
            "vpn's not letting me on today",
            "Is it just me or is the VPN borked?",
            "My laptop gets 'gateway unreachable' from the VPN",
        ],
        ["The wifi won't connect", "Could our contractor get a VPN account?", "Jira is down"],
    ),
    "Email is down": (
        [
            "Outlook can't reach the server",
            "no mail has arrived since breakfast",
            "my emails are all sitting in the outbox",
        ],
        [
            "My email signature shows my old job title",
            "Outlook says my mailbox is nearly full",
            "I emailed you about my cracked phone",
            "I can't remember my email password",
        ],
    ),
    "Microsoft Teams is down": (
        ["teams won't start this morning", "is teams having issues?"],
        ["Microsoft Word won't open", "Teams is fine but Sage crashes"],
    ),
    "Nobody can log in to Salesforce": (
        ["salesforce wont load", "Salesforce times out at the login page", "Is Salesforce up?"],
        [
            "Nobody can log in to Workday",
            "The Salesforce dashboard totals don't add up",
            "I can't log in to my laptop",
        ],
    ),
    "The office Wi-Fi is down": (
        ["no internet on the 2nd floor", "Can't join the wireless", "the network has died"],
        ["My wireless mouse is dead", "What's the guest wifi password?", "The office is freezing"],
    ),
    "The booking system is not loading": (
        ["I can't get the bookings page to open", "booking system is giving an error"],
        ["The payroll system is not loading", "My booking has the wrong date on it"],
    ),
    "Card payments are failing": (
        ["the card machine can't connect", "contactless isn't going through for anyone"],
        ["The card reader's screen is smashed", "My SD card is not working"],
    ),
    "Laptop screens flicker since the update": (
        ["my ThinkPad's display keeps blinking", "The picture on my notebook is strobing"],
        ["My laptop screen is cracked", "My phone screen flickers", "My laptop won't turn on"],
    ),
}


@pytest.mark.parametrize("what", WORDINGS)
async def test_other_wordings_match_and_other_faults_do_not(embedder, what):
    matcher, (same, others) = OutageMatcher(embedder), WORDINGS[what]
    assert [each for each in [*same, *others] if await matcher.is_of(each, what)] == same
