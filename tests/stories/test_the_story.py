"""The four steps that Tellonce exists for, over both transports."""

import pytest

from tests.support.shop import WIFI, reference_in


@pytest.mark.parametrize("transport", ["http", "socket"])
async def test_nobody_tells_their_story_twice(closed_shop, transport):
    shop = await closed_shop.open(transport)
    ann, sue = shop.ann, shop.sue
    await shop.publish(WIFI)

    opened = await shop.ask(ann, "My laptop screen is flickering.")
    first = reference_in(opened)
    technician = await shop.owner_of(first)
    assert technician in (shop.tom, shop.tia)
    assert opened.pings == {technician.id}
    assert "flickering" in shop.card(technician, first).words
    await shop.close_ticket(first, "Replaced the display cable.")
    await shop.later(days=1)
    await shop.repaired(ann, "The printer jams on every page.", "Cleaned the rollers.")

    returned = await shop.ask(ann, "My laptop is acting up again.")
    second = reference_in(returned)
    for remembered in ("flickering", "display cable", first, "escalated", "same fault"):
        assert remembered in returned.words
    assert "rollers" not in returned.words
    assert returned.words.count("?") == 1
    await shop.close_ticket(second, "Fitted a new panel.")
    await shop.later(days=7)

    holding = await shop.ask(ann, "The laptop screen is flickering yet again!")
    third = reference_in(holding)
    prompt = shop.with_button(holding, "Approve")
    assert prompt.pings == {sue.id}
    assert "panel" not in holding.words + prompt.words

    await shop.later(days=3)
    await shop.open(transport)
    await sue.click(prompt, "Approve")
    await shop.settled()
    approved = shop.slack.replies(holding)[-1]
    assert "new panel" in approved.words
    assert f"escalated {third}" in approved.words
    assert (prompt.buttons, prompt.words) == ([], f"{sue.mention} is handling this.")

    fix = await shop.ask(shop.ben, "The wifi on my laptop drops every few minutes")
    assert WIFI.fix in fix.words
    assert [ticket["priority"] for ticket in await shop.tickets()][2:] == ["high", "urgent"]
    assert await shop.rows("SELECT * FROM checkpoints") == []
    assert shop.slack.refusals == []
