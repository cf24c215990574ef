"""What the model may change. The floor is set by each test, so that only the merge is on trial."""

from dataclasses import replace
from typing import get_args

import pytest

from graph.engines.consultation import CaseFile, Fact, Situation, Utterance
from graph.engines.model.adviser import ModelAdviser
from graph.engines.reading import Image, Intent, Reading

FLOOR = Reading(intent="problem", category="screen")
COMPLAINT = Situation(text="My ThinkPad X1 laptop, serial PF-1234, flickers", today="4 Jan 2027")
CASE = CaseFile(7, [Fact("reported", "no sound", None, None)])


async def categories():
    return ["screen", "power", "unknown"]


@pytest.fixture
def consult(gemini, gemini_stand_in):
    async def consult(situation=COMPLAINT, **seen):
        gemini_stand_in.script("Observation", **seen)
        return await ModelAdviser(gemini, categories).consult(situation)

    return consult


@pytest.fixture
def read(consult):
    async def read(situation=COMPLAINT, local=None, earlier=None, **seen):
        [view] = (await consult(situation, **seen)).views(1, as_it_split=False)
        return view.improve(replace(FLOOR, **local or {}), earlier or {})

    return read


async def test_the_model_improves_a_reading(read, gemini_stand_in):
    seen = {
        "category": "power", "priority": "high", "frustration": 2, "recurring": True,
        "product": "laptop", "model": "ThinkPad X1", "serial": "PF-1234", "hold": "legal",
        "intent": "problem", "incident": "phishing",
    }  # fmt: skip
    assert await read(**seen) == replace(FLOOR, **seen, by_model=True)
    [call] = gemini_stand_in.calls
    assert COMPLAINT.text not in call.system
    assert call.schema["properties"]["category"]["enum"] == ["unknown", "power", "screen"]
    assert set(call.schema["required"]) == set(call.schema["properties"])
    assert "$ref" not in call.text


@pytest.mark.parametrize("filler", ["", "a"])
async def test_first_and_empty_values_change_nothing(read, filler):
    words = dict.fromkeys(["model", "language", "translation", "draft", "question"], filler)
    listed = {"cites": [filler], "further_asks": [{"begins": filler}]}
    for intent in get_args(Intent):
        local = {"intent": intent, "vague": True, "doubtful": True, "priority": "urgent"}
        assert await read(local=local, **words, **listed) == replace(FLOOR, **local)


async def test_the_model_settles_a_doubt_either_way(read):
    assert (await read(local={"intent": "chatter"}, intent="problem")).intent == "problem"
    assert (await read(local={"doubtful": True}, intent="chatter")).intent == "chatter"


@pytest.mark.parametrize(
    ("intent", "verdict", "seen", "merged"),
    [
        ("chatter", "unclear", "worked", ("fixed", "worked")),
        ("fixed", "worked", "failed", ("not_fixed", "failed")),
        ("not_fixed", "failed", "worked", ("not_fixed", "failed")),
        ("question", "question", "worked", ("question", "question")),
    ],
)
async def test_it_settles_a_verdict_but_makes_no_failure_a_success(
    read, intent, verdict, seen, merged
):
    local = {"as_reply": Reading(intent=intent, verdict=verdict)}
    reading = await read(replace(COMPLAINT, after_fix=True), local, verdict=seen)
    assert (reading.as_reply.intent, reading.as_reply.verdict) == merged
    assert reading.verdict is None


async def test_it_cannot_drop_a_sure_complaint(read):
    for seen in get_args(Intent):
        assert (await read(intent=seen)).intent in ("problem", "request", "question", "not_fixed")


async def test_it_leads_in_another_language(read):
    thanks = replace(COMPLAINT, text="Vielen Dank, jetzt geht es wieder", language="de")
    reading = await read(
        thanks, {"language": "de"}, intent="fixed", language="de", translation="It works again"
    )
    assert (reading.intent, reading.language) == ("fixed", "de")
    assert reading.translation == "It works again"


async def test_a_hold_can_be_raised_but_never_lowered(read):
    for local, seen, held in [
        (None, "safety", "safety"),
        ("legal", "none", "legal"),
        ("legal", "safety", "safety"),
    ]:
        assert (await read(local={"hold": local}, hold=seen)).hold == held
    assert (await read(further_asks=[{"hold": "safety", "begins": "?"}])).priority == "urgent"


async def test_invented_values_are_dropped_and_the_hold_is_kept(read):
    reading = await read(
        category="magic", product="toaster", model="MacBook", serial="PF-12", same_as=4,
        frustration=9, hold="legal",
    )  # fmt: skip
    assert reading == replace(FLOOR, frustration=3, hold="legal")


async def test_a_photo_without_words_is_a_complaint_and_may_show_a_serial(read):
    reading = await read(
        replace(COMPLAINT, text="", images=[Image("image/jpeg", b"\xff\xd8")]),
        {"intent": "fragment", "vague": True},
        intent="chatter", category="screen", serial="SN 998", model="<!channel>",
    )  # fmt: skip
    assert (reading.intent, reading.vague) == ("problem", False)
    assert (reading.serial, reading.model) == ("SN 998", None)


async def test_it_cannot_overrule_a_match_that_it_was_not_shown(read):
    shown, earlier = replace(COMPLAINT, cases=[CASE]), {3: 0, CASE.id: 1}
    assert (await read(shown, earlier=earlier, same_as=1)).same_as == 1
    assert (await read(shown, {"same_as": 0}, earlier, same_as=1)).same_as == 0


async def test_long_input_is_capped(consult, gemini_stand_in):
    thread = [Utterance("customer", "old " * 8000)] * 100
    await consult(replace(COMPLAINT, text="word " * 8000, thread=thread))
    assert len(gemini_stand_in.calls[0].text) < 40_000
