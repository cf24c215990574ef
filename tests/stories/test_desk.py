"""What staff do to a ticket from its card."""

import asyncio

import pytest

from tests.support.desk import act, board_card, whispered
from tests.support.shop import reference_in

FLICKER = "My laptop screen is flickering."
JAM = "The printer jams on every page."
WORDS = "What to tell the customer"


@pytest.fixture
async def shop(closed_shop):
    yield await closed_shop.open(staff_channel=closed_shop.staff_room.id)
    assert closed_shop.slack.refusals == []


async def raised(shop, person, text, channel=None):
    """The bot's reply, and the ticket's card."""
    reply = await shop.ask(person, text, channel)
    return reply, board_card(shop, reference_in(reply))


async def test_every_action_is_recorded_and_shows_on_the_one_card(shop):
    ann, tom, tia, sue = shop.ann, shop.tom, shop.tia, shop.sue
    reply, card = await raised(shop, ann, FLICKER)
    reference = reference_in(reply)

    await act(shop, sue, card, "Take")
    await act(shop, sue, card, "Take")
    assert f"{sue.mention} took it" in card.words
    assert await shop.column("SELECT recipient FROM outbox WHERE kind = 'briefing'") == [sue.id]
    assert (await shop.tickets())[0]["responded_at"]

    assert "New owner" in await act(shop, sue, card, "Reassign", {"New owner": ann.id})
    assert await sue.submit({"New owner": tia.id}) == {}
    await act(shop, tia, card, "Change priority", {"Priority": "Urgent"})
    await act(shop, tia, card, "Change category", {"Category": "Power"})
    assert "Staff note" in await act(shop, tom, card, "Add note", {"Staff note": "  "})
    assert await tom.submit({"Staff note": "Smells of coffee <!channel>"}) == {}
    await act(shop, tia, card, "Set stage", {"Stage": "Waiting for parts"})
    for shown in ("Urgent", "Power", "Smells of coffee", "Open: waiting for parts"):
        assert shown in card.words
        assert shown in shop.card(tia, reference).words
    await act(shop, tia, card, "Set stage", {"Stage": "No stage"})

    assert WORDS in await act(shop, tia, card, "Close", {"Staff note": "Liquid damage"})
    assert await tia.submit({WORDS: "We replaced the cable."}) == {}
    await shop.settled()
    assert "Closed: fixed" in card.words
    await act(shop, sue, card, "Reopen")
    assert "has been reopened" in tia.dms[-1].words
    assert "Close" in board_card(shop, reference).buttons

    assert [each.words for each in shop.slack.replies(reply)[1:]] == [
        f"An update on {reference}: We're waiting for parts.",
        f"{reference} is now closed.",
        f"We've reopened {reference}.",
    ]
    events = await shop.rows("SELECT actor, action, detail FROM ticket_events ORDER BY id")
    assert [tuple(event.values()) for event in events] == [
        (sue.id, "assigned", sue.id),
        (sue.id, "assigned", tia.id),
        (tia.id, "priority", "urgent"),
        (tia.id, "category", "power"),
        (tom.id, "note", None),
        (tia.id, "stage", "waiting_parts"),
        (tia.id, "stage", None),
        (tia.id, "note", None),
        (tia.id, "closed", "fixed"),
        (sue.id, "reopened", None),
    ]
    taught = await shop.rows("SELECT text, category FROM category_examples WHERE corrected")
    assert taught == [{"text": FLICKER, "category": "power"}]


