"""The demo's page, in a real browser, on the real bot."""

import asyncio
import base64
import json
import re
from itertools import pairwise

import aiohttp
from click.testing import CliRunner
from playwright.async_api import expect

from bot.cli import main
from bot.sandbox.demo.stage import demo_settings
from bot.settings import Settings
from tests.support.commands import refusal, tellonce
from tests.support.page import become, needs_browser, press, write

MARKUP = "<img src=x onerror=alert(1)> <b>bold</b> <javascript:alert(1)|link>"
PHOTO = base64.b64decode("R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==")
PHONE = {"width": 360, "height": 740}
PARKING = """# Visiting us

## Parking

Visitors can park their car for free in the yard behind the bakery, for up to two hours.
"""
DRAGGED = """(text) => {
    const carried = new DataTransfer();
    carried.items.add(new File([text], "visiting.md"));
    return carried;
}"""
FOCUSED = """() => {
    const it = document.activeElement;
    return it === document.body ? "" : (it.ariaLabel ?? it.textContent);
}"""
LINES_OF_EACH_NUMBER = """(element) => {
    const lines = [], texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        for (const { index, 0: number } of texts.currentNode.data.matchAll(/TKT[-0-9]+/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + number.length);
            lines.push(range.getClientRects().length);
        }
    }
    return lines;
}"""
OVERFLOWING = """() => [...document.body.querySelectorAll("*")]
    .filter((each) => each.getBoundingClientRect().right > innerWidth + 1)
    .map((each) => each.outerHTML.slice(0, 80))"""


@needs_browser
async def test_one_click_plays_the_story_with_memory_off_and_on_and_again(page):
    off, on = page.locator(".side.off"), page.locator(".side.on")

    for label in ("Play the story", "Play again"):
        await press(page, label)
        await expect(page.locator("#story-head")).not_to_contain_text("just now")
        await expect(page.locator("#story-head")).to_contain_text("just now", timeout=120_000)

        ticket = re.search(r"TKT-\d{4}-00001", await on.nth(0).inner_text())[0]
        reply = on.nth(1).locator("article").nth(1)
        await expect(reply.locator(".blocks, .text").first).to_contain_text(ticket)
        await expect(reply.locator(".trace")).to_contain_text("display cable")
        await expect(off.nth(1)).not_to_contain_text(re.compile(f"cable|{ticket}"))
        await expect(on.nth(2)).to_contain_text("human_review")
        await expect(off.nth(2)).to_contain_text("No supervisor is asked")
        await expect(on.nth(3)).to_contain_text("That fixed it")
        await expect(on.nth(3)).to_contain_text("aims to answer")
        await expect(on.nth(3).locator("article").last).to_contain_text("as withdrawn")
        await expect(on.nth(4)).to_contain_text("Source: Repair handbook")
        await expect(on.nth(5).locator("article").last).to_contain_text("at the front desk")
        await expect(on.nth(6)).to_contain_text("Our team promised")
        await expect(on.nth(6).locator("article").last).to_contain_text("Reminder: the promise")


@needs_browser
async def test_a_ticket_is_raised_closed_and_looked_up_by_hand(page):
    timeline, dialog = page.locator("#timeline"), page.locator("#modal")
    await press(page, "Type your own")

    photo = {"name": "hinge.gif", "mimeType": "image/gif", "buffer": PHOTO}
    await page.locator("#channel input[type=file]").set_input_files(photo)
    await write(page, f"The hinge on my laptop has snapped. {MARKUP}")
    await expect(page.locator("#thread")).to_contain_text("TKT-")
    await expect(timeline.get_by_alt_text("hinge.gif")).to_have_js_property("naturalWidth", 1)

    await become(page, "Tom Okafor", "support-staff")
    await expect(timeline).to_contain_text("<b>bold</b>")
    await expect(page.locator("b, img[src=x], a[href^=javascript]")).to_have_count(0)
    await press(timeline, "Send a quote")
    await dialog.get_by_label("Work").fill("A new hinge")
    await dialog.get_by_label("Price").fill("£60")
    await dialog.locator("footer .primary").click()
    await become(page, "Maya Chen", "help")
    await press(timeline, "2 replies")
    await press(page.locator("#thread"), "Accept")

    await become(page, "Tom Okafor", "support-staff")
    await expect(timeline).to_contain_text("accepted by @Maya Chen")
    await press(timeline, "Close")
    await dialog.get_by_label("Staff note").fill("Second this month")
    await dialog.locator("footer .primary").click()
    await expect(dialog.get_by_role("alert")).to_be_visible()
    await expect(dialog.get_by_label("Staff note")).to_have_value("Second this month")
    await dialog.get_by_label("What to tell the customer").fill("We fitted a new hinge.")
    await dialog.locator("footer .primary").click()
    await expect(dialog).to_be_hidden()

    await press(page, "+1 week")
    await become(page, "Maya Chen", "help")
    await press(timeline, "3 replies")
    await press(page.locator("#thread"), "Good")
    await expect(page.locator("#thread")).to_contain_text("Thank you for your rating")
    await write(page, "/history hinge")
    await expect(timeline.locator(".ephemeral")).to_contain_text("We fitted a new hinge.")
    await press(page.locator("#sidebar"), "Home")
    await expect(page.locator("#home")).to_contain_text("TKT-")

    await become(page, "Priya Nair", "harbour-dental")
    await write(page, "/history ")
    await expect(page.locator("#toast")).to_contain_text("another organisation")


