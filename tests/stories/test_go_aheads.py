"""Quotes to customers, and requests to a named approver."""

import asyncio
import json
from datetime import timedelta

import pytest

from tests.support.desk import act, board_card, whispered
from tests.support.history import marker, posts_saying, run, tables_holding
from tests.support.shop import reference_in

CRACK = "My laptop screen is cracked."
ACCESS = "Could I get access to the finance share, please?"
QUOTE = {"Work": "New panel, fitted", "Price": "£140 incl. VAT"}
CHOICE = ["Accept", "Decline"]


@pytest.fixture
async def shop(closed_shop):
    yield await closed_shop.open(staff_channel=closed_shop.staff_room.id, retention_days=30)
    assert closed_shop.slack.refusals == []


def day(shop, ahead):
    return (shop.slack.clock.now() + timedelta(days=ahead)).date().isoformat()


async def raised(shop, person, text, channel=None):
    """The bot's reply, the ticket's card and its owner."""
    reply = await shop.ask(person, text, channel)
    return reply, board_card(shop, reference_in(reply)), await shop.owner_of(reference_in(reply))


async def quoted(shop, person, text=CRACK, channel=None, **terms):
    """The quote, the ticket's card and its owner."""
    reply, card, owner = await raised(shop, person, text, channel)
    assert await act(shop, owner, card, "Send a quote", QUOTE | terms) == {}
    return shop.slack.replies(reply)[-1], card, owner


async def requested(shop, words="Read access to Finance"):
    """Ann asks, and Ben is to approve. Gives her reply, his message, the card and its owner."""
    reply, card, owner = await raised(shop, shop.ann, ACCESS)
    answers = {"Approver": shop.ben.id, "What is needed": words}
    assert await act(shop, owner, card, "Ask for approval", answers) == {}
    return reply, shop.ben.dms[-1], card, owner


async def statuses(shop):
    return await shop.column("SELECT status FROM go_aheads ORDER BY id")


@pytest.mark.parametrize(("button", "status"), [("Accept", "accepted"), ("Decline", "declined")])
async def test_only_the_customers_first_click_answers_a_quote(shop, button, status):
    eve = shop.eve
    quote, card, owner = await quoted(shop, eve, channel=shop.partners, Work="Panel <!channel>")
    assert quote.buttons == CHOICE
    assert all(each in quote.words for each in ("Panel <!channel>", "£140", "Valid until"))
    assert not quote.pings
    assert "Open: waiting for an answer to the quote" in card.words
    assert "answer to our quote" in (await shop.answer(eve, quote, "Any news?")).words

    for other in (shop.ann, owner, shop.sue):
        await act(shop, other, quote, button)
        assert "Only the person who was asked" in whispered(other)
    assert await statuses(shop) == ["waiting"]

    stale = quote.snapshot()
    await act(shop, eve, quote, button)
    assert (quote.buttons, f"{status.capitalize()} by {eve.mention}" in quote.words) == ([], True)
    for told in (card, owner.dms[-1]):
        assert f"{status} by {eve.mention}" in told.words
        assert "£140" in told.words
    assert [(t["status"], t["stage"]) for t in await shop.tickets()] == [("open", None)]

    for label in CHOICE:
        await act(shop, eve, stale, label)
        assert "Nothing has changed" in whispered(eve)
    [row] = await shop.rows("SELECT * FROM go_aheads")
    assert (row["status"], row["decider"], row["asked_by"]) == (status, eve.id, owner.id)
    assert row["ended_at"] > row["asked_at"]


async def test_of_two_clicks_at_once_one_counts(shop):
    quote, _, owner = await quoted(shop, shop.ann)
    stale, told = quote.snapshot(), len(owner.dms)

    await asyncio.gather(*(shop.ann.click(stale, label) for label in CHOICE))
    await shop.settled()

    [status] = await statuses(shop)
    assert status.capitalize() in quote.words
    assert len(owner.dms) == told + 1


