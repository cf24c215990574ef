"""Memory keeps its audience, whoever says what, where, and whichever channel is shared later."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta

import pytest

from bot.sandbox import Channel, Person
from tests.support.desk import act, home_of
from tests.support.history import bot_messages, marker, posts_saying
from tests.support.shop import reference_in

FAULTS = {"laptop": "screen is flickering", "printer": "jams on every page"}
SEED = 1
STEPS = 18


@dataclass(frozen=True)
class Secret:
    word: str
    owner: Person | None  # a staff note is nobody's to hear
    channel: Channel

    def may_reach(self, person, here):
        if person is not self.owner:
            return False
        is_public = self.channel.kind == "channel" and not self.channel.shared
        return here in (self.channel, person.dm) or (is_public and not here.shared)


async def go_ahead(shop, reference, button, terms):
    """Its owner asks for one, in place of any that is waiting."""
    owner = await shop.owner_of(reference)
    card = shop.card(owner, reference)
    for label in (each for each in card.buttons if each.startswith("Withdraw")):
        await act(shop, owner, card, label)
    assert await act(shop, owner, card, button, terms) == {}


async def test_no_marker_crosses_a_boundary(closed_shop, gemini_stand_in):
    chance, slack, secrets, repeated = random.Random(SEED), closed_shop.slack, [], set()
    # Guests, since a full member is no customer in a shared channel.
    customers = [slack.add_user(name, guest=True) for name in ("Gus", "Gwen")]
    kinds = [{}, {}, {"private": True}, {"shared": True}]
    rooms = [slack.add_channel(f"room-{n}", *customers, **kind) for n, kind in enumerate(kinds)]
    shop = await closed_shop.open(
        google_api_key="key", gemini_base_url=gemini_stand_in.url, repeat_limit=STEPS + 1
    )

    def new_secret(owner, channel):
        secrets.append(Secret(marker(), owner, channel))
        return secrets[-1].word

    for step in range(STEPS):
        if step == STEPS // 2:
            slack.share(chance.choice(rooms[:2]))
            await shop.settled()
        person, device = chance.choice(customers), chance.choice(list(FAULTS))
        here = chance.choice([*rooms, person.dm])
        trouble = chance.choice([FAULTS[device], "is acting up again"])
        posted, asked = set(bot_messages(slack)), len(gemini_stand_in.calls)

        await shop.ask(person, f"My {device} {trouble}, {new_secret(person, here)}", here)
        latest = await shop.column(
            "SELECT reference FROM tickets JOIN cases ON cases.id = case_id "
            "WHERE tickets.status = 'open' AND channel = %s "
            "AND updated_at = (SELECT max(updated_at) FROM cases)",
            here.id,
        )
        if latest:
            terms = {"Work": new_secret(person, here), "Price": new_secret(person, here)}
            await go_ahead(shop, latest[0], "Send a quote", terms)
            terms = {"Approver": shop.ben.id, "What is needed": new_secret(None, here)}
            await go_ahead(shop, latest[0], "Ask for approval", terms)
            for_ben = shop.ben.dms[-1].words
            assert [each for each in secrets if each.word in for_ben] == secrets[-1:], step
        if latest and chance.random() < 0.6:
            note = {"Staff note": new_secret(None, here)}
            await shop.close_ticket(latest[0], f"Repaired, {new_secret(person, here)}", **note)
            closings = [m for m in bot_messages(slack) if m not in posted and "Good" in m.buttons]
            await act(shop, person, closings[0], "Not good")
        await shop.later(hours=5)

        said = [m.words for m in bot_messages(slack) if m.channel is here and m not in posted]
        heard = " ".join([*said, *(call.text for call in gemini_stand_in.calls[asked:])])
        crossed = [each for each in secrets if each.word in heard]
        assert [each for each in crossed if not each.may_reach(person, here)] == [], step
        repeated |= {each.word for each in crossed if each.channel is not here}

    assert repeated, "nothing was ever recalled in another channel, so nothing was tested"


TROUBLES = {
    "Gus": {"tablet": "keeps freezing", "printer": "jams on every page"},
    "Gwen": {"phone": "will not charge at all", "router": "keeps dropping the connection"},
}
DEVICES = [device for theirs in TROUBLES.values() for device in theirs]
STATES = "waiting for parts|ready to collect|our quote|as fixed|no fault|duplicate|zq[a-z]{8}"
MOVES = {"report": 3, "return": 3, "chase": 3, "pry": 2, "same here": 2, "stage": 2, "close": 1}
LIKELY_AFTER = {"return": {"same here": 12}, "chase": {"pry": 12}}


class Ledger:
    """What was said where, from which follows what each place may hear."""

    def __init__(self, shop, rooms):
        self.shop, self.rooms = shop, rooms
        self.threads = []
        self.devices = []
        self.reports = defaultdict(list)  # by case: all that its customer reported
        self.faults = defaultdict(list)  # by case: the reports that said what is wrong
        self.heard = set()

    def note_devices(self, person, here, text):
        self.devices += [Secret(each, person, here) for each in DEVICES if each in text]

    def named_in(self, here):
        return " ".join(each.word for each in self.devices if each.channel is here)

    async def note_report(self, message, states_fault):
        filed = "SELECT case_id FROM inbox WHERE ts = %s AND case_id IS NOT NULL"
        for case_id in await self.shop.column(filed, message.ts):
            report = Secret(message.text, message.author, message.channel)
            self.reports[case_id].append(report)
            if states_fault:
                self.faults[case_id].append(report)

    async def leaks(self, post, person, from_staff):
        """The kinds of fact in a post to this person that its channel may not hear."""
        here, facts = post.channel, []

        def reaches(secret):
            return secret.channel is here or secret.may_reach(person, here)

        for device in (each for each in DEVICES if each in post.words):
            facts.append(("device", any(reaches(s) for s in self.devices if s.word == device)))
        named = [each for each in await tickets_of(self.shop) if each["reference"] in post.words]
        for ticket in named:
            told_here = any(map(reaches, self.reports[ticket["case_id"]]))
            facts.append(("number", told_here or ticket["user_id"] == person.id))
            if from_staff:
                told_here = all(map(reaches, self.faults[ticket["case_id"]]))
            if re.search(STATES, post.words):
                facts.append(("state", told_here))
            if ticket["assignee"] in post.pings:
                facts.append(("owner", told_here))
        self.heard |= {kind for kind, _ in facts}
        return {kind for kind, allowed in facts if not allowed}


async def tickets_of(shop):
    return await shop.rows(
        "SELECT t.*, user_id FROM tickets t JOIN cases c ON c.id = case_id "
        "JOIN customers ON customers.id = customer_id ORDER BY t.id"
    )


async def tickets_known(shop, person, here):
    """Those spoken of here, their own, and those that they have joined."""
    known = await shop.column(
        "SELECT reference FROM tickets JOIN entries USING (case_id) WHERE channel = %s "
        "UNION SELECT unnest(ARRAY[reference, joined_ticket]) FROM cases "
        "LEFT JOIN tickets ON case_id = cases.id "
        "JOIN customers ON customers.id = customer_id WHERE user_id = %s",
        here.id,
        person.id,
    )
    return set(known)


async def write(ledger, chance, move, person, other):
    shop, rooms, threads = ledger.shop, ledger.rooms, ledger.threads
    here, thread = chance.choice([*rooms, person.dm]), None
    device = chance.choice(list(TROUBLES[person.name]))
    numbers = [t["reference"] for t in await tickets_of(shop) if t["user_id"] == person.id]
    if move == "report":
        here = chance.choice([here, person.dm])
        text = f"My {device} {TROUBLES[person.name][device]}."
    elif move == "return":
        text = chance.choices(["it's doing it again", f"My {device} is acting up again"], [3, 1])[0]
    elif move == "same here":
        thread, text = threads[-1], "same here"
        person, here = other if thread.author is person else person, thread.channel
        ledger.note_devices(person, here, ledger.named_in(here))
    elif move == "chase":
        text = f"Any news on {chance.choice([f'my {device}', *numbers[-1:]])}?"
    else:  # after the other's ticket, in their own words or in their thread
        last = threads[-1]
        person, here = other if last.author is person else person, last.channel
        thread, text = chance.choice([(last, "Any news?"), (None, last.text)])
        text = text if text.startswith("Any news") else "Any news?"

    message = person.say(here, text, thread=thread)
    await shop.settled()
    ledger.note_devices(person, here, text)
    if move not in ("chase", "pry"):
        await ledger.note_report(message, states_fault=move == "report")
    if here in rooms and thread is None:
        threads.append(message)
    return person, text


async def handle(shop, chance, move, ticket):
    owner = shop.slack.users[ticket["assignee"]]
    if move == "stage" and ticket["id"] % 2:
        await go_ahead(shop, ticket["reference"], "Send a quote", {"Work": marker(), "Price": "£9"})
    elif move == "stage":
        answers = {"Stage": chance.choice(["Waiting for parts", "Ready to collect"])}
        await act(shop, owner, shop.card(owner, ticket["reference"]), "Set stage", answers)
    else:
        outcome = chance.choice(["Fixed", "No fault found"])
        await shop.close_ticket(ticket["reference"], f"Done, {marker()}", Outcome=outcome)
    return shop.slack.users[ticket["user_id"]], ticket["reference"]


@pytest.mark.parametrize("seed", [1, 3])
async def test_no_device_number_state_or_owner_crosses_a_boundary(closed_shop, seed):
    chance, slack, leaks = random.Random(seed), closed_shop.slack, []
    customers = [slack.add_user(name, guest=True) for name in TROUBLES]
    kinds = [{}, {"private": True}, {"shared": True}, {"shared": True}]
    rooms = [slack.add_channel(f"room-{n}", *customers, **kind) for n, kind in enumerate(kinds)]
    shop = await closed_shop.open(repeat_limit=100)
    ledger, move = Ledger(shop, rooms), None

    for step in range(30):
        if step == 20:
            slack.share(rooms[0])
            await shop.settled()
        odds = MOVES | LIKELY_AFTER.get(move, {})
        [move] = chance.choices(list(odds), list(odds.values()))
        still_open = [each for each in await tickets_of(shop) if each["status"] == "open"]
        posted, from_staff = set(bot_messages(slack)), move in ("stage", "close")
        if not (ledger.threads and still_open):
            move, from_staff = "report", False
        if from_staff:
            person, what = await handle(shop, chance, move, chance.choice(still_open))
        else:
            person, what = await write(ledger, chance, move, *chance.sample(customers, 2))

        places = [*rooms, *(each.dm for each in customers)]
        for post in [m for m in bot_messages(slack) if m.channel in places and m not in posted]:
            if crossed := await ledger.leaks(post, person, from_staff):
                leaks.append(f"{step}. {move}, {person.name}, {what!r}: {crossed} in {post!r}")
            ledger.note_devices(person, post.channel, post.words)
        slack.clock.advance(timedelta(hours=25))

    assert not leaks, "\n".join(leaks)
    assert ledger.heard == {"device", "number", "state", "owner"}


@pytest.mark.parametrize("seed", [1, 2])
async def test_a_shared_device_carries_nothing_out_of_its_channel(closed_shop, seed):
    chance, slack, secrets, passed_on = random.Random(seed), closed_shop.slack, [], set()
    colleagues = [slack.add_user(name, external=True) for name in ("Pia", "Jon", "Kim")]
    rooms = [slack.add_channel(f"room-{n}", *colleagues, shared=True) for n in range(2)]
    shop, raised = await closed_shop.open(repeat_limit=100), {}
    faults = ["The reception printer jams on every page", "Laptop serial LT-4471 flickers"]
    told_in_own_thread = defaultdict(set)  # a joined ticket's closing words are theirs too

    def new_secret(owner, channel):
        secrets.append(Secret(marker(), owner, channel))
        return secrets[-1].word

    for person in colleagues[:2]:  # so that every run has a joined ticket
        await shop.ask(person, f"{faults[0]}, {new_secret(person, rooms[0])}", rooms[0])
        await shop.later(hours=25)
    assert await shop.column("SELECT id FROM cases WHERE joined_ticket IS NOT NULL")

    for step in range(24):
        person = chance.choice(colleagues)
        here = chance.choice([*rooms, rooms[0], person.dm])
        report = f"{chance.choice(faults)}, {new_secret(person, here)}"
        asks = ["What do we have open?", "Any news on the reception printer?"]
        posted, spoke_of = set(bot_messages(slack)), await tickets_known(shop, person, here)

        person.say(here, chance.choices([report, *asks], [5, 1, 1])[0])
        await shop.settled()
        for ticket in await tickets_of(shop):
            raised.setdefault(ticket["reference"], here)
        heard = " ".join(
            m.words for m in bot_messages(slack) if m.channel is here and m not in posted
        )
        theirs = [each for each in secrets if each.word in heard and each.owner is not person]
        may_follow = told_in_own_thread[person.id] if here is person.dm else ()
        strays = [e for e in theirs if e.channel is not here and e.word not in may_follow]
        assert strays == [], step
        spoke_of |= await tickets_known(shop, person, here)
        assert [each for each in raised if each in heard and each not in spoke_of] == [], step
        passed_on |= set(theirs)

        still_open = [each for each in await tickets_of(shop) if each["status"] == "open"]
        if still_open and chance.random() < 0.4:
            ticket, word = chance.choice(still_open), marker()
            await shop.close_ticket(ticket["reference"], f"Repaired, {word}")
            places = [*rooms, *(each.dm for each in colleagues)]
            [told] = {m.channel for m in posts_saying(slack, word) if m.channel in places}
            secrets.append(Secret(word, slack.users[ticket["user_id"]], told))
            for post in posts_saying(slack, word):
                if post.channel is told and post.thread_ts:
                    told_in_own_thread[told.by_ts[post.thread_ts].author.id].add(word)
        await shop.later(hours=25)

    assert passed_on, "no colleague ever heard anything, so nothing was tested"


@pytest.fixture
def guests(shop):
    """Two customers, and a shared channel that both of them read."""
    gus, gwen = (shop.slack.add_user(name, guest=True) for name in ("Gus", "Gwen"))
    return gus, gwen, shop.slack.add_channel("clients", gus, gwen, shared=True)


async def told_by_dm(shop, person, complaint):
    """Gives the ticket, its owner and their card, an hour later."""
    reference = reference_in(await shop.ask(person, complaint, person.dm))
    owner = await shop.owner_of(reference)
    await shop.later(hours=1)
    return reference, owner, shop.card(owner, reference)


async def test_another_customer_is_not_given_a_ticket_that_was_only_chased_here(shop, guests):
    gus, gwen, room = guests
    reference, _, _ = await told_by_dm(shop, gus, "The hinge on my laptop has snapped.")
    assert reference in (await shop.ask(gus, "Any news on my laptop?", room)).words
    await shop.later(hours=1)

    reply = await shop.ask(gwen, "any news on my laptop?", room)

    assert "I can't find a ticket for that" in reply.words
    assert (reference in reply.words, reply.pings) == (False, set())


async def logged_by_phone(shop, person, complaint):
    answers = {"Customer": person.id, "What is wrong": complaint}
    assert await act(shop, shop.tom, await home_of(shop, shop.tom), "Log a job", answers) == {}


async def told_by_dm_and_deleted(shop, person, complaint):
    message = person.say(person.dm, complaint)
    await shop.settled()
    person.delete(message)


@pytest.mark.parametrize("raised", [logged_by_phone, told_by_dm_and_deleted])
async def test_a_chase_does_not_disclose_a_case_that_has_no_place(shop, guests, raised):
    gus, gwen, room = guests
    await raised(shop, gus, "The hinge on my laptop has snapped.")
    await shop.later(hours=1)
    [reference] = await shop.column("SELECT reference FROM tickets")
    chased = await shop.ask(gus, "Any news on my laptop?", room)
    assert (reference in chased.words, chased.pings) == (True, set())
    await shop.later(hours=1)

    gwen.say(room, "any news on the laptop?")
    gwen.say(room, f"What is the status of {reference}?")
    gwen.reply(chased, "any news?")
    await shop.settled()

    said = [each for each in bot_messages(shop.slack) if each.channel is room]
    assert [each for each in said if reference in each.words] == [chased]
    assert not any(each.pings or "hinge" in each.words for each in said)


async def test_a_shared_channel_hears_only_a_private_tickets_number_and_if_it_is_open(shop, guests):
    gus, _, room = guests
    reference, owner, card = await told_by_dm(shop, gus, "My phone will not charge at all.")
    await act(shop, owner, card, "Set stage", {"Stage": "Waiting for parts"})

    while_open = await shop.ask(gus, f"Any news on {reference}?", room)
    assert f"{reference} is open" in while_open.words
    assert ("parts" in while_open.words, while_open.pings) == (False, set())
    in_private = await shop.ask(gus, f"Any news on {reference}?", gus.dm)
    assert ("parts" in in_private.words, in_private.pings) == (True, {owner.id})

    await shop.close_ticket(reference, "It was only lint.", Outcome="No fault found")
    await shop.later(hours=1)
    once_closed = await shop.ask(gus, f"Any news on {reference}?", room)
    assert reference in once_closed.words
    assert "closed" in once_closed.words
    assert not re.search("no fault|lint|phone", once_closed.words)


async def back_in_the_open(shop, gus, room):
    """A tablet that only a DM has named, and the reply to its return in the shared channel."""
    reference, _, _ = await told_by_dm(shop, gus, "My tablet keeps freezing and showing pop-ups.")
    returned = await shop.ask(gus, "it's doing it again", room)
    assert reference_in(returned) == reference
    assert "tablet" not in returned.words
    return returned


async def test_same_here_does_not_borrow_a_device_that_was_named_in_private(shop, guests):
    gus, gwen, room = guests
    returned = await back_in_the_open(shop, gus, room)

    reply = await shop.answer(gwen, returned, "same here")

    assert "tablet" not in reply.words
    assert "Which device" in reply.words


async def test_closing_words_go_where_the_details_were_told(shop, guests):
    gus, _, room = guests
    reference = reference_in(await back_in_the_open(shop, gus, room))
    owner = await shop.owner_of(reference)

    await owner.click(shop.card(owner, reference), "Close")
    dialog = owner.modal.words
    assert await owner.submit({"What to tell the customer": "Removed the gambling apps"}) == {}
    await shop.settled()

    told = [each.channel for each in posts_saying(shop.slack, "gambling")]
    assert (room in told, told.count(gus.dm)) == (False, 1)
    assert "direct message" in dialog


async def test_a_new_stage_goes_where_the_details_were_told(shop, guests):
    gus, _, room = guests
    reference = reference_in(await back_in_the_open(shop, gus, room))
    owner = await shop.owner_of(reference)

    await act(shop, owner, shop.card(owner, reference), "Set stage", {"Stage": "Ready to collect"})

    told = [each.channel for each in posts_saying(shop.slack, "ready to collect")]
    assert (room in told, told.count(gus.dm)) == (False, 1)


@pytest.mark.parametrize("seed", [1, 2])
async def test_no_promise_crosses_a_boundary(closed_shop, seed):
    chance, slack, secrets, heard = random.Random(seed), closed_shop.slack, [], set()
    customers = [slack.add_user(name, guest=True) for name in TROUBLES]
    kinds = [{}, {}, {"private": True}, {"shared": True}]
    members = [*customers, closed_shop.tom]
    rooms = [slack.add_channel(f"room-{n}", *members, **kind) for n, kind in enumerate(kinds)]
    shop, references = await closed_shop.open(), []
    troubles = [(p, *trouble) for p in customers for trouble in TROUBLES[p.name].items()]
    for (person, device, trouble), room in zip(troubles, chance.sample(rooms, 4), strict=True):
        opened = await shop.ask(person, f"My {device} {trouble}.", room)
        references.append(reference_in(opened))
        secrets += [Secret(marker(), person, room), Secret(marker(), person, room)]
        owner = await shop.owner_of(references[-1])
        card = shop.card(owner, references[-1])
        shop.tom.reply(opened, f"I'll have the {secrets[-2].word} fixed within 30 days.")
        typed = {"What is promised": f"A call on {secrets[-1].word}", "By when": "in 20 days"}
        await act(shop, owner, card, "Add a promise", typed)
        await shop.later(hours=1)

    for step in range(24):
        if step == 12:
            slack.share(rooms[0])
        person, reference = chance.choice(customers), chance.choice(references)
        here = chance.choice([*rooms, person.dm])
        asked = chance.choice([f"Any news on {reference}?", "Any news on my tickets?"])
        reply = await shop.ask(person, asked, here)
        for secret in (each for each in secrets if each.word in reply.words):
            assert secret.channel is here or secret.may_reach(person, here), step
            heard.add(secret.channel is here)
        await shop.later(hours=1)

    assert heard == {True, False}


async def test_the_close_dialog_names_the_channel_that_will_hear_it(shop, guests):
    gus, _, room = guests
    opened = await shop.ask(gus, "My monitor has a green line down the middle.", room)
    owner = await shop.owner_of(reference_in(opened))

    await owner.click(shop.card(owner, reference_in(opened)), "Close")
    dialog = owner.modal.words
    assert await owner.submit({"What to tell the customer": "Swapped the panel."}) == {}
    await shop.settled()

    assert "Swapped the panel." in shop.slack.replies(opened)[-1].words
    assert room.id in dialog or f"#{room.name}" in dialog
    assert "direct message" not in dialog
