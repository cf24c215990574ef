"""Whatever customers and staff do, in whatever order, the records and the posts agree.

A failure lists the steps that led to it. To try more orders than the usual few:

    LIFECYCLE_SEEDS=50 .venv/bin/pytest tests/stories/test_lifecycle.py
"""

import os
import random
import re
from dataclasses import dataclass
from datetime import timedelta

import pytest

from bot.sandbox import Message
from tests.support.history import bot_messages, history, marker, posts_saying, tables_holding

SEEDS = range(1, 1 + int(os.environ.get("LIFECYCLE_SEEDS", "3")))
STEPS = 30
PAUSES = (timedelta(seconds=20), timedelta(hours=1), timedelta(days=2))
FAULTS = {
    "printer": "jams on every page",
    "phone": "will not charge at all",
    "monitor": "has a green line down the middle",
}
# Each finds what must never be.
IMPOSSIBLE = {
    "a case is ticketed exactly when it has an open ticket": """
        SELECT id, status FROM cases WHERE (status = 'ticketed') <>
            EXISTS (SELECT FROM tickets WHERE case_id = cases.id AND status = 'open')
    """,
    "only a closed ticket has an outcome and a closing time": """
        SELECT reference FROM tickets WHERE (status = 'closed') <> (outcome IS NOT NULL)
            OR (status = 'closed') <> (closed_at IS NOT NULL)
    """,
    "a pending review is of its case's open ticket": """
        SELECT reference FROM reviews r JOIN tickets t ON t.id = ticket_id
        WHERE r.status = 'pending' AND (t.status <> 'open' OR t.case_id <> r.case_id)
    """,
    "a closed ticket is not escalated": """
        SELECT ticket_id FROM ticket_events e WHERE action = 'escalated' AND 'closed' = (
            SELECT action FROM ticket_events WHERE ticket_id = e.ticket_id AND id < e.id
                AND action IN ('closed', 'reopened') ORDER BY id DESC LIMIT 1)
    """,
    "every decision is carried out": """
        SELECT id FROM reviews WHERE status <> 'pending' AND NOT concluded
    """,
    "only a pending review keeps a checkpoint": """
        SELECT thread_id FROM checkpoints
        EXCEPT SELECT turn_id FROM reviews WHERE status = 'pending'
    """,
    "no turn fails": "SELECT id FROM inbox WHERE failures > 0 OR waiting",
    "no post fails": "SELECT kind, error FROM outbox WHERE state IN ('failed', 'parked')",
}


@dataclass
class Said:
    message: Message
    device: str
    word: str


