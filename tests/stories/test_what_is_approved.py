"""What a person approves is what happens, and the figures count only what did."""

import json
from datetime import UTC

import pytest

from kb import jobs
from kb.reports import figures
from tests.stories.test_drafts import DROPS, FLICKER, SMOKE, drafted, fixes_given
from tests.stories.test_outbreaks import FLICKERS, alerts, report, times_told
from tests.support.desk import act, board_card, set_mode, whispered
from tests.support.history import change_line, history
from tests.support.shop import WIFI, reference_in

JAM = "The printer jams on every page."
LAWYER = "My laptop will not turn on, and you will hear from my lawyer."


@pytest.fixture
async def shop(closed_shop):
    shop = await closed_shop.open(staff_channel=closed_shop.staff_room.id)
    await shop.publish(WIFI)
    yield shop
    assert shop.slack.refusals == []


def awaiting_approval(shop):
    return [post for post in shop.slack.posts(shop.staff_room) if "Approve" in post.buttons]


async def references(shop):
    return [ticket["reference"] for ticket in await shop.tickets()]


async def test_an_erasure_takes_only_what_its_card_showed(shop):
    ann = shop.ann
    await shop.ask(ann, JAM)
    page = await history(shop, ann)
    await act(shop, ann, page, "Erase my history", {})
    await shop.slack.wait_for(lambda: "Receipt" in page.words)
    assert "No case has been erased" in page.words
    assert "deleted" not in page.words

    await shop.later(hours=1)
    later = reference_in(await shop.ask(ann, FLICKER))
    [card] = awaiting_approval(shop)
    await act(shop, shop.sue, card, "Approve")
    assert await references(shop) == [later]
    [news] = await shop.slack.wait_for(lambda: [m for m in ann.dms if "approved" in m.words])
    assert "Kept, since it is newer than the request: 1 case" in news.words


async def test_a_late_or_repeated_erasure_spares_what_was_written_since(shop):
    ann, sue = shop.ann, shop.sue
    await shop.ask(ann, JAM)
    await sue.click(await history(shop, sue, ann.mention), "Erase this person")
    _, url, in_place, shown = json.loads(sue.modal.definition["private_metadata"])
    await shop.later(minutes=20)
    later = reference_in(await shop.ask(ann, FLICKER))
    await sue.submit()
    await shop.settled()
    assert await references(shop) == [later]

    async with shop.db.connection() as conn:
        await jobs.queue(conn, jobs.ERASURES, json.dumps([ann.id, True, url, in_place, shown]))
    await shop.settled()
    assert await references(shop) == [later]


@pytest.mark.parametrize(
    ("corrected", "device"),
    [
        ("My monitor is flickering.", ("monitor", "monitor", None)),
        ("My laptop is flickering, serial LT90022.", ("laptop", "laptop", "LT90022")),
    ],
)
async def test_a_corrected_case_moves_to_its_device(shop, corrected, device):
    await shop.ask(shop.ann, "My laptop screen is flickering, serial LT90011.")
    page = await history(shop, shop.ann)
    await change_line(shop.ann, page, "is flickering", "Correct this", {"It should say": corrected})
    await shop.settled()
    await act(shop, shop.sue, awaiting_approval(shop)[0], "Approve")
    query = "SELECT product, kind, serial FROM devices LEFT JOIN cases ON device_id = devices.id"
    assert [tuple(row.values()) for row in await shop.rows(query)] == [device]


async def test_an_approved_review_sends_only_the_words_shown(shop):
    holding = await shop.ask(shop.ann, LAWYER)
    owner = await shop.owner_of(reference_in(holding))
    senior = shop.tia if owner is shop.tom else shop.tom
    await shop.rows("INSERT INTO roster (user_id, senior) VALUES (%s, true) RETURNING 1", senior.id)
    [card] = awaiting_approval(shop)
    shown = card.words
    await act(shop, shop.sue, card, "Approve")
    assert shop.slack.replies(holding)[-1].words in shown
    assert any("no longer yours" in each.words for each in owner.dms)


