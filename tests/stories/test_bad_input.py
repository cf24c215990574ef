"""Requests that are not Slack's, settings that cannot work, and what the logs may say."""

import asyncio
import json
import socket
import time

import aiohttp
import pytest
from slack_sdk.signature import SignatureVerifier

from bot.logs import configure_logging
from bot.web import MAX_BODY_BYTES
from graph import workflow
from tests.support.commands import tellonce
from tests.support.faults import FLICKER, THREAT, shorten_waits
from tests.support.history import history, tables_holding

JSON, FORM = "application/json", "application/x-www-form-urlencoded"
MALFORMED = [
    *((JSON, body) for body in ("", "{", "[]", "null", '"text"', "{}", "[" * 100_000)),
    (JSON, '{"type": "event_callback"}'),
    (JSON, '{"type": "event_callback", "event": 3}'),
    (JSON, '{"type": "event_callback", "event": {}}'),
    (JSON, '{"type": "event_callback", "event": {"type": "message"}, "authorizations": 3}'),
    (JSON, '{"type": "url_verification"}'),
    *((FORM, body) for body in ("payload=", "payload={", "payload=[]", "payload={}", "command=")),
    (FORM, 'payload={"type": "block_actions", "actions": []}'),
    (FORM, 'payload={"type": "view_submission"}'),
]
MALFORMED_MESSAGES = [
    {"subtype": "message_deleted"},
    {"subtype": "message_changed", "message": 3},
    {"user": "U1", "ts": "yesterday", "text": FLICKER},
    {"user": "U1", "ts": "1e99", "text": FLICKER},
    {"user": "U1", "ts": "1.0", "text": ["a", "list"]},
    {"user": "U1\0", "ts": "1.0", "text": FLICKER},
]


async def post(shop, body, content_type=JSON, secret=None, age=0, **headers):
    at = str(int(time.time() - age))
    signer = SignatureVerifier(secret or shop.slack.credentials.signing_secret)
    headers = {
        "Content-Type": content_type,
        "X-Slack-Request-Timestamp": at,
        "X-Slack-Signature": signer.generate_signature(timestamp=at, body=body),
        **headers,
    }
    url = f"{shop.url}/slack/events"
    async with aiohttp.request("POST", url, data=body.encode(), headers=headers) as response:
        return response.status


def event(shop, **message):
    inner = {"type": "message", "channel": shop.help.id, "channel_type": "channel", **message}
    return json.dumps({"type": "event_callback", "event": inner})


async def test_forged_malformed_and_huge_requests_are_refused_and_store_nothing(shop):
    configure_logging("info")
    genuine = event(shop, user=shop.ann.id, ts=shop.slack.clock.stamp(), text=FLICKER)
    assert await post(shop, genuine, secret="a guess") == 401
    assert await post(shop, genuine, age=600) == 401
    assert await post(shop, genuine, **{"X-Slack-Request-Timestamp": "noon"}) == 401
    assert await post(shop, genuine, **{"X-Slack-Signature": "v0=é"}) == 401

    bodies = [*MALFORMED, *((JSON, event(shop, **each)) for each in MALFORMED_MESSAGES)]
    statuses = {body[:200]: await post(shop, body, content_type) for content_type, body in bodies}
    assert {body: status for body, status in statuses.items() if status not in (200, 400)} == {}

    reader, writer = await asyncio.open_connection("127.0.0.1", shop.service.port)
    announced = f"Content-Length: {MAX_BODY_BYTES + 1}"
    writer.write(f"POST /slack/events HTTP/1.1\r\nHost: bot\r\n{announced}\r\n\r\n".encode())
    assert b" 413 " in await reader.readline()  # though not a byte of the body has been sent
    writer.close()

    async def unannounced():
        yield b" " * (MAX_BODY_BYTES + 1)

    async with aiohttp.request("POST", f"{shop.url}/slack/events", data=unannounced()) as response:
        assert response.status == 413

    assert await shop.rows("SELECT * FROM inbox") == []
    assert "TKT-" in (await shop.ask(shop.ann, FLICKER)).words


