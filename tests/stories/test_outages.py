"""With Gemini, Hindsight or both failing, the bot answers from its local engine and its cases."""

import pytest

from graph.memory import hindsight
from tests.support.faults import FLICKER, JAM, metric, readiness, shorten_waits
from tests.support.gemini import BAD_ANSWERS, MARKED, MARKER, OUTAGES
from tests.support.history import memory_behind_a_switch
from tests.support.shop import reference_in
from tests.support.waiting import eventually

UNRETAINED = "SELECT text FROM entries WHERE NOT retained"


@pytest.fixture
async def switch(hindsight):
    async with memory_behind_a_switch(hindsight) as switch:
        yield switch


@pytest.fixture
async def shop(switch, closed_shop, gemini_stand_in, monkeypatch):
    shorten_waits(monkeypatch)
    monkeypatch.setattr(hindsight, "_RECALL_SECONDS", 1.5)
    return await closed_shop.open(
        hindsight_url=switch.url,
        google_api_key="test-key",
        gemini_base_url=gemini_stand_in.url,
        model_seconds=1.5,
        outbreak_customers=1000,
    )


async def becomes(shop, **states):
    async def is_so():
        await shop.service.tick()
        return states.items() <= (await readiness(shop.url)).items()

    await eventually(is_so)


async def test_every_failure_of_gemini_gets_the_local_reply(shop, gemini_stand_in):
    gemini_stand_in.usual = MARKED
    for fault in (*OUTAGES, *BAD_ANSWERS):
        gemini_stand_in.fault = fault
        fallbacks = await metric(shop.url, "tellonce_fallbacks_total")
        reply = await shop.ask(shop.slack.add_user("New"), FLICKER)
        assert "TKT-" in reply.words
        assert MARKER not in reply.words
        assert await metric(shop.url, "tellonce_fallbacks_total") > fallbacks

        if fault in OUTAGES:
            asked = len(gemini_stand_in.calls_for("Observation"))
            assert "TKT-" in (await shop.ask(shop.slack.add_user("New"), JAM)).words
            assert len(gemini_stand_in.calls_for("Observation")) == asked
            parts = await readiness(shop.url)
            assert (parts["ready"], parts["model"]) == (True, "down")
        gemini_stand_in.fault = None
        await becomes(shop, model="up")

    assert MARKER in (await shop.ask(shop.ann, FLICKER)).words


@pytest.mark.parametrize(
    ("fault", "gemini_fault"), [("down", None), ("401", None), ("hang", "hang")]
)
async def test_without_memory_the_cases_answer_and_retains_catch_up(
    shop, switch, gemini_stand_in, monkeypatch, fault, gemini_fault
):
    first = await shop.repaired(shop.ann, FLICKER, "Replaced the display cable.")
    switch.fault, gemini_stand_in.fault = fault, gemini_fault

    returned = await shop.ask(shop.ann, "My laptop is acting up again.")
    assert "display cable" in returned.words
    assert first in returned.words
    second = reference_in(returned)
    assert "Memory was unavailable" in shop.card(await shop.owner_of(second), second).words

    nearest, asked = hindsight.Memory._nearest, []

    async def noted(self, customer_id, query):
        asked.append(query)
        return await nearest(self, customer_id, query)

    monkeypatch.setattr(hindsight.Memory, "_nearest", noted)
    assert "TKT-" in (await shop.ask(shop.ann, JAM)).words
    assert JAM not in asked
    parts = await readiness(shop.url)
    assert (parts["ready"], parts["memory"]) == (True, "down")
    assert JAM in await shop.column(UNRETAINED)
    assert await metric(shop.url, "tellonce_queue_depth", queue="memory") > 0

    switch.release()
    gemini_stand_in.fault = None
    await becomes(shop, memory="up")
    await shop.settled(memory=True)
    [row] = await shop.rows(
        "SELECT entries.id, customer_id FROM entries JOIN cases ON cases.id = case_id "
        "WHERE text = %s",
        JAM,
    )
    assert row["id"] in await shop.service.bot.memory.recall(row["customer_id"], "printer")


async def test_an_entry_that_hindsight_refuses_holds_back_nothing_else(shop, switch):
    await shop.ask(shop.ann, FLICKER)
    await shop.settled(memory=True)
    switch.poison = "cursed"
    await shop.rows(
        "UPDATE entries SET text = 'The cursed screen flickers.', retained = false, "
        "at = at + interval '1 hour' RETURNING id"
    )

    await shop.ask(shop.ann, JAM)
    await shop.ask(shop.ben, JAM)
    await shop.settled(memory=True)
    assert await shop.column(UNRETAINED) == ["The cursed screen flickers."]
    assert (await readiness(shop.url))["memory"] == "up"

    switch.poison = None
    await shop.rows("UPDATE entries SET retain_after = now() RETURNING id")
    await shop.tick()
    await shop.settled(memory=True)
    assert await shop.column(UNRETAINED) == []


async def test_a_healthy_memory_is_watched_without_a_recall(shop, switch):
    await becomes(shop, memory="up")
    switch.poison = "probe"
    await shop.tick()
    assert (await readiness(shop.url))["memory"] == "up"

    switch.fault = "down"
    await becomes(shop, memory="down")
