"""App Home for supervisors, technicians and customers; the roster; jobs from the counter."""

import re

from tests.support.desk import act, home_of, put_on_roster
from tests.support.shop import reference_in

FLICKER = "My laptop screen is flickering."
JAM = "The printer jams on every page."


def listed(view):
    return re.findall(r"^\*(TKT-[\d-]+)\*", view.words, re.MULTILINE)


async def test_each_person_sees_their_own_home_and_works_from_it(shop):
    ann, ben, sue = shop.ann, shop.ben, shop.sue
    anns = reference_in(await shop.ask(ann, f"{FLICKER} This is useless, I am furious!"))
    holding = await shop.ask(ben, f"{JAM} You'll hear from my lawyer.")
    bens, owner = reference_in(holding), await shop.owner_of(anns)

    desk = await home_of(shop, sue)
    assert sorted(listed(desk)) == [anns, bens]
    assert await act(shop, sue, desk, "Details", {"Draft reply": "I'll call you today."}) == {}
    await act(shop, sue, desk, "Approve")
    assert shop.slack.replies(holding)[-1].words.startswith("I'll call you today.")
    assert "No review is waiting" in desk.words

    mine, note = await home_of(shop, owner), "Dropped it twice. " * 40 + "Out of warranty."
    assert listed(mine) == [anns]
    assert not {"Roster", "Channels", "Approve"} & set(mine.buttons)
    await act(shop, owner, mine, "Add note", {"Staff note": note})
    await act(shop, owner, mine, "Close", {"What to tell the customer": "New cable fitted."})
    assert listed(mine) == []

    own = await home_of(shop, ann)
    assert all(words in own.words for words in (anns, FLICKER, "New cable fitted."))
    assert not re.search(f"{bens}|Dropped|rustrat|jams", own.words)
    await ann.click(desk.snapshot(), "Closed tickets")
    assert ann.home.buttons == ["My history", "Erase my history"]

    await act(shop, owner, mine, "Closed tickets")
    await act(shop, owner, mine, "Open card")
    assert note in mine.words
    await act(shop, owner, mine, "Reopen")
    assert f"{owner.mention} reopened it" in mine.words

    assert "Ticket number" in await act(shop, sue, desk, "Find a ticket", {"Ticket number": "77"})
    assert await sue.submit({"Ticket number": "2"}) == {}
    assert listed(desk) == [bens]
    await act(shop, sue, desk, "Find a ticket", {"Customer": ann.id})
    assert listed(desk) == [anns]

    shop.help.archived = True
    await act(shop, sue, desk, "Set stage", {"Stage": "Ready to collect"})
    assert f"about {anns}: Slack said is_archived" in (await home_of(shop, sue)).words
    shop.help.archived = False
    shop.slack.calls.clear()
    await act(shop, sue, desk, "Send again")
    assert any("ready to collect" in message.words for message in shop.help.by_ts.values())


async def test_long_lists_page_and_stay_on_their_page(shop):
    sue = shop.sue
    await shop.rows(
        """
        WITH ann AS (INSERT INTO customers (user_id) VALUES (%s) RETURNING id), made AS (
            INSERT INTO cases (customer_id, category, status, opened_at, updated_at)
            SELECT id, 'screen', 'ticketed', now(), now() FROM ann, generate_series(1, 21)
            RETURNING id)
        INSERT INTO tickets (reference, case_id, priority, assignee, opened_at)
        SELECT 'TKT-2020-' || id, id, CASE id WHEN 7 THEN 'urgent' ELSE 'low' END,
            CASE WHEN id <> 20 THEN %s END, now()
        FROM made ORDER BY id RETURNING id
        """,
        shop.ann.id,
        shop.tom.id,
    )
    desk = await home_of(shop, sue)
    seen = listed(desk)
    while "Next" in desk.buttons:
        await sue.click(desk, "Next")
        seen += listed(desk)
    assert seen == [f"TKT-2020-{n}" for n in (20, 7, *range(1, 7), *range(8, 20), 21)]

    await act(shop, sue, desk, "Add note", {"Staff note": "A duplicate?"})
    assert "Page 3 of 3" in desk.words
    await act(shop, sue, desk, "Close", {"Outcome": "Not a case"})
    assert "Page 2 of 2" in desk.words
    assert "Page 2 of 3" in (await home_of(shop, shop.ann, "Next")).words


