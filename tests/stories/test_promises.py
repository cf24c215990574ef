"""What staff promise is recorded, chased and told honestly. It is Tuesday 9 March, at 10:00."""

import asyncio
import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.app import serving
from bot.intake.sweep import Sweep
from bot.sandbox import LocalSlack
from kb.reports import figures
from tests.support.desk import act, home_of, set_mode, whispered
from tests.support.history import in_hindsight, marker, posts_saying, run, tables_holding
from tests.support.shop import Shop, reference_in

ZONE = ZoneInfo("America/New_York")
DESK = {
    "time_zone": ZONE.key,
    "business_days": "mon,tue,wed,thu,fri",
    "opens_at": "09:00",
    "closes_at": "17:00",
    "response_hours": (999,) * 4,
}
HINGE = "The hinge on my laptop has snapped."
THURSDAY = "I'll have it back to you by Thursday."


def march(day, hour, minute=0):
    return datetime(2027, 3, day, hour, minute, tzinfo=ZONE)


@pytest.fixture
async def shop(db, hindsight):
    async with LocalSlack(start=march(9, 10)) as slack:
        shop = await Shop(slack, db, hindsight).open(**DESK)
        yield shop
        await shop.close()
        assert slack.refusals == []


class Job:
    """Ann's ticket, with its owner and their card."""

    @classmethod
    async def raised(cls, shop, promise=None):
        job = cls()
        job.shop, job.opened = shop, await shop.ask(shop.ann, HINGE)
        job.reference = reference_in(job.opened)
        job.owner = await shop.owner_of(job.reference)
        job.card = shop.card(job.owner, job.reference)
        job.said = await job.write(promise) if promise else None
        return job

    async def write(self, words):
        message = self.owner.reply(self.opened, words)
        await self.shop.settled()
        return message

    async def press(self, button, answers=None, on=None):
        return await act(self.shop, self.owner, on or self.card, button, answers)

    async def news(self):
        self.shop.slack.clock.advance(timedelta(minutes=5))
        return await self.shop.ask(self.shop.ann, f"Any news on {self.reference}?")


def told(person, words):
    return [each for each in person.dms if words in each.text]


async def until(shop, moment):
    await shop.settled()
    shop.slack.clock.advance(moment - shop.slack.clock.now())
    await shop.tick()


async def listed(shop):
    tickets = json.loads((await run(shop, "tickets", "list", "--json")).stdout)
    return [promise for ticket in tickets for promise in ticket["promises"]]


async def states(shop):
    return [each["state"] for each in await listed(shop)]


async def test_on_thursday_morning_the_promiser_is_reminded_once(shop):
    job = await Job.raised(shop, f"{shop.ann.mention} Sorry about that. {THURSDAY}")
    [noted] = told(job.owner, "noted a promise")
    assert noted.buttons == ["Done", "Change", "Not a promise"]
    assert "Thursday 11 March" in noted.words
    assert THURSDAY in job.card.words
    assert shop.slack.replies(job.opened) == [job.opened]
    due = "2027-03-11T17:00:00-05:00"
    assert await listed(shop) == [{"text": THURSDAY, "due": due, "state": "open"}]
    assert "That is due by Thursday 11 March." in (await job.news()).words

    await until(shop, march(11, 8, 50))
    assert not told(job.owner, "Reminder")
    async with serving(shop.settings(**DESK), "worker", shop.slack.clock.now) as second:
        shop.slack.clock.advance(timedelta(minutes=15))
        await asyncio.gather(shop.service.tick(), second.tick())
        await shop.settled()
    [reminder] = told(job.owner, "Reminder")
    await job.press("Done", on=reminder)

    await until(shop, march(12, 12))
    assert (await states(shop), told(shop.sue, "missed")) == (["kept"], [])
    assert (noted.buttons, reminder.buttons) == ([], [])
    assert "promised" not in (await job.news()).words


async def test_a_short_promise_is_reminded_as_it_falls_due_and_then_missed(shop):
    job = await Job.raised(shop, "will call within 20 minutes")
    await until(shop, march(9, 10, 18))
    assert not told(job.owner, "Reminder")
    await until(shop, march(9, 10, 22))
    assert (len(told(job.owner, "Reminder")), told(shop.sue, "missed")) == (1, [])

    await until(shop, march(9, 10, 35))
    await shop.tick()

    [missed] = told(shop.sue, "A promise was missed")
    assert job.reference in missed.words
    assert "Overdue promise" in job.card.words
    assert "that has passed" in (await job.news()).words
    await job.press("Done")
    assert await states(shop) == ["missed"]


