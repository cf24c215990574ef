from datetime import timedelta

import pytest
from slack_sdk.errors import SlackApiError

from bot.sandbox import SlackError


def plain(text):
    return {"type": "plain_text", "text": text}


def option(label):
    return {"text": plain(label), "value": label.lower()}


def button(label, value="1"):
    return {"type": "button", "text": plain(label), "action_id": "press", "value": value}


def row(words, accessory):
    return {"type": "section", "text": plain(words), "accessory": accessory}


CARD = [row("A ticket", button("Close"))]
OUTCOME = {
    "type": "static_select",
    "action_id": "value",
    "options": [option("Fixed"), option("Declined")],
    "initial_option": option("Fixed"),
}
NOTE = {"type": "plain_text_input", "action_id": "value"}
DIALOG = {
    "type": "modal",
    "callback_id": "close",
    "title": plain("Close"),
    "submit": plain("Close"),
    "blocks": [
        {"type": "input", "block_id": "outcome", "label": plain("Outcome"), "element": OUTCOME},
        {"type": "input", "block_id": "note", "label": plain("Note"), "element": NOTE},
    ],
}


@pytest.fixture
async def card(slack, client, channel):
    await client.chat_postMessage(channel=channel.id, text="A ticket", blocks=CARD)
    return slack.posts(channel)[0]


@pytest.fixture
def clicks(app):
    bodies = []

    @app.action("press")
    async def record(ack, body):
        bodies.append(body)
        await ack()

    return bodies


async def test_a_message_gets_its_reply_in_the_thread(slack, app, ann, channel):
    @app.event("message")
    async def echo(event, say):
        await say(text=f"You said {event['text']}", thread_ts=event["ts"])

    reply = await slack.reply_to(ann.say(channel, f"<!channel> & {slack.bot.mention}"))

    assert reply.text == f"You said &lt;!channel&gt; &amp; {slack.bot.mention}"
    assert reply.words == f"You said <!channel> & {slack.bot.mention}"
    assert reply.pings == {slack.bot.id}


async def test_a_dialog_keeps_what_was_typed_until_the_app_accepts_it(
    app, client, ann, card, clicks
):
    accepted = []

    @app.view("close")
    async def close(ack, view):
        values = view["state"]["values"]
        if values["outcome"]["value"]["selected_option"]["value"] == "fixed":
            await ack(response_action="errors", errors={"outcome": "Not yet"})
        else:
            accepted.append(values["note"]["value"]["value"])
            await ack()

    await ann.click(card, "Close")
    await client.views_open(trigger_id=clicks[0]["trigger_id"], view=DIALOG)

    assert await ann.submit() == {"Note": "Please complete this required field."}
    assert await ann.submit({"Note": "New cable"}) == {"Outcome": "Not yet"}
    assert await ann.submit({"Outcome": "Declined"}) == {}
    assert (accepted, ann.modal) == (["New cable"], None)


async def test_a_trigger_works_once_and_not_for_long(slack, client, ann, card, clicks):
    await ann.click(card, "Close")
    await ann.click(card, "Close")
    await client.views_open(trigger_id=clicks[0]["trigger_id"], view=DIALOG)
    with pytest.raises(SlackApiError, match="exchanged_trigger_id"):
        await client.views_push(trigger_id=clicks[0]["trigger_id"], view=DIALOG)
    slack.grants.trigger_seconds = 0
    with pytest.raises(SlackApiError, match="expired_trigger_id"):
        await client.views_push(trigger_id=clicks[1]["trigger_id"], view=DIALOG)


async def test_responding_to_a_click_overwrites_the_card_unless_told_not_to(app, ann, card):
    @app.action("press")
    async def press(ack, respond):
        await respond("Only you", replace_original=False, response_type="ephemeral")
        assert card.buttons == ["Close"]
        await respond("Everyone")
        await ack()

    await ann.click(card, "Close")

    assert [each.words for each in ann.ephemerals] == ["Only you"]
    assert (card.words, card.buttons) == ("Everyone", [])


@pytest.mark.parametrize(("minutes", "accepted"), [(0, 5), (31, 0)])
async def test_a_response_url_has_five_uses_in_half_an_hour(
    slack, app, ann, channel, minutes, accepted
):
    @app.command("/history")
    async def history(ack, respond):
        slack.clock.advance(timedelta(minutes=minutes))
        for _ in range(6):
            await respond("A page")
        await ack()

    await ann.command(channel, "/history")

    assert len(ann.ephemerals) == accepted


async def test_a_command_is_answered_privately_and_only_for_our_own_people(
    slack, app, ann, channel
):
    @app.command("/history")
    async def history(ack, command):
        await ack(f"Looking for {command['text']}")

    await ann.command(channel, "/history my laptop")
    with pytest.raises(SlackError, match="another organisation"):
        await slack.add_user("Eve", external=True).command(channel, "/history")

    assert [each.words for each in ann.ephemerals] == ["Looking for my laptop"]


async def test_a_row_of_home_is_picked_by_its_words(slack, app, client, ann, clicks):
    @app.event("app_home_opened")
    async def publish(event):
        rows = [row(f"Ticket {number}", button("Take", number)) for number in "123"]
        await client.views_publish(user_id=event["user"], view={"type": "home", "blocks": rows})

    ann.open_home()
    await ann.click(await slack.wait_for(lambda: ann.home), "Take", near="Ticket 2")

    assert clicks[0]["actions"][0]["value"] == "2"
    assert "response_url" not in clicks[0]


async def test_a_shortcut_carries_its_message(app, ann, channel):
    seen = []

    @app.message_shortcut("make_case")
    async def make_case(ack, shortcut):
        seen.append(shortcut["message"]["text"])
        await ack()

    await ann.shortcut(ann.say(channel, "It rattles"), "Make this a case")

    assert seen == ["It rattles"]


async def test_a_click_that_the_app_ignores_is_an_error(slack, app, ann, card):
    slack.delivery.ack_timeout = 0.1
    with pytest.raises(SlackError, match="operation_timeout"):
        await ann.click(card, "Close")
