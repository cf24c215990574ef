"""One complaint, one reply: whatever happens to events, posts and clicks on their way."""

import asyncio
from itertools import pairwise

import pytest

from bot.delivery import posting
from bot.sandbox import SlackError
from tests.support.commands import refusal, tellonce
from tests.support.faults import (
    FLICKER,
    JAM,
    THREAT,
    database_away,
    in_thread,
    metric,
    readiness,
    shorten_waits,
)
from tests.support.shop import reference_in
from tests.support.waiting import eventually

POST = "chat.postMessage"


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    shorten_waits(monkeypatch)


def attempts_at(shop, complaint):
    calls = shop.slack.calls_to(POST)
    return [call for call in calls if call.arguments.get("thread_ts") == complaint.ts]


def newcomer(shop):
    return shop.slack.add_user("Newcomer")


@pytest.mark.parametrize("transport", ["http", "socket"])
async def test_nothing_is_acknowledged_while_it_cannot_be_stored(
    closed_shop, postgres, monkeypatch, transport
):
    monkeypatch.setattr("bot.app._INTAKE_WAIT_SECONDS", 0.2)
    shop = await closed_shop.open(transport)
    delivery = shop.slack.delivery
    delivery.retry_delays, delivery.ack_timeout = (), 1

    async with database_away(postgres, shop.db):
        complaint = shop.ann.say(shop.help, FLICKER)
        await shop.slack.delivered()
        assert delivery.envelopes[-1].ack_seconds is None
        assert (await readiness(shop.url))["database"] == "down"

    delivery.retry_delays, delivery.ack_timeout = (0.5,) * 20, 3
    retry = shop.slack.redeliver(complaint)
    reply = await shop.slack.reply_to(complaint)
    await shop.settled()
    assert retry.ack_seconds is not None
    assert shop.slack.replies(complaint) == [reply]
    assert (await readiness(shop.url))["ready"]


async def test_repeated_and_shuffled_events_are_answered_once_in_the_order_written(closed_shop):
    shop = await closed_shop.open()
    first_turn = shop.slack.faults.gate("conversations.info")
    with shop.slack.delivery.outage():
        written = [
            shop.ann.say(shop.help, text) for text in (FLICKER, JAM, "My phone won't charge")
        ]
    shop.slack.redeliver(written[2])
    await first_turn.reached.wait()
    for message in [*reversed(written)] * 4:
        shop.slack.redeliver(message)
    await shop.slack.delivered()
    first_turn.open()
    await shop.settled()
    for message in written:
        shop.slack.redeliver(message)
    await shop.settled()

    [first], [second], [third] = map(shop.slack.replies, written)
    assert first.ts < second.ts < third.ts
    assert [reference_in(each) for each in (first, second, third)] == [
        ticket["reference"] for ticket in await shop.tickets()
    ]


async def test_a_post_whose_answer_was_lost_is_found_on_a_later_page(closed_shop):
    shop = await closed_shop.open(staff_channel=closed_shop.staff_room.id)
    slack, other_app = shop.slack, shop.slack.add_user("Noise", app=True)
    slack.page_size = 2
    searches = [slack.faults.gate(f"conversations.{m}", times=None) for m in ("replies", "history")]
    slack.faults.lose_answer(POST, times=2)
    slack.faults.lose_answer(POST, "internal_error")

    complaint = shop.ann.say(shop.help, FLICKER)
    for _ in range(5):
        other_app.reply(complaint, "beep")
    reference = reference_in(await slack.reply_to(complaint))
    owner = await shop.owner_of(reference)
    await slack.wait_for(lambda: owner.dms and slack.posts(shop.staff_room))
    for _ in range(5):
        slack.post(shop.staff_room, other_app, "beep")
        slack.post(owner.dm, other_app, "beep")
    for search in searches:
        search.open()
    await shop.settled()

    assert [call.fault for call in slack.calls_to(POST)] == ["lost_answer"] * 3
    await shop.close_ticket(reference, "Replaced the cable.")
    [on_the_board] = slack.posts(shop.staff_room)
    assert "Close" not in on_the_board.buttons + owner.dms[0].buttons


