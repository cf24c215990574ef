"""One day at the desk: three customers, two technicians, a supervisor, and the clock."""

from datetime import time, timedelta

from tests.support.desk import act, board_card, home_of, put_on_roster
from tests.support.shop import WIFI, reference_in

WORDS = "What to tell the customer"


def heard(messages, words):
    return sum(words in message.words for message in messages)


async def test_a_day_at_the_desk(closed_shop):
    shop, slack = closed_shop, closed_shop.slack
    ann, ben, eve, tom, tia, sue = shop.ann, shop.ben, shop.eve, shop.tom, shop.tia, shop.sue
    today = slack.clock.now().replace(hour=0, minute=0, second=0, microsecond=0)
    monday = today + timedelta(days=7 - today.weekday())

    async def at(hour, minute=0):
        await shop.settled(memory=True)
        slack.clock.advance(monday + timedelta(hours=hour, minutes=minute) - slack.clock.now())
        await shop.tick()

    hours = {"opens_at": time(9), "closes_at": time(17), "response_hours": (1, 4, 4, 4)}
    await shop.open(staff_channel=shop.staff_room.id, **hours)
    await shop.publish(WIFI)
    await put_on_roster(shop, tom, categories=["Screen", "Printing", "Network"])
    await put_on_roster(shop, tia, "Senior", categories=["Power"])

    # Ann writes before opening time, and hears when that is.
    await at(8)
    flicker = await shop.ask(ann, "My laptop screen is flickering.")
    assert "reopen on Monday" in flicker.words
    assert flicker.pings == {tom.id}

    await at(9, 5)
    assert await shop.is_silent(ben, "Morning all, lunch at one?")
    first = board_card(shop, reference_in(flicker))
    await act(shop, tom, first, "Take")
    assert heard(tom.dms, "flickering") == 2  # his card, and the briefing
    await act(shop, tom, first, "Set stage", {"Stage": "Waiting for the device"})

    # Ben's fix fails, and his ticket is left lying.
    await at(9, 30)
    fix = await shop.ask(ben, "The wifi on my laptop drops every few minutes")
    await act(shop, ben, fix, "Still broken")
    bens = reference_in(slack.replies(fix)[-1])

    # Eve's hazard, in the shared channel, alerts Sue until she decides.
    await at(10)
    assert await shop.is_silent(ann, "My printer is jammed too", shop.partners)
    advice = await shop.ask(eve, "The battery in our tablet is swollen and smoking", shop.partners)
    assert advice.words.startswith("Stop using")
    assert slack.replies(advice) == [advice]
    await at(10, 20)
    assert heard(sue.dms, "Nobody has taken the safety hazard") == 1
    await act(shop, sue, await home_of(shop, sue), "Approve")
    assert "escalated" in slack.replies(advice)[-1].words
    assert await shop.owner_of(reference_in(advice)) is tia

    await at(11)
    assert heard(sue.dms, "Nobody has taken the safety hazard") == 1
    assert "waiting for the device" in (await shop.answer(ann, flicker, "Any news?")).words
    await act(shop, tom, first, "Close", {WORDS: "Replaced the display cable."})

    # Ben's ticket warns its owner, then goes to Sue, who gives it to Tia.
    await at(12, 45)
    assert heard(tom.dms, f"*{bens}* needs a response") == 1
    await at(13, 45)
    assert heard(slack.posts(shop.staff_room), f"*{bens}* is overdue") == 1
    await act(shop, sue, board_card(shop, bens), "Reassign", {"New owner": tia.id})
    tia.reply(fix, "Could you bring it down, Ben?")
    assert await shop.is_silent(ben, "Sure, it is the grey one", thread=fix)
    assert "the grey one" in tia.dms[-1].words

    # Ann's repair has not held.
    await at(15)
    returned = await shop.ask(ann, "My laptop is acting up again.")
    assert all(each in returned.words for each in ("display cable", reference_in(flicker)))
    assert returned.pings == {tia.id}

    await at(16, 30)
    mine = await home_of(shop, tia)
    await act(shop, tia, mine, "Close", {WORDS: "We swapped the tablet."}, reference_in(advice))
    await act(shop, tia, mine, "Close", {WORDS: "Fitted a new wireless card."}, bens)
    await put_on_roster(shop, tia, "Senior", "Away")
    await at(16, 45)
    await at(16, 50)
    assert heard(slack.posts(shop.staff_room), "who is away") == 1

    assert [ticket["status"] for ticket in await shop.tickets()] == [*["closed"] * 3, "open"]
    assert "Queue (1)" in (await home_of(shop, sue)).words
    assert [list(each.buttons) for each in slack.replies(advice)] == [[], [], ["Good", "Not good"]]
    assert slack.refusals == []
