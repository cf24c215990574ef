"""The bot as a colleague in a channel: when it speaks, and when it does not."""

from datetime import timedelta

from graph.knowledge.publishing import load_starter_articles
from tests.support.shop import WIFI, reference_in

WIFI_COMPLAINT = "The wifi on my laptop drops every few minutes"


def everything_said(shop, channel):
    return [each for each in channel.by_ts.values() if each.author is shop.slack.bot]


async def test_chatter_gets_no_reply_but_a_mention_or_dm_gets_one(shop):
    for chatter in ("Morning all", "Anyone for sushi at one?", "Thanks Tom, great job!", "🎉"):
        assert await shop.is_silent(shop.ann, chatter)

    mentioned = await shop.ask(shop.ben, f"{shop.slack.bot.mention} hello there")
    greeted = await shop.ask(shop.cat, "good morning", shop.cat.dm)

    assert "Tell me what's wrong" in mentioned.words
    assert greeted.words == mentioned.words
    assert await shop.is_silent(shop.cat, "it's about the laptop", shop.cat.dm)
    assert await shop.tickets() == []


async def test_our_own_people_are_customers_only_where_they_should_be(shop):
    complaint, bot = "The projector shows no picture", shop.slack.bot.mention
    guest = shop.slack.add_user("Gus", guest=True)
    shop.partners.members[guest.id] = guest

    assert await shop.is_silent(shop.ann, complaint, shop.partners)
    assert await shop.is_silent(shop.tom, complaint)
    assert await shop.is_silent(shop.tom, f"{bot} {complaint}", shop.partners)
    for person, text, channel in (
        (shop.eve, complaint, shop.partners),
        (guest, complaint, shop.partners),
        (shop.tom, f"{bot} {complaint}", shop.help),
        (shop.tia, complaint, shop.tia.dm),
    ):
        assert "TKT-" in (await shop.ask(person, text, channel)).words
    assert (
        sorted(t["assignee"] for t in await shop.tickets()) == [shop.tom.id] * 2 + [shop.tia.id] * 2
    )


async def test_a_request_and_a_wish_for_a_person_become_tickets(shop):
    await load_starter_articles(shop.db, shop.service.judging.judge.embedder)
    quote = await shop.ask(shop.ann, "Could we get a quote for 12 laptop batteries?")
    vpn = await shop.ask(shop.ann, "A new starter needs VPN access on Monday")
    person = await shop.ask(shop.ben, "Can I speak to a real person please")

    assert [reference_in(quote), reference_in(vpn), reference_in(person)] == [
        ticket["reference"] for ticket in await shop.tickets()
    ]


async def test_four_quick_messages_are_one_case_with_one_reply(shop):
    fragments = ("morning", "it's about the laptop", "the hinge has snapped", "since yesterday")
    for text in fragments:  # each is dealt with before the next is typed
        shop.ann.say(shop.help, text)
        await shop.settled()
    for text in fragments:  # all arrive at once
        shop.ben.say(shop.help, text)
    await shop.settled()

    assert len(everything_said(shop, shop.help)) == 2
    assert await shop.column("SELECT product FROM cases") == ["laptop", "laptop"]
    for ticket in await shop.tickets():
        said = await shop.rows(
            "SELECT text, is_report FROM entries WHERE case_id = %s", ticket["case_id"]
        )
        assert set(fragments[1:]) <= {entry["text"] for entry in said}
        assert [entry["text"] for entry in said if entry["is_report"]] == [fragments[2]]


async def test_two_problems_in_one_burst_are_two_cases(shop):
    hinge = shop.ann.say(shop.help, "My laptop hinge has snapped")
    printer = shop.ann.say(shop.help, "also the printer jams on every page")
    await shop.settled()

    [first], [second] = shop.slack.replies(hinge), shop.slack.replies(printer)
    assert reference_in(first) < reference_in(second)
    assert first.ts < second.ts


async def test_it_asks_one_useful_question_and_at_most_two(shop):
    question = await shop.ask(shop.ann, "It's acting up again")
    assert question.words.count("?") == 1
    assert await shop.tickets() == []
    answered = await shop.answer(shop.ann, question, "The monitor has a green line down the middle")
    assert "green line" in shop.card(shop.tom, reference_in(answered)).words

    first = await shop.ask(shop.ben, "My phone is broken")
    second = await shop.answer(shop.ben, first, "it just doesn't work")
    third = await shop.answer(shop.ben, first, "I don't know")
    assert "?" in second.words
    assert second.words != first.words
    assert "TKT-" in third.words
    assert await shop.column("SELECT count(*) FROM entries WHERE is_report") == [2]


