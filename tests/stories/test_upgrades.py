"""What each release stored opens whole in this one, its paused review included.

Before a release, add its data to `releases/`, and never change an earlier file:

    SNAPSHOT=0.2.0 .venv/bin/pytest tests/stories/test_upgrades.py -k snapshot

That writes its rows to `0.2.0.json`, and a backup and the Slack messages that go with it to
`0.2.0/`. With SNAPSHOT_HOME set to a new folder, the home that was backed up stays there.
"""

import asyncio
import json
import os
import shutil
from contextlib import asynccontextmanager
from datetime import datetime
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from psycopg.types.json import Jsonb

from bot.embedded.postgres import running_postgres
from bot.resources import open_hindsight
from bot.sandbox import LocalSlack
from bot.settings import Settings
from kb import migrate
from kb.db import connect, fetch_column, fetch_value
from tests.support.commands import tellonce
from tests.support.desk import act, board_card
from tests.support.history import bot_messages, change_line, history, in_hindsight, posts_saying
from tests.support.servers import administer, wait_for_hindsight
from tests.support.shop import WIFI, Shop, reference_in

RELEASES = Path(__file__).with_name("releases")
THREAT = "The laptop screen flickers again, and you'll hear from my lawyer."
HAZARD = "There is smoke coming out of my monitor, in the boathouse."
_MESSAGE_FIELDS = ("text", "thread_ts", "blocks", "metadata")
_TABLES = """
    SELECT tablename FROM pg_tables WHERE schemaname = 'public'
        AND tablename !~ '^procrastinate|migrations$|^reader'
"""


async def write_the_story(shop):
    await shop.publish(WIFI)
    await shop.repaired(shop.ann, "My laptop screen is flickering.", "Replaced the display cable.")
    await shop.ask(shop.ben, "The wifi on my laptop drops every few minutes")
    await shop.ask(shop.ann, THREAT)


async def leave_buttons_waiting(shop):
    """Ann's review, Ben's fix, Cat's ticket and request to forget, and a draft for Eve."""
    await write_the_story(shop)
    await shop.ask(shop.cat, HAZARD)
    await change_line(shop.cat, await history(shop, shop.cat), "boathouse", "Forget this")
    shop.eve.say(shop.partners, "The printer jams on every page.")
    await shop.settled(memory=True)


@asynccontextmanager
async def shop_at(home, slack, hindsight):
    """A shop, not yet open, on the embedded database of this home."""
    async with running_postgres(Settings(home=home)) as postgres:
        url = await postgres.create_database("tellonce")
        await migrate.migrate(url)
        async with connect(url) as db:
            shop = Shop(slack, db, hindsight)
            shop.postgres = postgres
            try:
                yield shop
            finally:
                await shop.close()


async def open_with_drafts(shop):
    await shop.open(staff_channel=shop.staff_room.id, draft_channels=[shop.partners.id])


if "SNAPSHOT" in os.environ:

    async def test_snapshot_of_a_home(tmp_path):
        home = Path(os.environ.get("SNAPSHOT_HOME", tmp_path / "home"))
        folder = RELEASES / os.environ["SNAPSHOT"]
        folder.mkdir()
        async with LocalSlack() as slack, open_hindsight(Settings(home=home)) as hindsight:
            await wait_for_hindsight(hindsight)
            async with shop_at(home, slack, hindsight) as shop:
                await open_with_drafts(shop)
                await leave_buttons_waiting(shop)
        messages = [
            {"channel": channel.id, "ts": ts, "author": message.author.id}
            | {name: getattr(message, name) for name in _MESSAGE_FIELDS}
            for channel in slack.channels.values()
            for ts, message in channel.by_ts.items()
        ]
        workspace = {"taken_at": slack.clock.now().isoformat(), "messages": messages}
        (folder / "slack.json").write_text(json.dumps(workspace, indent=1))
        saved = await asyncio.to_thread(
            tellonce, "backup", folder / "backup.zip", TELLONCE_HOME=home
        )
        assert saved.exit_code == 0

    async def test_snapshot(shop):
        await write_the_story(shop)
        await shop.close()
        async with shop.db.connection() as conn:
            rows = {
                table: await fetch_value(conn, f"SELECT json_agg(t) FROM {table} t")
                for table in await tables_in_dependency_order(conn)
            }
        release = {
            "migrations": sorted(each.name for each in migrate.MIGRATIONS.glob("*.sql")),
            "taken_at": shop.slack.clock.now().isoformat(),
            "rows": {table: found for table, found in rows.items() if found},
        }
        assert release["rows"]["checkpoints"]
        (RELEASES / f"{os.environ['SNAPSHOT']}.json").write_text(json.dumps(release, indent=1))


