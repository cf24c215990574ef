"""The rating under a closing message, and what comes of a bad one."""

import json

import pytest

from tests.support.desk import act, board_card, whispered
from tests.support.history import marker, posts_saying, run
from tests.support.shop import WIFI, reference_in

FLICKER = "My laptop screen is flickering."
CHOICE = ["Good", "Not good"]


@pytest.fixture
async def shop(closed_shop):
    yield await closed_shop.open(staff_channel=closed_shop.staff_room.id, retention_days=30)
    assert closed_shop.slack.refusals == []


async def closed_by_staff(shop, person, text=FLICKER, **fields):
    reply = await shop.ask(person, text)
    await shop.close_ticket(reference_in(reply), "We replaced the cable.", **fields)
    return shop.slack.replies(reply)[-1]


async def closed_by_the_bot(shop, person):
    await shop.publish(WIFI)
    fix = await shop.ask(person, "My laptop keeps losing wifi")
    await act(shop, person, fix, "That fixed it")
    return shop.slack.replies(fix)[-1]


def alerts(shop):
    return [each for each in shop.slack.posts(shop.staff_room) if " rated " in each.text]


async def test_only_the_customers_first_click_counts(shop):
    closing = await closed_by_staff(shop, shop.ann)
    assert closing.buttons == CHOICE
    for other in (shop.ben, shop.tom):
        await act(shop, other, closing, "Not good")
        assert "Only the person who reported this" in whispered(other)

    stale = closing.snapshot()
    await act(shop, shop.ann, closing, "Good")
    await act(shop, shop.ann, stale, "Not good")

    assert "rated this already" in whispered(shop.ann)
    assert ("Thank you" in closing.words, closing.buttons) == (True, [])
    assert "rating: good" in board_card(shop, reference_in(closing)).words
    assert (await shop.column("SELECT verdict FROM ratings"), alerts(shop)) == (["good"], [])


async def test_a_bad_rating_reaches_a_supervisor_who_can_reopen_the_ticket(shop):
    closing = await closed_by_staff(shop, shop.ann)
    reference = reference_in(closing)

    await act(shop, shop.ann, closing, "Not good")
    [alert] = alerts(shop)
    assert "told a supervisor" in closing.words
    assert shop.sue.id in alert.pings
    assert all(each in alert.words for each in (reference, "flickering", "replaced the cable"))
    assert [each["status"] for each in await shop.tickets()] == ["closed"]

    await act(shop, shop.sue, alert, "Reopen")
    assert f"reopened {reference}" in shop.slack.replies(closing)[-1].words
    assert ("It is open" in alert.words, alert.buttons) == (True, [])

    await shop.close_ticket(reference, "We replaced the panel too.")
    await act(shop, shop.ann, shop.slack.replies(closing)[-1], "Good")
    assert await shop.column("SELECT verdict FROM ratings ORDER BY id") == ["bad", "good"]


async def test_a_bad_rating_of_the_bot_can_become_a_ticket(shop):
    closing = await closed_by_the_bot(shop, shop.ann)

    await act(shop, shop.ann, closing, "Not good")
    [alert] = alerts(shop)
    assert ("the bot's answer" in alert.words, WIFI.title in alert.words) == (True, True)
    stale = alert.snapshot()
    await act(shop, shop.sue, alert, "Open a ticket")
    await act(shop, shop.tom, stale, "Open a ticket")

    [ticket] = await shop.tickets()
    assert "open already" in whispered(shop.tom)
    assert ticket["reference"] in shop.slack.replies(closing)[-1].words
    assert "rated the bot's answer" in board_card(shop, ticket["reference"]).words


async def test_a_duplicate_and_a_reopened_ticket_ask_for_none(shop):
    assert (await closed_by_staff(shop, shop.ben, Outcome="Duplicate")).buttons == []
    closing = await closed_by_staff(shop, shop.ann)

    await act(shop, shop.sue, board_card(shop, reference_in(closing)), "Reopen")

    assert closing.buttons == []


async def test_the_report_shows_the_bots_ratings_and_peoples_apart(shop, tmp_path):
    await act(shop, shop.ann, await closed_by_staff(shop, shop.ann), "Good")
    await act(shop, shop.ben, await closed_by_staff(shop, shop.ben), "Not good")
    await act(shop, shop.cat, await closed_by_the_bot(shop, shop.cat), "Good")
    page = tmp_path / "report.html"

    report = json.loads((await run(shop, "report", "--json", "--html", page)).stdout)

    assert report["ratings"] == {"bot": {"good": 1, "bad": 0}, "people": {"good": 1, "bad": 1}}
    assert "Rated good: people</dt><dd>50%" in page.read_text()
    await shop.later(days=7)
    await shop.later(days=1)
    await shop.tick()
    assert posts_saying(shop.slack, "Rated good: the bot")


async def test_export_erasure_and_retention_cover_ratings(shop):
    words = {person: marker() for person in (shop.ann, shop.ben)}
    for person, word in words.items():
        closing = await closed_by_staff(shop, person, f"My laptop screen flickers, {word}.")
        await act(shop, person, closing, "Not good")

    exported = json.loads((await run(shop, "export", shop.ann.id)).stdout)
    assert [each["verdict"] for each in exported["ratings"]] == ["bad"]
    await run(shop, "forget", shop.ann.id, "--yes")
    await shop.settled()
    assert posts_saying(shop.slack, words[shop.ann], shop.ann.id) == []
    assert len(alerts(shop)) == len(await shop.rows("SELECT * FROM ratings")) == 1

    await shop.later(days=31)
    await shop.tick()
    assert (alerts(shop), await shop.rows("SELECT * FROM ratings")) == ([], [])
