import asyncio
from datetime import timedelta

import aiohttp
import pytest
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient

from bot.sandbox import LocalSlack, Upload

KEY = {"event_type": "post", "event_payload": {"key": "1"}}


async def texts(pages):
    return [[message["text"] for message in page["messages"]] async for page in await pages]


async def test_each_token_is_good_for_its_own_methods_only(slack, client):
    with pytest.raises(SlackApiError, match="invalid_auth"):
        await client.auth_test(token="xoxb-wrong")
    with pytest.raises(SlackApiError, match="not_allowed_token_type"):
        await client.apps_connections_open(app_token=slack.credentials.bot_token)

    assert [call.method for call in slack.refusals] == ["auth.test", "apps.connections.open"]


async def test_a_withdrawn_scope_is_missed_and_no_longer_reported(slack, client, ann, channel):
    assert (await client.users_info(user=ann.id))["user"]["profile"]["email"] == ann.email
    slack.scopes -= {"channels:history", "users:read.email"}

    assert "email" not in (await client.users_info(user=ann.id))["user"]["profile"]
    assert "channels:history" not in (await client.auth_test()).headers["x-oauth-scopes"]
    with pytest.raises(SlackApiError, match="missing_scope"):
        await client.conversations_history(channel=channel.id)


@pytest.mark.parametrize(("private", "code"), [(False, "not_in_channel"), (True, "channel_not_f")])
async def test_the_bot_cannot_post_where_it_is_not_invited(slack, client, private, code):
    channel = slack.add_channel("other", private=private, with_bot=False)

    with pytest.raises(SlackApiError, match=code):
        await client.chat_postMessage(channel=channel.id, text="Hello")


async def test_history_pages_newest_first_and_leaves_out_replies(slack, client, ann, channel):
    first, *_ = [ann.say(channel, text) for text in "abcdef"]
    ann.reply(first, "in a thread")
    slack.page_size = 2

    pages = await texts(client.conversations_history(channel=channel.id, oldest=first.ts))

    assert pages == [["f", "e"], ["d", "c"], ["b"]]


async def test_a_thread_pages_oldest_first_under_its_parent(client, ann, channel):
    parent = ann.say(channel, "parent")
    for text in "abc":
        ann.reply(parent, text)

    pages = await texts(client.conversations_replies(channel=channel.id, ts=parent.ts, limit=2))

    assert pages == [["parent", "a", "b"], ["parent", "c"]]


async def test_the_bots_channels_are_listed_by_type_across_pages(slack, client, ann, channel):
    staff = slack.add_channel("staff", private=True)
    slack.add_channel("elsewhere", with_bot=False)
    await client.conversations_open(users=ann.id)

    pages = await client.users_conversations(types="public_channel,private_channel", limit=1)

    assert [page["channels"][0]["id"] async for page in pages] == [channel.id, staff.id]


async def test_metadata_comes_back_whole_only_on_request_and_outlives_an_update(client, channel):
    posted = await client.chat_postMessage(channel=channel.id, text="a", metadata=KEY)
    await client.chat_update(channel=channel.id, ts=posted["ts"], text="b")

    brief = await client.conversations_history(channel=channel.id)
    whole = await client.conversations_history(channel=channel.id, include_all_metadata=True)

    assert brief["messages"][0]["metadata"] == {"event_type": "post"}
    assert whole["messages"][0]["metadata"] == KEY


async def test_metadata_with_a_dot_in_its_type_is_dropped(client, channel):
    dotted = KEY | {"event_type": "support.post"}

    posted = await client.chat_postMessage(channel=channel.id, text="a", metadata=dotted)

    assert "metadata" not in posted["message"]


async def test_a_reply_to_a_deleted_message_lands_at_the_top_level(slack, client, ann, channel):
    complaint = ann.say(channel, "Never mind")
    ann.delete(complaint)

    await client.chat_postMessage(channel=channel.id, thread_ts=complaint.ts, text="Stray")

    assert [each.words for each in slack.posts(channel)] == ["Stray"]


async def test_an_ephemeral_shows_only_in_a_thread_that_exists(client, ann, channel):
    parent = ann.say(channel, "Hello")
    place = {"channel": channel.id, "user": ann.id, "thread_ts": parent.ts}

    await client.chat_postEphemeral(text="Too early", **place)
    ann.reply(parent, "Anyone?")
    await client.chat_postEphemeral(text="In time", **place)

    assert [each.words for each in ann.ephemerals] == ["In time"]


async def test_a_file_in_a_shared_channel_needs_a_lookup_and_the_token(slack, client, ann):
    shared = slack.add_channel("partners", ann, shared=True)
    (stub,) = ann.say(shared, files=[Upload("crack.png", b"pixels")]).describe()["files"]
    url = (await client.files_info(file=stub["id"]))["file"]["url_private"]

    assert "url_private" not in stub
    async with aiohttp.request("GET", url) as anonymous:
        assert anonymous.content_type == "text/html"
    async with aiohttp.request(
        "GET", url, headers={"Authorization": f"Bearer {client.token}"}
    ) as r:
        assert await r.read() == b"pixels"


async def test_message_times_are_unique_and_follow_the_clock(slack, ann, channel):
    stamps = [ann.say(channel, "a").ts for _ in range(100)]
    slack.clock.advance(timedelta(days=7))

    assert stamps == sorted(set(stamps))
    assert float(ann.say(channel, "b").ts) >= float(stamps[0]) + 7 * 86_400


async def test_a_lost_answer_makes_the_default_client_post_twice(slack, channel):
    default = AsyncWebClient(slack.credentials.bot_token, base_url=f"{slack.url}/api/")
    slack.faults.lose_answer("chat.postMessage")

    await default.chat_postMessage(channel=channel.id, text="Once")

    assert [each.words for each in slack.posts(channel)] == ["Once", "Once"]


async def test_faults_strike_in_turn_and_are_not_counted_as_refusals(slack, client):
    slack.faults.error("auth.test", "fatal_error", times=2)
    slack.faults.http_error("auth.test", 502)
    slack.faults.rate_limit("*", retry_after=7)

    failures = [await asyncio.gather(client.auth_test(), return_exceptions=True) for _ in range(4)]

    assert [error.response.status_code for (error,) in failures] == [200, 200, 502, 429]
    assert failures[-1][0].response.headers["Retry-After"] == "7"
    assert (await client.auth_test())["ok"]
    assert slack.refusals == []


async def test_the_same_seed_strikes_the_same_calls():
    async def struck(seed):
        async with LocalSlack(seed=seed) as slack:
            slack.faults.hang("*", rate=0.5)
            return [slack.faults.strike("auth.test", {}) is not None for _ in range(40)]

    assert await struck(1) == await struck(1) != await struck(2)


@pytest.mark.parametrize("after_work", [False, True])
async def test_a_gate_holds_a_call_until_it_is_opened(slack, client, channel, after_work):
    gate = slack.faults.gate("chat.postMessage", after_work=after_work)
    posting = asyncio.create_task(client.chat_postMessage(channel=channel.id, text="Held"))

    await gate.reached.wait()
    assert (len(slack.posts(channel)), posting.done()) == (after_work, False)
    gate.open()

    assert (await posting)["ts"] == slack.posts(channel)[0].ts
