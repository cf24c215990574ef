"""A shop for story tests: a local Slack with its people, and the real app serving it."""

import asyncio
import re
from contextlib import AsyncExitStack
from datetime import timedelta

from bot.app import serving
from bot.settings import Settings
from graph.knowledge.publishing import publish_articles
from kb.db import fetch_column
from kb.knowledge.articles import Article

WIFI = Article(
    id="KB-WIFI",
    product="laptop",
    title="Wi-Fi keeps dropping",
    symptoms="The wireless connection keeps disconnecting every few minutes.",
    fix="Turn off power saving for the wireless adapter, then restart.",
    examples=["my laptop keeps losing wifi", "wifi disconnects all the time"],
)


def reference_in(message):
    """The last ticket that a message names."""
    return re.findall(r"TKT-\d{4}-\d{5}", message.words)[-1]


class Shop:
    """Ann, Ben and Cat are colleagues; Eve is from another organisation.

    Tom and Tia are technicians, and Sue supervises. `help` is public and `partners` is shared.
    """

    def __init__(self, slack, db, hindsight):
        self.slack, self.db, self.hindsight = slack, db, hindsight
        self.ann, self.ben, self.cat, self.tom, self.tia, self.sue = (
            slack.add_user(name, email=f"{name.lower()}@example.com")
            for name in ("Ann", "Ben", "Cat", "Tom", "Tia", "Sue")
        )
        self.eve = slack.add_user("Eve", external=True)
        staff = (self.tom, self.tia, self.sue)
        self.help = slack.add_channel("help", self.ann, self.ben, self.cat, *staff)
        self.partners = slack.add_channel("partners", self.eve, self.ann, *staff, shared=True)
        self.staff_room = slack.add_channel("staff", *staff, private=True)
        self.service = None
        self.patience_seconds = 90
        self._running = AsyncExitStack()

    def environment(self, transport="http"):
        return self.slack.environment(transport) | {
            "DATABASE_URL": self.db.url,
            "HINDSIGHT_URL": self.hindsight.url,
            "HINDSIGHT_API_KEY": self.hindsight.api_key,
            "TELLONCE_SUPERVISORS": self.sue.id,
            "TELLONCE_STAFF": f"{self.tom.id},{self.tia.id}",
            "TELLONCE_HOST": "127.0.0.1",
            "PORT": "0",
        }

    def settings(self, transport="http", **settings):
        """Keyword arguments are the fields of Settings."""
        given = self.environment(transport).items()
        return Settings(**{k.removeprefix("TELLONCE_").lower(): v for k, v in given} | settings)

    async def open(self, transport="http", role="all", **settings):
        """Starts the bot, or restarts it."""
        await self.close()
        starting = serving(self.settings(transport, **settings), role, clock=self.slack.clock.now)
        self.service = await self._running.enter_async_context(starting)
        self.url = f"http://127.0.0.1:{self.service.port}"
        if transport == "http":
            self.slack.delivery.url = f"{self.url}/slack/events"
        else:
            await self.slack.connected()
        return self

    async def close(self):
        await self._running.aclose()

    async def settled(self, memory=False):
        """Waits until the bot has done all that it will, so that silence can be asserted."""
        await self.slack.delivered()
        async with asyncio.timeout(self.patience_seconds):
            await self.service.settled(memory=memory)

    async def ask(self, person, text, channel=None, **how):
        """Writes a message and gives the bot's first reply to it."""
        message = person.say(channel or self.help, text, **how)
        reply = await self.slack.reply_to(message)
        await self.settled()
        return reply

    async def answer(self, person, in_thread_of, text):
        return await self.ask(person, text, in_thread_of.channel, thread=in_thread_of)

    async def is_silent(self, person, text, channel=None, **how):
        message = person.say(channel or self.help, text, **how)
        await self.settled()
        return not [each for each in self.slack.replies(message) if each.ts > message.ts]

    async def later(self, **span):
        """Moves the clock on, once memory has caught up."""
        await self.settled(memory=self.service.bot.memory.up)
        self.slack.clock.advance(timedelta(**span))

    async def tick(self):
        await self.service.tick()
        await self.settled()

    async def publish(self, *articles):
        await publish_articles(self.db, self.service.judging.judge.embedder, articles)

    async def tickets(self):
        return await self.rows("SELECT * FROM tickets ORDER BY id")

    async def rows(self, query, *params):
        async with self.db.connection() as conn:
            return await (await conn.execute(query, params or None)).fetchall()

    async def column(self, query, *params):
        async with self.db.connection() as conn:
            return await fetch_column(conn, query, params)

    async def owner_of(self, reference):
        [assignee] = await self.column(
            "SELECT assignee FROM tickets WHERE reference = %s", reference
        )
        return self.slack.users[assignee]

    def card(self, person, reference):
        """A ticket's card in someone's DM. Another's may name it too, further down."""
        naming = [m for m in reversed(person.dms) if reference in m.words and m.buttons]
        return min(naming, key=lambda card: card.words.count("TKT-", 0, card.words.find(reference)))

    def with_button(self, in_thread_of, label):
        return next(each for each in self.slack.replies(in_thread_of) if label in each.buttons)

    async def close_ticket(self, reference, words, **fields):
        """Its owner closes it from their card."""
        owner = await self.owner_of(reference)
        await owner.click(self.card(owner, reference), "Close")
        assert await owner.submit({"What to tell the customer": words, **fields}) == {}
        await self.settled()

    async def repaired(self, person, complaint, words, channel=None):
        """A ticket that was opened and closed a week ago. Gives its reference."""
        reference = reference_in(await self.ask(person, complaint, channel))
        await self.close_ticket(reference, words)
        await self.later(days=7)
        return reference
