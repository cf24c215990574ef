"""Several customers, one fault: the alert, its update and its resolution."""

import asyncio
from datetime import timedelta

import pytest

from bot.app import serving
from tests.support.commands import tellonce
from tests.support.desk import act, board_card
from tests.support.shop import WIFI, reference_in

FLICKERS = (
    "My laptop screen is flickering.",
    "The display on my notebook keeps blinking off and on",
    "Laptop picture flashes every few seconds, it's giving me a headache",
    "There is a constant strobing on my ThinkPad's panel",
)


@pytest.fixture
async def shop(closed_shop):
    yield await closed_shop.open(staff_channel=closed_shop.staff_room.id)
    assert closed_shop.slack.refusals == []


def alerts(shop):
    return [post for post in shop.slack.posts(shop.staff_room) if "outbreak" in post.words.lower()]


async def report(shop, *texts):
    """Each from a new customer in a channel of their own. Gives their messages."""
    messages = []
    for text in texts:
        person = shop.slack.add_user(f"Customer {len(shop.slack.users)}")
        messages.append(person.say(shop.slack.add_channel(f"help-{person.id}", person), text))
    await shop.settled()
    await shop.tick()
    return messages


def ticket_of(shop, message):
    return reference_in(shop.slack.replies(message)[0])


def times_told(shop, message, words):
    return sum(words in reply.words for reply in shop.slack.replies(message))


async def test_one_alert_one_update_and_one_resolution(shop):
    sue, tom = shop.sue, shop.tom
    affected = await report(shop, *FLICKERS[:3])
    [bystander] = await report(shop, "My laptop screen is cracked.")
    assert alerts(shop) == []

    first = shop.ann.say(shop.help, FLICKERS[3])
    await shop.settled()
    await shop.tick()
    [alert] = alerts(shop)
    assert "laptop · flickering screen" in alert.words
    assert sue.id in alert.pings
    assert all(ticket_of(shop, each) in alert.words for each in [*affected, first])
    assert ticket_of(shop, bystander) not in alert.words

    same_here = reference_in(await shop.answer(shop.ben, first, "same here"))
    await shop.tick()
    assert "5 customers" in alert.words
    assert same_here in alert.words

    await tom.click(alert, "Write an update")
    assert "Only a supervisor" in tom.ephemerals[-1].words
    await sue.click(alert, "Write an update")
    assert await sue.submit({"What to tell them": f"The same as {same_here}."})
    assert await sue.submit({"What to tell them": "A driver is at fault."}) == {}
    await shop.tick()
    [late] = await report(shop, "my laptop display has started to flicker")
    assert times_told(shop, late, "driver") == 0
    stale = alert.snapshot()
    await sue.click(alert, "Send it to 1 new thread")
    await sue.click(stale, "Send it to 1 new thread")
    await shop.tick()
    assert [times_told(shop, each, "driver") for each in [*affected, first, late]] == [1] * 5
    assert times_told(shop, bystander, "driver") == 0

    await tom.click(alert, "Resolve")
    *ticked, unticked = tom.modal.control("Tickets to close").options
    answers = {"What fixed it": "Install display driver 31.2.", "Tickets to close": ticked}
    assert await tom.submit(answers) == {}
    await shop.tick()
    still_open = await shop.column("SELECT reference FROM tickets WHERE status = 'open'")
    assert set(still_open) == {unticked.split()[0], ticket_of(shop, bystander)}
    assert (alert.buttons, alerts(shop)) == ([], [alert])
    assert "1 ticket open" in alert.words
    [offer] = [each for each in tom.dms if "Publish" in each.buttons]
    assert "Install display driver 31.2." in offer.words
    for message in affected:
        heard = " ".join(reply.words for reply in shop.slack.replies(message))
        assert heard.count("31.2") == 1
        assert heard.count("TKT-") == heard.count(ticket_of(shop, message))


async def test_one_fault_in_four_wordings_is_an_outbreak(shop):
    wordings = ("keeps shutting down", "turns off by itself", "just dies", "powers off")
    await report(shop, *(f"My laptop {words}" for words in wordings))
    assert len(alerts(shop)) == 1


