"""Cases gather under devices, and frustration has a history."""

from tests.support.shop import reference_in


async def test_with_two_laptops_it_asks_which_by_name(shop):
    dell = await shop.repaired(shop.ann, "My Dell XPS 13 screen flickers", "New display cable.")
    await shop.repaired(shop.ann, "My ThinkPad X1 has a dead keyboard", "New keyboard.")

    question = await shop.ask(shop.ann, "The laptop is acting up again")
    answer = await shop.answer(shop.ann, question, "the Dell")

    assert "the Dell XPS 13 or the ThinkPad X1?" in question.words
    assert dell in answer.words
    assert "display cable" in answer.words
    assert "keyboard" not in answer.words
    assert await shop.column("SELECT count(*) FROM entries WHERE is_report") == [3]
    assert await shop.column("SELECT count(*) FROM cases") == [2]


async def test_one_person_can_report_forty_laptops(shop):
    for number in range(40):
        shop.ann.say(shop.help, f"Laptop with serial LT-{1000 + number} has a cracked screen")
    await shop.settled()

    assert len(await shop.tickets()) == 40
    assert await shop.column("SELECT count(DISTINCT device_id) FROM cases") == [40]
    assert await shop.rows("SELECT * FROM reviews") == []


async def test_other_faults_are_no_repeat_and_three_repairs_suggest_a_replacement(shop):
    for fault, repair in (
        ("My laptop screen flickers", "New display cable."),
        ("The laptop keyboard has dead keys", "New keyboard."),
        ("My laptop's fan is very loud", "New fan."),
    ):
        await shop.repaired(shop.ann, fault, repair)
    assert [ticket["escalated"] for ticket in await shop.tickets()] == [False] * 3

    opened = await shop.ask(shop.ann, "The USB ports on my laptop are dead")

    card = shop.card(await shop.owner_of(reference_in(opened)), reference_in(opened))
    assert all(fault in card.words for fault in ("flickers", "dead keys", "very loud"))
    assert "Consider a replacement" in shop.sue.dms[-1].words
    assert "replace" not in opened.words.lower()


async def test_a_different_problem_takes_back_the_repeat(shop):
    first = await shop.repaired(shop.ann, "My laptop screen flickers", "New display cable.")
    assumed = await shop.ask(shop.ann, "My laptop is playing up again")

    corrected = await shop.answer(shop.ann, assumed, "No, this is a different problem, no sound")

    old, new = await shop.tickets()
    assert reference_in(corrected) == new["reference"]
    assert old["case_id"] != new["case_id"]
    assert (new["failed_repair_of"], new["escalated"]) == (None, False)
    await shop.later(days=2)
    second_report = await shop.ask(shop.ann, "The screen flicker is back on my laptop")
    assert first in second_report.words
    assert await shop.rows("SELECT * FROM reviews") == []


async def test_frustration_carries_over_and_fades_after_a_good_outcome(shop):
    furious = await shop.ask(
        shop.ann, "This is RIDICULOUS, I am absolutely furious, the printer jams on every page!!!"
    )
    await shop.later(days=1)
    carried = await shop.ask(shop.ann, "My laptop hinge has snapped")
    assert "furious → calm" in shop.card(shop.tia, reference_in(carried)).words
    await shop.close_ticket(reference_in(furious), "New rollers.")
    await shop.later(days=1)

    faded = await shop.ask(shop.ann, "The monitor has a green line down the middle")

    assert [ticket["priority"] for ticket in await shop.tickets()] == ["high", "high", "normal"]
    assert ["frustrating" in each.words for each in (furious, carried, faded)] == [
        True,
        True,
        False,
    ]
