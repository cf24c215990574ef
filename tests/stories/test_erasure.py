"""Erasure, export and retention. Each search covers every table of both databases."""

import asyncio
import json

from bot.logs import configure_logging
from tests.support.commands import refusal
from tests.support.history import (
    history,
    import_tickets,
    in_hindsight,
    marker,
    memory_behind_a_switch,
    posts_saying,
    run,
    tables_holding,
)
from tests.support.shop import WIFI, reference_in
from tests.support.waiting import eventually

REMOVED = "This message has been removed."


async def test_forget_leaves_nothing_of_a_person_and_all_of_everyone_else(
    closed_shop, postgres, capsys, tmp_path
):
    configure_logging("debug")
    shop, word, bens = closed_shop, marker(), marker()
    ann, slack = shop.ann, shop.slack
    old = ("OLD-1", ann.email, "2024-03-01", f"Headphones crackle {word}", f"Swapped {word}")
    await import_tickets(shop, tmp_path / "old.csv", [old])
    configure_logging("debug")
    await shop.open(staff_channel=shop.staff_room.id)
    await shop.repaired(ann, f"My laptop screen is flickering {word}.", f"New cable, {word}.")
    complaint = ann.say(shop.help, f"My laptop is acting up again. My lawyer {word} will call.")
    holding = await slack.reply_to(complaint)
    await shop.ask(ann, f"The printer jams on every page {word}", ann.dm)
    await shop.ask(ann, "show me my history", ann.dm)
    assert await shop.is_silent(ann, f"Anyone for lunch at {word}?")
    shop.tom.reply(complaint, "I'm on it.")
    bens_reply = await shop.ask(shop.ben, f"My phone battery drains by lunchtime {bens}.")
    await shop.settled(memory=True)
    prompt = shop.with_button(holding, "Approve").snapshot()
    [bank] = await shop.column("SELECT id::text FROM customers WHERE user_id = %s", ann.id)
    assert {"entries", "replies"} <= await tables_holding(shop.db.url, word)
    assert "checkpoints" in await tables_holding(shop.db.url, ann.id)
    assert await in_hindsight(postgres, word)

    exported = await run(shop, "export", ann.id)
    stored = json.loads(exported.stdout)
    assert [each["email"] for each in stored["customers"]] == [ann.email]
    assert (len(stored["cases"]), len(stored["tickets"]), len(stored["reviews"])) == (3, 4, 1)
    assert f"Swapped {word}" in [each["text"] for each in stored["entries"]]
    assert complaint.ts in [each["ts"] for each in stored["inbox"]]
    assert bens not in exported.stdout

    assert (await run(shop, "forget", ann.id, answers="n\n")).exit_code == 1
    assert "Nothing is stored" in refusal(await run(shop, "forget", "U0NOBODY", "--yes"))
    assert "no Slack user id" in refusal(await run(shop, "forget", "ann", "--yes"))
    assert await shop.rows("SELECT * FROM erased_people") == []

    receipt = (await run(shop, "forget", ann.id, "--yes")).stdout
    configure_logging("debug")
    assert not await in_hindsight(postgres, word, bank)
    for line in ("Cases: 3", "Tickets: 4", "Reviews: 1", "Memory: deleted", "backups"):
        assert line in receipt
    await shop.settled(memory=True)
    assert not await tables_holding(shop.db.url, word, ann.id, ann.dm.id, ann.email, bank)
    assert not await tables_holding(shop.db.url, complaint.ts)
    assert posts_saying(slack, word, ann.id) == []
    assert {each.words for each in [*slack.replies(holding), *ann.dms]} == {REMOVED}
    assert reference_in(bens_reply) in (await history(shop, shop.ben, "battery")).words
    assert await in_hindsight(postgres, bens)

    await shop.sue.click(prompt, "Approve")
    assert "no longer on record" in shop.sue.ephemerals[-1].words
    ann.edit(complaint, f"My laptop is on fire {word}")
    await import_tickets(shop, tmp_path / "old.csv", [old])
    await shop.service.backfill.catch_up()
    await shop.settled(memory=True)
    assert not await tables_holding(shop.db.url, word, ann.id, ann.email)

    anew = await shop.ask(ann, "My laptop screen is flickering.")
    assert "cable" not in anew.words
    assert reference_in(anew) in (await history(shop, ann)).words
    logs = capsys.readouterr().err
    assert "turn done" in logs
    assert not [each for each in (word, ann.id, ann.email) if each in logs + receipt]
    assert slack.refusals == []


async def test_with_the_bot_and_hindsight_down_an_erasure_is_finished_later(shop, postgres):
    ann, word = shop.ann, marker()
    reply = await shop.ask(ann, f"My laptop screen is flickering {word}.")
    await shop.settled(memory=True)
    await shop.close()

    async with memory_behind_a_switch(shop.hindsight) as switch:
        switch.fault = "down"
        result = await run(shop, "forget", ann.id, "--yes", HINDSIGHT_URL=switch.url)
    assert (result.exit_code, "deletion is pending" in result.stdout) == (0, True)
    assert not await tables_holding(shop.db.url, word, ann.id)
    assert await in_hindsight(postgres, word)

    await shop.open()
    await shop.settled(memory=True)
    assert not await in_hindsight(postgres, word)
    assert (reply.words, posts_saying(shop.slack, word)) == (REMOVED, [])
    again = await run(shop, "forget", ann.id, "--yes")
    assert (again.exit_code, "erased before" in again.stderr) == (0, True)


