"""The local Slack, against Slack's method reference and the payloads in Bolt's own tests."""

import pytest
from slack_sdk.errors import SlackApiError

from bot.sandbox import Upload
from tests.support.slack_samples import slack_sample

HOME = {"type": "home", "blocks": []}
MODAL = {"type": "modal", "title": {"type": "plain_text", "text": "Title"}, "blocks": []}


@pytest.fixture
async def arguments(slack, client, ann, channel):
    """A good value for each argument that some method needs."""
    posted = await client.chat_postMessage(channel=channel.id, text="Hello")
    return {
        "channel": channel.id,
        "ts": posted["ts"],
        "message_ts": posted["ts"],
        "timestamp": posted["ts"],
        "name": "eyes",
        "text": "Hello",
        "user": ann.id,
        "users": ann.id,
        "user_id": ann.id,
        "usergroup": slack.add_group("staff", ann).id,
        "file": slack.store(Upload("a.png", b"")).id,
        "view": HOME,
    }


METHODS = {
    "auth.test": {},
    "chat.delete": {"ts": "1.0"},
    "chat.getPermalink": {"message_ts": "1.0"},
    "chat.postEphemeral": {"user": "U0"},
    "chat.postMessage": {"text": ""},
    "chat.update": {"text": "x" * 4001},
    "conversations.history": {"oldest": "yesterday"},
    "conversations.info": {"channel": "C0"},
    "conversations.members": {"cursor": "bogus"},
    "conversations.open": {"users": "U0"},
    "conversations.replies": {"ts": "1.0"},
    "files.info": {"file": "F0"},
    "reactions.add": {"name": "no such emoji"},
    "usergroups.list": {},
    "usergroups.users.list": {"usergroup": "S0"},
    "users.conversations": {"types": "bogus"},
    "users.info": {"user": "U0"},
    "views.publish": {},
}
MISTAKES = {method: mistake for method, mistake in METHODS.items() if mistake} | {
    "reactions.remove": {"name": "eyes"},
    "views.open": {"view": MODAL, "trigger_id": "bogus"},
    "views.update": {"view_id": "V0"},
}


@pytest.mark.parametrize("method", METHODS)
async def test_a_method_answers_with_the_documented_fields(client, arguments, method):
    reference = slack_sample(f"slack-api-ref/{method}.json")

    answer = await client.api_call(method, json=arguments)

    assert answer.data.keys() >= set((reference.get("output") or {}).get("required", []))


@pytest.mark.parametrize("method", METHODS)
async def test_a_method_needs_a_scope_just_if_documented(slack, client, arguments, method):
    documented = slack_sample(f"slack-api-ref/{method}.json").get("scope", {}).get("bot")
    slack.scopes.clear()

    if documented:
        with pytest.raises(SlackApiError, match="missing_scope") as refused:
            await client.api_call(method, json=arguments)
        assert refused.value.response["needed"] in documented
    else:
        assert (await client.api_call(method, json=arguments))["ok"]


@pytest.mark.parametrize("method", MISTAKES)
async def test_a_mistake_gets_one_of_the_methods_own_error_codes(client, arguments, method):
    reference = slack_sample(f"slack-api-ref/{method}.json")

    with pytest.raises(SlackApiError) as refused:
        await client.api_call(method, json=arguments | MISTAKES[method])

    assert refused.value.response["error"] in reference["errors"]


@pytest.mark.parametrize(
    ("sample", "act"),
    [
        ("message_changed", lambda ann, said: ann.edit(said, "Edited")),
        ("message_deleted", lambda ann, said: ann.delete(said)),
        (
            "message_thread_broadcast",
            lambda ann, said: ann.say(said.channel, "Too", thread=said, broadcast=True),
        ),
    ],
)
async def test_an_event_has_the_fields_of_bolts_sample(slack, ann, channel, sample, act):
    expected = slack_sample(f"bolt-python/{sample}.json")[0]["payload"]["event"]

    act(ann, ann.say(channel, "Hello"))

    event = slack.delivery.envelopes[-1].payload["event"]
    assert event.keys() >= expected.keys()
    assert event["subtype"] == expected["subtype"]
