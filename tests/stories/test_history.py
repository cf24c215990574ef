"""The history command, and the same by DM."""

from tests.support.history import history, memory_behind_a_switch
from tests.support.shop import reference_in


async def test_a_customer_sees_and_searches_their_own_history_and_only_staff_see_more(shop):
    ann, ben, tom = shop.ann, shop.ben, shop.tom
    assert "Nothing is on record for you" in (await history(shop, ann)).words

    complaint = ann.say(shop.help, "This is ridiculous!! My laptop screen is flickering.")
    screen = reference_in(await shop.slack.reply_to(complaint))
    await shop.settled()
    await shop.close_ticket(screen, "Replaced the display cable.", **{"Staff note": "Was rude."})
    first_day = shop.service.bot.office.hours.date_of(shop.slack.clock.now())
    await shop.later(days=3)
    printer = reference_in(await shop.ask(ann, "The printer jams on every page."))
    await shop.ask(ben, "My phone battery drains by lunchtime.")
    await shop.settled(memory=True)

    own = await history(shop, ann)
    assert own.only_for is ann
    for shown in ("flickering", "display cable", f"{first_day} · {screen}", f"{printer} (open)"):
        assert shown in own.words
    for hidden in ("rude", "Frustration", "battery", "unavailable"):
        assert hidden not in own.words
    assert shop.slack.permalink(complaint) in [url for link in own.links for url in link]

    for words in ("monitor blinking", "flickers", "notebook", screen.lower()):
        found = (await history(shop, ann, words)).words
        assert "display cable" in found
        assert "jams" not in found
    for words in ("rude", "dishwasher", "battery", "🙂", "' & !(:*"):
        assert "I found nothing" in (await history(shop, ann, words)).words

    refusals = {(await history(shop, ben, who)).words for who in (ann.mention, shop.cat.mention)}
    refusals.add((await history(shop, ben, "@ann")).words)
    [refusal] = refusals
    assert refusal.startswith("Only staff")

    for_staff = await history(shop, tom, ann.mention)
    for shown in ("flickering", "Staff note: Was rude.", "Frustration"):
        assert shown in for_staff.words
    assert for_staff.buttons == []
    assert "jams" not in (await history(shop, tom, f"{ann.mention} rude")).words


async def test_someone_from_another_organisation_gets_their_history_by_dm(shop):
    eve, slack = shop.eve, shop.slack
    reference = reference_in(await shop.ask(eve, "Our projector shows no picture.", shop.partners))
    await shop.ask(shop.ann, "The printer jams on every page.")

    told = await shop.ask(eve, f"{slack.bot.mention} show me my history", shop.partners)
    assert "projector" not in told.words
    [sent] = eve.dms
    assert "projector" in sent.words
    assert reference in sent.words

    annex = slack.add_channel("annex", eve, shop.ann, shared=True, with_bot=False)
    slack.invite(annex, slack.bot, shop.ann)
    [welcome] = await slack.wait_for(lambda: slack.posts(annex))
    await eve.click(welcome, "My history")
    await shop.settled()
    assert [each.words for each in eve.dms] == [sent.words] * 2
    assert "printer" not in sent.words
    assert welcome.buttons == ["My history"]


async def test_an_outage_is_not_an_empty_history(closed_shop):
    async with memory_behind_a_switch(closed_shop.hindsight) as switch:
        shop = await closed_shop.open(hindsight_url=switch.url, history_command="/past")
        await shop.ask(shop.ann, "My laptop screen is flickering.")
        await shop.ask(shop.ann, "The printer jams on every page.")

        switch.fault = "hang"
        everything = (await history(shop, shop.ann)).words
        searched = (await history(shop, shop.ann, "flickering screen problem")).words
        stranger = (await history(shop, shop.ben)).words

    assert "jams" in everything
    assert "flickering." in searched
    assert "jams" not in searched
    assert all("Memory is unavailable" in each for each in (everything, searched, stranger))
    assert "Nothing is on record" not in stranger
