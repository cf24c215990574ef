"""The week's figures: from the command, on its page, and posted to staff."""

import asyncio
import json
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.sandbox import LocalSlack
from tests.support.commands import refusal, tellonce
from tests.support.shop import WIFI, Shop, reference_in

TUESDAY = datetime(2025, 3, 4, 10, tzinfo=UTC)


@pytest.fixture
async def shop(db, hindsight):
    async with LocalSlack(TUESDAY) as slack:
        shop = await Shop(slack, db, hindsight).open()
        yield shop
        await shop.close()
        assert slack.refusals == []


async def run(shop, *args):
    return await asyncio.to_thread(tellonce, *args, DATABASE_URL=shop.db.url)


def weekly_posts(shop):
    return [each for each in shop.sue.dms if "Support from" in each.words]


async def test_a_week_is_counted_honestly_and_posted_once(shop, tmp_path):
    sheet, page = tmp_path / "past.csv", tmp_path / "week.html"
    sheet.write_text("text,date,resolution\nPrinter jams,2025-03-04,Cleaned it\n")
    await run(shop, "tickets", "import", sheet)
    await shop.publish(replace(WIFI, title="Wi-Fi keeps dropping <script>"))
    ann, ben, cat, eve = shop.ann, shop.ben, shop.cat, shop.eve
    fixes = [await shop.ask(each, "my laptop keeps losing wifi") for each in (ann, ben, cat)]
    await ann.click(fixes[0], "That fixed it")
    await shop.later(hours=24)
    await ben.click(fixes[1], "Still broken")
    jam = reference_in(
        await shop.ask(eve, "The printer has a paper jam, says Zebra.", shop.partners)
    )
    await shop.ask(ann, "My printer keeps jamming.")
    await shop.later(hours=3)
    await shop.close_ticket(jam, "Cleaned the rollers.")
    await shop.later(hours=24)
    await shop.ask(eve, "The printer is jamming again. I will call my lawyer.", shop.partners)
    await shop.tick()

    result = await run(shop, "report", "--week", "2025-W10", "--json", "--html", page)
    week = json.loads(result.stdout)
    assert [week[key] for key in ("cases", "confirmed", "unconfirmed", "ticketed")] == [5, 1, 1, 3]
    assert [day["ticketed"] for day in week["days"]] == [0, 1, 2, 0, 0, 0, 0]
    assert week["reports"] == {"total": 7, "repeats": 2}
    assert week["first_reply"]["count"] == 5
    assert round(week["resolution"]["median"] / 3600) == 3
    assert week["waiting_reviews"]["count"] == 1
    assert [(each["given"], each["failed"]) for each in week["failing_articles"]] == [(3, 1)]
    assert [each["fault"] for each in week["failed_repairs"]] == ["paper jam"]
    assert [(each["fault"], each["cases"]) for each in week["without_article"]] == [
        ("paper jam", 2)
    ]
    html = page.read_text()
    assert "<svg" in html
    assert "&lt;script&gt;" in html
    assert "<script" not in html
    assert "//" not in html
    text = await run(shop, "report", "--week", "2025-03-09", "--html", page)
    assert "Printer: paper jam" in text.stdout

    await shop.later(days=4)  # Monday afternoon, and the installation's seventh day
    await shop.tick()
    assert weekly_posts(shop) == []
    await shop.later(days=1)
    await shop.tick()
    await shop.open()
    await shop.tick()
    [post] = weekly_posts(shop)
    assert "3 Mar to 9 Mar 2025" in post.words
    assert "Printer: paper jam" in post.words
    assert not [trace for trace in ("Zebra", "TKT-", "<@") if trace in post.words]


def test_an_empty_week_gets_a_page_under_a_default_name(database_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    week = json.loads(tellonce("report", "--json", DATABASE_URL=database_url).stdout)
    assert (week["cases"], week["repeat_rate"]) == (0, None)
    assert "None this week" in Path(f"tellonce-report-{week['week']['first_day']}.html").read_text()


@pytest.mark.parametrize("week", ["soon", "2025-W54", "2025-02-30", "03/04/2025", "9999-12-31", ""])
def test_a_malformed_week_is_refused(week):
    assert "--week" in refusal(tellonce("report", "--week", week))


def test_a_page_that_cannot_be_written_is_refused(database_url, tmp_path):
    result = tellonce("report", "--html", tmp_path / "no" / "week.html", DATABASE_URL=database_url)
    assert "cannot be written" in refusal(result)
