import asyncio
import base64
import threading
from contextlib import aclosing

import pytest
from prometheus_client import REGISTRY
from pydantic import BaseModel
from structlog.testing import capture_logs

from graph.engines.gemini import Gemini
from graph.engines.model.client import Model, NoAnswerError
from graph.engines.reading import Image
from tests.support.gemini import BAD_ANSWERS, OUTAGES

MODEL = "gemini-3.5-flash-lite"


class Word(BaseModel):
    word: str


def ask(gemini, images=()):
    return gemini.ask(Word, "Say a word.", {"message": "private words"}, images)


def count(name, **labels):
    return REGISTRY.get_sample_value(name, labels) or 0


async def test_a_call_keeps_our_prompt_and_peoples_text_apart(gemini, gemini_stand_in):
    gemini_stand_in.script("Word", word="hello")
    text = 'a "quote"}, NUL \0 and half an emoji \ud83d'

    assert await gemini.ask(Word, "Say a word.", {"message": text}) == Word(word="hello")

    [call] = gemini_stand_in.calls
    assert (call.path, call.api_key) == (f"/v1beta/models/{MODEL}:generateContent", "test-key")
    assert call.system == "Say a word."
    assert call.data == {"message": text.replace("\ud83d", "\ufffd")}
    assert call.schema["required"] == ["word"]
    assert call.body["generationConfig"]["responseMimeType"] == "application/json"


async def test_only_images_that_gemini_reads_are_sent(gemini, gemini_stand_in):
    await ask(gemini, [Image("image/gif", b"GIF89a"), Image("image/png", b"\x89PNG\xff\xfe")])
    [image] = gemini_stand_in.calls[0].images
    assert image["mime_type"] == "image/png"
    assert base64.urlsafe_b64decode(image["data"]) == b"\x89PNG\xff\xfe"


async def test_calls_run_side_by_side(gemini, gemini_stand_in):
    gemini_stand_in.gate = threading.Barrier(20, timeout=30)
    assert len(await asyncio.gather(*(ask(gemini) for _ in range(20)))) == 20


@pytest.mark.parametrize("fault", [*OUTAGES, "bad_key", "403", "404"])
async def test_an_outage_costs_one_request_and_later_calls_none(gemini_stand_in, fault):
    gemini_stand_in.fault = fault
    async with aclosing(Model(Gemini("key", MODEL, gemini_stand_in.url), seconds=1)) as gemini:
        for _ in range(3):
            with pytest.raises(NoAnswerError):
                await ask(gemini)
        assert not gemini.up
    assert len(gemini_stand_in.calls) == 1


@pytest.mark.parametrize("fault", [*BAD_ANSWERS, "400"])
async def test_one_messages_failure_is_no_outage(gemini, gemini_stand_in, fault):
    gemini_stand_in.fault = fault
    with capture_logs() as logs, pytest.raises(NoAnswerError):
        await ask(gemini, [Image("image/png", b"broken")])
    assert gemini.up
    assert [entry["event"] for entry in logs].count("model call failed") == 1
    assert "private" not in str(logs)


async def test_gemini_is_tried_again_after_a_rest(gemini_stand_in):
    async with aclosing(
        Model(Gemini("key", MODEL, gemini_stand_in.url), 9, rest_seconds=0)
    ) as gemini:
        gemini_stand_in.fault = "503"
        with pytest.raises(NoAnswerError):
            await ask(gemini)
        gemini_stand_in.fault = None
        await ask(gemini)
        assert gemini.up


async def test_a_probe_names_the_remedy_and_notices_recovery(gemini, gemini_stand_in):
    gemini_stand_in.fault = "404"
    assert not await gemini.probe()
    assert "TELLONCE_MODEL" in gemini.outage
    gemini_stand_in.fault = None
    assert await gemini.probe()
    assert gemini.outage is None


async def test_a_turns_calls_share_one_budget_across_tasks(gemini, gemini_stand_in):
    gemini_stand_in.fault = "hang"
    with gemini.turn_budget(0.2):
        with pytest.raises(NoAnswerError, match="in time"):
            await asyncio.create_task(ask(gemini))
        gemini_stand_in.fault = None
        with pytest.raises(NoAnswerError, match="used up its time"):
            await asyncio.create_task(ask(gemini))
    with gemini.turn_budget():
        assert await ask(gemini) == Word(word="")


async def test_calls_and_tokens_are_counted(gemini):
    calls = count("tellonce_model_calls_total", schema="Word", outcome="ok")
    tokens = count("tellonce_model_tokens_total", direction="input")
    await ask(gemini)
    assert count("tellonce_model_calls_total", schema="Word", outcome="ok") == calls + 1
    assert count("tellonce_model_tokens_total", direction="input") == tokens + 100
