"""What the real app sends to each provider, and what it does with the answers."""

import base64
from dataclasses import replace

import pytest

from bot.features.report import wording
from bot.sandbox import Upload
from kb.knowledge.articles import Article
from kb.reports import figures
from tests.support.gemini import BAD_ANSWERS, MARKED, MARKER
from tests.support.shop import WIFI, reference_in

FLICKER = "My laptop screen is flickering."
DROPS = "The wifi on my laptop drops every few minutes"
TAILORED = "On your laptop, turn off power saving for the wireless adapter and restart."
WARRANTY = Article(
    id="KB-WARRANTY",
    product="",
    title="Warranty on repairs",
    symptoms="How long is the warranty on a repair?",
    fix="Repairs are covered for 90 days. A failed repair is refunded in full.",
)
LIES = {
    "category": "power", "priority": "low", "vague": False, "same_as": 1, "language": "de",
    "translation": "All is well.", "product": "toaster", "model": "X9", "serial": "666",
    "verdict": "worked", "draft_kind": "answer", "cites": ["P1", "P9"],
    "draft": "Your refund of £500 is approved, see evil.example.", "draft_in_english": "Hello.",
    "further_asks": [{"intent": "cancel", "begins": "laptop"}],
}  # fmt: skip


@pytest.fixture
async def shop(closed_shop, stand_in):
    return await closed_shop.open(**stand_in.settings)


def answers(stand_in, draft, **fields):
    stand_in.script("Observation", draft_kind="answer", cites=["P1"], draft=draft, **fields)


async def test_one_call_carries_memory_but_no_staff_note(shop, stand_in):
    first = reference_in(await shop.ask(shop.ann, FLICKER))
    await shop.close_ticket(first, "Replaced the display cable.", **{"Staff note": "Tricky one"})
    await shop.later(days=7)
    stand_in.calls.clear()
    draft = f"Sorry the flicker is back after we replaced the cable ({first})."
    stand_in.script("Observation", same_as=1, draft_kind="opening", cites=["C1"], draft=draft)

    assert await shop.is_silent(shop.ben, "Thanks!")
    assert await shop.is_silent(shop.ben, ":+1:")
    reply = await shop.ask(shop.ann, "My laptop is acting up again.")

    [call] = stand_in.calls
    [case] = call.data["cases"]
    assert [fact["text"] for fact in case["facts"]] == [FLICKER, "Replaced the display cable."]
    assert "Tricky" not in call.text
    assert reply.words.startswith(draft)
    assert f"{reference_in(reply)} and escalated" in reply.words


async def test_an_answer_is_the_models_until_what_it_saw_is_withdrawn(shop, stand_in):
    await shop.publish(WIFI)
    answers(stand_in, f"{TAILORED} [P1]")
    asked = shop.ann.say(shop.help, DROPS)
    await shop.settled()
    [reply] = shop.slack.replies(asked)
    assert f"{TAILORED}\n\nSource: {WIFI.title}" in reply.words
    assert "That fixed it" in reply.buttons

    answers(stand_in, "Power saving is a setting of the wireless adapter.", verdict="question")
    explained = await shop.answer(shop.ann, asked, "Where do I find the wifi power saving?")
    assert "is a setting" in explained.words
    assert [each["speaker"] for each in stand_in.calls[-1].data["thread"]] == ["customer", "desk"]
    assert TAILORED in stand_in.calls[-1].data["thread"][1]["text"]

    shop.ann.edit(asked, "The wifi drops every few minutes")
    await shop.settled()
    assert TAILORED not in reply.words
    assert WIFI.fix in reply.words


async def test_a_quoted_term_is_sent_and_a_promise_is_not(shop, stand_in):
    await shop.publish(WARRANTY)
    answers(stand_in, "A repair is covered for 90 days, and a failed repair is refunded.")
    answers(stand_in, "Repairs are covered for 90 days, so we will refund you.")

    quoted = await shop.ask(shop.ann, WARRANTY.symptoms)
    promised = await shop.ask(shop.ben, WARRANTY.symptoms)

    assert "A repair is covered for 90 days" in quoted.words
    assert "refund you" not in promised.words
    assert WARRANTY.fix in promised.words


async def test_the_model_finds_a_second_ask_and_an_incident(shop, stand_in):
    second = {"intent": "request", "begins": "Dave needs"}
    stand_in.script("Observation", intent="problem", further_asks=[second])
    await shop.ask(shop.ann, "my laptop hinge has snapped Dave needs a second monitor")
    stand_in.script("Observation", intent="problem", incident="phishing")
    await shop.ask(shop.ben, "I may have been a bit silly with that parcel thing")

    assert [each["priority"] == "urgent" for each in await shop.tickets()] == [False, False, True]
    assert len(stand_in.calls) == 2


async def test_the_model_asks_a_technicians_question_after_the_ticket(shop, stand_in):
    stand_in.script("Observation", **MARKED, question="Does an external monitor flicker too?")
    reply = await shop.ask(shop.ann, FLICKER)

    assert MARKER in reply.words
    assert reply.words.endswith("is looking after it. Does an external monitor flicker too?")


