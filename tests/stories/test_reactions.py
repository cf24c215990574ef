"""A mark for a detail and eyes while a model reads: both can be done without."""

import threading

import pytest

from kb.messaging import outbox
from kb.messaging.outbox import Address, Kind
from tests.support.faults import shorten_waits
from tests.support.history import run, tables_holding
from tests.support.waiting import eventually


@pytest.fixture
async def message(closed_shop, monkeypatch):
    shorten_waits(monkeypatch)
    shop = await closed_shop.open()
    said = shop.ann.say(shop.ann.dm, "My scanner's lid has snapped off")
    await shop.settled()
    return said


async def react(shop, message):
    place = Address(channel=message.channel.id, thread_ts=message.ts)
    async with shop.db.connection() as conn:
        await outbox.add(conn, Kind.REACTION, None, place, occasion=message.ts)
    await shop.settled()
    return await shop.column("SELECT state FROM outbox WHERE kind IN ('reaction', 'undelivered')")


async def test_it_is_put_there_once_though_slacks_answer_is_lost(closed_shop, message):
    closed_shop.slack.faults.lose_answer("reactions.add")

    assert await react(closed_shop, message) == ["sent"]
    assert message.reactions == ["memo"]


async def test_it_is_done_without_when_the_scope_is_missing(closed_shop, message):
    closed_shop.slack.scopes.remove("reactions:write")

    assert await react(closed_shop, message) == ["dropped"]


async def test_it_is_done_without_when_the_message_is_gone(closed_shop, message):
    closed_shop.ann.delete(message)

    assert await react(closed_shop, message) == ["dropped"]


async def test_erasure_leaves_no_trace_of_it(closed_shop, message):
    shop = closed_shop
    await react(shop, message)

    await run(shop, "forget", "--yes", shop.ann.id)
    await shop.settled()

    assert await shop.rows("SELECT * FROM outbox WHERE kind = 'reaction'") == []
    assert not await tables_holding(shop.db.url, shop.ann.id)


async def test_eyes_stay_on_a_message_while_the_model_reads_it(closed_shop, stand_in):
    shop = await closed_shop.open(**stand_in.settings)
    stand_in.gate = threading.Event()
    said = shop.ann.say(shop.help, "My scanner's lid has snapped off")

    await eventually(lambda: said.reactions == ["eyes"])
    assert not said.replies
    stand_in.gate.set()
    await shop.settled()

    assert (len(said.replies), said.reactions) == (1, [])


async def test_a_slow_model_still_answers_when_the_scope_is_missing(closed_shop, stand_in):
    shop = await closed_shop.open(**stand_in.settings)
    shop.slack.scopes.remove("reactions:write")
    stand_in.delay = 1
    said = shop.ann.say(shop.help, "My scanner's lid has snapped off")

    await shop.settled()

    assert (len(said.replies), said.reactions) == (1, [])
