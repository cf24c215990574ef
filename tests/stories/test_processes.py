"""Real `tellonce` processes: killed, stopped, split as in the Procfile, and restored."""

import asyncio
import shlex
import signal
import socket
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from bench.processes import Process
from bot.embedded.server import Server
from tests.support.api import TOKEN, client_of
from tests.support.commands import tellonce
from tests.support.faults import FLICKER, JAM, THREAT, in_thread, readiness
from tests.support.outside import as_environment
from tests.support.servers import administer
from tests.support.shop import reference_in
from tests.support.waiting import eventually
from tests.support.webhooks import WebhookReceiver

PROCFILE = Path(__file__).parents[2] / "Procfile"


def postgres_of(home):
    return Server("postgres", home, signal.SIGINT)


async def prompt_for(slack, complaint):
    return await slack.wait_for(
        lambda: next((each for each in slack.replies(complaint) if each.buttons), None)
    )


async def test_work_outlives_a_kill_a_stop_and_a_move_to_a_new_home(
    closed_shop, gemini_stand_in, tmp_path
):
    shop, slack = closed_shop, closed_shop.slack
    old, new = (
        shop.environment() | {"DATABASE_URL": "", "TELLONCE_HOME": str(tmp_path / name)}
        for name in ("old", "new")
    )
    gemini = {"GOOGLE_API_KEY": "test-key", "GEMINI_BASE_URL": gemini_stand_in.url}
    postgres = postgres_of(tmp_path / "old")

    async with postgres_cleared_away(tmp_path), AsyncExitStack() as stack:
        killed, stopped, restored = [
            await stack.enter_async_context(Process(environment, tmp_path))
            for environment in (old | gemini, old, new)
        ]
        await killed.start(slack)
        unanswered = slack.faults.gate("chat.postMessage", after_work=True, when=in_thread)
        half_posted = shop.ann.say(shop.help, FLICKER)
        await unanswered.reached.wait()
        gemini_stand_in.fault = "hang"
        half_judged = shop.ben.say(shop.help, THREAT)
        await eventually(lambda: "lawyer" in gemini_stand_in.calls[-1].text)
        await killed.stop(signal.SIGKILL)
        leftover = postgres.pid
        with slack.delivery.outage():
            unheard = shop.cat.say(shop.help, JAM)

        await stopped.start(slack)
        assert postgres.pid == leftover
        prompt = await prompt_for(slack, half_judged)
        await slack.wait_for(lambda: slack.calls_to("chat.update"))  # the half-posted one is found
        last = shop.ann.say(shop.ann.dm, JAM)
        await slack.delivered()
        assert await stopped.stop(signal.SIGTERM) == 0
        assert [len(slack.replies(each)) for each in (half_posted, unheard, last)] == [1, 1, 1]
        assert not postgres.is_running

        for command, environment in (("backup", old), ("restore", new)):
            done = await asyncio.to_thread(tellonce, command, tmp_path / "saved.zip", **environment)
            assert done.exit_code == 0
        await restored.start(slack)
        await shop.sue.click(prompt, "Approve")
        approved = await slack.reply_to(prompt)
        assert await restored.stop(signal.SIGTERM) == 0

    holding = slack.replies(half_judged)[0]
    assert slack.replies(half_judged) == [holding, prompt, approved]
    assert f"escalated {reference_in(holding)}" in approved.words
    assert [len(slack.replies(each)) for each in (half_posted, unheard, last)] == [1, 1, 1]


async def test_a_script_gets_both_webhooks_of_its_ticket_across_a_kill(closed_shop, tmp_path):
    async with WebhookReceiver() as receiver:
        settings = as_environment(receiver.settings | {"api_token": TOKEN})
        async with Process(closed_shop.environment() | settings, tmp_path) as bot:
            await bot.start(closed_shop.slack)
            api = client_of(f"http://127.0.0.1:{bot.port}")
            receiver.fail("receive", "hang")
            _, opened = await api(
                "POST", "/tickets", {"customer": closed_shop.ann.id, "text": FLICKER}
            )
            repair = {"outcome": "fixed", "message": "We replaced the cable."}
            _, closed = await api("POST", f"/tickets/{opened['reference']}/close", repair)
            await eventually(lambda: receiver.faults_dealt)
            await bot.stop(signal.SIGKILL)
            assert receiver.events == []

            await bot.start(closed_shop.slack)
            await eventually(lambda: len(receiver.events) == 2, timeout=60)

    assert [(each["type"], each["data"]) for each in receiver.events] == [
        ("ticket.opened", opened),
        ("ticket.closed", closed),
    ]


@asynccontextmanager
async def postgres_cleared_away(folder):
    """Should the test fail, the last user out stops what its killed processes left."""
    try:
        yield
    finally:
        for name in ("old", "new"):
            async with postgres_of(folder / name).shared():
                pass


@pytest.fixture
def outside_database(postgres):
    """As docs/operations.md has it: a plain role owns it, and a superuser added pgvector."""
    name = f"plain_{uuid4().hex}"
    administer(postgres, f"CREATE ROLE {name} LOGIN PASSWORD '{name}'")
    administer(postgres, f"CREATE DATABASE {name} OWNER {name}")
    with psycopg.connect(postgres.url(name)) as conn:
        conn.execute("CREATE EXTENSION vector")
    yield make_conninfo(postgres.url(name), user=name, password=name)
    administer(postgres, f"DROP DATABASE {name} WITH (FORCE)")
    administer(postgres, f"DROP ROLE {name}")


async def test_the_procfile_works_as_written_without_a_superuser(
    closed_shop, outside_database, tmp_path
):
    shop, slack = closed_shop, closed_shop.slack
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    environment = shop.environment() | {"DATABASE_URL": outside_database, "PORT": str(port)}
    lines = dict(line.split(": ", 1) for line in PROCFILE.read_text().splitlines())
    release, web, worker = (
        Process(environment, tmp_path, shlex.split(lines[name]))
        for name in ("release", "web", "worker")
    )

    async with release, web, worker:
        assert await release.run() == 0
        await asyncio.gather(web.start(slack), worker.start())
        assert (await readiness(f"http://127.0.0.1:{port}"))["memory"] == "up"
        prompt = await prompt_for(slack, shop.ann.say(shop.help, THREAT))
        await shop.sue.click(prompt, "Approve")
        assert "escalated" in (await slack.reply_to(prompt)).words
        assert await asyncio.gather(web.stop(), worker.stop()) == [0, 0]

    assert not [line for line in web.log + worker.log if '"level": "error"' in line]
