"""What happens when time passes and nobody acts."""

import asyncio
import re
from datetime import timedelta

import pytest

from bot.app import serving
from graph.desk.events import Staged
from graph.desk.lifecycle import Lifecycle
from kb.desk import roster
from tests.support.desk import act
from tests.support.shop import WIFI, reference_in

FLICKER = "My laptop screen is flickering."
JAM = "The printer jams on every page."
DROPS = "The wifi on my laptop drops every few minutes"
DOUBTFUL = "same here"


def saying(messages, words):
    return [message for message in messages if words in message.words]


def told(person, words):
    return len(saying(person.dms, words))


async def wait(shop, **span):
    await shop.settled()
    shop.slack.clock.advance(timedelta(**span))
    await shop.tick()


async def outcomes(shop):
    rows = await shop.rows(
        "SELECT user_id, status, outcome FROM cases JOIN customers c ON c.id = customer_id"
    )
    return {shop.slack.users[row["user_id"]].id: (row["status"], row["outcome"]) for row in rows}


async def test_a_review_reminds_one_supervisor_then_the_rest_once_across_processes(closed_shop):
    sue, sam = closed_shop.sue, closed_shop.slack.add_user("Sam")
    settings = {"supervisors": [sue.id, sam.id], "response_hours": (999,) * 4}
    shop = await closed_shop.open(**settings)
    holding = await shop.ask(shop.ann, f"{FLICKER} You'll hear from my lawyer.")

    def reminded():
        return sorted(told(each, "waiting for a decision") for each in (sue, sam))

    await wait(shop, minutes=50)
    assert reminded() == [0, 0]
    async with serving(shop.settings(**settings), "worker", shop.slack.clock.now) as second:
        shop.slack.clock.advance(timedelta(minutes=15))
        await asyncio.gather(shop.service.tick(), second.tick())
        await shop.settled()
    assert reminded() == [0, 1]

    await shop.open(**settings)
    await shop.tick()
    assert reminded() == [0, 1]
    await wait(shop, hours=1)
    assert reminded() == [1, 1]
    await wait(shop, days=20)
    assert reminded() == [2, 2]
    assert await shop.column("SELECT status FROM reviews") == ["pending"]

    [card] = [message for message in sam.dms if "Approve" in message.buttons]
    assert card.ts.replace(".", "") in str(saying(sam.dms, "waiting for a decision")[-1].links)
    await sam.click(card, "Approve")
    await wait(shop, days=2)
    assert reminded() == [2, 2]
    assert "escalated" in shop.slack.replies(holding)[-1].words
    assert shop.slack.refusals == []


async def test_a_target_warns_follows_priority_pauses_and_goes_overdue(shop):
    sue = shop.sue
    opened = await shop.ask(shop.ann, FLICKER)
    owner = await shop.owner_of(reference_in(opened))
    [ticket_id] = await shop.column("UPDATE tickets SET priority = 'low' RETURNING id")
    await wait(shop, hours=3, minutes=10)
    assert told(owner, "needs a response") == 0
    await shop.rows("UPDATE tickets SET priority = 'high' RETURNING id")
    await shop.tick()
    assert (told(owner, "needs a response"), told(sue, "is overdue")) == (1, 0)
    await wait(shop, hours=1)
    await wait(shop, days=2)
    assert told(sue, "is overdue") == 1
    assert shop.card(sue, reference_in(opened))

    async with shop.db.transaction() as conn:
        life = await Lifecycle.of_ticket(conn, shop.service.bot.office, ticket_id, owner.id)
        await life.apply(Staged("waiting_customer"))
    await wait(shop, days=5)
    shop.ann.reply(opened, "It only happens on battery.")
    await wait(shop, hours=2)
    assert (told(owner, "needs a response"), told(sue, "is overdue")) == (1, 1)
    await wait(shop, hours=1, minutes=10)
    assert told(owner, "needs a response") == 2
    owner.reply(opened, "Thanks, I'll look at it today.")
    await wait(shop, days=1)
    assert told(sue, "is overdue") == 1


