import pytest
from slack_sdk.socket_mode.aiohttp import SocketModeClient


@pytest.fixture
def heard(app):
    events = []

    @app.event("message")
    @app.event("member_joined_channel")
    @app.event("channel_shared")
    async def record(event):
        events.append(event)

    return events


def kinds(slack):
    events = [each.payload["event"] for each in slack.delivery.envelopes]
    return [event.get("subtype", event["type"]) for event in events]


async def test_an_event_is_tried_four_times_and_then_lost(slack, app, ann, channel):
    slack.delivery.retry_delays, slack.delivery.ack_timeout = (0, 0, 0), 0.2
    retries = set()

    @app.event("message")
    async def fail(request):
        retries.update(request.headers.get("x-slack-retry-num", []))
        raise RuntimeError

    ann.say(channel, "Hello")
    await slack.delivered()

    (envelope,) = slack.delivery.envelopes
    assert (len(envelope.failures), envelope.ack_seconds) == (4, None)
    assert await slack.wait_for(lambda: retries - {"0"} == {"1", "2", "3"})


async def test_what_an_outage_lost_can_be_delivered_later_in_any_order(slack, heard, ann, channel):
    with slack.delivery.outage():
        lost = [ann.say(channel, text) for text in "ab"]
    ann.say(channel, "c")
    for message in reversed(lost):
        await slack.delivered()
        slack.redeliver(message)
    await slack.delivered()

    assert [event["text"] for event in heard] == ["c", "b", "a"]


async def test_the_bot_hears_a_channel_only_from_its_invitation_on(slack, heard, ann):
    channel = slack.add_channel("later", ann, with_bot=False)
    ann.say(channel, "Unheard")
    slack.invite(channel, slack.bot, by=ann)
    slack.share(channel)
    await slack.delivered()

    assert kinds(slack) == ["member_joined_channel", "channel_join", "channel_shared"]
    assert {"member_joined_channel", "channel_shared"} <= {event["type"] for event in heard}
    assert slack.delivery.envelopes[-1].payload["is_ext_shared_channel"]


async def test_a_deleted_parent_is_a_tombstone_until_its_last_reply_goes(slack, ann, channel):
    parent = ann.say(channel, "Secret")
    reply = ann.reply(parent, "More")

    ann.delete(parent)
    tombstone = slack.delivery.envelopes[-1].payload["event"]["message"]
    ann.delete(reply)

    assert (tombstone["subtype"], tombstone["user"]) == ("tombstone", "USLACKBOT")
    assert kinds(slack)[2:] == ["message_changed", "message_deleted", "message_deleted"]
    assert channel.timeline == []


async def test_the_bots_own_post_comes_back_as_an_event(slack, client, channel):
    await client.chat_postMessage(channel=channel.id, text="Hello")

    event = slack.delivery.envelopes[0].payload["event"]
    assert event["bot_id"] == slack.bot.bot_id
    assert "subtype" not in event


@pytest.fixture
async def connect(slack, client):
    sockets = []

    async def connect(**options):
        texts = []

        async def record(socket, request):
            texts.append(request.payload["event"]["text"])
            await socket.send_socket_mode_response({"envelope_id": request.envelope_id})

        sockets.append(SocketModeClient(slack.credentials.app_token, web_client=client, **options))
        sockets[-1].socket_mode_request_listeners.append(record)
        await sockets[-1].connect()
        await slack.connected(len(sockets))
        return texts

    yield connect
    for socket in sockets:
        await socket.close()


async def test_each_event_goes_to_just_one_of_several_sockets(slack, connect, ann, channel):
    first, second = await connect(), await connect()

    for text in "abcd":
        ann.say(channel, text)
    await slack.delivered()

    assert sorted(first + second) == list("abcd")
    assert len(first) == len(second)


async def test_the_sdk_gives_up_a_silent_socket_for_a_new_one(slack, connect):
    await connect(ping_interval=0.1)

    slack.delivery.sockets.go_silent()
    assert slack.delivery.sockets.connections == 0
    await slack.connected()

    assert len(slack.calls_to("apps.connections.open")) > 1