async def test_a_promise_for_a_closed_day_is_reminded_on_the_last_open_one(shop):
    job = await Job.raised(shop, "It will be delivered on Saturday.")
    await until(shop, march(12, 9, 5))
    assert told(job.owner, "Reminder")


async def test_a_new_date_is_sent_to_the_customer_with_one_click(shop):
    job = await Job.raised(shop, THURSDAY)
    assert list(await job.press("Change", {"By when": "yesterday"})) == ["By when"]
    assert await job.owner.submit({"By when": "Monday 3pm"}) == {}
    await shop.settled()
    assert shop.slack.replies(job.opened) == [job.opened]
    offer = told(job.owner, "noted a promise")[-1].snapshot()

    await job.press("Tell the customer", on=offer)
    await job.press("Tell the customer", on=offer)

    _, news = shop.slack.replies(job.opened)
    assert "now due by Monday 15 March at 15:00 EDT" in news.words
    assert "Thursday" not in news.words + (await job.news()).words
    assert "already" in whispered(job.owner)
    await until(shop, march(12, 12))
    assert (await states(shop), told(shop.sue, "missed")) == (["moved", "open"], [])


async def test_new_words_alone_keep_the_date(shop):
    job = await Job.raised(shop, THURSDAY)
    await job.press("Change", {})
    assert [each["text"] for each in await listed(shop)] == [THURSDAY]

    await job.press("Change", {"What is promised": "A new hinge"})

    [promise] = await listed(shop)
    assert (promise["text"], promise["due"][:10]) == ("A new hinge", "2027-03-11")


async def test_a_new_date_in_the_thread_replaces_only_the_same_deed(shop):
    job = await Job.raised(shop, THURSDAY)
    await job.write("I'll call you at 4pm.")
    await job.write("As I said, it will be ready on Thursday.")
    later = await job.write("Sorry, the part is late, so it'll be Monday now.")
    assert await states(shop) == ["moved", "open", "open"]

    job.owner.delete(later)
    await shop.settled()

    assert await states(shop) == ["open", "open"]


async def test_not_a_promise_stays_none_through_history_and_edits(shop):
    job = await Job.raised(shop, THURSDAY)
    [noted] = told(job.owner, "noted a promise")
    await act(shop, shop.ann, noted_in(shop.ann, noted), "Not a promise")
    assert await states(shop) == ["open"]

    await job.press("Not a promise", on=noted)
    await Sweep(shop.service.bot).threads()
    job.owner.edit(job.said, f"{THURSDAY} Thanks!")
    await until(shop, march(12, 12))

    assert await listed(shop) == []
    assert (noted.buttons, told(job.owner, "Reminder")) == ([], [])
    assert "Thursday" not in job.card.words


def noted_in(person, message):
    """As if they had been sent it."""
    copy = message.snapshot()
    copy.channel = person.dm
    return copy


async def test_an_edit_moves_it_and_a_deletion_takes_its_words_from_everywhere(shop, postgres):
    word = marker()
    job = await Job.raised(shop, THURSDAY)
    job.owner.edit(job.said, f"I'll have the {word} back to you by Thursday.")
    await shop.settled()
    assert (word in job.card.words, len(told(job.owner, "noted a promise"))) == (True, 1)
    job.owner.edit(job.said, f"I'll have the {word} back to you by Friday.")
    await shop.settled(memory=True)
    assert [each["due"][:10] for each in await listed(shop)] == ["2027-03-12"]
    news = await job.news()
    assert word in news.words

    job.owner.delete(job.said)
    await shop.settled(memory=True)

    assert job.reference in news.words
    assert (await listed(shop), posts_saying(shop.slack, word, "Friday")) == ([], [])
    assert not await tables_holding(shop.db.url, word) | await in_hindsight(postgres, word)


