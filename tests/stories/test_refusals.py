"""A hazard gets through, whether Slack refuses the token, limits a channel or has lost one."""

import pytest

from tests.support.faults import FLICKER, HAZARD, JAM, in_thread, readiness, shorten_waits
from tests.support.waiting import eventually

POST = "chat.postMessage"


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    shorten_waits(monkeypatch)


@pytest.fixture
async def shop(closed_shop):
    return await closed_shop.open(staff_channel=closed_shop.staff_room.id, outbreak_customers=1000)


def reviews_in(messages):
    return [each for each in messages if "Approve" in each.buttons]


@pytest.mark.parametrize(
    ("method", "code", "meanwhile"),
    [("*", "invalid_auth", "down"), ("*", "accesslimited", "down"), (POST, "no_permission", "up")],
)
async def test_parked_posts_go_once_slack_accepts_them(shop, method, code, meanwhile):
    shop.slack.faults.error(method, code, times=None)
    hazard = shop.ann.say(shop.ann.dm, HAZARD)
    await shop.settled()
    assert (await readiness(shop.url))["slack"] == meanwhile

    shop.slack.faults.clear()
    assert (await shop.slack.reply_to(hazard, 15)).words.startswith("Stop using")
    await shop.slack.wait_for(lambda: reviews_in(shop.slack.posts(shop.staff_room)))
    await shop.settled()
    assert len(shop.slack.replies(hazard)) == 1
    assert (await readiness(shop.url))["slack"] == "up"


async def test_a_revoked_token_shows_in_readiness_at_once(shop):
    gate = shop.slack.faults.gate("*", times=None)
    revoked = {"type": "tokens_revoked", "tokens": {"bot": [shop.slack.bot.id]}}
    for event in (revoked, {"type": "app_uninstalled"}):
        shop.slack.emit(event)
        await shop.slack.delivered()
        assert (await readiness(shop.url))["slack"] == "down"
        gate.open()
        await shop.tick()
        assert (await readiness(shop.url))["ready"]
        gate.opened.clear()


async def test_a_posting_limit_pauses_only_its_own_channel(shop):
    shop.slack.faults.rate_limit(POST, 60, when=lambda call: call["channel"] == shop.help.id)
    shop.ben.say(shop.help, JAM)
    await eventually(lambda: shop.rows("SELECT 1 FROM outbox WHERE error = 'ratelimited'"))

    advice = await shop.slack.reply_to(shop.ann.say(shop.ann.dm, HAZARD), 15)

    assert advice.words.startswith("Stop using")
    await shop.rows("DELETE FROM outbox WHERE state = 'waiting' RETURNING id")


async def test_a_hazards_posts_go_first_when_a_limit_ends(shop):
    staff_room = shop.staff_room
    shop.slack.faults.rate_limit(POST, times=None, when=lambda c: c["channel"] == staff_room.id)
    for person in (shop.ben, shop.cat, shop.eve):
        person.say(person.dm, JAM)
    await eventually(lambda: shop.rows("SELECT 1 FROM tickets OFFSET 2"))
    shop.ann.say(shop.ann.dm, HAZARD)
    limited = "SELECT 1 FROM outbox WHERE kind = 'review_card' AND error = 'ratelimited'"
    await eventually(lambda: shop.rows(limited))

    # The ordinary cards fall due first, and must still wait.
    await shop.rows(
        "UPDATE outbox SET due_at = now() + interval '3 s' WHERE kind = 'review_card' RETURNING id"
    )
    shop.slack.faults.clear()
    await shop.settled()

    about_it = ["swollen" in each.words for each in shop.slack.posts(staff_room)]
    assert about_it == [True, True, False, False, False]


async def test_supervisors_get_what_an_archived_staff_channel_cannot(shop):
    shop.staff_room.archived = True
    await shop.ask(shop.ann, HAZARD, shop.ann.dm)
    shop.slack.faults.error(POST, "restricted_action", when=in_thread)
    shop.ben.say(shop.help, FLICKER)
    await shop.settled()
    await shop.tick()

    [review] = reviews_in(shop.sue.dms)
    [notice] = [each for each in shop.sue.dms if "could not be delivered" in each.words]
    assert "Safety hazard" in review.words
    assert "restricted_action" in notice.words
    assert shop.service.bot.team.channel is None


async def test_a_supervisor_outside_a_public_channel_gets_its_review(closed_shop):
    shop = await closed_shop.open()
    advice = await shop.ask(shop.ann, HAZARD, shop.slack.add_channel("sales", shop.ann))
    assert len(reviews_in(shop.sue.dms)) == 1

    await shop.ann.click(shop.with_button(advice, "Approve"), "Approve")
    assert [each.thread_ts for each in shop.ann.ephemerals] == [advice.thread_ts]