async def test_in_a_dm_people_answer_in_the_main_window(shop):
    async def a_while_later(person, text):
        await shop.later(minutes=5)
        return await shop.ask(person, text, person.dm)

    await shop.publish(WIFI)
    await shop.ask(shop.ann, WIFI_COMPLAINT, shop.ann.dm)
    await shop.ask(shop.ben, "My phone is broken", shop.ben.dm)

    reference = reference_in(await a_while_later(shop.ann, "no"))
    assert reference in (await a_while_later(shop.ann, "I dropped it on the stairs")).words
    assert "what's wrong" not in (await a_while_later(shop.ann, "thanks")).words
    assert "?" in (await a_while_later(shop.ben, "it just doesn't work")).words
    assert "TKT-" in (await a_while_later(shop.ben, "I don't know")).words
    assert await shop.column("SELECT count(*) FROM entries WHERE is_report") == [3]


async def test_what_follows_a_ticket_reaches_its_owner_and_is_no_repeat(shop):
    opened = await shop.ask(shop.ann, "My laptop hinge has snapped")
    await shop.later(minutes=5)

    assert await shop.is_silent(shop.ann, "it started yesterday")
    assert "it started yesterday" in shop.tom.dms[-1].words
    still = await shop.answer(shop.ann, opened, "still broken, this is ridiculous")

    assert f"{reference_in(opened)} is open" in still.words
    assert [ticket["priority"] for ticket in await shop.tickets()] == ["high"]
    assert await shop.column("SELECT count(*) FROM entries WHERE is_report") == [1]


async def test_any_news_gets_the_real_state_and_is_no_repeat(shop):
    opened = await shop.ask(shop.ann, "My laptop hinge has snapped")
    reference = reference_in(opened)
    await shop.later(hours=3)

    answers = [
        await shop.answer(shop.ann, opened, "any news?"),
        await shop.ask(shop.ann, "Any update on my laptop?"),
        await shop.answer(shop.ben, opened, "any news on this?"),
        await shop.ask(shop.cat, f"What's the status of {reference}?"),
    ]
    outsider = await shop.ask(shop.eve, f"What's the status of {reference}?", shop.partners)

    assert all(f"{reference} is open" in each.words for each in answers)
    assert "can't find a ticket" in outsider.words
    assert len(await shop.tickets()) == 1
    assert await shop.column("SELECT count(*) FROM entries WHERE is_report") == [1]
    assert any("any news?" in each.words for each in shop.tom.dms)
    await shop.close_ticket(reference, "Fitted a new hinge.")
    assert "closed as fixed. Fitted" in (await shop.answer(shop.ann, opened, "any news?")).words


async def test_same_here_is_a_case_of_their_own(shop):
    await shop.repaired(shop.ben, "My laptop hinge has snapped", "New hinge.")
    lunch = shop.cat.say(shop.help, "I could really do with a coffee")
    assert await shop.is_silent(shop.ben, "same here", thread=lunch)
    opened = await shop.ask(shop.ann, "The printer jams on every page")

    joined = await shop.answer(shop.ben, opened, "same here")

    assert reference_in(joined) != reference_in(opened)
    assert await shop.column("SELECT product FROM cases ORDER BY id") == [
        "laptop",
        "printer",
        "printer",
    ]
    assert await shop.column("SELECT text FROM entries ORDER BY seq OFFSET 2") == [
        "The printer jams on every page",
        "same here",
    ]


async def test_a_return_to_an_open_ticket_continues_it(shop):
    reference = reference_in(await shop.ask(shop.ann, "My phone won't charge"))
    await shop.later(days=1)

    returned = await shop.ask(shop.ann, "The phone is still not charging at all")

    [ticket] = await shop.tickets()
    assert (reference_in(returned), ticket["priority"]) == (reference, "high")
    assert "reported" in shop.tom.dms[-1].words