async def test_a_draft_is_replaced_when_its_ticket_changes(shop):
    await set_mode(shop, shop.help, "Draft")
    message, card = await drafted(shop, shop.ann, FLICKER)
    stale, [reference] = card.snapshot(), await references(shop)
    await act(shop, shop.sue, board_card(shop, reference), "Take")
    await act(shop, shop.sue, stale, "Approve")
    assert shop.slack.replies(message) == []
    assert "the ticket has changed" in card.words
    assert "the ticket has changed" in whispered(shop.sue)

    [fresh] = awaiting_approval(shop)
    shown = fresh.words
    await act(shop, shop.sue, fresh, "Approve")
    [reply] = shop.slack.replies(message)
    assert reply.words in shown
    assert (reference_in(reply), reply.pings) == (reference, {shop.sue.id})


async def test_a_week_of_drafts_counts_only_what_was_sent(shop):
    await set_mode(shop, shop.help, "Draft")
    await drafted(shop, shop.ann, DROPS)
    rewritten, card = await drafted(shop, shop.ben, DROPS)
    await act(shop, shop.sue, card, "Edit", {"Draft reply": "Move closer to the router."})
    await act(shop, shop.sue, card, "Approve")
    assert await fixes_given(shop) == ["Move closer to the router."]
    sent, card = await drafted(shop, shop.cat, DROPS)
    await act(shop, shop.sue, card, "Approve")
    for person, message in ((shop.ben, rewritten), (shop.cat, sent)):
        await act(shop, person, shop.slack.replies(message)[0], "Still broken")

    now = shop.slack.clock.now()
    week = figures.Week.around(now.astimezone(UTC).date(), shop.service.bot.office.hours.zone)
    async with shop.db.connection() as conn:
        counted = await figures.of_week(conn, week, now)
    routes = ("confirmed", "unconfirmed", "ticketed", "other")
    assert [counted.total(route) for route in routes] == [0, 0, 2, 1]
    assert [(each.given, each.failed) for each in counted.failing_articles] == [(1, 1)]


async def test_an_update_goes_to_those_shown_and_a_resolution_to_all(shop):
    sue = shop.sue
    shown = await report(shop, *FLICKERS)
    [alert] = alerts(shop)
    await sue.click(alert, "Write an update")
    [late] = await report(shop, "my laptop display has started to flicker")
    assert await sue.submit({"What to tell them": "A driver is at fault."}) == {}
    await shop.tick()
    assert [times_told(shop, each, "driver") for each in [*shown, late]] == [1, 1, 1, 1, 0]

    await sue.click(alert, "Resolve")
    ticked = sue.modal.control("Tickets to close").options[:2]
    assert await sue.submit({"What fixed it": "Install 31.2.", "Tickets to close": ticked}) == {}
    await shop.tick()
    assert [times_told(shop, each, "31.2") for each in [*shown, late]] == [1] * 5
    assert times_told(shop, late, "outage") == 0


async def test_a_reply_retracted_from_a_closed_case_leaves_it_with_somebody(shop):
    fix = await shop.ask(shop.ann, DROPS)
    await act(shop, shop.ann, fix, "That fixed it")
    opened = await shop.ask(shop.ben, JAM)
    await shop.close_ticket(reference_in(opened), "Cleaned the rollers.")
    for reply in (fix, shop.slack.replies(opened)[-1]):
        await shop.sue.shortcut(reply, "Retract this reply")
    await shop.settled()
    assert [(t["status"], t["assignee"]) for t in await shop.tickets()] == [
        ("open", shop.sue.id)
    ] * 2


async def test_a_review_stands_while_any_held_message_does(shop):
    ann = shop.ann
    threat = ann.say(shop.help, LAWYER)
    await shop.settled()
    hazard = ann.reply(threat, SMOKE)
    await shop.settled()
    ann.delete(threat)
    await shop.settled()
    assert await shop.column("SELECT reason FROM reviews WHERE status = 'pending'") == ["safety"]
    assert await shop.column("SELECT answers_ts FROM replies WHERE status = 'draft'") == [hazard.ts]
    ann.delete(hazard)
    await shop.settled()
    assert await shop.column("SELECT status FROM reviews") == ["cancelled"]


async def test_anothers_ticket_number_is_not_found_in_a_history(shop):
    own = reference_in(await shop.ask(shop.ann, "My printer jams, as the ticket from 2027 says."))
    anothers = reference_in(await shop.ask(shop.ben, FLICKER))
    await shop.settled(memory=True)
    assert "I found nothing" in (await history(shop, shop.ann, f"ticket {anothers}")).words
    assert "printer" in (await history(shop, shop.ann, f"ticket {own}")).words