async def test_an_absent_owners_ticket_goes_to_the_supervisors_but_history_does_not(closed_shop):
    shop = await closed_shop.open(staff=[closed_shop.tom.id])
    reference = reference_in(await shop.ask(shop.ann, FLICKER))
    imported = reference_in(await shop.ask(shop.ben, JAM))
    await shop.rows(
        "WITH t AS (UPDATE tickets SET import_key = 'x' WHERE reference = %s RETURNING case_id) "
        "UPDATE cases SET channel = NULL, thread_ts = NULL WHERE id = (TABLE t) RETURNING 1",
        imported,
    )
    for away, times in [(False, 0), (True, 1), (True, 1), (False, 1)]:
        async with shop.db.connection() as conn:
            await roster.save(conn, shop.tom.id, [], senior=False, away=away)
        await shop.tick()
        assert told(shop.sue, "is away or has left") == times

    await shop.later(days=2)
    await shop.open(staff=[shop.tia.id], staff_channel=shop.staff_room.id)
    await shop.tick()
    [notice] = saying(shop.slack.posts(shop.staff_room), "is away or has left")
    assert reference in notice.words
    assert shop.sue.id in notice.pings
    [overdue] = saying(shop.slack.posts(shop.staff_room), "is overdue")
    assert imported not in overdue.words


async def test_out_of_hours_a_reply_says_when_we_reopen_and_only_a_hazard_rings(closed_shop):
    opens = closed_shop.slack.clock.now() + timedelta(days=3)
    shop = await closed_shop.open(business_days=[f"{opens:%a}"])
    opened = await shop.ask(shop.ben, JAM)
    assert f"reopen on {opens:%A} {opens.day} {opens:%B} at 00:00 UTC" in opened.words
    advice = await shop.ask(shop.ann, "My laptop battery is swelling and there is smoke.")
    for span, alerts in [(5, 0), (11, 1), (1, 1), (15, 2), (600, 3)]:
        await wait(shop, minutes=span)
        assert told(shop.sue, "Nobody has taken the safety hazard") == alerts

    shop.tom.reply(advice, "On my way.")
    await wait(shop, hours=12)
    assert told(shop.sue, "Nobody has taken") == 3
    assert told(shop.sue, "is overdue") == 0

    shop.tom.reply(opened, "Looking.")
    await shop.settled()
    await shop.answer(shop.ben, opened, "Now there is smoke coming out of the printer!")
    await wait(shop, minutes=16)
    assert told(shop.sue, f"safety hazard on {reference_in(opened)}") == 1


async def test_a_fix_gets_one_check_in_and_then_closes_as_unconfirmed(closed_shop):
    shop = await closed_shop.open(draft_channels=[closed_shop.partners.id])
    await shop.publish(WIFI)
    dan = shop.slack.add_user("Dan")
    silent, still_broken, taken = [await shop.ask(p, DROPS) for p in (shop.ann, shop.ben, shop.cat)]
    shop.tom.reply(taken, "I'll come over.")
    deleted = dan.say(dan.dm, DROPS)
    unsent = shop.eve.say(shop.partners, DROPS)
    await shop.settled()
    dan.delete(deleted)

    def check_ins(thread):
        return saying(shop.slack.replies(thread), "checking in")

    await wait(shop, hours=23)
    assert check_ins(silent) == []
    await wait(shop, days=9)
    await wait(shop, days=2)
    assert [len(check_ins(each)) for each in (silent, still_broken, taken, unsent)] == [1, 1, 0, 0]
    assert told(dan, "checking in") == 0
    assert told(shop.sue, "has not gone out") == 1

    [check_in] = check_ins(still_broken)
    await shop.ben.click(check_in, "Still broken")
    await wait(shop, days=2)
    assert check_in.buttons == still_broken.buttons == []
    assert await outcomes(shop) == {
        shop.ann.id: ("closed", "unconfirmed"),
        shop.ben.id: ("ticketed", None),
        shop.cat.id: ("closed", "unconfirmed"),
        dan.id: ("closed", "withdrawn"),
        shop.eve.id: ("closed", None),
    }

    [check_in] = check_ins(silent)
    await shop.ann.click(check_in, "That fixed it")
    await shop.settled()
    assert (await outcomes(shop))[shop.ann.id] == ("closed", "confirmed")


async def test_an_unanswered_question_is_listed_and_then_ticketed_or_closed(shop):
    questions = [await shop.ask(person, "It's broken.") for person in (shop.ann, shop.ben)]
    await wait(shop, minutes=61)
    await wait(shop, hours=2)
    listed = saying(shop.sue.dms, "not answered my question")
    assert [("It's broken." in each.words) for each in listed] == [True, True]

    [anns] = [each for each in listed if shop.ann.id in each.pings]
    await shop.sue.click(anns, "Open a ticket")
    await wait(shop, days=3)
    assert "TKT-" in shop.slack.replies(questions[0])[-1].words
    assert await outcomes(shop) == {shop.ann.id: ("ticketed", None), shop.ben.id: ("closed", None)}
    assert [(each.buttons, "broken" in each.words) for each in listed] == [([], False)] * 2


