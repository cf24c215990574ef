import pytest

from graph.language.incidents import incident_in


@pytest.mark.parametrize(
    "text",
    [
        "I clicked a link and typed my password",
        "suspicious e-mail asking for gift cards",
        "Got a text from the CEO asking me to buy Amazon gift cards",
        "I think I fell for a phishing email",
        "Opened an attachment from an unknown sender",
        "Is this email from DHL legit?",
        "Someone rang pretending to be Microsoft",
        "I put my login into a page that turned out to be fake",
        "I didn't click it, but this looks like phishing",
        "A supplier emailed asking us to change their bank details, seems off",
        'got a weird email from "IT" wanting me to verify my account',
        "a pop-up says the PC is infected and to call this number",
        "not sure if this is a scam",
        "I entered my password on a site from an email and now I'm worried",
        "a guy called saying he was from IT and I gave him my MFA code",
    ],
)
def test_phishing(text):
    assert incident_in(text) == "phishing"


@pytest.mark.parametrize(
    "text",
    [
        "left my laptop on the train",
        "bag nicked with the work phone in it",
        "My bag was stolen. The MacBook was inside.",
        "I've lost my work iPhone",
        "someone took my tablet from the cafe",
        "Car got broken into and the laptop's gone",
        "my phone has gone missing",
        "I think I left my ThinkPad in an Uber",
        "got mugged last night, they have my phone",
        "laptop stolen!!",
        "can't find my work phone, think it fell out in the taxi",
    ],
)
def test_a_stolen_device(text):
    assert incident_in(text) == "stolen_device"


@pytest.mark.parametrize(
    "text",
    [
        "I'm seeing sign-ins from abroad",
        "popup said I had a virus and I let them remote in",
        "I keep getting MFA prompts I didn't request",
        "colleagues get mail I never sent",
        "there's a ransom note on my desktop",
        "All my files are encrypted and it wants bitcoin",
        "I think my account's been hacked",
        "Someone has logged into my email",
        "Got an alert about a login from Brazil. That wasn't me.",
        "There's a forwarding rule in Outlook that I didn't create",
        "Clients say they're getting spam from my address",
        "Microsoft says someone signed in from Vietnam",
        "Authenticator keeps asking me to approve a sign in but I'm not logging in",
        "unexpected 2FA requests all night",
    ],
)
def test_a_compromised_account(text):
    assert incident_in(text) == "compromised_account"


@pytest.mark.parametrize(
    "text",
    [
        "phishing training is on Friday",
        "lost my charger",
        "lost my laptop charger",
        "lost wifi",
        "I called earlier and gave my details, any news?",
        "my screen is dodgy, I emailed yesterday",
        "I left my laptop charging, I'm on the train now",
        "Outlook doesn't send mail and I never set up a signature",
        "the tablet was taken in for repair",
        "the seal is compromised",
        "forgot my password",
        "my laptop lost its connection",
        "It wasn't stolen, I left my laptop at home",
        "I haven't been hacked, just locked out",
        "my laptop is missing a key",
        "I clicked the reset link and typed my password but it fails",
        "what should I do if my laptop is stolen?",
        "I can't log in from abroad",
        "my phone is stuck in flight mode",
        "the HDMI link is dodgy",
        "MFA is broken and I don't know what to do",
        "MFA codes don't arrive and I didn't try the backup",
        "the printer is missing from the list",
        "someone stole my lunch while I fixed the printer",
        "calls on this headset are dodgy",
        "I lost my phone's photos",
        "someone asked if we sell gift cards",
        "I opened the Teams link and it asked for my password",
        "can someone access my account to fix it?",
        "the draft is an email I didn't send yet",
        "I lost the monitor after the update",
    ],
)
def test_no_incident(text):
    assert incident_in(text) is None


@pytest.mark.timeout(20)
@pytest.mark.parametrize("piece", ["a", ".", " ", "1 ", "also, ", "password is ", "not stolen "])
def test_a_huge_message_is_read_quickly(piece):
    incident_in(piece * (100_000 // len(piece)))
