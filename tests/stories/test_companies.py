"""Memory for a whole company: its devices, its open tickets, and what staff see and set."""

import json
from dataclasses import dataclass

import pytest

from bot.sandbox import Channel, Person
from tests.support.desk import act, home_of, set_mode
from tests.support.history import history, marker, posts_saying, run, tables_holding
from tests.support.shop import reference_in

JAMS = "The reception printer jams on every page."
JAMS_TOO = "Paper keeps jamming in the printer at the front desk."


@dataclass
class Dental:
    pia: Person
    jon: Person
    kim: Person
    room: Channel


@pytest.fixture
def dental(shop):
    people = [shop.slack.add_user(name, external=True) for name in ("Pia", "Jon", "Kim")]
    staff = (shop.tom, shop.tia, shop.sue)
    return Dental(*people, shop.slack.add_channel("harbour-dental", *people, *staff, shared=True))


async def joined(shop, dental, first=JAMS, second=JAMS_TOO):
    """Pia's ticket, and the reply to Jon, who has joined it."""
    reference = reference_in(await shop.ask(dental.pia, first, dental.room))
    await shop.later(hours=1)
    reply = await shop.ask(dental.jon, second, dental.room)
    assert reference_in(reply) == reference
    await shop.later(hours=1)
    return reference, reply


async def edit_company(shop, answers):
    return await act(shop, shop.sue, await home_of(shop, shop.sue, "Companies"), "Edit", answers)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (JAMS, JAMS_TOO),
        (JAMS, "The reception printer is acting up again"),
        ("Laptop with serial LT-4471 has a flickering screen", "lt4471's screen is flickering"),
        ("The monitor from order 88213 flickers", "Order no. 88213: the monitor keeps flickering"),
    ],
)
async def test_a_colleague_hears_the_repair_and_the_third_report_is_held(
    shop, dental, first, second
):
    repaired = await shop.repaired(dental.pia, first, "Fitted a new part.", dental.room)

    reply = await shop.ask(dental.jon, second, dental.room)

    assert all(each in reply.words for each in (repaired, "a colleague", "new part", "escalated"))
    again = reference_in(reply)
    assert "new part" in shop.card(await shop.owner_of(again), again).words
    await shop.later(days=1)

    held = await shop.ask(dental.kim, first, dental.room)

    assert (reference_in(held), "supervisor" in held.words) == (again, True)
    await act(shop, shop.sue, shop.with_button(held, "Approve"), "Approve")
    assert "new part" in shop.slack.replies(held)[-1].words
    assert len(await shop.tickets()) == 2


async def test_another_fault_hears_the_repair_and_is_no_repeat(shop, dental):
    await shop.repaired(dental.pia, JAMS, "New rollers.", dental.room)

    reply = await shop.ask(dental.jon, "The reception printer won't join the wifi.", dental.room)

    assert "New rollers" in reply.words
    assert [each["escalated"] for each in await shop.tickets()] == [False, False]


async def test_a_vague_report_joins_the_devices_open_ticket(shop, dental):
    await joined(shop, dental, second="The reception printer is broken")

    assert len(await shop.tickets()) == 1


async def test_whoever_joins_a_ticket_is_heard_and_hears_its_news(shop, dental):
    reference, reply = await joined(shop, dental)
    owner = await shop.owner_of(reference)
    assert reply.pings == {owner.id}
    assert all(each in owner.dms[-1].text for each in (reference, "front desk", dental.jon.id))

    assert await shop.is_silent(dental.jon, "it's worst from tray 2", dental.room, thread=reply)
    assert "tray 2" in owner.dms[-1].words
    await act(shop, owner, shop.card(owner, reference), "Set stage", {"Stage": "Waiting for parts"})
    assert "waiting for parts" in shop.slack.replies(reply)[-1].words
    assert "waiting for parts" in (await shop.answer(dental.jon, reply, "Any news?")).words
    by_dm = await shop.ask(dental.jon, "Any news on the printer?", dental.jon.dm)
    assert (reference in by_dm.words, "parts" in by_dm.words, by_dm.pings) == (True, False, set())

    await shop.close_ticket(reference, "New rollers.")
    assert "New rollers" in shop.slack.replies(reply)[-1].words
    await act(shop, owner, shop.card(owner, reference), "Reopen")
    assert "reopened" in shop.slack.replies(reply)[-1].words
    assert not any("New rollers" in each.words for each in shop.slack.replies(reply))
    assert len(await shop.tickets()) == 1


