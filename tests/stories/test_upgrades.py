"""What each release stored opens whole in this one, its paused review included.

Before a release, add its data to `releases/`, and never change an earlier file:

    SNAPSHOT=0.2.0 .venv/bin/pytest tests/stories/test_upgrades.py -k snapshot
"""

import json
import os
import shutil
from datetime import datetime
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from psycopg.types.json import Jsonb

from bot.sandbox import LocalSlack
from kb import migrate
from kb.db import connect, fetch_column, fetch_value
from tests.support.servers import administer
from tests.support.shop import WIFI, Shop, reference_in

RELEASES = Path(__file__).with_name("releases")
THREAT = "The laptop screen flickers again, and you'll hear from my lawyer."
_TABLES = """
    SELECT tablename FROM pg_tables WHERE schemaname = 'public'
        AND tablename !~ '^procrastinate|migrations$|^reader'
"""


async def write_the_story(shop):
    await shop.publish(WIFI)
    await shop.repaired(shop.ann, "My laptop screen is flickering.", "Replaced the display cable.")
    await shop.ask(shop.ben, "The wifi on my laptop drops every few minutes")
    await shop.ask(shop.ann, THREAT)


if "SNAPSHOT" in os.environ:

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