async def test_a_post_that_lands_after_its_second_copy_is_withdrawn(closed_shop, monkeypatch):
    monkeypatch.setattr("bot.app.TIMEOUT_SECONDS", 1)
    shop = await closed_shop.open()
    slow = shop.slack.faults.gate(POST, when=in_thread)

    complaint = shop.ann.say(shop.help, FLICKER)
    second_copy = await shop.slack.reply_to(complaint)
    await shop.settled()
    slow.open()
    await shop.slack.wait_for(lambda: len(shop.slack.replies(complaint)) == 2)
    await shop.tick()

    assert shop.slack.replies(complaint) == [second_copy]


async def test_a_stalled_sender_leaves_no_second_copy(shop, monkeypatch):
    monkeypatch.setattr(posting, "RECHECK_SECONDS", 3600)
    stalled = shop.slack.faults.gate(POST, when=in_thread)
    complaint = shop.ann.say(shop.help, FLICKER)
    await stalled.reached.wait()
    await shop.rows("UPDATE outbox SET due_at = now() RETURNING id")  # its lease runs out
    reply = await shop.slack.reply_to(complaint)
    await shop.settled()

    shop.slack.faults.http_error("chat.delete")
    stalled.open()
    await eventually(lambda: shop.rows("SELECT 1 FROM outbox WHERE recheck_at <= now()"))
    await shop.tick()

    assert shop.slack.replies(complaint) == [reply]


async def test_a_429_is_waited_out_and_nothing_is_slowed_before_it(shop):
    shop.slack.faults.rate_limit(POST, retry_after=2, when=in_thread)
    limited = shop.ann.say(shop.help, FLICKER)
    await eventually(lambda: shop.rows("SELECT 1 FROM outbox WHERE error = 'ratelimited'"))
    behind = shop.ben.say(shop.help, JAM)
    await shop.settled()

    refused, repeated = attempts_at(shop, limited)
    [held_back] = attempts_at(shop, behind)
    assert min(repeated.at, held_back.at) >= refused.at + 2
    assert len(shop.slack.replies(limited) + shop.slack.replies(behind)) == 2

    all_at_once = shop.slack.faults.gate(POST, when=in_thread, times=None)
    crowd = [newcomer(shop).say(shop.help, JAM) for _ in range(3)]
    await shop.slack.wait_for(lambda: all(attempts_at(shop, each) for each in crowd))
    all_at_once.open()


async def test_passing_errors_are_retried_and_refused_payloads_made_plainer(shop):
    faults = shop.slack.faults
    for code in ("service_unavailable", "fatal_error", "never_heard_of_it"):
        faults.error(POST, code, when=in_thread, times=2)
        complaint = newcomer(shop).say(shop.help, FLICKER)
        await shop.settled()
        assert (len(attempts_at(shop, complaint)), len(shop.slack.replies(complaint))) == (3, 1)
    faults.http_error(POST, 502, when=in_thread)
    assert "TKT-" in (await shop.ask(newcomer(shop), FLICKER)).words

    faults.error(POST, "invalid_blocks", times=None, when=lambda call: bool(call.get("blocks")))
    assert (await shop.ask(newcomer(shop), FLICKER)).blocks == []
    faults.clear()
    faults.error(POST, "metadata_too_large", times=None, when=lambda call: "metadata" in call)
    assert (await shop.ask(newcomer(shop), FLICKER)).metadata is None
    faults.clear()

    faults.error(POST, "msg_blocks_too_long", when=lambda call: "review_approve" in str(call))
    await shop.ask(shop.ann, THREAT, shop.ann.dm)
    [card] = [each for each in shop.sue.dms if "Approve" in each.buttons]
    assert len(card.blocks) == 2
    assert await metric(shop.url, "tellonce_undelivered_posts") == 0