async def test_a_fix_is_confirmed_by_its_customer_alone(shop):
    await shop.publish(WIFI)
    fix = await shop.ask(shop.ann, WIFI_COMPLAINT)
    stale = fix.snapshot()

    await shop.ben.click(fix, "Still broken")
    await shop.ann.click(fix, "That fixed it")
    await shop.ann.click(stale, "Still broken")
    await shop.settled()

    assert "Only the person" in shop.ben.ephemerals[-1].words
    assert "answered already" in shop.ann.ephemerals[-1].words
    assert fix.buttons == []
    assert await shop.column("SELECT outcome FROM cases") == ["confirmed"]
    assert await shop.tickets() == []


async def test_a_failed_fix_opens_a_ticket_and_is_never_offered_again(shop):
    await shop.publish(WIFI)
    by_button, by_words = [await shop.ask(each, WIFI_COMPLAINT) for each in (shop.ann, shop.ben)]

    await shop.ann.click(by_button, "Still broken")
    await shop.settled()
    await shop.answer(shop.ben, by_words, "did that, no change")

    for fix in (by_button, by_words):
        assert fix.buttons == []
        assert "TKT-" in shop.slack.replies(fix)[-1].words
    assert await shop.column("SELECT result FROM fixes") == ["failed", "failed"]
    await shop.close_ticket(reference_in(shop.slack.replies(by_button)[-1]), "New wireless card.")
    await shop.later(days=40)
    other_laptop = await shop.ask(shop.ann, f"{WIFI_COMPLAINT}, serial ZX-99812", shop.ann.dm)
    assert WIFI.fix not in other_laptop.words


async def test_staff_take_over_a_thread_until_they_hand_it_back(shop):
    opened = await shop.ask(shop.ann, "My laptop hinge has snapped")
    shop.tia.reply(opened, "I'll come by your desk")
    await shop.settled()

    assert await shop.is_silent(shop.ann, "any news on that?", thread=opened)
    for staff in (shop.tom, shop.tia):
        assert "any news on that?" in staff.dms[-1].words
    shop.tia.reply(opened, f"{shop.slack.bot.mention} back to you")
    await shop.settled()
    assert "is open" in (await shop.answer(shop.ann, opened, "any news?")).words

    shop.tia.reply(opened, "Looking now")
    hazard = await shop.answer(shop.ann, opened, "now there is smoke coming out of it")
    assert hazard.words.startswith("Stop using")
    assert shop.with_button(opened, "Approve")


async def test_a_reply_on_its_way_stops_when_staff_write(shop):
    shop.slack.faults.rate_limit("chat.postMessage", retry_after=1, times=2)
    complaint = shop.ann.say(shop.help, "My laptop hinge has snapped")
    await shop.slack.wait_for(lambda: shop.slack.calls_to("chat.postMessage"))

    shop.tia.reply(complaint, "On it")
    await shop.settled()

    assert shop.slack.replies(complaint) == []
    assert len(await shop.tickets()) == 1


async def test_it_introduces_itself_once(shop):
    channel = shop.slack.add_channel("sales", shop.ann, with_bot=False)

    shop.slack.invite(channel, shop.slack.bot, by=shop.ann)
    shop.slack.invite(channel, shop.ben, by=shop.ann)
    await shop.settled()

    [welcome] = shop.slack.posts(channel)
    assert "remember" in welcome.words
    assert "person" in welcome.words


async def test_a_flood_is_stored_and_folded_and_starves_nobody(closed_shop, gemini_stand_in):
    shop = await closed_shop.open(google_api_key="key", gemini_base_url=gemini_stand_in.url)
    faults = ("printer is jammed", "monitor flickers", "phone won't charge", "mouse is dead")

    for number in range(100):
        shop.ann.say(shop.help, f"the {faults[number % 4]}, message {number}")
    other = await shop.ask(shop.ben, "My laptop hinge has snapped")
    shop.slack.clock.advance(timedelta(seconds=5))
    hazard = await shop.ask(shop.ann, "and now the battery is swollen and smoking")

    assert "TKT-" in other.words
    assert hazard.words.startswith("Stop using")
    assert await shop.column("SELECT count(*) FROM entries WHERE text ~ 'message'") == [100]
    assert len(everything_said(shop, shop.help)) < 12
    assert len(gemini_stand_in.calls) < 20