async def test_look_alikes_raise_nothing(shop):
    symptoms = ("is cracked", "is flickering", "is very dim", "has dead pixels")
    await report(shop, *(f"My tablet screen {symptom}." for symptom in symptoms))
    products = ("laptop", "phone", "monitor", "camera")
    await report(shop, *(f"My {product} will not turn on." for product in products))
    await report(shop, *(f"My printer shows error E-{code}." for code in (11, 24, 37, 52)))
    for serial in range(4):
        await shop.ask(shop.ann, f"The hinge snapped on my laptop, serial LT90{serial}1.")
        await shop.later(minutes=10)
    await report(shop, *["My headphones have no sound."] * 3)
    await shop.later(hours=49)
    await report(shop, "My headphones have no sound.")

    assert len(await shop.rows("SELECT FROM sightings")) == 20
    assert alerts(shop) == []


async def test_imported_history_sets_the_ordinary_rate_and_raises_nothing(shop, tmp_path):
    now, sheet = shop.slack.clock.now(), tmp_path / "past.csv"
    days = [(now - timedelta(days=row // 3)).date() for row in range(60)]
    rows = [f"P{row},printer,Paper jams in the printer,{day}" for row, day in enumerate(days)]
    sheet.write_text("\n".join(["reference,product,text,date", *rows]))
    await asyncio.to_thread(tellonce, "tickets", "import", sheet, DATABASE_URL=shop.db.url)

    await report(shop, *["The printer keeps jamming."] * 4)
    assert alerts(shop) == []

    await shop.publish(WIFI)
    await report(shop, *["My laptop keeps losing wifi"] * 4)
    [alert] = alerts(shop)
    assert alert.words.count("No ticket") == 4

    await shop.tom.click(alert, "Not an outbreak")
    await report(shop, *["My laptop keeps losing wifi"] * 4)
    assert (alerts(shop), alert.buttons) == ([alert], [])


async def test_the_alert_loses_what_is_deleted_corrected_or_erased(shop):
    deleted, edited, erased, kept = await report(shop, *FLICKERS)
    [alert] = alerts(shop)
    gone = [ticket_of(shop, each) for each in (deleted, erased)]

    deleted.author.delete(deleted)
    edited.author.edit(edited, "The display on my notebook flickers")
    await shop.settled()
    forget = ("forget", erased.author.id, "--yes")
    assert (await asyncio.to_thread(tellonce, *forget, **shop.environment())).exit_code == 0
    await shop.tick()

    for trace in (*gone, "is flickering", "blinking", "headache", erased.author.id):
        assert trace not in alert.words
    assert ticket_of(shop, kept) in alert.words
    assert "notebook flickers" in alert.words
    assert len(await shop.rows("SELECT FROM fault_signatures")) == 2


async def test_two_workers_raise_one_alert_and_close_each_ticket_once(shop):
    settings = shop.settings(staff_channel=shop.staff_room.id)
    async with serving(settings, "worker", shop.slack.clock.now) as second:
        people = [shop.slack.add_user(f"Customer {number}") for number in range(23)]
        messages = [person.say(person.dm, FLICKERS[0]) for person in people]
        await shop.settled()
        await asyncio.gather(shop.tick(), second.tick())
        await shop.settled()
        [alert] = alerts(shop)
        assert all(ticket_of(shop, message) in alert.words for message in messages)

        await shop.sue.click(alert, "Resolve")
        assert await shop.sue.submit({"What fixed it": "Update the driver."}) == {}
        await asyncio.gather(shop.tick(), second.tick())
        await shop.settled()

    assert [times_told(shop, message, "driver") for message in messages] == [1] * 23
    assert sum("Publish" in each.buttons for each in shop.sue.dms) == 1


async def test_an_update_is_no_response_to_a_hazard_that_nobody_has_taken(shop):
    taken, *untaken = await report(shop, *["My phone's battery is swollen."] * 4)
    [alert] = alerts(shop)

    await shop.sue.click(alert, "Write an update")
    assert await shop.sue.submit({"What to tell them": "One batch is at fault."}) == {}
    await shop.tick()
    assert [times_told(shop, each, "One batch") for each in (taken, *untaken)] == [1] * 4
    await act(shop, shop.tom, board_card(shop, ticket_of(shop, taken)), "Take")
    await shop.later(minutes=16)
    await shop.tick()

    waiting = {ticket_of(shop, each) for each in untaken}
    rung = [each for each in shop.sue.dms if "Nobody has taken the safety hazard" in each.words]
    assert set(map(reference_in, rung)) == waiting
    unanswered = await shop.column("SELECT reference FROM tickets WHERE responded_at IS NULL")
    assert set(unanswered) == waiting
