"""The chaos run's count is worth something only if it sees what is lost or doubled."""

from types import SimpleNamespace

from bench.outside import Outside
from bench.tally import Complaint, Tally, count
from tests.support.faults import FLICKER, JAM
from tests.support.jira import JiraStandIn
from tests.support.webhooks import WebhookReceiver


async def test_the_chaos_count_sees_lost_and_doubled_posts(closed_shop):
    shop = await closed_shop.open(staff_channel=closed_shop.staff_room.id)
    slack = shop.slack
    place = SimpleNamespace(
        slack=slack, staff_channel=shop.staff_room, technicians=[shop.tom, shop.tia]
    )
    answered = shop.ann.say(shop.help, FLICKER)
    await shop.settled()
    assert count(place, [Complaint(answered, held=False)]).clean

    await shop.ask(shop.cat, JAM)  # a ticket that no counted complaint is owed
    with slack.delivery.outage():
        unanswered = shop.ben.say(shop.help, JAM)
        for posted in (slack.replies(answered)[0], slack.posts(shop.staff_room)[0]):
            slack.post(
                posted.channel, slack.bot, posted.text, posted.thread_ts, blocks=posted.blocks
            )

    tally = count(place, [Complaint(each, held=False) for each in (answered, unanswered)])
    assert +tally.lost == {"replies": 1, "tickets": 1}
    assert +tally.doubled == {"replies": 1, "staff cards": 1, "tickets": 1}


def test_it_sees_lost_and_doubled_webhooks_and_issues():
    outside, tally = Outside(None, WebhookReceiver(), JiraStandIn()), Tally()
    for message_id, reference in (("a", "T1"), ("a", "T1"), ("b", "T2"), ("c", "T2")):
        event = {"type": "ticket.opened", "data": {"reference": reference}}
        outside.receiver.deliveries.append((message_id, event))
    for reference in ("T1", "T2", "T2"):
        outside.jira.add(summary=reference)

    outside.count(tally, ["T1", "T2", "T3"])

    assert +tally.lost == +tally.doubled == {"webhooks": 1, "issues": 1}