@needs_browser
async def test_two_colleagues_share_a_printer_and_its_ticket(page):
    await press(page, "Type your own")
    await become(page, "Priya Nair", "harbour-dental")
    await write(page, "The hinge on the reception printer has snapped.")
    await expect(page.locator("#thread")).to_contain_text("I've opened")

    await become(page, "Jonas Weber", "harbour-dental")
    await write(page, "The printer at the front desk has a broken hinge.")
    await expect(page.locator("#thread")).to_contain_text("A colleague has already reported this")
    await write(page, "What do we have open?")
    await expect(page.locator("#thread")).to_contain_text("one open ticket here")


@needs_browser
async def test_a_message_is_written_with_a_mention_then_edited_and_deleted(page):
    await press(page, "Type your own")
    await become(page, "Omar Haddad", "help")
    box, message = page.locator("#channel textarea"), page.locator("article", has_text="Lunch")

    await box.press_sequentially("Lunch at noon, @lu\n\n")
    await expect(message.locator(".mention")).to_have_text("@Lucy Brandt")
    await message.hover()
    await press(message, "Edit")
    await page.get_by_label("Your message").fill("Lunch at one")
    await press(page, "Save")
    await expect(message).to_contain_text("Lunch at one")
    await message.hover()
    await press(message, "Delete")

    await expect(message).to_have_count(0)


@needs_browser
async def test_a_message_that_gets_no_reply_opens_no_older_thread(page):
    await press(page, "Type your own")
    await become(page, "Lucy Brandt", "Messages")
    await write(page, "Hello")
    await expect(page.locator("#thread")).to_contain_text("Tell me what's wrong")
    await become(page, "Lucy Brandt", "warehouse")
    await write(page, "Back in ten minutes")
    await expect(page.locator("#timeline")).to_contain_text("Back in ten minutes")

    await become(page, "Lucy Brandt", "Messages")

    await expect(page.locator("#thread")).to_be_hidden()


@needs_browser
async def test_a_visitors_own_document_is_dropped_in_and_answers(page):
    toast = page.locator("#toast")
    await expect(page.locator("#story")).to_be_visible()
    for name, mistake in {"a.gif": "is not a document", "a.pdf": "Nothing was added"}.items():
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": PHOTO}
        await page.locator("#documents").set_input_files(file)
        await expect(toast).to_contain_text(mistake)

    carried = await page.evaluate_handle(DRAGGED, PARKING)
    await page.dispatch_event("body", "drop", {"dataTransfer": carried})
    await expect(toast).to_contain_text("Added 1 document", timeout=120_000)
    await expect(page.locator("#channel textarea")).to_be_focused()
    await page.keyboard.type("Where can visitors park their car?\n")

    await expect(page.locator("#thread")).to_contain_text("behind the bakery")
    await expect(page.locator("#thread")).to_contain_text("Source: Visiting us")


@needs_browser
async def test_a_reload_keeps_the_place_and_only_staff_see_what_was_recalled(page):
    await press(page, "Type your own")
    await become(page, "Jonas Weber", "harbour-dental")
    await write(page, "Our scanner makes a grinding noise and stops halfway.")
    await expect(page.locator("#thread")).to_contain_text("Tellonce")

    await page.reload()
    await expect(page.locator("#sidebar header")).to_contain_text("Jonas Weber")
    await expect(page.locator("#channel-head")).to_contain_text("harbour-dental")
    await expect(page.locator("#thread")).to_contain_text("Tellonce")
    await expect(page.locator(".trace")).to_have_count(0)

    await press(page, "Act as Ines Duarte")
    await expect(page.locator("#thread .trace")).to_contain_text("Only staff see this")
    await press(page.locator("#sidebar"), "Home")
    await page.reload()
    await expect(page.locator("#home")).to_contain_text("Work a ticket from its card")


async def tab_to(page, name):
    """Presses Tab until the control with this name has the focus."""
    for _ in range(80):
        await page.keyboard.press("Tab")
        if name in await page.evaluate(FOCUSED):
            return
    raise AssertionError(f"Tab never reaches {name!r}")