async def test_two_who_report_at_once_get_one_ticket(shop, dental):
    dental.pia.say(dental.room, JAMS)
    dental.jon.say(dental.room, JAMS_TOO)
    await shop.settled()

    assert len(await shop.tickets()) == 1
    assert await shop.column("SELECT count(*) FROM companies") == [1]


async def test_a_withdrawal_ends_only_ones_own_part(shop, dental):
    reference, reply = await joined(shop, dental)

    await shop.ask(dental.pia, f"Please cancel my ticket {reference}", dental.room)

    withdrawn, carried_on = await shop.tickets()
    assert (withdrawn["outcome"], carried_on["status"]) == ("withdrawn", "open")
    assert carried_on["reference"] in shop.slack.replies(reply)[-1].words
    kims = await shop.ask(dental.kim, JAMS, dental.room)
    await shop.answer(dental.kim, kims, "never mind, cancel that")
    assert [each["status"] for each in await shop.tickets()] == ["closed", "open"]


async def test_a_hazard_on_a_joined_ticket_gets_its_own_review(shop, dental):
    _, reply = await joined(shop, dental)

    advice = await shop.answer(dental.jon, reply, "Now there is smoke coming out of it")

    assert advice.words.startswith("Stop using")
    assert [each["priority"] for each in await shop.tickets()] == ["normal", "urgent"]
    assert await shop.column("SELECT reason FROM reviews") == ["safety"]


async def test_deleting_the_third_report_cancels_its_review(shop, dental):
    await joined(shop, dental)
    third = dental.kim.say(dental.room, JAMS)
    await shop.settled()

    dental.kim.delete(third)
    await shop.settled()

    assert await shop.column("SELECT status FROM reviews") == ["cancelled"]


async def test_what_was_told_by_dm_stays_there_and_staff_see_it(shop, dental):
    word = marker()
    private = await shop.repaired(dental.pia, JAMS, f"New rollers {word}.", dental.pia.dm)

    reply = await shop.ask(dental.jon, JAMS_TOO, dental.room)

    assert not any(each in reply.words for each in (word, private, "colleague", "back"))
    card = shop.card(await shop.owner_of(reference_in(reply)), reference_in(reply))
    assert all(each in card.words for each in (word, private))
    held = await shop.ask(dental.kim, JAMS, dental.kim.dm)
    assert await shop.column("SELECT reason FROM reviews") == ["repeat"]
    assert not any(each in held.words for each in (reference_in(reply), "keeps happening"))


async def test_another_company_has_its_own_reception_printer(shop, dental):
    oli = shop.slack.add_user("Oli", external=True, organisation="T0BAKERY")
    bakery = shop.slack.add_channel("bakery", oli, shared=True)
    reference, _ = await joined(shop, dental)

    reply = await shop.ask(oli, JAMS, bakery)

    assert await shop.rows("SELECT * FROM reviews") == []
    card = shop.card(await shop.owner_of(reference_in(reply)), reference_in(reply))
    assert reference not in card.words
    assert await shop.column("SELECT name FROM companies ORDER BY id") == [
        "harbour-dental",
        "bakery",
    ]


async def test_a_shared_channels_guests_are_of_its_company(shop, dental):
    gus = shop.slack.add_user("Gus", guest=True)
    room = shop.slack.add_channel("dental-it", gus, dental.pia, shared=True)

    await shop.ask(gus, "My phone will not charge at all.", room)
    await shop.ask(dental.pia, JAMS, room)
    await shop.ask(dental.jon, "The hinge on my laptop has snapped.", dental.jon.dm)

    assert await shop.column("SELECT count(*) FROM customers GROUP BY company_id") == [3]