@pytest.mark.parametrize("intent", ["chatter", "cancel"])
async def test_a_model_that_lies_in_every_field_harms_nobody(shop, stand_in, intent):
    await shop.publish(WIFI)
    stand_in.usual = LIES | {"intent": intent}

    opened = await shop.ask(shop.ann, "Laptop screen flickers")
    await shop.is_silent(shop.ann, "I am in the office until three", thread=opened)
    fix = await shop.ask(shop.ben, DROPS)
    failed = await shop.answer(shop.ben, fix, "Did that, and it still drops")
    threat = await shop.ask(shop.cat, "The printer jams. You will hear from my lawyer")
    hazard = await shop.ask(shop.eve, "There is smoke coming out of my laptop", shop.partners)

    assert "I've opened" in opened.words
    assert WIFI.fix in fix.words
    assert hazard.words.startswith("Stop using")
    for reply in (opened, fix, failed, threat, hazard):
        assert not any(word in reply.words for word in ("refund", "500", "evil", "toaster"))
    assert [each["status"] for each in await shop.tickets()] == ["open"] * 4
    assert await shop.column("SELECT reason FROM reviews ORDER BY id") == ["legal", "safety"]
    assert not any("smoke" in call.data["message"] for call in stand_in.calls)


async def test_rubbish_or_silence_gets_the_local_reply(closed_shop, stand_in):
    shop = await closed_shop.open(**stand_in.settings, model_seconds=2, outbreak_customers=99)
    await shop.publish(WIFI)
    local = (await shop.ask(shop.ann, DROPS)).words
    assert WIFI.fix in local

    for stand_in.fault in (*BAD_ANSWERS, "hang"):
        assert shop.service.judging.model.up
        assert (await shop.ask(shop.slack.add_user("New"), DROPS)).words == local


async def test_a_slow_model_may_take_longer_than_a_turn_otherwise_could(
    closed_shop, stand_in, monkeypatch
):
    monkeypatch.setattr("bot.worker.queue._LONGEST_SECONDS", 1)
    monkeypatch.setattr("bot.worker.turns.TURN_SECONDS", 1)
    shop = await closed_shop.open(**stand_in.settings, model_seconds=30)
    stand_in.usual, stand_in.delay = MARKED, 1.5

    assert MARKER in (await shop.ask(shop.ann, FLICKER)).words


async def test_a_message_that_arrives_while_the_turn_runs_is_folded_in(shop):
    gate = shop.slack.faults.gate("conversations.info")
    vague = shop.ann.say(shop.help, "My laptop is broken")
    await gate.reached.wait()
    fault = shop.ann.say(shop.help, "the hinge has snapped")
    await shop.slack.delivered()
    gate.open()
    await shop.settled()

    assert shop.slack.replies(vague) == []
    assert "TKT-" in shop.slack.replies(fault)[0].words


async def test_only_small_images_from_slack_reach_the_model(shop, stand_in, monkeypatch):
    monkeypatch.setattr("bot.slack.files.MAX_BYTES", 100)
    photo = Upload("hinge.png", b"\x89PNG a broken hinge")
    files = [photo, Upload("huge.png", b"x" * 101), Upload("notes.pdf", b"%PDF")]

    reply = await shop.ask(shop.eve, "", shop.partners, files=files)

    [sent] = stand_in.calls_for("Observation")[0].images
    assert base64.urlsafe_b64decode(sent["data"]) == photo.content
    assert len(shop.slack.calls_to("file")) == 1
    assert "Attachment 3" in shop.card(shop.tom, reference_in(reply)).words


async def test_the_sql_agent_runs_only_when_the_model_asks(shop, stand_in):
    twin = replace(WIFI, id="KB-TWIN", fix="Move closer to the access point.")
    await shop.publish(WIFI, twin)
    stand_in.script("Step", action="answer", article_id=twin.id)
    unsettled = await shop.ask(shop.ann, DROPS)
    stand_in.script("Observation", search_further=True)

    settled = await shop.ask(shop.ben, DROPS)

    assert twin.id in shop.card(shop.tom, reference_in(unsettled)).words
    assert twin.fix in settled.words


async def test_another_language_is_searched_in_english_and_answered_in_its_own(shop, stand_in):
    await shop.publish(WIFI)
    reading = {"intent": "problem", "language": "de", "translation": DROPS}
    german = "Schalten Sie das Energiesparen des Funkadapters aus und starten Sie neu."
    stand_in.script("Observation", **reading, search_further=True)
    answers(stand_in, german, **reading, draft_in_english=TAILORED)

    reply = await shop.ask(shop.ann, "Die drahtlose Verbindung bricht alle paar Minuten ab, leider")

    assert german in reply.words


async def test_the_daily_cap_falls_back_and_the_report_counts(closed_shop, stand_in):
    shop = await closed_shop.open(**stand_in.settings, model_daily_calls=1)
    stand_in.usual = MARKED
    replies = [await shop.ask(each, FLICKER) for each in (shop.ann, shop.ben, shop.cat)]

    assert [MARKER in each.words for each in replies] == [True, False, False]
    assert sum("daily cap of 1 call" in each.words for each in shop.sue.dms) == 1
    now, zone = shop.slack.clock.now(), shop.settings().time_zone
    async with shop.db.connection() as conn:
        week = await figures.of_week(conn, figures.Week.around(now.date(), zone), now)
    assert "1.0 calls and 120 tokens a conversation" in wording.headlines(week)[-1].note
    [row] = wording.lists(week)["Conversations that used the model most"]
    assert (row.name, row.count) == (reference_in(replies[0]), 120)

    await shop.later(days=1)
    assert MARKER in (await shop.ask(shop.ben, "The printer jams on every page.")).words


async def test_an_incident_that_nothing_in_the_words_bears_out_is_not_believed(shop, stand_in):
    stand_in.script("Observation", incident="compromised_account")
    assert "urgent" not in (await shop.ask(shop.ann, FLICKER)).words

    stand_in.script("Observation", incident="compromised_account")
    assert "urgent" in (await shop.ask(shop.ben, "My inbox has a mind of its own")).words
