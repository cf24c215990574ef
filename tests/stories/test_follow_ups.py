"""What follows a first message: its edits, a colleague's note, and the choice of a case."""

import json

from tests.support.desk import act, whispered
from tests.support.history import marker, posts_saying, run, tables_holding
from tests.support.shop import reference_in


async def said_by_case(shop):
    query = "SELECT text FROM entries WHERE kind = 'reported' ORDER BY case_id"
    return await shop.column(query)


async def is_gone(shop, word):
    await shop.settled()
    return not (await tables_holding(shop.db.url, word) or posts_saying(shop.slack, word))


async def test_a_message_with_two_asks_is_edited_and_deleted_in_both_cases(shop):
    both = "My monitor has a {} line down the middle. Also, the printer jams on every page."
    message = shop.ann.say(shop.help, both.format("magenta"))
    await shop.settled()
    monitor, printer = await said_by_case(shop)

    shop.ann.edit(message, both.format("turquoise"))
    assert await is_gone(shop, "magenta")
    assert await said_by_case(shop) == [monitor.replace("magenta", "turquoise"), printer]
    assert len(shop.slack.replies(message)) == 1

    shop.ann.delete(message)
    assert await is_gone(shop, "turquoise")
    assert await is_gone(shop, "jams on every page")
    assert [each["status"] for each in await shop.tickets()] == ["open", "open"]


async def test_a_colleagues_note_is_edited_deleted_exported_and_erased(shop):
    ben, (first, second, third) = shop.ben, (marker() for _ in range(3))
    reply = await shop.ask(shop.ann, "The reception tablet's screen is cracked.")
    await shop.later(hours=1)
    note = ben.reply(reply, f"go ahead with the repair, {first}")
    assert not await is_gone(shop, first)

    ben.edit(note, f"go ahead with the repair, {second}")
    assert await is_gone(shop, first)
    assert posts_saying(shop.slack, second)
    ben.delete(note)
    assert await is_gone(shop, second)

    await shop.later(hours=1)
    ben.reply(reply, f"go ahead with the repair, {third}")
    await shop.settled()
    exported = json.loads((await run(shop, "export", ben.id)).stdout)
    assert [third in each["text"] for each in exported["entries"]] == [True]
    assert (await run(shop, "forget", ben.id, "--yes")).exit_code == 0
    await shop.tick()
    assert await is_gone(shop, third)
    assert await said_by_case(shop) == ["The reception tablet's screen is cracked."]


async def test_which_case_takes_one_click_of_its_customers_and_shows_nothing_from_a_dm(shop):
    ann = shop.ann
    await shop.repaired(ann, "My tablet's touchscreen ignores taps.", "New digitiser.")
    await shop.repaired(ann, "My printer makes a grinding noise.", "New drive gear.")
    await shop.repaired(ann, "My camera's lens will not retract.", "Cleaned it.", ann.dm)
    question = await shop.ask(ann, "It's doing it again.")
    assert {"Tablet", "Printer", "Something else"} <= set(question.buttons)
    shown = f"{question.words} {question.buttons}".lower()
    assert ("camera" in shown, "lens" in shown) == (False, False)

    await act(shop, shop.ben, question, "Tablet")
    assert "Only the person who reported this" in whispered(shop.ben)
    stale = question.snapshot()
    await act(shop, ann, question, "Tablet")
    await act(shop, ann, stale, "Printer")
    assert "answered already" in whispered(ann)
    _, answer = shop.slack.replies(question)
    assert "digitiser" in answer.words
    assert [each["reference"] for each in await shop.tickets()][3:] == [reference_in(answer)]
    assert question.buttons == []
