"""A repair that no article covered becomes one, if staff say so."""

import asyncio

from tests.support.commands import tellonce
from tests.support.shop import WIFI, reference_in

COMPLAINT = (
    "Hi, this is Zofia Brandt. My laptop screen is flickering, serial SN4471902X, order 88123456. "
    "Call me on +44 20 7946 0958 or zofia.b@example.org. I live at 14 Elm Road, Leeds. "
    "Video: https://example.org/zofia/clip"
)
DETAILS = ("zofia", "brandt", "4471902", "88123456", "7946", "example.org", "elm", "leeds", "tkt-")


def offers(person):
    return [each for each in person.dms if "Publish" in each.buttons]


async def fixed(shop, person, complaint, words, **fields):
    """Gives whoever closed the ticket, and the drafts that they then have on offer."""
    reference = reference_in(await shop.ask(person, complaint, person.dm))
    await shop.close_ticket(reference, words.format(reference=reference), **fields)
    await shop.tick()
    closer = await shop.owner_of(reference)
    return closer, offers(closer)


async def test_a_draft_is_free_of_details_and_answers_only_once_published(shop):
    zofia = shop.slack.add_user("Zofia Brandt")
    words = "Reseated it under {reference}. Update the display driver, Zofia."
    closer, [offer] = await fixed(shop, zofia, COMPLAINT, words, **{"Staff note": "Rude on phone"})
    await shop.tick()
    assert offers(closer) == [offer]
    assert "Update the display driver." in offer.words
    assert not [detail for detail in (*DETAILS, "rude") if detail in offer.words.lower()]

    unedited = offer.snapshot()
    await closer.click(offer, "Edit")
    steps = "Install the driver from https://shop.example/driver, as Zofia did."
    assert await closer.submit({"Title": "Flickering screen", "Fix": steps}) == {}
    await closer.click(unedited, "Publish")
    await shop.tick()
    assert await shop.rows("SELECT FROM articles") == []

    await closer.click(offer, "Publish")
    await shop.tick()
    [article] = await shop.rows("SELECT * FROM articles")
    assert not [detail for detail in DETAILS if detail in str(article).lower()]
    assert (offer.buttons, article["id"] in offer.words) == ([], True)
    answer = await shop.ask(shop.ben, "The screen on my laptop keeps flickering")
    assert "https://shop.example/driver" in answer.words


async def test_no_article_comes_of_what_is_covered_unfixed_discarded_or_forgotten(shop):
    await fixed(shop, shop.ann, "My phone will not charge.", "It does.", Outcome="No fault found")
    reference = reference_in(await shop.ask(shop.ben, "my laptop keeps losing wifi"))
    await shop.publish(WIFI)
    await shop.close_ticket(reference, "Turn off power saving.")
    await shop.tick()
    assert offers(shop.tom) + offers(shop.tia) == []

    closer, [offer] = await fixed(shop, shop.cat, "The printer jams.", "Clean the rollers.")
    await closer.click(offer, "Discard")
    await shop.tick()
    assert offers(closer) == []

    closer, [offer] = await fixed(
        shop, shop.eve, "My tablet's hinge snapped.", "Use some epoxy glue."
    )
    shop.eve.delete(shop.eve.dm.timeline[0])
    await shop.settled()
    assert offer.words == "This message has been removed."
    assert "hinge" not in str(await shop.rows("SELECT * FROM article_drafts"))

    closer, [offer] = await fixed(
        shop, shop.ann, "My monitor is very dim.", "Turn the backlight up."
    )
    await asyncio.to_thread(tellonce, "forget", shop.ann.id, "--yes", **shop.environment())
    await shop.settled()
    assert offer.words == "This message has been removed."
    assert "backlight" not in str(await shop.rows("SELECT * FROM article_drafts"))
    assert await shop.column("SELECT id FROM articles") == [WIFI.id]
