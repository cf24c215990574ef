"""Webhooks, from what is done at the desk to a receiver that verifies them."""

import json
from datetime import datetime
from time import monotonic

import pytest

from kb.errors import UserError
from tests.support.desk import act, home_of
from tests.support.faults import FLICKER, JAM, metric
from tests.support.history import run
from tests.support.outside import dispatched, shorten_waits, stuck
from tests.support.shop import reference_in
from tests.support.waiting import eventually
from tests.support.webhooks import WebhookReceiver


@pytest.fixture
async def receiver():
    async with WebhookReceiver() as receiver:
        yield receiver


@pytest.fixture
async def shop(receiver, closed_shop, monkeypatch):
    shorten_waits(monkeypatch)
    return await closed_shop.open(**receiver.settings)


async def test_a_tickets_changes_come_in_order_as_they_were_and_without_notes(shop, receiver):
    receiver.fault = lambda: 503
    reference = reference_in(await shop.ask(shop.ann, FLICKER))
    owner = await shop.owner_of(reference)
    card = shop.card(owner, reference)
    await act(shop, owner, card, "Add note", {"Staff note": "Smells of coffee"})
    await act(shop, owner, card, "Change priority", {"Priority": "Urgent"})
    await shop.close_ticket(reference, "New cable.", **{"Staff note": "Coffee again"})
    await act(shop, owner, card, "Reopen")
    receiver.fail("receive", "lost", "500 after", 302, "drop")
    receiver.fault = lambda: None
    await dispatched(shop)

    told = [(e["type"], e["data"]["status"], e["data"]["priority"]) for e in receiver.events]
    assert told == [
        ("ticket.opened", "open", "normal"),
        ("ticket.updated", "open", "urgent"),
        ("ticket.closed", "closed", "urgent"),
        ("ticket.updated", "open", "urgent"),
    ]
    assert receiver.deliveries[:3] == [receiver.deliveries[0]] * 3
    assert "offee" not in json.dumps(receiver.events)
    last = receiver.events[-1]
    assert list(last) == ["type", "timestamp", "data"]
    assert datetime.fromisoformat(last["timestamp"]).tzinfo
    assert [last["data"]] == json.loads((await run(shop, "tickets", "list", "--json")).stdout)


async def test_a_late_one_has_the_words_of_its_own_time(shop, receiver):
    receiver.fault = lambda: 503
    await shop.close_ticket(reference_in(await shop.ask(shop.ann, FLICKER)), "New cable.")
    receiver.fault = lambda: None
    await dispatched(shop)

    opened, closed = (each["data"] for each in receiver.events)
    assert (opened["text"], opened["resolution"], opened["closed_at"]) == (FLICKER, None, None)
    assert (closed["text"], closed["resolution"]) == (FLICKER, "New cable.")
    assert datetime.fromisoformat(closed["closed_at"]) >= datetime.fromisoformat(
        closed["opened_at"]
    )


async def test_a_promise_that_is_made_or_kept_is_an_update(shop, receiver):
    reply = await shop.ask(shop.ann, FLICKER)
    owner = await shop.owner_of(reference_in(reply))
    await dispatched(shop)
    owner.reply(reply, "I'll have it back to you by next Thursday.")
    await dispatched(shop)
    await act(shop, owner, shop.card(owner, reference_in(reply)), "Done")
    await dispatched(shop)

    told = [(e["type"], [each["state"] for each in e["data"]["promises"]]) for e in receiver.events]
    assert told == [
        ("ticket.opened", []),
        ("ticket.updated", ["open"]),
        ("ticket.updated", ["kept"]),
    ]
    listed = json.loads((await run(shop, "tickets", "list", "--json")).stdout)
    assert [receiver.events[-1]["data"]] == listed


async def test_a_receiver_that_hangs_holds_up_neither_slack_nor_other_tickets(shop, receiver):
    receiver.fail("receive", "hang")
    first = reference_in(await shop.ask(shop.ann, FLICKER))
    await eventually(lambda: receiver.faults_dealt)
    await shop.close_ticket(first, "New cable.")
    second = reference_in(await shop.ask(shop.ben, JAM))

    assert await eventually(lambda: receiver.types_for(second)) == ["ticket.opened"]
    assert receiver.types_for(first) == []


async def test_retry_after_is_obeyed(shop, receiver):
    receiver.retry_after = 2
    receiver.fail("receive", 429)
    began = monotonic()
    await shop.ask(shop.ann, FLICKER)
    await shop.ask(shop.ben, JAM)
    await eventually(lambda: len(receiver.events) == 2)

    assert monotonic() - began >= 2


async def test_one_that_keeps_failing_is_shown_and_can_be_retried_or_discarded(shop, receiver):
    receiver.fault = lambda: 500
    reference = reference_in(await shop.ask(shop.ann, FLICKER))
    await shop.close_ticket(reference, "New cable.")
    await eventually(lambda: [each for each in shop.sue.dms if "keeps failing" in each.words])

    [line] = (await run(shop, "outbox", "list")).stdout.splitlines()
    assert (await run(shop, "outbox")).stdout == f"{line}\n"
    number, _, *rest = line.split("\t")
    assert rest == ["webhook", reference, "status 500"]
    assert await metric(shop.url, "tellonce_undelivered_posts") == 1
    home = await home_of(shop, shop.sue)
    assert f"A webhook about {reference} keeps failing: status 500" in home.words
    await act(shop, shop.sue, home, "Send again")
    await stuck(shop)
    assert "Queued again: 1" in (await run(shop, "outbox", "retry", number)).stderr
    await stuck(shop)
    assert "No failing webhook" in (await run(shop, "outbox", "discard", 999)).stderr
    assert (await run(shop, "outbox", "discard", number)).exit_code == 0
    receiver.fault = lambda: None
    await dispatched(shop)

    assert receiver.types_for(reference) == ["ticket.closed"]
    assert sum("keeps failing" in each.words for each in shop.sue.dms) == 1


async def test_what_is_unsent_is_exported_and_erased(shop, receiver):
    receiver.fault = lambda: 503
    await shop.ask(shop.ann, FLICKER)
    bens = reference_in(await shop.ask(shop.ben, JAM))
    assert len(json.loads((await run(shop, "export", shop.ann.id)).stdout)["dispatches"]) == 1

    await run(shop, "forget", shop.ann.id, "--yes")
    receiver.fault = lambda: None
    await dispatched(shop)

    assert [each["data"]["reference"] for each in receiver.events] == [bens]


async def test_with_nothing_set_up_nothing_is_queued_or_offered(closed_shop):
    shop = await closed_shop.open()
    reference = reference_in(await shop.ask(shop.ann, FLICKER))

    assert "Send to Jira" not in shop.card(await shop.owner_of(reference), reference).buttons
    assert await shop.rows("SELECT FROM dispatches UNION ALL SELECT FROM issue_links") == []


@pytest.mark.parametrize("secret", [None, "whsec_", "whsec_a"])
async def test_it_does_not_start_without_a_usable_secret(closed_shop, receiver, secret):
    with pytest.raises(UserError, match="TELLONCE_WEBHOOK_SECRET"):
        await closed_shop.open(**receiver.settings | {"webhook_secret": secret})
