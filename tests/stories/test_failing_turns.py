"""Turns that are interrupted, fail, hang or take their process with them."""

import asyncio
from itertools import count

import psycopg
import pytest
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver

from bot.worker import queue, turns
from graph import workflow
from graph.desk import reviews as desk
from graph.engines.local.engine import LocalEngine
from graph.turn import openings
from tests.support.faults import FLICKER, HAZARD, JAM, THREAT, metric, shorten_waits
from tests.support.shop import reference_in
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    shorten_waits(monkeypatch)


def before(monkeypatch, owner, name, mishap):
    """Has `mishap` see the arguments of every call to an async function, before it runs."""
    real = getattr(owner, name)

    async def preceded(*args, **kwargs):
        await mishap(*args)
        return await real(*args, **kwargs)

    monkeypatch.setattr(owner, name, preceded)


class Crash:
    """From one write on, a job stores nothing more, as if its process had died there."""

    def __init__(self):
        self.arm(None)

    def arm(self, at):
        self.at, self.passed, self.struck = at, 0, False

    async def point(self, *_):
        self.passed += 1
        if self.at is not None and self.passed > self.at:
            self.struck = True
            raise psycopg.OperationalError

    async def new_job(self, *_):
        if self.struck:
            self.at = None


async def test_a_held_turn_and_its_resumption_survive_a_crash_at_every_write(
    closed_shop, monkeypatch
):
    crash = Crash()
    for write in ("aput", "aput_writes"):
        before(monkeypatch, AsyncPostgresSaver, write, crash.point)
    for owner, step in ((desk, "open_review"), (desk, "conclude"), (workflow.Workflow, "_pause")):
        before(monkeypatch, owner, step, crash.point)
    before(monkeypatch, turns.Turns, "run", crash.new_job)
    shop = await closed_shop.open(outbreak_customers=1000)

    for at in count():
        crash.arm(at)
        complaint = shop.slack.add_user("New").say(shop.help, THREAT)
        await shop.settled()
        holding, prompt = shop.slack.replies(complaint)
        struck_before_the_pause = crash.struck

        crash.arm(at)
        await shop.sue.click(prompt, "Approve")
        await shop.settled()
        _, _, approved = shop.slack.replies(complaint)
        assert f"escalated {reference_in(holding)}" in approved.words
        assert prompt.buttons == []
        assert len(await shop.tickets()) == at + 1
        if not (struck_before_the_pause or crash.struck):
            break

    assert at >= 8
    await shop.tick()
    assert await shop.rows("SELECT * FROM checkpoints") == []


@pytest.mark.parametrize("mishap", ["raises", "hangs"])
async def test_a_turn_that_keeps_failing_goes_to_a_person_and_blocks_nobody(
    closed_shop, monkeypatch, mishap
):
    others_are_served = asyncio.Event()

    async def choke(state):
        if "cursed" in state["contact"].lead.text:
            await others_are_served.wait()
            if mishap == "hangs":
                await asyncio.Future()
            raise psycopg.errors.ProgramLimitExceeded  # an OperationalError, yet no outage

    before(monkeypatch, workflow, "link", choke)
    monkeypatch.setattr(turns, "TURN_SECONDS", 1.5 if mishap == "hangs" else 30)
    shop = await closed_shop.open()
    handed_over = await metric(shop.url, "tellonce_routes_total", route="handed_over")

    cursed = shop.ann.say(shop.help, "My cursed laptop screen is flickering.")
    later = shop.ann.say(shop.ann.dm, JAM)
    await shop.slack.reply_to(shop.ben.say(shop.help, JAM))
    others_are_served.set()
    await shop.settled()

    [reply], [_] = shop.slack.replies(cursed), shop.slack.replies(later)
    assert "A person will follow up" in reply.words
    reference = reference_in(reply)
    assert "cursed laptop" in shop.card(await shop.owner_of(reference), reference).words
    assert await metric(shop.url, "tellonce_routes_total", route="handed_over") > handed_over


async def test_a_failing_turn_keeps_its_hazard_and_a_failing_edit_its_ticket(
    closed_shop, monkeypatch
):
    async def fail(*_):
        raise RuntimeError

    before(monkeypatch, workflow, "link", fail)
    shop = await closed_shop.open()

    advice = await shop.ask(shop.ann, HAZARD)
    assert advice.words.startswith("Stop using")
    await shop.sue.click(next(m for m in shop.sue.dms if "Approve" in m.buttons), "Approve")
    await shop.settled()
    assert f"escalated {reference_in(advice)}" in shop.slack.replies(advice)[-1].words

    before(monkeypatch, LocalEngine, "read", fail)
    complaint = shop.ben.say(shop.help, FLICKER)
    await shop.settled()
    shop.ben.edit(complaint, "My laptop screen is flickering and pink.")
    await shop.settled()
    assert [ticket["priority"] for ticket in await shop.tickets()] == ["urgent", "high"]