@needs_browser
async def test_a_phones_width_and_the_keyboard_alone_are_enough(page):
    await page.set_viewport_size(PHONE)
    await expect(page.locator("#story")).to_be_visible()
    for name in ("Workspace", "Act as Lucy Brandt"):
        await tab_to(page, name)
        await page.keyboard.press("Enter")
    await expect(page.locator("#sidebar header")).to_contain_text("Lucy Brandt")
    assert await page.evaluate(FOCUSED) == "Act as Lucy Brandt"

    await tab_to(page, "Message #help")
    await page.keyboard.type("/tellonce help\n")
    await expect(page.locator(".ephemeral").last).to_contain_text("What you can do")
    await page.keyboard.type("The printer keeps saying it's offline.\n")
    await expect(page.locator("#thread textarea")).to_be_focused()
    await page.keyboard.type("ok")
    await expect(page.locator("#thread textarea")).to_have_value("ok")
    await tab_to(page, "That fixed it")
    await page.keyboard.press("Enter")
    await expect(page.locator("#thread")).to_contain_text("How was our help?")

    assert (await page.locator("#replies .content").last.bounding_box())["width"] > 280
    assert await page.evaluate(OVERFLOWING) == []
    await page.keyboard.press("Escape")
    await expect(page.locator("#channel textarea")).to_be_focused()
    assert await page.evaluate(OVERFLOWING) == []


@needs_browser
async def test_a_phone_gives_its_screen_to_the_conversation(page):
    await page.set_viewport_size(PHONE)
    await press(page, "Type your own")
    await become(page, "Priya Nair", "harbour-dental")
    assert (await page.locator("#channel").bounding_box())["y"] < PHONE["height"] / 4

    await write(page, "/history ")
    await expect(page.locator("#toast")).to_contain_text("another organisation")
    toast, pane = [await page.locator(each).bounding_box() for each in ("#toast", "#channel")]
    assert toast["y"] >= pane["y"] + pane["height"]

    # Some of these numbers must fall at the end of a line.
    await become(page, "Sam Rivera", "support-staff")
    await write(page, " ".join(f"{'o' * length} TKT-2020-00042" for length in range(1, 9)))
    text = page.locator("#timeline .text", has_text="TKT-2020-00042")
    assert await text.evaluate(LINES_OF_EACH_NUMBER) == [1] * 8


@needs_browser
async def test_the_report_on_the_demos_data_is_a_command_and_fits_a_phone(
    page, stage, url, tmp_path
):
    await press(page, "Type your own")
    await press(page, "+1 week")
    await press(page, "+1 week")
    await become(page, "Omar Haddad", "help")
    await write(page, "My monitor has a green line down the middle.")
    await expect(page.locator("#thread")).to_contain_text("TKT-")

    (tmp_path / "demo").symlink_to(stage.settings.home)
    args = ("report", "--demo", "--json", "--html", tmp_path / "report.html")
    result = await asyncio.to_thread(tellonce, *args, TELLONCE_HOME=tmp_path)
    assert json.loads(result.stdout)["ticketed"] == 1

    await page.set_viewport_size(PHONE)
    await page.goto(f"{url}/report")
    await tab_to(page, "As a table")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("row", name="Needed a ticket")).to_contain_text("1")
    assert await page.evaluate(OVERFLOWING) == []
    days = page.locator("svg text").filter(has_text=re.compile("^[A-Z]"))
    boxes = [await each.bounding_box() for each in await days.all()]
    assert len(boxes) == 7
    assert all(one["x"] + one["width"] < other["x"] for one, other in pairwise(boxes))


def test_a_report_on_a_demo_that_is_not_running_says_so(tmp_path):
    assert "No demo is running" in refusal(tellonce("report", "--demo", TELLONCE_HOME=tmp_path))


async def test_the_page_refuses_other_sites_and_bad_input(stage, url):
    (channel,) = (each for each in stage.slack.channels.values() if each.name == "warehouse")
    said = {"person": stage.cast.colleagues[0].id, "channel": channel.id, "text": "Morning"}

    async def status(body, **headers):
        async with aiohttp.request("POST", f"{url}/act/say", json=body, headers=headers) as answer:
            return answer.status

    assert await status(said) == 403
    assert await status(said, Origin="http://other.test") == 403
    assert await status(said, Origin="http://other.test", Host="other.test") == 403
    assert await status(said | {"text": 7}, Origin=url) == 400
    assert await status(said | {"channel": stage.cast.staff_channel.id}, Origin=url) == 400
    assert "Morning" not in [each.text for each in channel.timeline]
    assert await status(said, Origin=url) == 200


def test_the_demo_keeps_off_the_operators_data_and_services(monkeypatch, tmp_path):
    for name in ("DATABASE_URL", "HINDSIGHT_URL", "SLACK_APP_TOKEN", "GOOGLE_API_KEY"):
        monkeypatch.setenv(name, "http://127.0.0.1:1")

    demo = demo_settings(Settings(home=tmp_path), with_model=False)

    assert demo_settings(Settings(), with_model=True).google_api_key
    assert demo.home == tmp_path / "demo"
    assert not any(
        [demo.database_url, demo.hindsight_url, demo.slack_app_token, demo.google_api_key]
    )


def test_a_taken_port_is_named_in_one_line(listener):
    port = str(listener.getsockname()[1])

    result = CliRunner().invoke(main, ["demo"], env={"PORT": port})

    assert result.exit_code == 1
    assert re.fullmatch(f"Error: Cannot listen on port {port}: .* --port.\n", result.stderr)
