"""What the real app sends to Gemini, and what it does with the answers."""

import base64
from dataclasses import replace

import pytest

from bot.sandbox import Upload
from tests.support.gemini import MARKER
from tests.support.shop import WIFI, reference_in


@pytest.fixture
async def shop(closed_shop, gemini_stand_in):
    return await closed_shop.open(google_api_key="key", gemini_base_url=gemini_stand_in.url)


async def test_the_reply_prompt_carries_memory_but_no_staff_note(shop, gemini_stand_in):
    first = reference_in(await shop.ask(shop.ann, "My laptop screen is flickering."))
    await shop.close_ticket(first, "Replaced the display cable.", **{"Staff note": "Tricky one"})
    await shop.later(days=7)
    gemini_stand_in.calls.clear()

    assert await shop.is_silent(shop.ann, "Good morning everyone")
    reply = await shop.ask(shop.ann, "My laptop is acting up again.")

    read, write = gemini_stand_in.calls
    assert [line["text"] for line in write.data["memory"]] == [
        "My laptop screen is flickering.",
        "Replaced the display cable.",
    ]
    assert write.data["recurring"]
    assert "Tricky" not in read.text + write.text
    assert MARKER in reply.words
    assert reference_in(reply) != first


async def test_a_message_that_arrives_while_the_model_thinks_is_folded_in(shop, gemini_stand_in):
    gate = shop.slack.faults.gate("conversations.info")
    vague = shop.ann.say(shop.help, "My laptop is broken")
    await gate.reached.wait()
    fault = shop.ann.say(shop.help, "the hinge has snapped")
    await shop.slack.delivered()
    gate.open()
    await shop.settled()

    assert shop.slack.replies(vague) == []
    assert "TKT-" in shop.slack.replies(fault)[0].words


async def test_the_model_can_raise_a_hold_but_not_lower_one(shop, gemini_stand_in):
    gemini_stand_in.script("Observation", hold="legal")
    await shop.ask(shop.ann, "The printer jams, and I know some people")
    gemini_stand_in.script("Observation", hold="none", intent="chatter")
    await shop.ask(shop.ben, "There is smoke coming out of my laptop")

    assert await shop.column("SELECT reason FROM reviews ORDER BY id") == ["legal", "safety"]


async def test_only_small_images_from_slack_reach_the_model(shop, gemini_stand_in, monkeypatch):
    monkeypatch.setattr("bot.slack.files.MAX_BYTES", 100)
    photo = Upload("hinge.png", b"\x89PNG a broken hinge")
    files = [photo, Upload("huge.png", b"x" * 101), Upload("notes.pdf", b"%PDF")]

    reply = await shop.ask(shop.eve, "", shop.partners, files=files)

    [sent] = gemini_stand_in.calls_for("Observation")[0].images
    assert base64.urlsafe_b64decode(sent["data"]) == photo.content
    assert len(shop.slack.calls_to("file")) == 1
    assert "Attachment 3" in shop.card(shop.tom, reference_in(reply)).words


async def test_the_sql_agent_may_settle_an_unsure_search(shop, gemini_stand_in):
    twin = replace(WIFI, id="KB-TWIN", fix="Move closer to the access point.")
    await shop.publish(WIFI, twin)
    complaint = "The wifi on my laptop drops every few minutes"
    unsettled = await shop.ask(shop.ann, complaint)
    gemini_stand_in.script("Step", action="answer", article_id=twin.id)

    settled = await shop.ask(shop.ben, complaint)

    assert twin.id in shop.card(shop.tom, reference_in(unsettled)).words
    assert twin.fix in settled.words