async def test_words_reach_the_owner_and_decide_nothing(shop):
    quote, card, owner = await quoted(shop, shop.ann, channel=shop.ann.dm)

    shop.ann.reply(quote, "Does that include the labour?")
    await shop.settled()
    assert "include the labour" in owner.dms[-1].words
    await shop.later(hours=2)
    shop.ann.say(shop.ann.dm, "Yes, go ahead please")
    await shop.settled()

    assert "go ahead please" in owner.dms[-1].words
    assert (await statuses(shop), len(await shop.tickets())) == (["waiting"], 1)
    assert "waiting for an answer to the quote" in card.words


async def test_the_ticket_waits_and_silence_is_chased_once_until_it_expires(shop):
    ann = shop.ann
    quote, card, owner = await quoted(shop, ann, **{"Valid until": day(shop, 10)})
    await shop.later(hours=20)
    await shop.tick()
    assert ann.dms == []

    for _ in range(3):
        await shop.later(days=3)
        await asyncio.gather(shop.tick(), shop.tick())
    [chase] = ann.dms
    assert ("A reminder" in chase.words, "£140" in chase.words) == (True, True)
    assert chase.buttons == CHOICE
    assert not await shop.column("SELECT id FROM outbox WHERE kind = 'reminder'")

    stale = quote.snapshot()
    await shop.later(days=2)
    await act(shop, ann, stale, "Accept")
    assert "has expired" in whispered(ann)
    await shop.tick()
    assert await statuses(shop) == ["expired"]
    assert quote.buttons == chase.buttons == []
    assert "expired with no answer" in owner.dms[-1].words
    assert "Send a quote" in card.buttons


async def test_an_answer_starts_the_response_target_again(shop):
    quote, _, _ = await quoted(shop, shop.ann)
    await shop.later(minutes=5)
    await act(shop, shop.ann, quote, "Accept")

    await shop.later(days=7)
    await shop.tick()

    assert posts_saying(shop.slack, "is overdue")
    assert shop.ann.dms == []


async def test_a_quote_ends_when_it_is_withdrawn_retracted_or_its_ticket_closes(shop):
    ann = shop.ann
    first, card, owner = await quoted(shop, ann)
    stale = first.snapshot()
    await act(shop, owner, card, "Withdraw the quote")
    assert ("withdrawn" in first.words, first.buttons) == (True, [])

    await act(shop, owner, card, "Send a quote", QUOTE | {"Price": "£900"})
    await act(shop, ann, stale, "Accept")
    assert await statuses(shop) == ["withdrawn", "waiting"]
    await act(shop, shop.sue, card, "Retract a reply", {})
    assert not [each for each in shop.slack.replies(first) if "£900" in each.words]

    await act(shop, owner, card, "Send a quote", QUOTE | {"Price": "£90"})
    last = shop.with_button(first, "Accept")
    await shop.close_ticket(reference_in(first), "They took it home.", Outcome="Declined")
    assert (await statuses(shop), last.buttons) == (["withdrawn"] * 3, [])


async def test_bad_terms_are_refused_under_their_field(shop):
    _, card, owner = await raised(shop, shop.ann, CRACK)
    other = shop.tia if owner is shop.tom else shop.tom

    await owner.click(card, "Ask for approval")
    for approver in (shop.ann, owner, shop.slack.bot):
        assert "Approver" in await owner.submit({"Approver": approver.id, "What is needed": "RAM"})
    await owner.dismiss()

    await other.click(card, "Send a quote")
    await owner.click(card, "Send a quote")
    assert f"#{shop.help.name}" in owner.modal.words or shop.help.id in owner.modal.words
    bad = {"Work": [" "], "Price": [" "], "Valid until": [day(shop, -1), "9999-12-31"]}
    for field, values in bad.items():
        for value in values:
            assert list(await owner.submit(QUOTE | {field: value})) == [field]
    assert await statuses(shop) == []

    assert await owner.submit(QUOTE | {"Valid until": day(shop, 0)}) == {}
    assert "Withdraw that one first" in (await other.submit(QUOTE))["Work"]


