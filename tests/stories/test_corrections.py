"""Marking a memory wrong, correcting it and forgetting it."""

import pytest

from tests.support.history import (
    change_line,
    history,
    in_hindsight,
    marker,
    memory_behind_a_switch,
    posts_saying,
    tables_holding,
)
from tests.support.shop import WIFI, reference_in


async def test_a_customer_corrects_and_then_forgets_their_own_words(shop, postgres):
    ann, first, second = shop.ann, marker(), marker()
    await shop.publish(WIFI)
    await shop.ask(ann, f"My laptop keeps losing wifi every few minutes, says {first}")
    await shop.settled(memory=True)
    assert await in_hindsight(postgres, first)

    page = await history(shop, ann)
    await ann.click(page, "Correct this", near=first)
    assert list(await ann.submit({"It should say": "  "})) == ["It should say"]
    await ann.dismiss()
    await change_line(ann, page, first, "Correct this", {"It should say": f"Wifi drops, {second}"})
    await shop.slack.wait_for(lambda: second in page.words and first not in page.words)
    await shop.settled(memory=True)
    assert await in_hindsight(postgres, second)
    assert not await in_hindsight(postgres, first)
    assert not await tables_holding(shop.db.url, first)

    await change_line(ann, page, second, "Forget this")
    await shop.slack.wait_for(lambda: second not in page.words)
    await shop.settled(memory=True)
    assert not await in_hindsight(postgres, second)
    assert not await tables_holding(shop.db.url, second)
    assert await shop.column("SELECT outcome FROM cases") == ["withdrawn"]
    assert shop.sue.dms == []


async def test_a_report_marked_wrong_is_neither_repeated_nor_counted(shop, postgres):
    ann, tom, word = shop.ann, shop.tom, marker()
    await shop.repaired(ann, f"My laptop screen is flickering {word}.", "Replaced the cable.")
    returned = await shop.ask(ann, "My laptop screen is flickering again.")
    assert word in returned.words
    await shop.close_ticket(reference_in(returned), "Fitted a new panel.")
    await shop.later(days=7)

    page = await history(shop, tom, ann.mention)
    await change_line(tom, page, word, "Mark as wrong")
    await shop.slack.wait_for(lambda: "Said (marked wrong)" in page.words)
    await shop.settled(memory=True)
    assert word not in returned.words
    assert not await in_hindsight(postgres, word)

    third = await shop.ask(ann, "The laptop screen is flickering yet again.")
    assert "new panel" in third.words
    assert word not in third.words
    assert await shop.rows("SELECT * FROM reviews") == []


async def test_a_change_to_a_safety_case_waits_for_a_supervisor(closed_shop, postgres):
    shop = await closed_shop.open(staff_channel=closed_shop.staff_room.id)
    ann, sue, slack, word = shop.ann, shop.sue, shop.slack, marker()
    holding = await shop.ask(ann, f"There is smoke coming out of my laptop, {word}")
    page = await history(shop, ann)

    async def ask_to_forget():
        assert "asked a supervisor" in await change_line(ann, page, word, "Forget this")
        await shop.settled()
        return slack.posts(shop.staff_room)[-1]

    card = await ask_to_forget()
    assert word in card.words
    assert "a safety case" in card.words
    assert "already waiting" in await change_line(ann, page, word, "Mark as wrong")
    stale = card.snapshot()
    await shop.tom.click(card, "Approve")
    await sue.click(card, "Reject")
    await sue.click(stale, "Approve")
    await shop.settled()
    assert "Only a supervisor" in shop.tom.ephemerals[-1].words
    assert "already been decided" in sue.ephemerals[-1].words
    assert (card.buttons, f"Rejected by {sue.mention}" in card.words) == ([], True)
    assert "stays as it is" in ann.dms[-1].words
    assert word in (await history(shop, ann)).words

    await sue.click(await ask_to_forget(), "Approve")
    await shop.settled(memory=True)
    assert "has been made" in ann.dms[-1].words
    assert posts_saying(slack, word) == []
    assert not await tables_holding(shop.db.url, word)
    assert not await in_hindsight(postgres, word)

    await sue.click(shop.with_button(holding, "Approve"), "Approve")
    await shop.settled()
    assert "escalated" in slack.replies(holding)[-1].words
    assert slack.refusals == []


async def test_a_retain_in_flight_does_not_bring_back_what_was_forgotten(closed_shop, postgres):
    word = marker()
    async with memory_behind_a_switch(closed_shop.hindsight) as switch:
        shop = await closed_shop.open(hindsight_url=switch.url)
        switch.fault = "slow_retain"
        await shop.ask(shop.ann, f"My laptop screen is flickering {word}.")
        await switch.holding.wait()
        page = await history(shop, shop.tom, shop.ann.mention)
        await change_line(shop.tom, page, word, "Forget this")
        switch.release()
        await shop.settled(memory=True)

    assert not await in_hindsight(postgres, word)


async def test_words_edited_out_of_a_follow_up_are_gone_everywhere(shop, postgres):
    ann, word = shop.ann, marker()
    opened = await shop.ask(ann, "The printer jams on every page.")
    owner = await shop.owner_of(reference_in(opened))
    await shop.later(hours=1)
    follow_up = ann.reply(opened, f"It is the one on the second floor, next to {word}")
    await shop.settled(memory=True)
    assert any(word in each.words and not each.buttons for each in owner.dms)

    ann.edit(follow_up, "It is the one on the second floor")
    await shop.settled(memory=True)

    assert posts_saying(shop.slack, word) == []
    assert not await tables_holding(shop.db.url, word)
    assert not await in_hindsight(postgres, word)
    assert "second floor" in shop.card(owner, reference_in(opened)).words


async def test_a_message_deleted_after_its_case_was_split_is_gone_everywhere(shop, postgres):
    ann, word = shop.ann, marker()
    first = reference_in(await shop.ask(ann, "My phone will not charge at all."))
    await shop.later(days=2)
    mistaken = ann.say(shop.help, f"My phone is playing up again, says {word}")
    assert reference_in(await shop.slack.reply_to(mistaken)) == first
    await shop.settled()
    separate = await shop.answer(ann, mistaken, "No, this is a different problem, no sound")
    assert reference_in(separate) != first
    assert posts_saying(shop.slack, word)

    ann.delete(mistaken)
    await shop.settled(memory=True)

    assert posts_saying(shop.slack, word) == []
    assert not await tables_holding(shop.db.url, word)
    assert not await in_hindsight(postgres, word)


@pytest.mark.parametrize("decision", ["approves_forgetting", "approves_erasure", "erases"])
async def test_a_supervisor_is_not_kept_waiting_by_a_busy_inbox(shop, decision):
    ann, sue, word = shop.ann, shop.sue, marker()
    await shop.ask(ann, f"There is smoke coming out of my monitor, {word}")
    if decision == "erases":
        await sue.click(await history(shop, sue, ann.mention), "Erase this person")
    elif decision == "approves_erasure":
        await ann.click(await history(shop, ann), "Erase my history")
        await ann.submit()
    else:
        await change_line(ann, await history(shop, ann), word, "Forget this")
    await shop.settled()

    async with shop.db.transaction() as slow_writer:
        await slow_writer.execute("LOCK inbox IN ROW EXCLUSIVE MODE")
        # Either raises unless it is acknowledged within Slack's three seconds.
        await (sue.submit() if decision == "erases" else sue.click(sue.dms[-1], "Approve"))
    await shop.settled(memory=True)

    assert not await tables_holding(shop.db.url, word)
    assert posts_saying(shop.slack, word) == []
