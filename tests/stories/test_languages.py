"""What follows from a reading in another language, as a model would give it."""

from dataclasses import replace

import pytest

from graph.engines.local.engine import LocalEngine
from tests.support.shop import WIFI, reference_in

ENGLISH = {
    "Mein Drucker zieht kein Papier ein": "My printer takes in no paper",
    "Das WLAN am Laptop bricht ständig ab": "The wifi on my laptop drops every few minutes",
}
PRINTER, DROPS = ENGLISH


@pytest.fixture(autouse=True)
def _reads_german(monkeypatch):
    read = LocalEngine.read

    async def translating(engine, message, earlier):
        if (english := ENGLISH.get(message.text)) is None:
            return await read(engine, message, earlier)
        reading = await read(engine, replace(message, text=english), earlier)
        return replace(reading, language="de", translation=english, by_model=True)

    monkeypatch.setattr(LocalEngine, "read", translating)
    monkeypatch.setattr(
        "graph.turn.lookup._question", lambda e: e["subject"].reading.translation or ""
    )


async def test_a_card_shows_the_translation_until_its_words_change(shop):
    message = shop.ann.say(shop.help, PRINTER)
    await shop.settled()
    reference = reference_in(shop.slack.replies(message)[0])
    owner = await shop.owner_of(reference)
    assert PRINTER in shop.card(owner, reference).words
    assert ENGLISH[PRINTER] in shop.card(owner, reference).words

    shop.ann.edit(message, "Mein Drucker ist sehr laut")
    await shop.settled()

    assert ENGLISH[PRINTER] not in shop.card(owner, reference).words
    assert await shop.column("SELECT translation FROM entries") == [None]


async def test_buttons_and_what_follows_them_keep_the_language(shop):
    await shop.publish(WIFI)
    message = shop.ann.say(shop.help, DROPS)
    await shop.settled()
    [fix] = shop.slack.replies(message)
    assert list(fix.buttons) == ["Das hat geholfen", "Geht immer noch nicht"]

    await shop.ann.click(fix, "Das hat geholfen")
    await shop.settled()

    assert "Schön, dass es funktioniert" in shop.slack.replies(message)[-1].words
    assert await shop.column("SELECT outcome FROM cases") == ["confirmed"]