class Walk:
    """Each step gives what it did, or None if there is nothing to do it to."""

    def __init__(self, shop, seed):
        self.shop, self.chance = shop, random.Random(seed)
        self.customers = (shop.ann, shop.ben)
        self.standing = []
        self.words_about = {person: [] for person in self.customers}
        self.withdrawn = []
        self.retracted = []
        self.screens = []

    async def step(self):
        weights = {
            self.report: 3,
            self.repeat: 3,
            self.follow_up: 3,
            self.edit: 2,
            self.delete: 2,
            self.close: 3,
            self.reopen: 2,
            self.approve: 2,
            self.reject: 1,
            self.approve_and_close: 1,
            self.retract: 1,
            self.erase: 0.5,
        }
        done = None
        while done is None:
            [step] = self.chance.choices(list(weights), list(weights.values()))
            done = await step()
        await self.shop.settled()
        self.shop.slack.clock.advance(self.chance.choice(PAUSES))
        seen = {(each.ts, each.words) for each in self.screens}
        self.screens += [
            each.snapshot()
            for each in bot_messages(self.shop.slack)
            if each.buttons and (each.ts, each.words) not in seen
        ]
        return f"{step.__name__}: {done}"

    async def report(self):
        person, device = self.chance.choice(self.customers), self.chance.choice(list(FAULTS))
        place = self.chance.choice([self.shop.help, person.dm])
        return self._say(person, place, device, f"My {device} {FAULTS[device]}.")

    async def repeat(self):
        if said := self._pick(self.standing):
            text = f"My {said.device} {FAULTS[said.device]} again."
            return self._say(said.message.author, said.message.channel, said.device, text)
        return None

    async def follow_up(self):
        if said := self._pick(self.standing):
            first = said.message
            text = self.chance.choice(["It is on the second floor.", "It is still broken."])
            return self._say(first.author, first.channel, said.device, text, thread=first)
        return None

    async def edit(self):
        if said := self._pick(self.standing):
            old, said.word = said.word, self._word_about(said.message.author)
            said.message.author.edit(said.message, said.message.text.replace(old, said.word))
            self.withdrawn.append(old)
            return f"{old} to {said.word}"
        return None

    async def delete(self):
        if said := self._pick(self.standing):
            said.message.author.delete(said.message)
            self.standing.remove(said)
            self.withdrawn.append(said.word)
            return said.word
        return None

    async def close(self):
        if card := self._screen_with("Close"):
            return await self._close(card)
        return None

    async def reopen(self):
        return await self._press("Reopen")

    async def approve(self):
        return await self._press("Approve")

    async def reject(self):
        return await self._press("Reject")

    async def approve_and_close(self):
        """With no worker running, so that both are stored before either is acted on."""
        shop = self.shop
        prompt = self._pick([m for m in bot_messages(shop.slack) if "Approve" in m.buttons])
        if prompt is None:
            return None
        reference = first_reference(prompt)
        card = self._pick([each for each in cards(shop) if first_reference(each) == reference])
        await shop.open(role="intake", staff_channel=shop.staff_room.id)
        await self._click(prompt, "Approve")
        done = await self._close(card)
        await shop.open(staff_channel=shop.staff_room.id)
        return done

    async def retract(self):
        shop = self.shop
        sent = await shop.column("SELECT ts FROM outbox WHERE kind = 'reply' AND state = 'sent'")
        if reply := self._pick([each for ts, each in shop.help.by_ts.items() if ts in sent]):
            words = reply.words
            await shop.sue.shortcut(reply, "Retract this reply")
            await shop.settled()
            assert reply.deleted
            if "is now closed" in words:
                self.retracted += re.findall(r"zq\w+", words)
            return words
        return None

    async def erase(self):
        shop = self.shop
        if said := self._pick(self.standing):
            person = said.message.author
            page = await history(shop, shop.sue, person.mention)
            if "Erase this person" not in page.buttons:
                return None
            await shop.sue.click(page, "Erase this person")
            await shop.sue.submit()
            await shop.sue.dismiss()
            await shop.slack.wait_for(lambda: "Receipt" in page.words)
            self.standing = [each for each in self.standing if each.message.author is not person]
            self.withdrawn += self.words_about[person]
            return person.name
        return None

    def _say(self, person, channel, device, text, thread=None):
        graver = ["", "There is smoke coming out of it.", "You will hear from my lawyer."]
        [extra] = self.chance.choices(graver, [4, 1, 1])
        word = self._word_about(person)
        message = person.say(channel, f"{text} Label {word}. {extra}".strip(), thread=thread)
        self.standing.append(Said(message, device, word))
        return f"{person.name} in {channel.name}: {message.text}"

    async def _close(self, card):
        shop, reference = self.shop, first_reference(card)
        closer = await self._click(card, "Close")
        if closer.modal is None:
            return f"{reference}, refused"
        [customer] = await shop.column(
            "SELECT user_id FROM tickets t JOIN cases c ON c.id = t.case_id "
            "JOIN customers ON customers.id = customer_id WHERE reference = %s",
            reference,
        )
        words = f"Repaired with part {self._word_about(shop.slack.users[customer])}."
        assert await closer.submit({"What to tell the customer": words}) == {}
        return f"{reference}, {words}"

    async def _press(self, button):
        if screen := self._screen_with(button):
            await self._click(screen, button)
            return first_reference(screen)
        return None

    async def _click(self, screen, button):
        """By whoever's DM it is in, or else by the supervisor."""
        person = self.shop.slack.users.get(screen.channel.dm_with, self.shop.sue)
        await person.click(screen, button)
        return person

    def _screen_with(self, button):
        """A message as it is now or, one time in three, as it once was."""
        among = self.screens if self.chance.random() < 1 / 3 else bot_messages(self.shop.slack)
        return self._pick([each for each in among if button in each.buttons and not each.deleted])

    def _word_about(self, person):
        self.words_about[person].append(marker())
        return self.words_about[person][-1]

    def _pick(self, among):
        return self.chance.choice(among) if among else None


def first_reference(message):
    return re.search(r"TKT-\d{4}-\d{5}", message.words)[0]


def cards(shop):
    return [each for each in bot_messages(shop.slack) if "Add note" in each.buttons]


async def untrue_posts(shop):
    """What cards and review buttons show that the records do not, and the reverse."""
    shown = {
        (
            first_reference(card),
            re.search(r"· (Open|Closed)", card.words)[1].lower(),
            "open" if "Close" in card.buttons else "closed",
            re.search(r"<@(\w+)>", card.text)[1],
        )
        for card in cards(shop)
    }
    true = {(t["reference"], t["status"], t["status"], t["assignee"]) for t in await shop.tickets()}
    asking = {first_reference(m) for m in bot_messages(shop.slack) if "Approve" in m.buttons}
    pending = await shop.column(
        "SELECT reference FROM reviews r JOIN tickets t ON t.id = ticket_id "
        "WHERE r.status = 'pending'"
    )
    return (shown ^ true) | (asking ^ set(pending))


async def broken_rules(walk):
    shop, gone = walk.shop, walk.withdrawn + walk.retracted
    found = {rule: await shop.rows(query) for rule, query in IMPOSSIBLE.items()} | {
        "posts show the true state": await untrue_posts(shop),
        "withdrawn words are in no post": posts_saying(shop.slack, *gone),
        "withdrawn words are in no table": gone and await tables_holding(shop.db.url, *gone),
        "Slack refuses nothing": shop.slack.refusals,
    }
    return {rule: evidence for rule, evidence in found.items() if evidence}


@pytest.mark.parametrize("seed", SEEDS)
async def test_records_and_posts_agree_after_every_step(closed_shop, seed):
    shop = await closed_shop.open(staff_channel=closed_shop.staff_room.id)
    walk, steps = Walk(shop, seed), []

    for _ in range(STEPS):
        steps.append(await walk.step())
        broken = await broken_rules(walk)
        assert not broken, "\n".join([*steps, *map(str, broken.items())])