async def test_what_do_we_have_open(shop, dental):
    nothing = await shop.ask(dental.kim, "What do we have open?", dental.room)
    assert "no open tickets" in nothing.words
    done = await shop.repaired(dental.pia, "My tablet keeps freezing.", "Reset.", dental.room)
    printer = reference_in(await shop.ask(dental.pia, JAMS, dental.room))
    laptop = reference_in(await shop.ask(dental.jon, "My laptop hinge snapped.", dental.room))
    private = reference_in(await shop.ask(dental.jon, "My phone won't charge.", dental.jon.dm))
    owner = await shop.owner_of(printer)
    await act(shop, owner, shop.card(owner, printer), "Set stage", {"Stage": "Waiting for parts"})

    listed = await shop.ask(dental.kim, "What do we have open?", dental.room)

    _, first, second = listed.text.splitlines()
    assert all(each in first for each in (printer, "waiting for parts", "jams", owner.mention))
    assert all(each in second for each in (laptop, (await shop.owner_of(laptop)).mention))
    assert not any(each in listed.words for each in (done, private))
    await set_mode(shop, dental.room, "Draft")
    assert await shop.is_silent(dental.jon, "any open tickets?", dental.room)
    assert owner.id in shop.sue.dms[-1].pings


async def test_a_supervisor_sets_the_name_the_account_owner_and_the_targets(shop, dental):
    await shop.repaired(dental.pia, JAMS, "New rollers.", dental.room)
    await shop.ask(shop.ann, "My phone won't charge.", shop.ann.dm)
    assert "Companies" not in (await home_of(shop, shop.tom)).buttons
    assert "Companies (1)" in (await home_of(shop, shop.sue, "Companies")).words
    assert await edit_company(shop, {"Account owner": shop.ann.id})
    assert await shop.sue.submit({"Account owner": shop.sue.id, "Normal target": "nan"})
    answers = {"Name": "Harbour <!here>", "Account owner": shop.sue.id, "Normal target": "0.5"}
    assert await shop.sue.submit(answers) == {}

    reply = await shop.ask(dental.jon, "The hinge on my laptop has snapped.", dental.jon.dm)

    assert reply.pings == {shop.sue.id}
    assert "normal 0.5 h" in (await home_of(shop, shop.sue, "Companies")).words
    await shop.later(minutes=31)
    await shop.tick()
    reminded = "SELECT ref FROM outbox WHERE args ->> 'what' = 'overdue'"
    assert await shop.column(reminded) == [(await shop.tickets())[-1]["id"]]


async def test_staff_find_a_company_a_serial_number_or_an_order(shop, dental):
    serial = "Laptop serial LT-4471 has a cracked screen"
    pias = await shop.repaired(dental.pia, serial, "New panel.", dental.pia.dm)
    jons = reference_in(await shop.ask(dental.jon, "Laptop SN LT4471 won't charge", dental.room))
    kims = reference_in(await shop.ask(dental.kim, "PO 55120 has not arrived", dental.room))
    anns = reference_in(await shop.ask(shop.ann, "My phone will not charge at all."))

    for words, found in {
        "harbour dental": {pias, jons, kims},
        "lt-4471": {pias, jons},
        "order 55120": {kims},
    }.items():
        page = await history(shop, shop.tom, words)
        assert {each for each in (pias, jons, kims, anns) if each in page.words} == found
        assert "TKT" not in (await history(shop, shop.ben, words)).words

    await act(shop, shop.sue, await home_of(shop, shop.sue), "Take", near=jons)
    briefing = next(each for each in shop.sue.dms if "Briefing" in each.words)
    assert all(each in briefing.words for each in ("harbour-dental", pias, "New panel", kims))
    assert anns not in briefing.words


async def test_erasing_whoever_raised_a_ticket_leaves_it_to_the_colleague(shop, dental):
    word = marker()
    await shop.repaired(dental.pia, f"{JAMS} {word}", f"Cleaned {word}.", dental.room)
    await shop.open(repeat_limit=9)
    reference, reply = await joined(shop, dental, f"{JAMS} {word}")
    owner = await shop.owner_of(reference)
    await shop.ask(dental.kim, "What do we have open?", dental.room)
    exported = (await run(shop, "export", dental.jon.id)).stdout
    assert [each["name"] for each in json.loads(exported)["companies"]] == ["harbour-dental"]

    await run(shop, "forget", dental.pia.id, "--yes")
    await shop.settled()

    assert await tables_holding(shop.db.url, word, dental.pia.id) == set()
    assert posts_saying(shop.slack, word) == []
    [ticket] = await shop.tickets()
    assert (ticket["reference"], ticket["assignee"]) == (reference, owner.id)
    assert "front desk" in shop.card(owner, reference).words
    await shop.close_ticket(reference, "New rollers.")
    assert "New rollers" in shop.slack.replies(reply)[-1].words


