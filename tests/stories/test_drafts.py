"""Draft mode, paused channels, and retracting a reply."""

import asyncio

import pytest

from tests.support.desk import act, home_of, set_mode, whispered
from tests.support.shop import WIFI, reference_in

FLICKER = "My laptop screen is flickering."
DROPS = "The wifi on my laptop drops every few minutes"
SMOKE = "My laptop battery is swollen and smoking"


@pytest.fixture
async def drafting(closed_shop):
    shop = await closed_shop.open(draft_channels=["all"], staff_channel=closed_shop.staff_room.id)
    await shop.publish(WIFI)
    yield shop
    assert shop.slack.refusals == []


async def drafted(shop, person, text):
    """A message that got no reply, and its draft's card."""
    message = person.say(shop.help, text)
    await shop.settled()
    assert shop.slack.replies(message) == []
    return message, [p for p in shop.slack.posts(shop.staff_room) if "Edit" in p.buttons][-1]


async def fixes_given(shop):
    return await shop.column("SELECT text FROM entries WHERE kind = 'tried'")


async def test_a_draft_is_sent_once_as_the_supervisor_read_it(drafting):
    shop, sue, tom = drafting, drafting.sue, drafting.tom
    message, card = await drafted(shop, shop.ann, FLICKER)
    assert FLICKER in card.words
    before, unedited = await shop.tickets(), card.snapshot()
    for button in card.buttons:
        await tom.click(card, button)
        assert "Only a supervisor" in whispered(tom)

    assert "Draft reply" in await act(shop, sue, card, "Edit", {"Draft reply": " "})
    assert await sue.submit({"Draft reply": "We're on it, @here"}) == {}
    await act(shop, sue, unedited, "Approve")
    assert "edited since" in whispered(sue)
    edited = card.snapshot()
    await asyncio.gather(sue.click(edited, "Approve"), sue.click(edited, "Approve"))
    await act(shop, sue, edited, "Reject")
    assert "already been decided" in whispered(sue)

    [reply] = shop.slack.replies(message)
    assert reply.words.startswith("We're on it")
    assert reply.pings == {before[0]["assignee"]}
    assert card.buttons == []
    assert f"Approved by {sue.mention}" in card.words
    assert await shop.tickets() == before

    advice = await shop.ask(shop.ben, SMOKE)
    assert advice.words.startswith("Stop using")


async def test_a_fix_counts_as_given_only_once_it_is_sent(drafting):
    shop, sue = drafting, drafting.sue
    rejected, card = await drafted(shop, shop.ann, DROPS)
    assert WIFI.fix in card.words
    assert await fixes_given(shop) == []
    assert "fix" not in (await home_of(shop, shop.ann)).words
    await act(shop, sue, card, "Reject")
    [ticket] = await shop.tickets()
    assert "waiting for a person" in shop.card(sue, ticket["reference"]).words
    assert shop.slack.replies(rejected) == []

    deleted, card = await drafted(shop, shop.cat, DROPS)
    shop.cat.delete(deleted)
    await shop.settled()
    assert card.buttons == []
    assert "their message was deleted" in card.words
    assert DROPS not in card.words
    assert await shop.rows("SELECT * FROM fixes") == []

    approved, _ = await drafted(shop, shop.ben, DROPS)
    desk = await home_of(shop, sue)
    await act(shop, sue, desk, "Approve", near="Waiting drafts (1)")
    assert "Waiting drafts" not in desk.words
    assert shop.slack.replies(approved)[0].buttons == ["That fixed it", "Still broken"]
    assert await fixes_given(shop) == [WIFI.title]
    assert len(await shop.tickets()) == 1


async def test_a_draft_is_not_sent_over_a_person_or_after_closing(drafting):
    shop, sue = drafting, drafting.sue
    message, card = await drafted(shop, shop.ann, FLICKER)
    [ticket] = await shop.tickets()
    shop.tom.reply(message, "I'll come and look.")
    await shop.settled()
    await act(shop, sue, card, "Approve")
    assert "keeping quiet" in whispered(sue)
    await shop.close_ticket(ticket["reference"], "Reseated the cable.")
    assert "the ticket was closed" in card.words
    assert [reply.text for reply in shop.slack.replies(message)] == [
        f"{ticket['reference']} is now closed. Reseated the cable."
    ]

    _, card = await drafted(shop, shop.ben, "The printer jams on every page.")
    await act(shop, sue, card, "Reject")
    owner = await shop.owner_of((await shop.tickets())[-1]["reference"])
    assert "has not heard" in owner.dms[-1].words


async def test_a_supervisor_pauses_a_channel_and_retracts_replies(shop):
    ann, ben, sue = shop.ann, shop.ben, shop.sue
    await shop.publish(WIFI)
    fix = await shop.ask(ann, DROPS)
    await shop.tom.shortcut(fix, "Retract this reply")
    assert "Only a supervisor" in whispered(shop.tom)
    await sue.shortcut(shop.help.by_ts[fix.thread_ts], "Retract this reply")
    assert "Only one of my replies" in whispered(sue)
    await sue.shortcut(fix, "Retract this reply")
    await shop.settled()
    assert fix.deleted
    assert await fixes_given(shop) == []
    assert [ticket["assignee"] for ticket in await shop.tickets()] == [sue.id]

    reference = (await shop.tickets())[0]["reference"]
    await shop.close_ticket(reference, "Your password is hunter2.")
    assert await act(shop, sue, shop.card(sue, reference), "Retract a reply", {}) == {}
    assert not any("hunter2" in message.words for message in shop.help.by_ts.values())
    assert "hunter2" not in (await home_of(shop, ann)).words

    await set_mode(shop, shop.help, "Paused")
    assert "is *paused*\nThe bot gives only safety advice" in sue.home.words
    assert await shop.is_silent(ben, DROPS)
    await shop.close_ticket((await shop.tickets())[-1]["reference"], "Moved the router.")
    assert "Moved the router." in ben.dms[-1].words
    assert (await shop.ask(shop.cat, SMOKE)).words.startswith("Stop using")

    await set_mode(shop, shop.help, "Draft")
    assert await shop.is_silent(ann, "The printer jams on every page.")
    assert "Edit" in sue.dms[-1].buttons
    await set_mode(shop, shop.help, "Live")
    assert reference_in(await shop.ask(ben, "My phone will not charge at all."))