async def test_outsiders_stale_buttons_and_second_clicks_change_nothing(closed_shop):
    slack, ann, tom, tia, sue = (
        getattr(closed_shop, name) for name in ("slack", "ann", "tom", "tia", "sue")
    )
    crew = slack.add_group("crew", tom, tia)
    room = slack.add_channel("back-office", ann, tom, tia, sue, private=True)
    closed_shop.staff_room = room
    shop = await closed_shop.open(staff=[crew.id], staff_channel=room.id)
    reply, card = await raised(shop, shop.ben, FLICKER)
    owner = await shop.owner_of(reference_in(reply))
    other = tia if owner is tom else tom

    for button in card.buttons:
        await ann.click(card, button)
        assert (ann.modal, whispered(ann)) == (None, "Only staff can do that. Nothing has changed.")
    await tom.click(card, "Retract a reply")
    assert "Only a supervisor" in whispered(tom)
    await other.click(card, "Close")
    slack.set_members(crew, owner)
    await shop.settled()
    assert "Only staff" in (await other.submit({WORDS: "Done"}))["Outcome"]
    assert await shop.rows("SELECT * FROM ticket_events") == []

    slack.set_members(crew, tom, tia)
    await shop.settled()
    as_it_was = card.snapshot()
    await asyncio.gather(sue.click(as_it_was, "Take"), other.click(as_it_was, "Take"))
    assert await shop.column("SELECT action FROM ticket_events") == ["assigned"]

    await owner.click(card, "Set stage")
    await act(shop, sue, card, "Close", {WORDS: "We replaced the cable."})
    assert "has been closed" in (await owner.submit({"Stage": "Ready to collect"}))["Stage"]
    await shop.later(days=7)
    again = reference_in(await shop.ask(shop.ben, "My laptop screen is flickering again."))
    assert f"*Failed repair of*\n{reference_in(reply)}" in board_card(shop, again).words
    await act(shop, sue, card, "Reopen")
    assert again in whispered(sue)
    assert [ticket["status"] for ticket in await shop.tickets()] == ["closed", "open"]


async def test_staffs_words_go_by_dm_when_the_thread_is_gone(shop):
    ann, ben, tom = shop.ann, shop.ben, shop.tom
    reply, card = await raised(shop, ann, FLICKER)
    ann.delete(shop.help.by_ts[reply.thread_ts])
    await shop.settled()
    await act(shop, tom, card, "Set stage", {"Stage": "Ready to collect"})
    await act(shop, tom, card, "Close", {WORDS: "We replaced the cable.", "Staff note": "Rude"})
    stage, closed = ann.dms
    assert "ready to collect" in stage.words
    assert closed.text.endswith("is now closed. We replaced the cable.")
    assert await shop.column("SELECT channel FROM entries WHERE kind = 'outcome'") == [None]

    reply, card = await raised(shop, ben, JAM)
    ben.reply(reply, "It is the one on the second floor")
    await shop.settled()
    ben.delete(shop.help.by_ts[reply.thread_ts])
    await shop.settled()
    await act(shop, tom, card, "Close", {WORDS: "We cleaned the rollers."})
    [closed] = ben.dms
    assert closed.text.endswith("We cleaned the rollers.")
    assert not any("We " in message.words for message in shop.help.by_ts.values())


async def test_a_thread_is_handed_back_by_button_or_by_mention(shop):
    ann, tom = shop.ann, shop.tom
    reply, card = await raised(shop, ann, FLICKER)

    async def by_button():
        await tom.click(card, "Hand back to the bot")

    async def by_mention():
        tom.reply(reply, f"{shop.slack.bot.mention} back to you")

    for hand_back in (by_button, by_mention):
        tom.reply(reply, "Looking at it now.")
        assert await shop.is_silent(ann, "Any news?", thread=reply)
        assert "The bot is quiet" in card.words
        await hand_back()
        await shop.settled()
        assert "Hand back to the bot" not in card.buttons
        assert "is open" in (await shop.answer(ann, reply, "Any news?")).words
    assert card.words.count(f"{tom.mention} handed the thread back") == 2


async def test_staff_make_any_persons_message_a_case(shop):
    ann, tom = shop.ann, shop.tom
    remark = ann.say(shop.help, "Good morning everyone")
    await shop.settled()
    await shop.ben.shortcut(remark, "Make this a case")
    assert "Only staff" in whispered(shop.ben)
    assert await shop.tickets() == []

    await tom.shortcut(remark, "Make this a case")
    await shop.settled()
    [reply] = shop.slack.replies(remark)
    assert ann.mention in board_card(shop, reference_in(reply)).words

    unseen = ann.say(shop.slack.add_channel("lunch", ann, tom, with_bot=False), JAM)
    refusals = {remark: reference_in(reply), reply: "a person wrote", unseen: "Invite me"}
    for message, reason in refusals.items():
        await tom.shortcut(message, "Make this a case")
        assert reason in whispered(tom)
    await shop.settled()
    assert len(await shop.tickets()) == 1