async def test_work_in_flight_cannot_write_an_erased_person_back(closed_shop, postgres):
    ann, slack, word = closed_shop.ann, closed_shop.slack, marker()
    async with memory_behind_a_switch(closed_shop.hindsight) as switch:
        shop = await closed_shop.open(hindsight_url=switch.url)
        switch.fault = "slow_retain"
        card = slack.faults.gate("chat.postMessage", when=lambda sent: word in str(sent))
        ann.say(shop.help, f"My laptop screen is flickering {word}.")
        await card.reached.wait()
        await switch.holding.wait()
        turn = slack.faults.gate("conversations.info", when=lambda sent: ann.dm.id not in str(sent))
        annex = slack.add_channel("annex", ann, private=True)
        ann.say(annex, f"The printer jams on every page {word}.")
        await turn.reached.wait()

        forgetting = asyncio.create_task(run(shop, "forget", ann.id, "--yes"))
        await eventually(lambda: shop.rows("SELECT * FROM erased_people"))
        slack.faults.clear()
        switch.release()
        assert "Memory: deleted" in (await forgetting).stdout
        assert not await in_hindsight(postgres, word)
        await shop.settled(memory=True)

    assert not await tables_holding(shop.db.url, word, ann.id)
    assert posts_saying(slack, word, ann.id) == []
    assert slack.replies(annex.timeline[-1]) == []


async def erase_from(shop, person, page, button):
    """Gives the receipt, which takes the page's place."""
    await person.click(page, button)
    assert "cannot be undone" in person.modal.words
    await person.submit()
    await person.dismiss()
    await shop.slack.wait_for(lambda: "Receipt" in page.words)
    return page.words


async def test_people_are_erased_from_slack_by_themselves_or_by_a_supervisor(shop, postgres):
    ann, ben, cat, sue, slack = shop.ann, shop.ben, shop.cat, shop.sue, shop.slack
    free, ticketed, bens, cats = marker(), marker(), marker(), marker()
    await shop.publish(WIFI)
    await shop.ask(ann, f"My laptop keeps losing wifi every few minutes, says {free}")
    await shop.later(hours=1)
    reference = reference_in(await shop.ask(ann, f"The printer jams on every page {ticketed}."))
    await shop.ask(ben, f"My laptop keeps losing wifi every few minutes, says {bens}")
    await shop.ask(cat, f"My phone battery drains by lunchtime {cats}.")
    await shop.settled(memory=True)

    receipt = await erase_from(shop, ann, await history(shop, ann), "Erase my history")
    assert "Cases: 1" in receipt
    assert "Kept until a supervisor agrees: 1 case" in receipt
    await shop.service.backfill.catch_up()
    await shop.settled(memory=True)
    assert not await tables_holding(shop.db.url, free)
    assert not await in_hindsight(postgres, free)
    assert ticketed in (await history(shop, ann)).words
    [card] = sue.dms
    assert f"{reference}: an open ticket" in card.words
    await sue.click(card, "Approve")
    await slack.wait_for(lambda: any("Receipt" in each.words for each in sue.ephemerals))

    assert "Kept" not in await erase_from(shop, ben, await history(shop, ben), "Erase my history")
    page = await history(shop, sue, cat.mention)
    assert "Tickets: 1" in await erase_from(shop, sue, page, "Erase this person")

    await shop.settled(memory=True)
    everything = (ticketed, bens, cats, ann.id, ben.id, cat.id)
    assert not await tables_holding(shop.db.url, *everything)
    assert not await in_hindsight(postgres, ticketed, bens, cats)
    assert posts_saying(slack, *everything) == []


async def test_imported_history_is_erased_by_email_address(closed_shop, tmp_path):
    shop, word = closed_shop, marker()
    old = ("OLD-1", "dee@example.com", "2024-03-01", f"Headphones crackle {word}", "Swapped")
    await import_tickets(shop, tmp_path / "old.csv", [old])

    receipt = await run(shop, "forget", "Dee@Example.com", answers="y\n")

    assert "Tickets: 1" in receipt.stdout
    assert not await tables_holding(shop.db.url, word, "dee@example.com")


async def test_old_closed_cases_go_when_the_retention_period_is_over(closed_shop, postgres):
    shop = await closed_shop.open(retention_days=10)
    ann, ben, old, still_open, bens = shop.ann, shop.ben, marker(), marker(), marker()
    await shop.ask(ann, f"The printer jams on every page {still_open}.")
    await shop.repaired(ben, f"My phone battery drains by lunchtime {bens}.", "New battery.")
    await shop.repaired(ann, f"My laptop screen is flickering {old}.", "Replaced the cable.")

    await shop.tick()
    await shop.settled(memory=True)
    assert not await tables_holding(shop.db.url, bens, ben.id)
    assert old in (await history(shop, ann)).words

    await shop.later(days=4)
    await shop.tick()
    await shop.service.backfill.catch_up()
    await shop.settled(memory=True)
    assert not await tables_holding(shop.db.url, old, bens)
    assert not await in_hindsight(postgres, old, bens)
    assert posts_saying(shop.slack, old, bens) == []
    assert await in_hindsight(postgres, still_open)
    assert await shop.column("SELECT kind FROM devices") == ["printer"]