async def tables_in_dependency_order(conn):
    needs = {table: set() for table in await fetch_column(conn, _TABLES)}
    keys = "SELECT ARRAY[conrelid::regclass::text, confrelid::regclass::text] FROM pg_constraint"
    for table, parent in await fetch_column(conn, f"{keys} WHERE contype = 'f'"):
        if table in needs and parent != table:
            needs[table].add(parent)
    return list(TopologicalSorter(needs).static_order())


async def load(conn, table, rows):
    stored = await fetch_column(
        conn,
        "SELECT quote_ident(attname) FROM pg_attribute "
        "WHERE attrelid = %s::regclass AND attname = ANY(%s) AND attgenerated = ''",
        [table, list(rows[0])],
    )
    await conn.execute(f"DELETE FROM {table}")
    await conn.execute(
        f"INSERT INTO {table} ({', '.join(stored)}) OVERRIDING SYSTEM VALUE "
        f"SELECT {', '.join(stored)} FROM jsonb_populate_recordset(NULL::{table}, %s)",
        [Jsonb(rows)],
    )


@pytest.fixture(params=sorted(RELEASES.glob("*.json")), ids=lambda file: file.stem)
async def release(request, postgres, tmp_path):
    """A database as that release left it."""
    release, name = json.loads(request.param.read_text()), f"upgrade_{os.getpid()}"
    for migration in release["migrations"]:
        shutil.copy(migrate.MIGRATIONS / migration, tmp_path)
    url = await postgres.create_database(name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(migrate, "MIGRATIONS", tmp_path)
        await migrate.migrate(url)
    async with connect(url) as db:
        async with db.connection() as conn:
            for table, rows in release["rows"].items():
                await load(conn, table, rows)
            await conn.execute("SELECT setval(oid, 1000) FROM pg_class WHERE relkind = 'S'")
        yield release | {"db": db}
    administer(postgres, f"DROP DATABASE {name} WITH (FORCE)")


async def test_a_paused_review_resumes_and_nothing_is_forgotten(release, hindsight):
    [draft] = [reply for reply in release["rows"]["replies"] if reply["status"] == "draft"]
    async with LocalSlack(start=datetime.fromisoformat(release["taken_at"])) as slack:
        shop = Shop(slack, release["db"], hindsight)
        with slack.delivery.outage(), pytest.MonkeyPatch.context() as patch:
            patch.setattr(slack.clock, "stamp", lambda: draft["thread_ts"])
            complaint = shop.ann.say(shop.help, THREAT)
        await shop.open()
        try:
            shop.sue.open_home()
            await shop.sue.click(await slack.wait_for(lambda: shop.sue.home), "Approve")
            approved = await slack.reply_to(complaint)
            await shop.later(days=1)
            failed_fix = await shop.ask(shop.ben, "My laptop's wifi is dropping again")
            new = await shop.ask(shop.cat, "The wifi on my laptop drops every few minutes")
        finally:
            await shop.close()

    assert "Replaced the display cable" in approved.words
    assert WIFI.title in failed_fix.words
    assert reference_in(failed_fix) not in [
        each["reference"] for each in release["rows"]["tickets"]
    ]
    assert WIFI.fix in new.words


def put_back(slack, messages):
    for person in list(slack.users.values()):
        slack.dm(person)
    with slack.delivery.outage(), pytest.MonkeyPatch.context() as patch:
        for each in messages:
            patch.setattr(slack.clock, "stamp", lambda ts=each["ts"]: ts)
            fields = {name: each[name] for name in _MESSAGE_FIELDS}
            slack.post(slack.channels[each["channel"]], slack.users[each["author"]], **fields)


@pytest.fixture(params=sorted(RELEASES.glob("*/backup.zip")), ids=lambda file: file.parent.name)
async def restored(request, hindsight, tmp_path):
    """That release's backup in a new home, and Slack as that release left it."""
    backup, home = request.param, tmp_path / "home"
    workspace = json.loads(backup.with_name("slack.json").read_text())
    done = await asyncio.to_thread(tellonce, "restore", backup, TELLONCE_HOME=home)
    assert done.exit_code == 0, done.stderr
    async with (
        LocalSlack(start=datetime.fromisoformat(workspace["taken_at"])) as slack,
        shop_at(home, slack, hindsight) as shop,
    ):
        put_back(slack, workspace["messages"])
        await open_with_drafts(shop)
        await shop.settled()
        assert sum(len(each.by_ts) for each in slack.channels.values()) == len(
            workspace["messages"]
        ), "it said something again"
        yield shop
        assert slack.refusals == []


def last_from(person, channel):
    return [each for each in channel.timeline if each.author is person][-1]


def staff_post(shop, button, *words):
    posts = [each for each in shop.slack.posts(shop.staff_room) if button in each.buttons]
    [post] = [each for each in posts if all(word in each.words for word in words)]
    return post


async def test_a_backup_restores_with_its_memory_and_its_paused_review(restored):
    shop, complaint = restored, last_from(restored.ann, restored.help)
    prompt, card = shop.with_button(complaint, "Approve"), staff_post(shop, "Details", "Legal")
    assert await in_hindsight(shop.postgres, "display cable")

    await shop.sue.click(prompt, "Details")
    assert "Legal threat" in shop.sue.modal.words
    await shop.sue.dismiss()
    await act(shop, shop.sue, prompt, "Approve")

    holding, _, approved = shop.slack.replies(complaint)
    assert "Replaced the display cable" in approved.words
    assert f"escalated {reference_in(holding)}" in approved.words
    assert prompt.buttons == card.buttons == []


async def test_buttons_that_a_release_posted_still_work(restored):
    shop, slack, sue = restored, restored.slack, restored.sue
    as_posted = {each: each.snapshot() for each in bot_messages(slack)}

    async def press(person, message, button, answers=None):
        assert await act(shop, person, as_posted[message], button, answers) == {}

    fix = shop.with_button(last_from(shop.ben, shop.help), "Still broken")
    await press(shop.ben, fix, "Still broken")
    assert (fix.buttons, "I've opened TKT-" in slack.replies(fix)[-1].words) == ([], True)

    draft = staff_post(shop, "Edit")
    await press(sue, draft, "Approve")
    [sent] = slack.replies(last_from(shop.eve, shop.partners))
    assert draft.buttons == []

    card = board_card(shop, reference_in(sent))
    await press(sue, card, "Take")
    await press(sue, card, "Reassign", {"New owner": shop.tia.id})
    await press(sue, card, "Change priority", {"Priority": "Urgent"})
    await press(sue, card, "Change category", {"Category": "Power"})
    await press(sue, card, "Add note", {"Staff note": "Worn rollers"})
    await press(sue, card, "Set stage", {"Stage": "Waiting for parts"})
    for shown in (shop.tia.mention, "Urgent", "Power", "Worn rollers", "waiting for parts"):
        assert shown in card.words
    await press(sue, card, "Close", {"What to tell the customer": "Fitted new rollers."})
    assert "Fitted new rollers." in slack.replies(sent)[-1].words
    await press(sue, card, "Retract a reply", {})
    assert posts_saying(slack, "Fitted new rollers.") == []

    [request] = [m for m in slack.posts(shop.staff_room) if m.buttons == ["Approve", "Reject"]]
    await press(sue, request, "Approve")
    assert "has been made" in shop.cat.dms[-1].words
    assert posts_saying(slack, "boathouse") == []

    await press(sue, staff_post(shop, "Details", "Safety hazard"), "Reject")
    assert "A person will follow up" in slack.replies(last_from(shop.cat, shop.help))[-1].words

    await press(sue, staff_post(shop, "Reopen", "display cable"), "Reopen")
    assert "came back as" in sue.ephemerals[-1].words
