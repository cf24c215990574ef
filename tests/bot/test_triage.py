import asyncio
import json

import pytest

from graph.knowledge.publishing import publish_articles
from tests.support.commands import refusal, tellonce
from tests.support.shop import WIFI

FLICKER = "My laptop screen is flickering"


async def test_it_judges_each_line_as_a_turn_would_and_stores_nothing(db, embedder, tmp_path):
    await publish_articles(db, embedder, [WIFI])
    lines = [
        {"text": "Anyone for lunch?", "other": "ignored"},
        {"text": "It's broken"},
        {"text": "wifi drops every few minutes", "product": "Laptop"},
        {"text": "My laptop is acting up again", "history": [FLICKER, "The printer is jammed"]},
        {
            "text": "The laptop's screen flickers again",
            "history": [FLICKER, "Screen still flickers"],
        },
        {"text": "Smoke came out when the wifi dropped\0"},
    ]
    file = tmp_path / "messages.jsonl"
    file.write_text("\ufeff" + "\r\n\r\n".join(map(json.dumps, lines)))

    result = await asyncio.to_thread(tellonce, "triage", file, DATABASE_URL=db.url)

    verdicts = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(v["is_complaint"], v["route"], v["hold"], v["article"]) for v in verdicts] == [
        (False, "ignore", None, None),
        (True, "clarify", None, None),
        (True, "answer", None, WIFI.id),
        (True, "ticket", None, None),
        (True, "review", "repeat", None),
        (True, "review", "safety", None),
    ]
    assert verdicts[3]["same_as"] == 0
    assert {verdict["best_article"] for verdict in verdicts} == {WIFI.id}
    async with db.connection() as conn:
        assert await (await conn.execute("SELECT * FROM cases")).fetchall() == []


async def test_a_reply_in_a_thread_gets_a_verdict_on_the_fix(db, tmp_path):
    earlier = [{"from": "customer", "text": FLICKER}, {"from": "bot", "text": "Update the driver."}]
    replies = ["That worked", "It worked for 5 minutes", "Which driver?", "hmm ok"]
    lines = [{"text": text, "earlier": earlier} for text in replies]
    lines.append({"text": "That worked", "earlier": earlier[:1]})
    file = tmp_path / "messages.jsonl"
    file.write_text("\n".join(map(json.dumps, lines)))

    result = await asyncio.to_thread(tellonce, "triage", file, DATABASE_URL=db.url)

    judged = [json.loads(line) for line in result.stdout.splitlines()]
    assert [each["verdict"] for each in judged] == ["worked", "failed", "question", None, None]
    assert (judged[1]["route"], judged[1]["same_as"]) == ("ticket", None)


@pytest.mark.parametrize(
    "line",
    [
        "not json",
        '{"words": "x"}',
        '{"text": 3}',
        "[]",
        '{"text": "no", "earlier": [{"from": "staff", "text": "Try this"}]}',
    ],
)
def test_a_bad_line_is_named_and_nothing_is_printed(tmp_path, line):
    file = tmp_path / "messages.jsonl"
    file.write_text(f'{{"text": "No power"}}\n{line}\n')

    assert "line 2" in refusal(tellonce("triage", file))