async def test_a_setting_that_cannot_work_ends_serve_with_one_line(closed_shop, monkeypatch):
    shop = closed_shop
    # Only the main thread may handle signals.
    monkeypatch.setattr("uvloop.run", asyncio.run)
    monkeypatch.setattr(asyncio.SelectorEventLoop, "add_signal_handler", lambda *_: None)
    with socket.create_server(("127.0.0.1", 0)) as taken, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        nowhere = f"127.0.0.1:{deaf.getsockname()[1]}"
        for name, value, expected in [
            ("SLACK_BOT_TOKEN", "", "SLACK_BOT_TOKEN is not set"),
            ("SLACK_BOT_TOKEN", "xoxb-wrong", "refused SLACK_BOT_TOKEN"),
            ("SLACK_BOT_TOKEN", "xoxb-two\nlines", "SLACK_BOT_TOKEN"),
            ("SLACK_APP_TOKEN", "xapp-wrong", "refused SLACK_APP_TOKEN"),
            ("SLACK_SIGNING_SECRET", "", "Neither SLACK_APP_TOKEN"),
            ("SLACK_API_URL", f"http://{nowhere}/api/", "Slack does not answer"),
            ("TELLONCE_SUPERVISORS", "", "TELLONCE_SUPERVISORS is not set"),
            ("TELLONCE_SUPERVISORS", shop.slack.add_group("nobody").id, "empty groups"),
            ("TELLONCE_STAFF_CHANNEL", shop.help.id, "outsiders could read it"),
            ("TELLONCE_STAFF_CHANNEL", shop.partners.id, "outsiders could read it"),
            ("TELLONCE_STAFF_CHANNEL", "C404", "cannot be read"),
            ("DATABASE_URL", f"postgresql://bot:wrong@{nowhere}/bot", "Check DATABASE_URL"),
            ("PORT", taken.getsockname()[1], "set another PORT"),
        ]:
            environment = shop.environment() | {"TELLONCE_LOG_LEVEL": "error", name: value}
            result = await asyncio.to_thread(tellonce, "serve", **environment)
            [line] = result.stderr.splitlines()
            assert (result.exit_code, result.stdout) == (1, "")
            assert expected in line
            assert "wrong" not in line


async def test_logs_follow_a_turn_by_its_id_and_hold_no_words_or_secrets(
    closed_shop, monkeypatch, capfd
):
    shorten_waits(monkeypatch)
    link = workflow.link

    async def choke(state, judge):
        if "cursed" in (text := state["contact"].lead.text):
            raise ValueError(text)
        return await link(state, judge)

    monkeypatch.setattr(workflow, "link", choke)
    configure_logging("debug")
    shop = await closed_shop.open("socket")
    shop.slack.faults.lose_answer("chat.postMessage")
    holding = await shop.ask(shop.ann, THREAT)
    await shop.sue.click(shop.with_button(holding, "Approve"), "Approve")
    await shop.ask(shop.ben, "My cursed printer jams.")
    await shop.close()

    logged = capfd.readouterr().err
    secrets = [*vars(shop.slack.credentials).values(), shop.hindsight.api_key, shop.db.url]
    for private in ("flickering", "lawyer", "printer jams", *secrets):
        assert private not in logged
    lines = [json.loads(line) for line in logged.splitlines()]
    turn = next(line["turn"] for line in lines if line["event"] == "turn done")
    followed = [(line["event"], line.get("kind")) for line in lines if line.get("turn") == turn]
    assert ("review resumed", None) in followed
    assert followed.count(("post done", "reply")) >= 2
    assert next(line for line in lines if line["event"] == "turn failed")["turn"] != turn


async def test_a_nul_in_a_history_search_is_answered(shop):
    await shop.ask(shop.ann, FLICKER)
    await shop.settled(memory=True)
    assert "flickering" in (await history(shop, shop.ann, "screen\0 flickering")).words


@pytest.mark.parametrize("mark", ["a", "!"])
async def test_a_huge_message_holds_up_nobody_else(shop, mark):
    await shop.ask(shop.cat, FLICKER)
    shop.ann.say(shop.ann.dm, mark * 40_000)
    began = time.process_time()  # which, unlike the clock, a busy machine does not stretch

    await shop.slack.reply_to(shop.ben.say(shop.help, FLICKER))

    assert time.process_time() - began < 1


async def test_a_password_edited_out_during_a_review_is_kept_nowhere(shop):
    threat = shop.ann.say(shop.help, f"{THREAT} I get in with zebraquartz.")
    await shop.settled()
    assert await tables_holding(shop.db.url, "zebraquartz")

    shop.ann.edit(threat, THREAT)
    await shop.settled()

    assert await shop.column("SELECT status FROM reviews") == ["pending"]
    assert not await tables_holding(shop.db.url, "zebraquartz")
