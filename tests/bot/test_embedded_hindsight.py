"""A second Hindsight, on a restored backup of the session's, with a Gemini that is down."""

import json
import os
import re
import signal
import uuid
from contextlib import aclosing

import pytest
from hindsight_client import Hindsight
from hindsight_client_api.exceptions import ServiceException, UnauthorizedException

from bot.embedded.backups import back_up, restore
from bot.embedded.server import Server
from bot.resources import open_database, open_hindsight
from bot.settings import Settings
from graph.memory.hindsight import Memory
from tests.support.endpoint import EndpointStandIn
from tests.support.gemini import GeminiStandIn
from tests.support.history import an_entry
from tests.support.servers import held_open, hindsight_is_up, run, wait_for_hindsight
from tests.support.waiting import eventually

BANK = str(uuid.uuid4())
STORY = "The zebra-striped kettle leaks from its base."


def client(endpoint):
    return aclosing(Hindsight(endpoint.url, api_key=endpoint.api_key, max_attempts=1))


async def tell_story(endpoint):
    async with client(endpoint) as memory:
        await memory.acreate_bank(BANK, retain_extraction_mode="chunks", enable_observations=False)
        await memory.aretain(BANK, STORY)


async def recalled(endpoint):
    async with client(endpoint) as memory:
        return [hit.text for hit in (await memory.arecall(BANK, "leaking kettle")).results]


@pytest.fixture(scope="module")
def gemini():
    with GeminiStandIn() as stand_in:
        stand_in.fault = "403"
        yield stand_in


@pytest.fixture(scope="module")
def settings(tmp_path_factory, server_settings, hindsight, gemini):
    folder = tmp_path_factory.mktemp("restored")
    settings = Settings(home=folder / "home", google_api_key="key", gemini_base_url=gemini.url)
    run(tell_story(hindsight))
    run(back_up(server_settings, folder / "backup"))
    run(restore(settings, folder / "backup"))
    return settings


@pytest.fixture(scope="module")
def server(settings):
    return Server("hindsight", settings.home, signal.SIGTERM)


@pytest.fixture(scope="module")
def endpoint(settings, server, postgres):
    outside_database = settings.model_copy(update={"database_url": postgres.url("postgres")})
    with held_open(open_hindsight(outside_database)) as endpoint:
        assert not run(hindsight_is_up(endpoint)), "opening must not wait for the start"
        run(wait_for_hindsight(endpoint))
        yield endpoint
    assert not server.is_running


async def test_a_restored_home_remembers_while_gemini_is_down(endpoint):
    assert await recalled(endpoint) == [STORY]


async def test_it_wants_its_key(endpoint):
    async with aclosing(Hindsight(endpoint.url, api_key="guess")) as stranger:
        with pytest.raises(UnauthorizedException):
            await stranger.arecall(BANK, "kettle")


async def test_it_reflects_with_our_gemini_and_logs_a_failure_without_text(
    endpoint, server, gemini
):
    async with client(endpoint) as memory:
        with pytest.raises(ServiceException):
            await memory.areflect(BANK, "What about the zebra kettle?")

    assert {call.api_key for call in gemini.calls} == {"key"}
    log = server.log_file.read_text()
    assert "ClientError" in log
    assert "zebra" not in log
    assert "does not have permission" not in log


async def test_its_model_rewrites_no_memory_and_its_failure_is_no_outage(
    endpoint, gemini, monkeypatch
):
    customer, asked_before = uuid.uuid4(), len(gemini.calls)
    entry = an_entry(STORY)
    async with aclosing(Memory(endpoint.url, endpoint.api_key)) as memory:
        await memory.open_bank(customer)
        await memory.retain(customer, entry)
        assert await memory.recall(customer, "leaking kettle") == [entry.id]
        async with client(endpoint) as direct:
            [stored] = (await direct.arecall(str(customer), "kettle")).results
        assert (stored.text, len(gemini.calls)) == (STORY, asked_before)

        assert await memory.reflect(customer, "What leaks?") is None
        assert memory.up

        monkeypatch.setattr(gemini, "respond", reflecting("Their kettle leaks."))
        assert await memory.reflect(customer, "What leaks?") == "Their kettle leaks."


def reflecting(answer):
    """A model that runs each search that Hindsight demands, and then says that it is done."""

    def respond(call):
        request = call.body["contents"][-1]["parts"][-1]["text"]
        done = {"call": {"name": "done", "arguments": {"answer": answer}}}
        searches = re.search(r"Call `(?!done)", request)
        reply = {"query": "kettle", "reason": "To look."} if searches else done
        content = {"role": "model", "parts": [{"text": json.dumps(reply)}]}
        return 200, {"candidates": [{"content": content, "finishReason": "STOP"}]}

    return respond


async def test_a_database_only_command_leaves_it_running(endpoint, settings, server):
    pid = server.pid
    async with open_database(settings):
        pass

    assert server.pid == pid
    assert await recalled(endpoint) == [STORY]


async def test_it_comes_back_on_its_port_after_a_kill(endpoint, server):
    os.kill(server.pid, signal.SIGKILL)
    await eventually(lambda: is_down(endpoint))

    await wait_for_hindsight(endpoint)
    assert await recalled(endpoint) == [STORY]


async def test_it_reflects_with_an_endpoint_that_is_named_in_place_of_gemini(tmp_path):
    with EndpointStandIn() as model:
        model.fault = "403"
        settings = Settings(home=tmp_path, model_key="ours", **model.settings)
        async with open_hindsight(settings) as endpoint:
            await wait_for_hindsight(endpoint)
            await tell_story(endpoint)
            async with aclosing(Memory(endpoint.url, endpoint.api_key)) as memory:
                await memory.probe()
                assert await memory.reflect(BANK, "What leaks?") is None

    asked = {(call.path, call.api_key, call.body["model"]) for call in model.calls}
    assert asked == {("/v1/chat/completions", "ours", "stand-in")}


async def is_down(endpoint):
    return not await hindsight_is_up(endpoint)