async def test_assignment_follows_the_roster(closed_shop):
    slack, tom, tia, sue = closed_shop.slack, closed_shop.tom, closed_shop.tia, closed_shop.sue
    crew, leads = slack.add_group("crew", tom, tia), slack.add_group("leads", sue)
    shop = await closed_shop.open(staff=[crew.id], supervisors=[leads.id])

    async def owner_for(text):
        customer = slack.add_user("Customer")
        return await shop.owner_of(reference_in(await shop.ask(customer, text)))

    assert {await owner_for(JAM), await owner_for(JAM)} == {tom, tia}
    await put_on_roster(shop, tom, categories=["Screen"])
    await put_on_roster(shop, tia, "Senior", categories=["Printing", "Network"])
    assert f"{tia.mention} · Senior · Available · 1 open\nPrinting, Network" in sue.home.words
    assert [await owner_for(JAM), await owner_for(JAM)] == [tia, tia]
    first = await shop.repaired(shop.ann, FLICKER, "Replaced the cable.")
    assert await shop.owner_of(first) is tom
    repeat = await shop.ask(shop.ann, "My laptop screen is flickering again.")
    assert "senior" in repeat.words
    assert await shop.owner_of(reference_in(repeat)) is tia

    await put_on_roster(shop, tom, "Away")
    await put_on_roster(shop, tia, "Away")
    reply = await shop.ask(shop.ben, JAM)
    assert (reply.pings, "Nobody has picked it up" in reply.words) == (set(), True)
    assert "Unassigned" in shop.card(sue, reference_in(reply)).words
    await act(shop, tom, await home_of(shop, tom), "Take", near=reference_in(reply))
    assert "Every ticket has an owner" in tom.home.words

    await put_on_roster(shop, sue, button="Add to roster")
    assert await owner_for(JAM) is sue
    await act(shop, tom, sue.home.snapshot(), "Take off roster")
    assert "Only a supervisor" in tom.modal.words
    await act(shop, sue, sue.home, "Take off roster")
    newcomer = slack.add_user("Nia")
    slack.set_members(crew, tom, tia, newcomer)
    await shop.settled()
    assert await owner_for(JAM) is newcomer
    assert slack.refusals == []


async def test_a_counter_job_is_a_ticket_and_a_memory_for_the_dm_alone(shop):
    ann, tom = shop.ann, shop.tom
    job = {"Customer": shop.slack.bot.id, "What is wrong": FLICKER, "Category": "Screen"}
    assert "Customer" in await act(shop, tom, await home_of(shop, tom), "Log a job", job)
    assert "What is wrong" in await tom.submit({"Customer": ann.id, "What is wrong": " "})
    assert await tom.submit({"What is wrong": FLICKER}) == {}
    await shop.settled()
    [receipt] = ann.dms
    reference = reference_in(receipt)
    await shop.slack.wait_for(
        lambda: listed(tom.home) == [reference] and "logged it" in tom.home.words
    )
    assert await shop.column("SELECT kind FROM devices") == ["laptop"]
    twice = await act(shop, tom, tom.home, "Log a job", job | {"Customer": ann.id})
    assert reference in twice["What is wrong"]

    await shop.close_ticket(reference, "Replaced the display cable.")
    assert "display cable" in ann.dms[-1].words
    await shop.later(days=7)
    assert await shop.column("SELECT retained FROM entries") == [True, True]
    returned = await shop.ask(ann, "My laptop is acting up again.")
    assert reference in returned.words
    assert not re.search("flicker|cable", returned.words)
