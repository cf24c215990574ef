"""What pauses a turn, who sees what, and what a decision does."""

import re

from tests.support.shop import WIFI, reference_in

THREAT = "My phone still won't charge. Fix it or you'll hear from my lawyer."
HAZARD = "My laptop's battery is swollen and the wifi keeps dropping"


async def test_a_hazard_gets_advice_an_urgent_ticket_and_a_review(shop):
    await shop.publish(WIFI)

    advice = await shop.ask(shop.ann, f"{HAZARD}. I am calling my lawyer.")

    [ticket] = await shop.tickets()
    assert advice.words.startswith("Stop using")
    assert (reference_in(advice), ticket["priority"]) == (ticket["reference"], "urgent")
    assert await shop.column("SELECT reason FROM reviews") == ["safety"]
    assert all(WIFI.fix not in each.words for each in shop.slack.replies(advice))
    await shop.settled(memory=True)
    assert await shop.column("SELECT retained FROM entries") == [True]


async def test_the_thread_shows_neither_draft_nor_reason_and_details_shows_both(shop):
    holding = await shop.ask(shop.eve, THREAT, shop.partners)
    prompt = shop.with_button(holding, "Approve")
    assert not re.search(r"legal|lawyer|escalated", holding.words + prompt.words, re.IGNORECASE)

    for outsider in (shop.eve, shop.tom):
        for label in ("Details", "Approve"):
            await outsider.click(prompt, label)
            assert "Only a supervisor" in outsider.ephemerals[-1].words
    before_the_edit = prompt.snapshot()
    await shop.sue.click(prompt, "Details")
    assert "Legal threat" in shop.sue.modal.words
    await shop.sue.submit({"Draft reply": "I will call you today. <!channel>"})
    await shop.settled()
    await shop.sue.click(before_the_edit, "Approve")
    assert "edited" in shop.sue.ephemerals[-1].words
    await shop.sue.click(prompt, "Approve")
    await shop.settled()

    sent = shop.slack.replies(holding)[-1]
    assert sent.words.startswith("I will call you today.")
    assert sent.pings == set()
    assert [(t["escalated"], t["priority"]) for t in await shop.tickets()] == [(True, "urgent")]


async def test_reject_sends_no_draft_and_gives_the_supervisor_the_ticket(shop):
    holding = await shop.ask(shop.ann, THREAT, shop.ann.dm)
    card = next(each for each in shop.sue.dms if "Reject" in each.buttons)
    assert shop.slack.replies(holding) == [holding]

    await shop.sue.click(card, "Reject")
    await shop.settled()

    _, follow_up = shop.slack.replies(holding)
    assert "A person will follow up" in follow_up.words
    assert await shop.owner_of(reference_in(holding)) is shop.sue
    assert card.buttons == []
    assert f"Rejected by {shop.sue.mention}" in card.words


async def test_with_a_staff_channel_outsiders_get_only_the_holding_line(closed_shop):
    shop = await closed_shop.open(staff_channel=closed_shop.staff_room.id)
    outside = await shop.ask(shop.eve, THREAT, shop.partners)
    inside = await shop.ask(shop.ann, THREAT)
    assert shop.slack.replies(outside) == [outside]
    prompt = shop.with_button(inside, "Approve")
    cards = [each for each in shop.slack.posts(shop.staff_room) if "Approve" in each.buttons]

    await shop.sue.click(cards[1], "Approve")
    await shop.settled()

    assert ["Approve" in each.buttons for each in (*cards, prompt)] == [True, False, False]
    assert shop.sue.dms == []


async def test_a_private_channel_without_a_supervisor_sends_them_the_card(shop):
    hidden = shop.slack.add_channel("hidden", shop.ann, private=True)

    await shop.ask(shop.ann, THREAT, hidden)

    assert ["Approve" in each.buttons for each in shop.sue.dms] == [True]


