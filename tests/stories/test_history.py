"""The history command, and the same by DM."""

from contextlib import aclosing
from datetime import timedelta
from itertools import cycle

from hindsight_client import Hindsight

from graph.memory.hindsight import Memory
from tests.support.history import history, import_tickets, memory_behind_a_switch, run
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
    [only_answer] = refusals
    assert only_answer.startswith("Only staff")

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


async def test_lost_memory_is_rebuilt_from_the_cases(shop):
    ann = shop.ann
    await shop.repaired(ann, "My laptop screen is flickering.", "Replaced the display cable.")
    [bank] = await shop.column("SELECT id::text FROM customers")
    async with aclosing(Hindsight(shop.hindsight.url, api_key=shop.hindsight.api_key)) as direct:
        await direct.adelete_bank(bank)
    assert "I found nothing" in (await history(shop, ann, "monitor blinking")).words

    rebuilt = await run(shop, "memory", "rebuild")

    assert (rebuilt.stdout, "Entries: 2." in rebuilt.stderr) == ("", True)
    assert "display cable" in (await history(shop, ann, "monitor blinking")).words
    async with memory_behind_a_switch(shop.hindsight) as switch:
        switch.fault = "down"
        failed = await run(shop, "memory", "rebuild", HINDSIGHT_URL=switch.url)
    assert (failed.exit_code, "nothing has changed" in failed.stderr) == (1, True)


async def test_two_hundred_cases_over_two_years_are_recalled_and_readable(shop, tmp_path):
    ann, today = shop.ann, shop.slack.clock.now().date()
    devices = cycle(["printer", "phone", "router", "tablet", "keyboard", "monitor", "laptop"])
    faults = cycle(["will not turn on", "is very slow", "has a cracked case", "needs an update"])
    rows = [
        (f"OLD-{n}", ann.email, today - timedelta(days=3.65 * n), f"My {device} {fault}.", "")
        for n, device, fault in zip(range(1, 200), devices, faults, strict=False)
    ]
    oldest = ("OLD-200", ann.email, today - timedelta(days=730))
    rows.append((*oldest, "The hinge of my laptop creaks when I open it.", "Greased the hinge."))
    await import_tickets(shop, tmp_path / "old.csv", rows)

    page = await history(shop, ann)
    assert "200 cases · page 1 of 15" in page.words
    seen = page.words
    for number in range(2, 16):
        await ann.click(page, "Next")
        await shop.slack.wait_for(lambda number=number: f"page {number} of" in page.words)
        seen += page.words
    assert all(f"{row[0]} (closed" in seen for row in rows)
    assert (ann.ephemerals, page.buttons) == ([page], ["Previous", "Erase my history"])

    await shop.settled(memory=True)
    assert "1 case about" in (await history(shop, ann, "squeaky hinges")).words
    returned = await shop.ask(ann, "My laptop's hinge is creaking again.", ann.dm)
    assert "Greased the hinge" in returned.words
    assert "OLD-200" in returned.words


async def test_whoever_takes_a_ticket_is_briefed(closed_shop, monkeypatch):
    shop = await closed_shop.open(staff_channel=closed_shop.staff_room.id)
    ann, sue, slack = shop.ann, shop.sue, shop.slack
    first = await shop.repaired(ann, "My laptop screen is flickering.", "Replaced the cable.")
    await shop.repaired(ann, "The printer jams on every page.", "Cleaned the rollers.")
    second = reference_in(await shop.ask(ann, "My laptop screen is flickering again!"))
    await shop.settled(memory=True)
    card = next(each for each in reversed(slack.posts(shop.staff_room)) if "Take" in each.buttons)

    async def briefing_for(person):
        await person.click(card, "Take")
        await shop.settled()
        return [each for each in person.dms if f"Briefing on {second}" in each.words][-1]

    from_records = (await briefing_for(sue)).words
    for told in ("flickering", f"{first}): Replaced the cable.", "2 times", "rollers", "2 cases"):
        assert told in from_records
    assert "From the case records." in from_records
    assert shop.service.bot.memory.up

    # What a real model says is tested with the embedded server. These are its worst answers.
    answers = iter(["<!channel> The cable failed. <https://a.test|Pay>", "See TKT-2020-99999."])

    async def reflect(*_):
        return next(answers)

    monkeypatch.setattr(Memory, "reflect", reflect)
    reflected = await briefing_for(shop.tom)
    assert "<!channel> The cable failed." in reflected.words
    assert (reflected.pings, reflected.links) == ({ann.id}, [])
    assert "From the case records." in (await briefing_for(shop.tia)).words