async def test_a_turn_that_kills_its_process_every_time_goes_to_a_person(closed_shop, monkeypatch):
    dying = asyncio.Queue()

    async def die(state):
        if "cursed" in state["contact"].lead.text:
            dying.put_nowait(None)
            await asyncio.Future()

    before(monkeypatch, workflow, "link", die)
    monkeypatch.setattr("bot.worker.process._TURNS_GRACE_SECONDS", 0)
    shop = await closed_shop.open()

    cursed = shop.ann.say(shop.help, "My cursed laptop screen is flickering.")
    for _ in range(turns.ATTEMPTS):
        await dying.get()
        await shop.rows("UPDATE procrastinate_jobs SET worker_id = NULL RETURNING id")
        await queue.restart_stalled(shop.db)

    assert "A person will follow up" in (await shop.slack.reply_to(cursed)).words


async def test_a_woken_worker_cannot_finish_the_job_that_replaced_its_own(shop, monkeypatch):
    frozen, thawed = asyncio.Event(), asyncio.Event()
    look = turns.Turns._waiting

    async def freeze_on_finding_nothing(self, user_id):
        waiting = await look(self, user_id)
        if not waiting and not frozen.is_set():
            frozen.set()
            await thawed.wait()
        return waiting

    monkeypatch.setattr(turns.Turns, "_waiting", freeze_on_finding_nothing)
    shop.ann.say(shop.help, FLICKER)
    await frozen.wait()
    async with shop.db.transaction() as conn:
        await conn.execute("UPDATE procrastinate_jobs SET worker_id = NULL")
        await queue.jobs.replace_stalled(conn, 60, 60, 0)
        await conn.execute("UPDATE procrastinate_jobs SET scheduled_at = 'infinity'")
    second = shop.ann.say(shop.ann.dm, JAM)
    await shop.slack.delivered()
    thawed.set()
    await eventually(
        lambda: not any("process job turns" in t.get_name() for t in asyncio.all_tasks())
    )
    await shop.rows("UPDATE procrastinate_jobs SET scheduled_at = NULL RETURNING id")

    await shop.slack.reply_to(second)


async def test_a_review_whose_turn_keeps_failing_goes_on_without_it(closed_shop, monkeypatch):
    async def fail(*_):
        raise RuntimeError

    shop = await closed_shop.open()
    before(monkeypatch, workflow.Workflow, "resume", fail)

    def card():
        return next(each for each in shop.sue.dms if "Approve" in each.buttons)

    with monkeypatch.context() as patch:
        before(patch, openings, "compose", fail)
        holding = await shop.ask(shop.ann, THREAT)
    await shop.sue.click(card(), "Approve")
    await shop.settled()
    _, approved = shop.slack.replies(holding)
    assert f"escalated {reference_in(holding)}" in approved.words

    holding = await shop.ask(shop.ben, THREAT)
    before(monkeypatch, desk, "conclude", fail)
    await shop.sue.click(shop.with_button(holding, "Approve"), "Approve")
    assert "TKT-" in (await shop.ask(shop.ben, JAM)).words
    assert any(
        f"{reference_in(holding)} could not be carried out" in each.words for each in shop.sue.dms
    )


async def test_a_hazard_that_is_handed_to_staff_alerts_as_any_hazard_does(closed_shop, monkeypatch):
    async def fail(state):
        if state["contact"].text != JAM:
            raise RuntimeError

    before(monkeypatch, workflow, "link", fail)
    shop = await closed_shop.open()
    opened = await shop.ask(shop.ben, JAM)
    await shop.later(minutes=5)

    new = await shop.ask(shop.ann, HAZARD)
    shop.ben.edit(shop.help.by_ts[opened.thread_ts], "There is smoke coming out of the printer!")
    known = await shop.slack.reply_to(opened)
    for advice in (new, known):
        assert advice.words.startswith("Stop using")
        assert "A person will follow up" in advice.words
    await shop.later(minutes=16)
    await shop.tick()

    alerts = [each for each in shop.sue.dms if "Nobody has taken the safety hazard" in each.words]
    assert sorted(map(reference_in, alerts)) == [reference_in(opened), reference_in(new)]
    assert await shop.column("SELECT hold FROM cases") == ["safety", "safety"]


async def test_a_follow_up_that_is_handed_to_staff_continues_its_ticket(closed_shop, monkeypatch):
    async def fail(state):
        if state["contact"].in_thread:
            raise RuntimeError

    before(monkeypatch, workflow, "link", fail)
    shop = await closed_shop.open()
    opened = await shop.ask(shop.ben, JAM)

    handed_over = await shop.answer(shop.ben, opened, "It is the one by the stairs")

    assert reference_in(handed_over) == reference_in(opened)
    assert "by the stairs" in shop.tom.dms[-1].words
