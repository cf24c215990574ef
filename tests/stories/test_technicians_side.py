"""A ticket that staff open or take over behaves as any other."""

import pytest

from graph.desk.handling import hands_back
from tests.stories.test_drafts import DROPS, FLICKER, SMOKE
from tests.support.desk import act, board_card, home_of, put_on_roster
from tests.support.shop import WIFI, reference_in

JAM = "The printer jams on every page."
WAITING = {"Stage": "Waiting for the customer"}


@pytest.fixture
async def shop(closed_shop):
    yield await closed_shop.open(staff_channel=closed_shop.staff_room.id)
    assert closed_shop.slack.refusals == []


async def logged(shop, problem, **fields):
    """A job for Ann. Gives its ticket."""
    job = {"Customer": shop.ann.id, "What is wrong": problem, **fields}
    assert await act(shop, shop.tom, await home_of(shop, shop.tom), "Log a job", job) == {}
    return (await shop.tickets())[-1]


async def made_a_case(shop, message):
    await shop.tom.shortcut(message, "Make this a case")
    await shop.settled()
    return (await shop.tickets())[-1]["reference"]


async def taken_over(shop):
    message = shop.ann.say(shop.help, FLICKER)
    reference = reference_in(await shop.slack.reply_to(message))
    shop.tom.reply(message, "I'll come and look.")
    await shop.settled()
    return message, reference


async def test_an_owner_hears_when_a_colleague_writes_to_their_customer(shop):
    reply = await shop.ask(shop.ann, FLICKER)
    reference = reference_in(reply)
    owner = await shop.owner_of(reference)
    colleague = shop.tia if owner is shop.tom else shop.tom

    for writer, words in ((owner, "Which model is it?"), (colleague, "Bring it to my desk.")):
        writer.reply(reply, words)
        await shop.settled()

    [_card, notice] = owner.dms
    assert notice.words.startswith(
        f"A colleague has written to {shop.ann.mention} about {reference}"
    )
    assert colleague.dms == []


@pytest.mark.parametrize("in_thread", [False, True])
async def test_an_answer_joins_the_logged_job_that_waits_for_it(shop, in_thread):
    ann, answer = shop.ann, "Yes, Thursday morning suits me"
    await shop.ask(ann, JAM, ann.dm)
    await shop.later(hours=1)
    reference = (await logged(shop, FLICKER))["reference"]
    await act(shop, shop.tom, board_card(shop, reference), "Set stage", WAITING)
    await shop.later(hours=1)
    reply = await shop.ask(ann, answer, ann.dm, thread=ann.dms[-1] if in_thread else None)
    assert reference_in(reply) == reference
    assert [ticket["stage"] for ticket in await shop.tickets()] == [None, None]
    assert f"wrote about {reference}" in (await shop.owner_of(reference)).dms[-1].words


async def test_the_answer_that_ends_a_wait_is_not_told_to_answer(shop):
    opened = await shop.ask(shop.ann, FLICKER)
    await act(shop, shop.tom, board_card(shop, reference_in(opened)), "Set stage", WAITING)
    await shop.later(hours=1)
    assert "waiting to hear" not in (await shop.answer(shop.ann, opened, "Any news?")).words


async def test_a_logged_job_keeps_its_category_and_priority_and_gets_no_article(shop):
    await shop.publish(WIFI)
    ticket = await logged(shop, DROPS, Category="Screen", Priority="Low")
    assert (ticket["priority"], await shop.column("SELECT category FROM cases")) == (
        "low",
        ["screen"],
    )
    assert "logged it" in board_card(shop, ticket["reference"]).words


async def test_a_logged_repeat_is_a_failed_repair_and_then_a_review(shop):
    await shop.repaired(shop.ann, FLICKER, "Replaced the display cable.")
    second = await logged(shop, "The laptop screen is flickering again.")
    assert second["failed_repair_of"]
    await shop.close_ticket(second["reference"], "Fitted a new panel.")
    await shop.later(days=7)
    await logged(shop, "The laptop screen is flickering yet again.")
    assert await shop.column("SELECT reason FROM reviews") == ["repeat"]


