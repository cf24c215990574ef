"""What no event brought is read from history, and a socket that brings nothing is replaced."""

from contextlib import nullcontext
from datetime import timedelta

import pytest

from bot.intake import backfill, socket_mode, sweep
from tests.support.faults import FLICKER, JAM, metric, readiness, shorten_waits
from tests.support.history import tables_holding
from tests.support.shop import reference_in
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    shorten_waits(monkeypatch)


async def test_a_start_answers_what_was_missed_and_nothing_older(closed_shop):
    shop, slack = closed_shop, closed_shop.slack
    slack.page_size = 2
    with slack.delivery.outage():
        before_first_start = shop.ben.say(shop.help, FLICKER)
    await shop.open()
    opened = await shop.ask(shop.ann, FLICKER)
    await shop.close()

    with slack.delivery.outage():
        missed = [slack.add_user("New").say(shop.help, JAM) for _ in range(5)]
        missed.append(shop.cat.say(shop.cat.dm, JAM))
        for _ in range(3):
            slack.add_user("Noise", app=True).reply(opened, "beep")
        shop.ann.reply(opened, "It only does it on battery power.")
        answered_by_staff = shop.eve.say(shop.partners, FLICKER)
        shop.tom.reply(answered_by_staff, "I'm on it, Eve.")
        sales = slack.add_channel("sales", shop.ben, with_bot=False)
        before_invitation = shop.ben.say(sales, JAM)
        slack.invite(sales, slack.bot, shop.ben)
        missed.append(shop.ben.say(sales, "My phone won't charge any more."))
    slack.faults.rate_limit("conversations.history")
    slack.faults.http_error("conversations.replies")
    await shop.open()

    for message in missed:
        await slack.reply_to(message)
    owner = await shop.owner_of(reference_in(opened))
    await slack.wait_for(lambda: any("on battery power" in each.words for each in owner.dms))
    await shop.service.backfill.catch_up()
    for message in missed:
        slack.redeliver(message)
    await shop.settled()
    assert [len(slack.replies(each)) for each in missed] == [1] * 7
    for message in (before_first_start, before_invitation, answered_by_staff):
        assert slack.replies(message) == []


async def test_what_cannot_be_read_keeps_nothing_else_from_being_read(shop):
    slack = shop.slack
    with slack.delivery.outage():
        slack.post(shop.help, shop.ben, JAM, extra={"files": "not a list of files"})
        shop.eve.reply(shop.eve.say(shop.partners, "Morning all"), "and hello again")
        complaint = shop.eve.say(shop.partners, FLICKER)
    slack.faults.error("conversations.replies", "missing_scope", times=None)

    await shop.service.backfill.catch_up()

    assert "TKT-" in (await slack.reply_to(complaint)).words


async def test_a_socket_that_stops_answering_pings_is_replaced(closed_shop, monkeypatch):
    monkeypatch.setattr(socket_mode, "_PING_SECONDS", 0.5)
    monkeypatch.setattr(backfill, "_SHORTEST_REST_SECONDS", 3600)
    shop = await closed_shop.open("socket")
    await shop.ask(shop.ben, JAM)
    shop.slack.delivery.retry_delays = ()

    shop.slack.delivery.sockets.go_silent()
    unheard = shop.ann.say(shop.help, FLICKER)

    await shop.slack.reply_to(unheard)
    await shop.slack.connected()


async def test_a_socket_that_answers_pings_but_brings_nothing_is_replaced(closed_shop, monkeypatch):
    monkeypatch.setattr(socket_mode, "_QUIET_SECONDS", 0.2)
    monkeypatch.setattr(backfill, "_SHORTEST_REST_SECONDS", 0.5)
    monkeypatch.setattr(sweep, "_ON_ITS_WAY", timedelta(0))
    shop = await closed_shop.open("socket")
    await shop.ask(shop.ben, JAM)
    opened = len(shop.slack.calls_to("apps.connections.open"))
    missed = await metric(shop.url, "tellonce_missed_messages_total")
    await shop.slack.wait_for(lambda: len(shop.slack.calls_to("users.conversations")) > 4)

    with shop.slack.delivery.outage():
        await shop.slack.reply_to(shop.ann.say(shop.help, FLICKER))
        await shop.slack.wait_for(lambda: shop.slack.calls_to("apps.connections.open")[opened:])

    await shop.slack.connected()
    assert await metric(shop.url, "tellonce_missed_messages_total") > missed


async def test_a_reconnection_that_fails_is_begun_again_with_a_new_url(closed_shop, monkeypatch):
    monkeypatch.setattr(socket_mode, "_PING_SECONDS", 0.5)
    monkeypatch.setattr(socket_mode, "_CONNECT_SECONDS", 2)
    shop = await closed_shop.open("socket")
    sockets = shop.slack.delivery.sockets

    async def slack_is(state):
        return (await readiness(shop.url))["slack"] == state

    with monkeypatch.context() as patch:
        patch.setattr(sockets, "issue_ticket", lambda: "expired")
        await sockets.disconnect()
        await shop.slack.wait_for(lambda: shop.slack.calls_to("apps.connections.open")[1:])
        await eventually(lambda: slack_is("down"))

    await eventually(lambda: slack_is("up"))
    assert "TKT-" in (await shop.ask(shop.ann, FLICKER)).words


async def test_active_dms_are_read_first_and_quiet_ones_take_turns(shop, monkeypatch):
    monkeypatch.setattr(sweep, "_ACTIVE_DMS", 1)
    monkeypatch.setattr(sweep, "_QUIET_DMS", 2)
    quiet = [shop.slack.add_user("Quiet").dm.id for _ in range(4)]
    await shop.ask(shop.ann, "Hello", shop.ann.dm)
    earlier = len(shop.slack.calls_to("conversations.history"))

    for _ in range(2):
        await shop.service.backfill.catch_up()

    read = [c.arguments["channel"] for c in shop.slack.calls_to("conversations.history")[earlier:]]
    dms = [channel for channel in read if channel.startswith("D")]
    assert dms[::3] == [shop.ann.dm.id] * 2
    assert sorted(dms[1:3] + dms[4:]) == quiet


@pytest.mark.parametrize("is_told", [True, False])
async def test_history_follows_a_channel_to_its_new_id(shop, is_told):
    room = shop.slack.add_channel("room", shop.ann, private=True)
    reply, old_id = await shop.ask(shop.ann, FLICKER, room), room.id

    with nullcontext() if is_told else shop.slack.delivery.outage():
        shop.slack.change_id(room)
    await (shop.slack.delivered() if is_told else shop.service.backfill.catch_up())

    assert not await tables_holding(shop.db.url, old_id)
    assert reference_in(await shop.answer(shop.ann, reply, "Any news?")) == reference_in(reply)
    await shop.service.backfill.catch_up()
    await shop.settled()
    assert (len(await shop.tickets()), len(shop.slack.replies(reply))) == (1, 2)