async def test_one_is_added_by_hand_and_listed_in_home_on_its_day(shop):
    job = await Job.raised(shop)
    typed = {"What is promised": "A loan laptop <!channel>", "By when": "tomorrow"}
    assert await job.press("Add a promise", typed) == {}
    assert list(await job.press("Add a promise", typed)) == ["What is promised"]
    await job.owner.dismiss()
    assert "due today" not in (await home_of(shop, job.owner)).words

    await until(shop, march(10, 9))

    other = shop.tia if job.owner is shop.tom else shop.tom
    assert "due today" not in (await home_of(shop, other)).words
    assert "A loan laptop" in (await home_of(shop, shop.sue)).words
    assert "Promises due today (1)" in (await home_of(shop, job.owner)).words
    await job.press("Done", on=await home_of(shop, job.owner, "Open the list"))
    assert "No promise is due today" in job.owner.home.words


async def test_a_case_with_no_ticket_has_promises_too(shop):
    asked = await shop.ask(shop.ann, "My laptop is broken")
    shop.tom.reply(asked, "I'll come over at 2pm.")
    await until(shop, march(9, 13, 30))

    assert await shop.tickets() == []
    assert told(shop.tom, "Reminder")
    assert "at 14:00" in (await shop.ask(shop.ann, "Any news on my laptop?", shop.ann.dm)).words


@pytest.mark.parametrize(("outcome", "state"), [("Fixed", "kept"), ("Duplicate", "dropped")])
async def test_closing_ends_a_promise_and_its_words_can_make_one(shop, outcome, state):
    job = await Job.raised(shop, THURSDAY)
    words = "That is that. I'll ring you on Friday to check."
    await job.press("Close", {"What to tell the customer": words, "Outcome": outcome})
    assert await states(shop) == [state, "open"]

    await until(shop, march(12, 9, 5))
    [reminder] = told(job.owner, "Reminder")
    await job.press("Not a promise", on=reminder)

    assert await states(shop) == [state]
    assert words in shop.slack.replies(job.opened)[-1].words


async def test_reopening_withdraws_what_the_closing_words_promised(shop):
    job = await Job.raised(shop)
    await job.press("Close", {"What to tell the customer": "We'll post it tomorrow."})
    await job.press("Reopen")
    assert await listed(shop) == []


async def test_a_draft_does_not_outlive_the_date_that_it_gives(shop):
    job = await Job.raised(shop, THURSDAY)
    await set_mode(shop, shop.help, "Draft")
    await shop.later(hours=1)
    shop.ann.say(shop.help, f"Any news on {job.reference}?")
    await shop.settled()
    drafts = "SELECT text FROM replies WHERE status = 'draft'"
    assert "Thursday" in (await shop.column(drafts))[0]

    await job.press("Change", {"By when": "Friday"})

    assert "Thursday" not in (await shop.column(drafts))[0]


async def test_the_report_has_the_share_kept(shop):
    job = await Job.raised(shop, "I'll call within the hour.")
    await job.press("Done")
    await job.write(THURSDAY)
    await until(shop, march(12, 12))

    async with shop.db.connection() as conn:
        week = figures.Week.around(march(9, 10).date(), ZONE)
        assert (await figures.of_week(conn, week, march(12, 12))).promises.share_kept == 0.5
    await until(shop, march(16, 12))
    await until(shop, march(16, 13))
    assert any("50% · 1 kept, 1 missed" in each.words for each in shop.sue.dms)


@pytest.mark.parametrize("by", ["erasure", "retention"])
async def test_a_promise_is_exported_and_goes_with_its_customer(shop, postgres, by):
    word = marker()
    await shop.open(**DESK, retention_days=10)
    job = await Job.raised(shop, f"I'll have the {word} back to you by Thursday.")
    await job.news()
    await job.press("Close", {"What to tell the customer": f"We'll post the {word} tomorrow."})
    await shop.settled(memory=True)
    exported = json.loads((await run(shop, "export", shop.ann.id)).stdout)
    assert [word in each["text"] for each in exported["promises"]] == [True, True]

    if by == "erasure":
        assert (await run(shop, "forget", shop.ann.id, "--yes")).exit_code == 0
    else:
        await until(shop, march(30, 12))
    await shop.settled(memory=True)

    assert posts_saying(shop.slack, word) == []
    assert not await tables_holding(shop.db.url, word) | await in_hindsight(postgres, word)
    assert await shop.rows("SELECT * FROM promise_readings") == []
