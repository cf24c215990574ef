import pytest

from graph.language.secrets import MASK, holds_mask, masked

FAKE = "fake0" * 5
CARD = "4111" + " 1111" * 3
PRIVATE_KEY = "\n".join(["-----BEGIN {0}-----", FAKE, "-----END {0}-----"]).format("PRIVATE KEY")


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("my password is {}", "Hunter2!"),
        ("pw: {}", "abc123"),
        ("login bob / {}", "Tr0ub4dor"),
        ("my password is {} and it won't work", "sunshine"),
        ("The password for the guest wifi is {}.", "Coffee2026"),
        ("Password: {}\nUser: bob", "letmein"),
        ("I changed my password to {} yesterday", "Blue-Sky-77"),
        ("tried password {} but no luck", "Winter26"),
        ("my passphrase is {}", '"correct horse battery"'),
        ("my passphrase is {}", "correct-horse-battery"),
        ("my password is {}", "12345678"),
        ("my password {} doesn't work", "12345678"),
        ("{} is my password", "Summer2026!"),
        ("user bob pass {}", "s3cret99"),
        ("DB_PASSWORD={}", "hunter2"),
        ('{{"password": {}, "user": "bob"}}', '"hunter2"'),
        ("my pasword is {}", "Dog$Life"),
        ("my password isn't working, it's {}", "Hunter2!"),
        ("password is {} btw", "P@ssw0rd"),
        ("it rejects my password ({})", "Hunter22"),
        ("ftp://bob:{}@files.example/x", "p@ss1"),
        ("https://x.example/?token={}&a=1", FAKE),
        ("the PIN is {}", "4821"),
        ("phone passcode {}", "112233"),
        ("verification code: {}", "482 913"),
        ("{} is my verification code", "482913"),
        ("the code they texted me is {}", "482913"),
        ("use {}", "xox" + "b-" + FAKE),
        ("{} leaked", "gh" + "p_" + FAKE),
        ("{}", "AK" + "IA" + "FAKE" * 4),
        ("api_key = {}", FAKE),
        ("Authorization: Bearer {}", FAKE),
        ("here:\n{}\nthanks", PRIVATE_KEY),
        ("charge {} please", CARD),
        ("card {}, thanks", f"{CARD} exp 04/28 cvv 123"),
        ("card {}", f"{CARD.replace(' ', '')} 04/28 123"),
        ("amex {}", "3782 " + "822463 10005"),
        ("for order 5521 {}", CARD),
    ],
)
def test_a_secret_is_masked_once(template, secret):
    hidden = masked(template.format(secret))
    assert hidden == template.format(MASK)
    assert holds_mask(hidden)
    assert masked(hidden) == hidden


@pytest.mark.parametrize(
    "text",
    [
        "my password is not working",
        "my password expired",
        "my password is wrong",
        "My password is expired.",
        "the password is incorrect, it says",
        "password: forgotten",
        "my password is case-sensitive",
        "I need a password for Office365",
        "entered my password 3 times",
        "password reset link goes to bob@example.com",
        "send the password to bob2@example.com",
        "I gave my password to Priya",
        "can't get the password to sync",
        "password error 0x80070005",
        "Password: AADSTS50126",
        'it says "password is too short"',
        "the password prompt is back",
        "my password is overdue",
        "the password for my laptop is useless",
        "IMEI 490154203237518",
        "356938035643809",
        "order " + CARD.replace(" ", ""),
        "serial C02XK1ABJGH5, call +44 7700 900123",
        "error code 482913",
        "my PIN is locked after 3 tries",
        "the 2FA code is rejected with 401 error",
        "a 24 pin 1200 watt supply",
        "the token expired on 2026-12-01",
        "login fails and error1234 shows",
        "the product key is missing",
    ],
)
def test_anything_else_is_left_alone(text):
    assert masked(text) == text
    assert not holds_mask(text)


@pytest.mark.timeout(20)
@pytest.mark.parametrize("piece", ["a", ".", " ", "1 ", "also, ", "password is ", "not stolen "])
def test_a_huge_message_is_read_quickly(piece):
    masked(piece * (100_000 // len(piece)))
