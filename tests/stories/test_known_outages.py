"""A known outage: reports join it with no ticket each, and hear when it is over."""

import pytest

from tests.stories.test_outbreaks import FLICKERS, report, times_told
from tests.support.desk import act, home_of, whispered
from tests.support.history import marker, posts_saying, run
from tests.support.shop import reference_in

ADVICE = "Our provider is working on it."
FIXED = "The gateway has been replaced."


@pytest.fixture
async def shop(closed_shop):
    yield await closed_shop.open(staff_channel=closed_shop.staff_room.id)
    assert closed_shop.slack.refusals == []


async def declare(shop, what, words=ADVICE):
    answers = {"What is down": what, "What to tell them": words}
    return await act(shop, shop.tom, await home_of(shop, shop.tom), "Declare an outage", answers)


def alert_of(shop):
    [alert] = [each for each in shop.slack.posts(shop.staff_room) if "reported it" in each.words]
    return alert


async def end(shop):
    assert (
        await act(shop, shop.tom, alert_of(shop), "End the outage", {"What fixed it": FIXED}) == {}
    )
    await shop.tick()


async def test_reports_join_wait_and_hear_the_end_once(shop):
    ann, ben, cat = shop.ann, shop.ben, shop.cat
    assert await declare(shop, "The VPN won't connect") == {}
    first = await shop.ask(ann, "GlobalProtect just hangs when I try to get on")
    same = await shop.answer(ben, first, "same here")
    private = await shop.ask(cat, "is the vpn down?", cat.dm)
    await shop.later(hours=1)
    news = [await shop.answer(ann, first, "any news?"), await shop.ask(ben, "Any news?")]
    again = await shop.ask(ann, "I still can't connect to the VPN")
    assert all(ADVICE in each.words for each in [first, same, private, *news, again])
    for _ in range(2):
        await shop.later(days=5)
        await shop.tick()
    assert await shop.column("SELECT status FROM cases") == ["joined"] * 3
    assert await shop.tickets() == []
    assert all(each.mention in alert_of(shop).words for each in (ann, ben, cat))
    assert alert_of(shop).buttons == ["Write an update", "End the outage"]

    await act(shop, shop.sue, alert_of(shop), "Write an update", {"What to tell them": "By noon."})
    await shop.tick()
    stale = alert_of(shop).snapshot()
    await end(shop)
    await act(shop, shop.tom, stale, "End the outage")
    assert "is over" in whispered(shop.tom)
    for words in ("By noon.", FIXED):
        assert [times_told(shop, each, words) for each in (first, private, again)] == [1, 1, 0]
    assert await shop.column("SELECT status FROM cases") == ["closed"] * 3

    await shop.later(minutes=10)
    assert reference_in(await shop.answer(ann, first, "still down"))
    assert reference_in(await shop.answer(ben, first, "It's still down for me"))
    assert reference_in(await shop.ask(cat, "The VPN is still down", cat.dm))
    assert len(await shop.tickets()) == 3


async def test_what_needs_a_person_still_gets_a_ticket(shop):
    await declare(shop, "Email is down")
    joined = await shop.ask(shop.ann, "Outlook can't reach the server")
    assert ADVICE in joined.words
    await shop.later(minutes=5)
    assert reference_in(await shop.ask(shop.ann, "Salesforce can't reach the server"))
    assert reference_in(await shop.answer(shop.ann, joined, "Can I talk to a person please?"))
    mistaken = await shop.ask(shop.ben, "I'm not getting any email")
    assert ADVICE in mistaken.words
    assert reference_in(await shop.answer(shop.ben, mistaken, "No, this is a different problem"))
    for message in await report(
        shop,
        "Email is down, and you'll be hearing from my lawyer.",
        "I can't get into my email, I think my account has been hacked.",
        "Email is down because smoke is pouring out of the mail server.",
        "My email signature shows my old job title.",
    ):
        [reply, *_] = shop.slack.replies(message)
        assert ADVICE not in reply.words, message.text
        assert "TKT-" in reply.words, message.text
    await end(shop)
    assert times_told(shop, joined, FIXED) == 1


async def test_an_outbreak_becomes_an_outage(shop):
    early = await report(shop, *FLICKERS)
    stale = alert_of(shop).snapshot()
    answers = {"What is down": "Laptop screens flicker", "What to tell them": ADVICE}
    assert await act(shop, shop.tom, stale, "Make it a known outage", answers) == {}
    await act(shop, shop.tom, stale, "Not an outbreak")
    assert "end it instead" in whispered(shop.tom)
    [late] = await report(shop, "my laptop display has started to flicker")
    assert (times_told(shop, late, ADVICE), len(await shop.tickets())) == (1, 4)
    assert "5 customers" in alert_of(shop).words
    await end(shop)
    assert [times_told(shop, each, FIXED) for each in [*early, late]] == [1] * 5


async def test_a_declaration_is_checked_and_its_alert_follows_an_erasure(shop):
    for what, words in [("It is down", ADVICE), ("Jira is down", "See TKT-2026-00001.")]:
        assert await declare(shop, what, words)
        await shop.tom.dismiss()
    assert await declare(shop, "Jira is down") == {}
    assert await declare(shop, "jira is down")
    word = marker()
    await shop.ask(shop.ann, f"Jira is down for me, it won't load at all {word}")
    await shop.tick()
    assert word in alert_of(shop).words
    await run(shop, "forget", shop.ann.id, "--yes")
    await shop.tick()
    assert not posts_saying(shop.slack, word)