async def test_later_reports_join_the_pending_review_and_a_hazard_outranks_it(shop):
    holding = await shop.ask(shop.ann, THREAT)
    await shop.later(hours=1)

    assert await shop.is_silent(shop.ann, "I mean it, I will sue you", thread=holding)
    again = await shop.ask(shop.ann, "The phone is still not charging")
    advice = await shop.answer(
        shop.ann, holding, "It gave me an electric shock when I plugged it in"
    )

    assert reference_in(again) == reference_in(advice) == reference_in(holding)
    assert advice.words.startswith("Stop using")
    assert await shop.column("SELECT reason FROM reviews") == ["safety"]
    assert [ticket["priority"] for ticket in await shop.tickets()] == ["urgent"]


async def test_closing_the_ticket_withdraws_its_review(shop):
    holding = await shop.ask(shop.ann, THREAT)
    prompt = shop.with_button(holding, "Approve")

    await shop.close_ticket(reference_in(holding), "Replaced the charging port.")

    assert prompt.buttons == []
    assert not any("escalated" in each.words for each in shop.slack.replies(holding))
    assert await shop.rows("SELECT * FROM checkpoints") == []


async def test_a_holding_line_that_waits_as_a_draft_goes_with_its_review(shop):
    await shop.ask(shop.ben, "The printer jams on every page")
    await shop.rows("UPDATE channels SET mode = 'draft' RETURNING 1")
    threat = shop.ann.say(shop.help, THREAT)
    await shop.settled()

    card = next(
        each for each in shop.sue.dms if "Approve" in each.buttons and "legal" in each.words
    )
    await shop.sue.click(card, "Approve")
    await shop.settled()

    [sent] = shop.slack.replies(threat)
    assert "A supervisor has looked at this" in sent.words
    assert not any("Approve" in each.buttons for each in shop.sue.dms)


async def test_an_approval_is_void_if_the_ticket_closes_before_the_run_resumes(shop):
    holding = await shop.ask(shop.ann, THREAT)
    reference = reference_in(holding)
    owner = await shop.owner_of(reference)
    [before] = await shop.tickets()

    await shop.open(role="intake")
    await shop.sue.click(shop.with_button(holding, "Approve"), "Approve")
    await owner.click(shop.card(owner, reference), "Close")
    assert await owner.submit({"What to tell the customer": "Replaced the charging port."}) == {}
    await shop.open()
    await shop.settled()

    [after] = await shop.tickets()
    assert (after["status"], after["escalated"]) == ("closed", False)
    assert (after["priority"], after["assignee"]) == (before["priority"], before["assignee"])
    _, _, closed = shop.slack.replies(holding)
    assert "Replaced the charging port." in closed.words
    assert not any("has escalated" in each.words for each in owner.dms)
    assert await shop.rows("SELECT * FROM checkpoints") == []


async def test_reopening_a_ticket_does_not_revive_an_approval(shop):
    holding = await shop.ask(shop.ann, THREAT)
    reference = reference_in(holding)
    owner = await shop.owner_of(reference)
    card = shop.card(owner, reference)

    await shop.open(role="intake")
    await shop.sue.click(shop.with_button(holding, "Approve"), "Approve")
    await owner.click(card, "Close")
    assert await owner.submit({"What to tell the customer": "Replaced the charging port."}) == {}
    owner.open_home()
    await shop.slack.delivered()
    for button in ("Closed tickets", "Open card", "Reopen"):
        await owner.click(owner.home, button)
    await shop.open()
    await shop.settled()

    [ticket] = await shop.tickets()
    assert (ticket["status"], ticket["escalated"]) == ("open", False)
    assert not any("escalated" in each.words for each in shop.slack.replies(holding))


async def test_worse_news_of_a_held_hazard_gets_the_advice_again_and_reaches_supervisors(shop):
    advice = await shop.ask(shop.ann, "The battery in my tablet is swollen.")
    await shop.later(minutes=5)
    seen = len(shop.sue.dms)

    worse = shop.ann.reply(advice, "it caught fire and burned my hand")
    await shop.settled()

    replies = [each.words for each in shop.slack.replies(advice) if each.ts > worse.ts]
    notices = [each for each in shop.sue.dms[seen:] if "burned my hand" in each.words]
    assert ([each.startswith("Stop using") for each in replies], len(notices)) == ([True], 1)
    assert await shop.column("SELECT status FROM reviews") == ["pending"]
    assert len(await shop.tickets()) == 1