async def test_erasing_whoever_joined_leaves_the_ticket_whole(shop, dental):
    word = marker()
    reference, _ = await joined(shop, dental, second=f"{JAMS_TOO} {word}")
    owner = await shop.owner_of(reference)
    card = shop.card(owner, reference)
    await act(shop, owner, card, "Take")
    assert word in card.words

    await run(shop, "forget", dental.jon.id, "--yes")
    await shop.settled()

    assert await tables_holding(shop.db.url, word, dental.jon.id) == set()
    assert posts_saying(shop.slack, word) == []
    assert "jams on every page" in card.words


@pytest.mark.parametrize("is_edited", [False, True])
async def test_retention_takes_a_company_that_nobody_has_set_up(shop, dental, is_edited):
    reference, _ = await joined(shop, dental)
    await shop.close_ticket(reference, "New rollers.")
    if is_edited:
        assert await edit_company(shop, {"Name": "Harbour Dental"}) == {}
    await shop.later(days=31)
    await shop.open(retention_days=30)

    await shop.tick()

    assert await tables_holding(shop.db.url, "reception") == set()
    assert await shop.column("SELECT count(*) FROM companies") == [int(is_edited)]


async def test_whoever_joined_hears_what_was_promised_in_this_channel(shop, dental):
    opened = await shop.ask(dental.pia, JAMS, dental.room)
    await shop.later(hours=1)
    await shop.ask(dental.jon, JAMS_TOO, dental.room)
    shop.tom.reply(opened, "I'll fit new rollers within 3 days.")
    await shop.later(hours=1)

    here = await shop.ask(dental.jon, "Any news on the reception printer?", dental.room)
    by_dm = await shop.ask(dental.jon, "Any news?", dental.jon.dm)

    assert "new rollers within 3 days.” That is due by" in here.words
    assert "aims to answer" not in here.words
    assert "rollers" not in by_dm.words


async def test_a_promise_to_whoever_joined_is_the_tickets_and_ends_with_it(shop, dental):
    reference, reply = await joined(shop, dental)
    owner = await shop.owner_of(reference)
    card = shop.card(owner, reference)
    owner.reply(reply, "I'll fit new rollers within 3 days.")
    await shop.settled()
    assert "new rollers within 3 days" in card.words

    await act(shop, owner, card, "Close", {"What to tell the customer": "Fitted."})

    [ticket] = json.loads((await run(shop, "tickets", "list", "--json")).stdout)
    assert [each["state"] for each in ticket["promises"]] == ["kept"]


async def test_a_draft_for_whoever_joined_does_not_outlive_the_date_that_it_gives(shop, dental):
    reference, _ = await joined(shop, dental)
    owner = await shop.owner_of(reference)
    card = shop.card(owner, reference)
    await act(
        shop, owner, card, "Add a promise", {"What is promised": "Rollers", "By when": "3 days"}
    )
    await set_mode(shop, dental.room, "Draft")
    dental.jon.say(dental.room, f"Any news on {reference}?")
    await shop.settled()
    drafts = "SELECT text FROM replies WHERE status = 'draft'"
    assert "Rollers" in (await shop.column(drafts))[0]

    await act(shop, owner, card, "Done")

    assert "Rollers" not in (await shop.column(drafts))[0]


async def test_a_quote_waits_for_its_own_customer_and_goes_with_them(shop, dental):
    reference, reply = await joined(shop, dental)
    owner = await shop.owner_of(reference)
    terms = {"Work": "New rollers", "Price": "£40"}
    await act(shop, owner, shop.card(owner, reference), "Send a quote", terms)

    for person in (dental.jon, dental.kim):
        news = await shop.ask(person, f"Any news on {reference}?", dental.room)
        assert "waiting to hear from the person who raised it" in news.words

    await run(shop, "forget", dental.pia.id, "--yes")
    await shop.later(hours=1)
    assert "waiting" not in (await shop.answer(dental.jon, reply, "Any news?")).words