async def test_a_doubtful_message_that_nobody_answers_is_listed_once(closed_shop):
    shop = await closed_shop.open(staff_channel=closed_shop.staff_room.id)
    ann, ben, cat = shop.ann, shop.ben, shop.cat
    wanted, lapsed, deleted, helped, taken = (ann.say(shop.help, DOUBTFUL) for _ in range(5))
    cat.say(shop.help, DOUBTFUL)
    await shop.settled()
    ben.reply(helped, "lunch at noon?")
    shop.tom.reply(taken, "With what?")
    await wait(shop, minutes=50)
    await shop.ask(cat, JAM)

    def listed():
        return saying(shop.slack.posts(shop.staff_room), "may need help")

    def listing_of(message):
        [found] = [each for each in listed() if message.ts.replace(".", "") in str(each.links)]
        return found

    assert listed() == []
    await wait(shop, minutes=11)
    await wait(shop, hours=3)
    assert len(listed()) == 3
    to_take, to_lapse, to_blank = map(listing_of, (wanted, lapsed, deleted))

    shop.slack.invite(shop.staff_room, ben, shop.sue)
    await ben.click(to_take, "Make it a case")
    ann.delete(deleted)
    await wait(shop, minutes=1)
    assert shop.slack.replies(wanted) == []
    assert to_blank.words == "This message has been removed."

    await shop.tia.click(to_take, "Make it a case")
    assert "TKT-" in (await shop.slack.reply_to(wanted)).words
    await wait(shop, days=8)
    await shop.tick()
    assert "has been taken up" in to_take.words
    assert "no longer listed" in to_lapse.words
    assert await shop.rows("SELECT id FROM inbox WHERE doubtful OR text IS NOT NULL") == []
    assert shop.slack.refusals == []


@pytest.mark.parametrize(
    ("button", "answers", "alerts"),
    [
        ("Add note", {"Staff note": "Third one this month"}, 1),
        ("Change category", {"Category": "Printing"}, 1),
        ("Take", None, 0),
    ],
    ids=["note", "category", "take"],
)
async def test_paperwork_does_not_end_a_hazards_alerts(shop, button, answers, alerts):
    reference = reference_in(await shop.ask(shop.ann, "There is smoke coming out of my router."))
    owner = await shop.owner_of(reference)

    assert await act(shop, owner, shop.card(owner, reference), button, answers) == {}
    await wait(shop, minutes=16)

    assert told(shop.sue, "Nobody has taken the safety hazard") == alerts


async def test_handing_a_thread_back_does_not_end_a_hazards_alerts(shop):
    reply = await shop.ask(shop.ann, "My router keeps restarting by itself.")
    reference = reference_in(reply)
    owner = await shop.owner_of(reference)
    owner.reply(reply, "I'll take a look.")
    await shop.later(minutes=5)
    await shop.answer(shop.ann, reply, "Now there is smoke coming out of it.")
    await shop.later(minutes=1)

    await act(shop, owner, shop.card(owner, reference), "Hand back to the bot")
    await wait(shop, minutes=16)

    assert told(shop.sue, "Nobody has taken the safety hazard") == 1


async def test_a_question_restarts_the_target_and_never_puts_off_a_deadline(closed_shop):
    shop = await closed_shop.open(response_hours=(4,) * 4)
    reply = await shop.ask(shop.ann, JAM)
    reference = reference_in(reply)
    owner = await shop.owner_of(reference)
    await act(shop, owner, shop.card(owner, reference), "Add note", {"Staff note": "Seen."})
    await wait(shop, hours=9)
    assert saying(shop.sue.dms, reference) == []

    first = await shop.answer(shop.ann, reply, "How much will it cost?")
    await wait(shop, hours=3)
    second = await shop.answer(shop.ann, reply, "Can I borrow a spare?")
    [deadline] = {re.search(r"aims to answer by .*?(\d+:\d\d)", e.text)[1] for e in (first, second)}
    assert deadline
    assert saying(shop.sue.dms, reference) == []
    await wait(shop, minutes=65)
    assert told(shop.sue, "is overdue") == 1
