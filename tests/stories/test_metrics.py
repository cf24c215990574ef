"""What an operator reads from /metrics while the desk works."""

import threading
from datetime import timedelta

import pytest

from graph.language import embedding
from tests.support.faults import FLICKER, THREAT, in_thread, metric, shorten_waits
from tests.support.history import marker
from tests.support.waiting import eventually


async def test_a_reply_a_failed_attempt_and_a_waiting_review_are_counted(shop, monkeypatch):
    shorten_waits(monkeypatch)
    replies = await metric(shop.url, "tellonce_reply_seconds_count")
    failures = await metric(shop.url, "tellonce_delivery_failures_total")

    shop.slack.faults.error("chat.postMessage", "internal_error", when=in_thread)
    await shop.ask(shop.ann, FLICKER)
    assert await metric(shop.url, "tellonce_reply_seconds_count") == replies + 1
    assert await metric(shop.url, "tellonce_delivery_failures_total") == failures + 1

    holding_line = await shop.ask(shop.ben, THREAT)
    assert await metric(shop.url, "tellonce_waiting_reviews") == 1
    await shop.sue.click(shop.with_button(holding_line, "Approve"), "Approve")
    await shop.settled()
    assert await metric(shop.url, "tellonce_waiting_reviews") == 0


async def test_a_turn_stuck_in_embedding_shows_its_age_and_leaves_the_loop_free(shop, monkeypatch):
    stuck, released, embed = threading.Event(), threading.Event(), embedding._Model.embed

    def once_released(model, text):
        stuck.set()
        assert released.wait(30)
        return embed(model, text)

    monkeypatch.setattr(embedding._Model, "embed", once_released)
    complaint = shop.ann.say(shop.help, f"{FLICKER} {marker()}")  # no cache has it
    await eventually(stuck.is_set)
    shop.slack.clock.advance(timedelta(hours=1))

    assert await metric(shop.url, "tellonce_queue_age_seconds") == pytest.approx(3600, abs=60)
    released.set()
    await shop.slack.reply_to(complaint)
    await shop.settled()
    assert await metric(shop.url, "tellonce_queue_age_seconds") == 0
    assert await shop.column("SELECT count(*) FROM tickets") == [1]