async def test_a_quote_is_in_the_customers_language(shop):
    quote, _, _ = await quoted(shop, shop.ann, "Mein Laptop startet seit gestern nicht mehr.")

    assert (quote.buttons, "Gültig bis" in quote.words) == (["Annehmen", "Ablehnen"], True)


@pytest.mark.parametrize(
    ("button", "news"), [("Accept", "has been approved"), ("Decline", "was not approved")]
)
async def test_a_named_approver_decides_and_the_customer_hears_only_the_answer(shop, button, news):
    ann, ben = shop.ann, shop.ben
    reply, request, card, owner = await requested(shop)
    assert request.buttons == CHOICE
    assert all(each in request.words for each in ("Read access", ann.mention, reference_in(reply)))
    assert "finance share" not in request.words
    assert "needs approval" in shop.slack.replies(reply)[-1].words
    assert "waiting for approval" in (await shop.answer(ann, reply, "Any news?")).words

    answer = await shop.answer(ben, request, "Which folders would that cover?")
    assert ("passed" in answer.words, "Which folders" in owner.dms[-1].words) == (True, True)
    await act(shop, ben, request, button)

    assert f"by {ben.mention}" in card.words
    assert f"by {ben.mention}" in owner.dms[-1].words
    assert news in shop.slack.replies(reply)[-1].words
    heard = " ".join(each.words for each in shop.slack.replies(reply))
    assert ("Read access" in heard, ben.id in heard) == (False, False)
    assert [each["stage"] for each in await shop.tickets()] == [None]


async def test_a_silent_approver_is_chased_once_and_time_approves_nothing(shop):
    reply, _, _, _ = await requested(shop)

    for _ in range(4):
        await shop.later(days=4)
        await shop.tick()

    assert ["A reminder" in each.words for each in shop.ben.dms] == [False, True]
    assert await statuses(shop) == ["expired"]
    assert "no answer in time" in shop.slack.replies(reply)[-1].words


async def test_the_customers_export_and_erasure_cover_it(shop):
    word = marker()
    await requested(shop, f"Licence {word}")

    exported = json.loads((await run(shop, "export", shop.ann.id)).stdout)
    assert [each["work"] for each in exported["go_aheads"]] == [f"Licence {word}"]
    await run(shop, "forget", shop.ann.id, "--yes")
    await shop.settled(memory=True)

    assert not await tables_holding(shop.db.url, word, shop.ann.id)
    assert posts_saying(shop.slack, word, shop.ann.id) == []


async def test_erasing_an_approver_leaves_the_customers_record_and_ends_the_wait(shop):
    ben = shop.ben
    _, request, card, owner = await requested(shop)
    await act(shop, ben, request, "Accept")
    await act(shop, owner, card, "Ask for approval", {"Approver": ben.id, "What is needed": "VPN"})

    assert len(json.loads((await run(shop, "export", ben.id)).stdout)["go_aheads"]) == 2
    await run(shop, "forget", ben.id, "--yes")
    await shop.tick()

    assert await statuses(shop) == ["accepted", "expired"]
    assert not await tables_holding(shop.db.url, ben.id)
    assert posts_saying(shop.slack, ben.id) == []
    assert "Read access" in card.words


async def test_it_is_kept_for_as_long_as_its_case(shop):
    ben, word = shop.ben, marker()
    await shop.repaired(ben, "The printer jams on every page.", "Cleaned the rollers.")
    reply, request, _, _ = await requested(shop, word)
    await act(shop, ben, request, "Accept")
    await shop.later(days=40)
    await shop.tick()
    assert await shop.column("SELECT decider FROM go_aheads") == [ben.id]

    await shop.close_ticket(reference_in(reply), "You have access now.")
    await shop.later(days=31)
    await shop.tick()

    assert not await tables_holding(shop.db.url, word, ben.id)
    assert posts_saying(shop.slack, word) == []
