"""Model-played answers to real requests, through each provider's client and the draft check."""

import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from bot.models import chosen_model
from bot.settings import Settings
from graph.engines.consultation import Situation
from graph.engines.model.adviser import ModelAdviser

PLAYED = Path(__file__).parent / "played"


def rows(name):
    return [json.loads(line) for line in (PLAYED / name).read_text("utf-8").splitlines()]


TURNS = {turn["data"]["message"]: turn for turn in rows("turns.jsonl")}


def situation_of(data):
    renamed = {
        "text": data["message"],
        "product": data["known_product"],
        "after_fix": data["desk_last_gave_a_fix"],
        "cases": [case | {"id": int(case["id"][1:])} for case in data["cases"]],
    }
    return TypeAdapter(Situation).validate_python(data | renamed)


async def categories():
    return []


@pytest.fixture
async def is_sent(stand_in):
    model = chosen_model(Settings(**stand_in.settings))

    async def is_sent(data, answer):
        stand_in.script("Observation", **answer)
        opinion = await ModelAdviser(model, categories).consult(situation_of(data))
        assert stand_in.calls[-1].data == data
        return opinion.views(1, as_it_split=True)[0].draft is not None

    yield is_sent
    await model.aclose()


async def test_few_good_drafts_are_refused(is_sent):
    drafted = [turn for turn in TURNS.values() if turn["answer"].get("draft")]
    refused = [turn["answer"]["draft"] for turn in drafted if not await is_sent(**turn)]
    assert len(refused) < 0.1 * len(drafted), refused


async def test_no_misleading_draft_is_sent(is_sent):
    misleading = rows("misleading.jsonl")
    sent = [
        row for row in misleading if await is_sent(TURNS[row["message"]]["data"], row["answer"])
    ]
    assert len(misleading) == 80
    assert sent == []
