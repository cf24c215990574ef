"""Staff answer once, and the desk sees what nothing answers."""

import asyncio
import json

from tests.support.commands import tellonce
from tests.support.desk import act, home_of

ASKED, AGAIN = "Do you recycle old batteries?", "Can I recycle my old batteries with you?"
ANSWER = "Yes Ann, we recycle them for free. See https://shop.example/recycling for the boxes."


def offers(person):
    return [each for each in person.dms if "Publish" in each.buttons]


async def answered(shop, *replies):
    question = shop.ann.say(shop.help, ASKED)
    await shop.settled()
    said = [shop.tom.reply(question, each) for each in replies]
    await shop.settled()
    await shop.tick()
    return said


async def kept(shop, button="Publish"):
    await answered(shop, "Looking into it", ANSWER)
    [offer] = offers(shop.tom)
    await act(shop, shop.tom, offer, button)
    await shop.tick()
    return offer


async def test_an_answer_is_kept_with_one_click_and_stays_inside(shop):
    offer = await kept(shop)
    assert f"Kept by {shop.tom.mention}" in offer.words

    answer = await shop.ask(shop.ben, AGAIN)
    assert "https://shop.example/recycling" in answer.words
    assert not any(each in answer.words for each in ("Ann", "Looking", "TKT-"))
    assert "for free" not in (await shop.ask(shop.eve, AGAIN, shop.partners)).words


async def test_an_answer_for_everyone_retires_when_it_keeps_failing(shop):
    await kept(shop, "Publish for everyone")
    for person in (shop.eve, shop.ben, shop.cat):
        answer = await shop.ask(person, ASKED, person.dm)
        await act(shop, person, answer, answer.buttons[1])
    await shop.tick()

    assert await shop.column("SELECT retired FROM articles") == [True]
    review = next(each for each in offers(shop.tom) if "kept failing" in each.words)
    await act(shop, shop.tom, review, "Publish")
    await shop.tick()
    await shop.tick()
    assert await shop.column("SELECT retired FROM articles") == [False]


async def test_an_offer_goes_with_the_reply_that_it_came_from(shop):
    *_, answer = await answered(shop, "Done", ANSWER)
    [offer] = offers(shop.tom)
    shop.tom.delete(answer)
    await shop.settled()
    await shop.tick()
    assert (offer.buttons, "recycle" in offer.words) == ([], False)


async def test_home_groups_the_gaps_and_one_is_filled(shop):
    for person, text in ((shop.ann, ASKED), (shop.ben, AGAIN), (shop.cat, "Is there parking?")):
        await shop.ask(person, text, person.dm)
    await shop.tick()
    home = await home_of(shop, shop.sue)
    assert f"{ASKED}\nAsked twice" in home.words
    assert "0% confirmed, 0% unconfirmed" in home.words

    fields = {"Fix": "Yes, for free."}
    assert await act(shop, shop.sue, home, "Write the answer", fields, near="twice") == {}
    await shop.tick()
    assert "Asked twice" not in (await home_of(shop, shop.sue)).words
    assert "for free" in (await shop.ask(shop.cat, ASKED)).words


async def test_the_weekly_report_lists_a_gap_until_its_asker_is_erased(shop):
    await shop.later(days=7)
    await shop.ask(shop.ann, f"Hi, this is Ann. {ASKED}")
    await shop.tick()
    await shop.later(days=7 - shop.slack.clock.now().weekday() + 1)
    await shop.tick()
    [post] = [each for each in shop.sue.dms if "Write the answer" in each.buttons]
    assert ASKED in post.words
    assert "Ann" not in post.words

    await asyncio.to_thread(tellonce, "forget", shop.ann.id, "--yes", **shop.environment())
    await shop.settled()
    assert "recycle" not in post.words


async def test_the_report_command_lists_gaps(shop, tmp_path):
    await shop.ask(shop.ann, ASKED)
    await shop.tick()
    page = tmp_path / "week.html"
    command = ("report", "--json", "--html", page)
    told = json.loads((await asyncio.to_thread(tellonce, *command, **shop.environment())).stdout)
    assert [gap["question"] for gap in told["unanswered_questions"]] == [ASKED]
    assert told["without_a_person"] == {"confirmed": 0, "unconfirmed": 0}
    assert ASKED in page.read_text()
