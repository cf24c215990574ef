"""One day at the desk, worked in the demo's page as each of its people would."""

import re

from playwright.async_api import expect

from tests.support.page import become, needs_browser, press, write

MAYA, OMAR, LUCY, PRIYA, JONAS = (
    "Maya Chen",
    "Omar Haddad",
    "Lucy Brandt",
    "Priya Nair",
    "Jonas Weber",
)
TOM, INES, SAM = "Tom Okafor", "Ines Duarte", "Sam Rivera"
HELP, DENTAL, STAFF, DM = "help", "harbour-dental", "support-staff", "Messages"
WORDS = "What to tell the customer"

TRACKPAD = "My laptop's trackpad has stopped clicking on the left side."
WARRANTY = "How long is the warranty on a repair?"
LOAN = "Do you lend out a spare laptop while mine is being repaired?"
LENT = "Yes, we lend a spare laptop for free for the length of any repair."
BATTERY = "The battery in our reception tablet has puffed up and smells of burning."
LABELS = "Our label printer feeds blank labels since this morning"
LAWYER = "You lost all my files when you serviced my phone. You'll be hearing from my solicitor."
MONITOR = "Desk monitor has a cracked panel after a fall"


class Desk:
    """Whoever was named last is at the keyboard."""

    def __init__(self, page):
        self.page = page
        self.thread, self.home = page.locator("#replies"), page.locator("#home")
        self.dialog = page.locator("#modal")

    def post(self, words):
        return self.page.locator("#timeline article", has_text=words).last

    async def sees(self, person, channel, words):
        await become(self.page, person, channel)
        await expect(self.post(words)).to_be_visible()
        return self.post(words)

    async def opens(self, person, channel, opening):
        await (await self.sees(person, channel, opening)).locator(".thread-summary").click()
        await expect(self.thread).to_contain_text(opening)

    async def asks(self, person, channel, text, expected):
        await become(self.page, person, channel)
        await write(self.page, text)
        await expect(self.thread).to_contain_text(text)
        await self.hears(expected)

    async def replies(self, person, channel, opening, text):
        await self.opens(person, channel, opening)
        await write(self.page, text, "#thread")
        await expect(self.thread).to_contain_text(text)

    async def hears(self, words):
        await expect(self.thread.locator("article").last).to_contain_text(words)

    async def reference(self):
        return re.findall(r"TKT-\d{4}-\d{5}", await self.thread.inner_text())[-1]

    async def submits(self, answers):
        for label, answer in answers.items():
            field = self.dialog.get_by_label(label, exact=True)
            is_a_list = await field.evaluate("(field) => field.matches('select')")
            await (field.select_option(label=answer) if is_a_list else field.fill(answer))
        await self.dialog.locator("footer .primary").click()

    async def works(self, person, reference, button, answers=None, *, then):
        """On the ticket's card, which must come to say `then`."""
        card = await self.sees(person, STAFF, f"{reference} · ")
        await press(card, button)
        if answers:
            await self.submits(answers)
        await expect(card).to_contain_text(then)

    async def waits(self, *times):
        for time in times:
            await press(self.page, "+1 hour")
            await expect(self.page.locator("#clock")).to_contain_text(f", {time}:")