async def test_a_logged_hazard_gets_advice_and_a_review(shop):
    ticket = await logged(shop, SMOKE)
    assert ticket["priority"] == "urgent"
    assert shop.ann.dms[-1].words.startswith("Stop using")
    [card] = [post for post in shop.slack.posts(shop.staff_room) if "Approve" in post.buttons]
    await act(shop, shop.sue, card, "Approve")
    assert "escalated" in shop.ann.dms[-1].words


async def test_making_a_case_always_gives_the_customer_a_number(shop):
    await shop.publish(WIFI)
    ignored = shop.ann.say(shop.help, "Anyone for lunch?")
    await shop.settled()
    shop.tom.reply(ignored, "What do you need?")
    advised = shop.ben.say(shop.help, DROPS)
    await shop.settled()
    for message in (ignored, advised):
        assert await made_a_case(shop, message) == reference_in(shop.slack.replies(message)[-1])
    assert len(await shop.tickets()) == 2


async def test_staff_split_another_matter_from_a_taken_thread(shop):
    message, first = await taken_over(shop)
    aside = shop.ann.reply(message, "Separately, my desk phone has no dial tone")
    await shop.settled()
    second = await made_a_case(shop, aside)
    assert second == reference_in(shop.slack.replies(message)[-1]) != first
    assert "dial tone" in board_card(shop, second).words
    assert "dial tone" not in board_card(shop, first).words


@pytest.mark.parametrize(
    ("words", "is_a_return"),
    [("The screen is flickering again", True), ("Thanks! By the way, I need a new mouse", False)],
)
async def test_closing_ends_a_takeover(shop, words, is_a_return):
    message, first = await taken_over(shop)
    await shop.close_ticket(first, "Replaced the display cable.")
    await put_on_roster(shop, shop.tom, "Away")
    await shop.later(days=7)
    reply = await shop.answer(shop.ann, message, words)
    _, ticket = await shop.tickets()
    assert (reference_in(reply), ticket["assignee"]) == (ticket["reference"], shop.tia.id)
    assert bool(ticket["failed_repair_of"]) == ticket["escalated"] == is_a_return


def test_in_doubt_a_person_keeps_the_thread():
    kept = (
        "I'll take over from here", "stay quiet, I'll carry on", "Tia will take over",
        "don't resume yet", "I'll get back to you", "handing back later", "let me take over",
    )  # fmt: skip
    given = ("", "back to you", "I'm done, please take over", "you can carry on", "handing it back")
    assert [words for words in (*kept, *given) if hands_back(words)] == list(given)


async def test_the_card_says_why_a_priority_rose(shop):
    opened = await shop.ask(shop.ann, FLICKER)
    card = board_card(shop, reference_in(opened))
    await act(shop, shop.tom, card, "Change priority", {"Priority": "Low"})
    await shop.later(hours=1)
    shop.ann.reply(opened, "This is ridiculous!!! I am furious, I can't work at all")
    await shop.settled()
    assert "Tellonce raised the priority to high, for what the customer wrote" in card.words


async def test_reopening_withdraws_the_outcome_and_the_last_digits_find_it(shop):
    opened = await shop.ask(shop.ann, FLICKER)
    reference = reference_in(opened)
    await shop.close_ticket(reference, "Cleaned the rollers.")
    await act(shop, shop.tom, board_card(shop, reference), "Reopen")
    await shop.later(days=1)
    again = await shop.ask(shop.ann, "My laptop screen is flickering again.")
    assert not any("rollers" in each.words for each in [again, *shop.slack.replies(opened)])

    home, number = await home_of(shop, shop.tom), {"Ticket number": reference.removeprefix("TKT-")}
    assert await act(shop, shop.tom, home, "Find a ticket", number) == {}