async def test_what_cannot_be_delivered_is_shown_to_staff_and_can_be_sent_again(shop):
    async def outbox(*args):
        return await asyncio.to_thread(tellonce, "outbox", *args, **shop.environment())

    def notices(code):
        return [each for each in shop.sue.dms if code in each.words]

    tries = {"is_archived": 1, "never_heard_of_it": 5}
    complaints = {}
    for code, expected in tries.items():
        shop.slack.faults.error(POST, code, when=in_thread, times=expected)
        complaints[code] = newcomer(shop).say(shop.help, FLICKER)
        await shop.settled()
        attempts = attempts_at(shop, complaints[code])
        assert (len(attempts), shop.slack.replies(complaints[code])) == (expected, [])
        assert all(b.at - a.at >= 0.02 * 2**n for n, (a, b) in enumerate(pairwise(attempts)))
    assert await metric(shop.url, "tellonce_undelivered_posts") == 2

    listed = [line.split("\t") for line in (await outbox("list")).stdout.splitlines()]
    assert [row[-1] for row in listed] == list(tries)
    [notice], post_id = notices("is_archived"), listed[0][0]
    assert f"tellonce outbox retry {post_id}" in notice.words
    assert "No undelivered post" in refusal(await outbox("retry", 999))

    shop.slack.faults.error(POST, "is_archived", when=in_thread)
    await outbox("retry", post_id)
    await shop.settled()
    assert len(notices("is_archived")) == 2

    await outbox("retry")
    await shop.settled()
    assert [len(shop.slack.replies(each)) for each in complaints.values()] == [1, 1]
    assert (await outbox("list")).stdout == ""


async def test_a_staff_channel_that_becomes_shared_gets_nothing_more(closed_shop):
    shop = await closed_shop.open(staff_channel=closed_shop.staff_room.id)
    earlier = reference_in(await shop.ask(shop.ben, JAM))
    shop.slack.faults.error(POST, "service_unavailable", times=None)
    shop.eve.say(shop.partners, THREAT)
    await eventually(lambda: shop.rows("SELECT 1 FROM outbox WHERE kind = 'review_card'"))

    shop.slack.share(shop.staff_room)
    await shop.slack.delivered()
    shop.slack.faults.clear()
    await shop.ask(shop.ann, THREAT, shop.ann.dm)

    await shop.close_ticket(earlier, "Cleaned the rollers.")
    [emptied] = shop.slack.posts(shop.staff_room)
    assert "printer" not in emptied.words
    assert len([each for each in shop.sue.dms if "Approve" in each.buttons]) == 2


async def test_racing_and_late_clicks_give_one_decision(closed_shop):
    sue, tia = closed_shop.sue, closed_shop.tia
    shop = await closed_shop.open(supervisors=[sue.id, tia.id])
    holding = await shop.ask(shop.ann, THREAT)
    prompt = shop.with_button(holding, "Approve")
    before_the_edit = prompt.snapshot()
    await sue.click(prompt, "Details")
    assert await sue.submit({"Draft reply": "We will replace it."}) == {}
    await shop.settled()

    await tia.click(before_the_edit, "Approve")
    assert "edited since" in tia.ephemerals.pop().words
    assert await shop.column("SELECT status FROM reviews") == ["pending"]

    as_it_was = prompt.snapshot()
    race = [(sue, "Approve"), (tia, "Reject")] * 3
    await asyncio.gather(*(person.click(as_it_was, label) for person, label in race))
    await shop.settled()
    await tia.click(as_it_was, "Approve")
    await shop.settled()

    [status] = await shop.column("SELECT status FROM reviews")
    _, _, outcome = shop.slack.replies(holding)
    assert ("We will replace it." in outcome.words) == (status == "approved")
    assert prompt.buttons == []
    whispers = sue.ephemerals + tia.ephemerals
    assert ["already been decided" in each.words for each in whispers] == [True] * 6


async def test_a_click_that_cannot_be_stored_is_not_acknowledged(
    closed_shop, postgres, monkeypatch
):
    monkeypatch.setattr("bot.app._INTAKE_WAIT_SECONDS", 0.2)
    shop = await closed_shop.open()
    prompt = shop.with_button(await shop.ask(shop.ann, THREAT), "Approve")

    async with database_away(postgres, shop.db):
        with pytest.raises(SlackError, match="no ack"):
            await shop.sue.click(prompt, "Approve")

    assert "Approve" in prompt.buttons