@needs_browser
async def test_a_day_tells_nobody_a_falsehood_and_forgets_nobody(page, url):
    desk = Desk(page)
    await press(page, "Type your own")

    # The handbook answers Omar. Nothing answers Lucy, so Tom does, once.
    await desk.asks(OMAR, HELP, WARRANTY, "a warranty of 12 months")
    await press(desk.thread, "That answered it")
    await desk.hears("Glad that helped")
    await desk.asks(LUCY, HELP, LOAN, f"@{TOM} is looking after it")
    loan = await desk.reference()
    await desk.replies(TOM, HELP, LOAN, LENT)

    # Maya's fix fails. Her ticket is Ines's, who hears that Tom has made a promise on it.
    await desk.asks(MAYA, HELP, TRACKPAD, "Did that fix it?")
    await press(desk.thread, "Still broken")
    await desk.hears(f"@{INES} is looking after it")
    trackpad = await desk.reference()
    await desk.replies(TOM, HELP, TRACKPAD, "I'll have it fixed by 1pm today, Maya.")
    await desk.sees(TOM, DM, "I've noted a promise")
    await desk.sees(INES, DM, f"A colleague has written to @{MAYA} about {trackpad}")

    # Priya's hazard alerts Sam until he decides, and she sees nothing of the review.
    await desk.asks(PRIYA, DENTAL, BATTERY, "Stop using it now")
    battery = await desk.reference()
    await desk.waits(11)
    await desk.sees(SAM, DM, f"Nobody has taken the safety hazard on {battery}")
    await press(await desk.sees(SAM, STAFF, f"Safety hazard on {battery}"), "Approve")
    await desk.opens(PRIYA, DENTAL, BATTERY)
    await desk.hears(f"A supervisor has looked at this and escalated {battery}")
    await expect(desk.thread.locator("article")).to_have_count(3)

    offer = await desk.sees(TOM, DM, "Shall I keep the answer")
    await press(offer, "Publish")
    await desk.sees(TOM, DM, "published this article")
    await desk.works(TOM, loan, "Close", {WORDS: "Ask at the front desk."}, then="Closed")
    await desk.asks(OMAR, HELP, "Can I borrow a spare laptop during a repair?", LENT)
    await press(desk.thread, "That answered it")
    await desk.hears("Glad that helped")

    # Ines takes Jonas's ticket and waits for him. The time that he is given is in opening hours.
    await desk.asks(JONAS, DENTAL, LABELS, f"@{TOM} is looking after it")
    labels = await desk.reference()
    await desk.works(INES, labels, "Take", then=f"@{INES} took it")
    await desk.sees(TOM, DM, f"{labels}, from @{JONAS}, has a new owner")
    waiting = {"Stage": "Waiting for the customer"}
    await desk.works(INES, labels, "Set stage", waiting, then="Open: waiting for the customer")
    await desk.replies(JONAS, DENTAL, LABELS, "It is a Zebra ZD421, with a new roll.")
    await expect(await desk.sees(INES, DM, f"wrote about {labels}")).to_contain_text("ZD421")
    await expect(await desk.sees(INES, STAFF, f"{labels} · ")).to_contain_text("cleared the stage")
    await desk.replies(JONAS, DENTAL, LABELS, "Could you send us a spare roll?")
    await desk.hears(re.compile(r"aims to answer by Tuesday \d+ \w+ at 10:"))

    # She closes it by mistake, and its outcome is taken back. Then she takes the thread over.
    await desk.works(INES, labels, "Close", {WORDS: "We turned the roll over."}, then="Closed")
    await desk.works(INES, labels, "Reopen", then="reopened it")
    await desk.opens(JONAS, DENTAL, LABELS)
    await desk.hears(f"We've reopened {labels}")
    await expect(desk.thread).not_to_contain_text("turned the roll")
    await desk.replies(INES, DENTAL, LABELS, "I'll take over from here.")
    await desk.replies(JONAS, DENTAL, LABELS, "Is the side door all right for you?")
    await desk.sees(INES, DM, "side door")

    # Sam rejects the draft for Omar's threat, which makes the ticket his.
    await desk.asks(OMAR, HELP, LAWYER, "could you take a look")
    lawyer = await desk.reference()
    await press(await desk.sees(SAM, STAFF, f"Legal threat on {lawyer}"), "Reject")
    await desk.opens(OMAR, HELP, LAWYER)
    await desk.hears(f"A person will follow up with you on {lawyer}. @{SAM} is looking after it")
    await expect(desk.thread).not_to_contain_text("escalated")

    # Lucy's monitor comes in at the counter, and Sam passes it to Ines.
    await become(page, TOM, "Home")
    await press(desk.home, "Log a job")
    await desk.submits({"Customer": LUCY, "What is wrong": MONITOR})
    logged = await desk.sees(LUCY, DM, "We've logged your job")
    monitor = re.search(r"TKT-\d{4}-\d{5}", await logged.inner_text())[0]
    await desk.works(SAM, monitor, "Reassign", {"New owner": INES}, then=f"gave it to @{INES}")

    # Tom is reminded and misses his promise, and Maya is told the truth.
    await desk.waits(12)
    await desk.sees(TOM, DM, "Reminder: the promise")
    await desk.waits(13)
    await desk.sees(SAM, STAFF, "A promise was missed")
    await desk.asks(MAYA, HELP, "Any news on my laptop?", "that has passed")
    await desk.works(INES, trackpad, "Close", {WORDS: "We replaced the trackpad."}, then="Closed")
    await desk.works(INES, monitor, "Close", {WORDS: "We fitted a new panel."}, then="Closed")

    # Lucy asks to be erased. Nothing goes, or is said to, before Sam agrees.
    await become(page, LUCY, "Home")
    await press(desk.home, "Erase my history")
    await desk.submits({})
    await expect(desk.dialog).to_contain_text("will say what was erased and what was kept")
    await press(desk.dialog, "Close")
    await desk.sees(LUCY, DM, "No case has been erased")
    await press(await desk.sees(SAM, STAFF, "asked to be erased"), "Approve")
    await expect(await desk.sees(LUCY, DM, "approved the erasure")).to_contain_text("Cases: 2")

    # At the day's end, each case has its answer or its owner.
    for customer, states in {
        MAYA: [f"{trackpad} has been closed as fixed.\nWe replaced the trackpad."],
        OMAR: [f"{lawyer} is open. @{SAM} is looking after it.", "Solved", "Solved"],
        LUCY: [],
        PRIYA: [f"{battery} is open. @{INES} is looking after it."],
        JONAS: [f"{labels} is open. @{INES} is looking after it."],
    }.items():
        await become(page, customer, "Home")
        await expect(desk.home).to_contain_text("Your cases")
        cases = desk.home.locator(".section:has(blockquote)")
        await expect(cases).to_have_count(len(states))
        await expect(cases).to_contain_text(states)
    await desk.opens(JONAS, DENTAL, LABELS)
    await desk.hears("side door")
    await become(page, SAM, "Home")
    await expect(desk.home).to_contain_text(re.compile(r"No review is waiting.*Queue \(3\)"))

    await page.goto(f"{url}/report")
    await expect(page.locator("body")).to_contain_text(re.compile(r"New cases\s*6\s"))
    await expect(page.locator("body")).to_contain_text("0 kept, 1 missed")
    await expect(page.locator("body")).to_contain_text("failed once, of 1 given")
