"""Plays a conversation's steps through the real app, and keeps its transcript."""

import re
import textwrap
from datetime import UTC, datetime

from dateutil.relativedelta import TU, relativedelta

from bot.sandbox.errors import SlackError
from graph.knowledge.publishing import load_starter_articles
from kb.knowledge.articles import Article
from tests.support.desk import act
from tests.support.history import tables_holding


class StepError(Exception):
    """A step that is impossible, or an expectation that is not met."""


def require(condition, otherwise):
    if not condition:
        raise StepError(otherwise)


def a_working_morning():
    """What "today" and "by Friday" leave time for depends on the hour and the day."""
    return datetime.now(UTC) + relativedelta(days=1, weekday=TU, hour=10, minute=0, second=0)


class Stage:
    """Expectations of the reply, and of who was told, concern the last step that was not one."""

    def __init__(self, shop):
        self.shop, self.slack = shop, shop.slack
        self.staff = (shop.tom, shop.tia, shop.sue)
        self.settings = {}
        self.articles = 0
        self.tickets = []
        self.said = []  # what people wrote
        self.threads = []  # those of their messages that start a thread
        self.subject = None  # the message that the last step wrote, edited or clicked on
        self.new = []  # what the bot posted in the last step
        self.seen = {}  # each of its posts, as it last read
        self.reacted = set()
        self.for_customers, self.for_staff = [], []

    async def play(self, step):
        if step.kind == "setting":
            self.settings[step.parts["name"]] = step.parts["words"]
            await self.shop.close()
            self.shop.service = None
            return
        if self.shop.service is None:
            await self.shop.open(**self.settings)
        if not step.is_expectation:
            self.subject, self.new = None, []
            self.for_customers.append(step.line)
        try:
            await getattr(self, step.kind)(**step.parts)
        except SlackError as error:
            raise StepError(str(error)) from None
        if not step.is_expectation:
            await self.shop.settled()
            self.tickets = await self.shop.tickets()
            self._observe()
            self._check_rules()

    # What happens

    async def starter_articles(self):
        await load_starter_articles(self.shop.db, self.shop.service.judging.judge.embedder)

    async def article(self, title, symptoms, fix):
        self.articles += 1
        name = f"KB-{self.articles}"
        await self.shop.publish(
            Article(id=name, product="", title=title, symptoms=symptoms, fix=fix)
        )

    async def say(self, who, words, place=None):
        person = self._person(who)
        place = (place or ("#partners" if person.external else "#help")).lower()
        channel = person.dm if place == "dm" else getattr(self.shop, place[1:])
        self._write(person, channel, words)
        self.threads.append(self.subject)

    async def say_in_thread(self, who, words, thread=None):
        require(int(thread or 1) <= len(self.threads), "there is no such thread")
        parent = self.threads[int(thread) - 1] if thread else self._root(self.said[-1])
        self._write(self._person(who), parent.channel, words, parent)

    async def edit(self, who, words):
        person = self._person(who)
        own = [each for each in self.said if each.author is person]
        require(own, f"{person.name} has written nothing")
        self.subject = own[-1]
        person.edit(self.subject, self._typed(words))

    async def click(self, who, words):
        person = self._person(who)
        for post in reversed(self.seen):
            visible = post.only_for in (None, person) and person.can_see(post.channel)
            if visible and (label := _button(post, words)):
                self.subject = post
                return await person.click(post, label)
        raise StepError(f"{person.name} sees no such button")

    async def take(self, who, ticket=None):
        await self._on_card(who, ticket, "Take")

    async def close(self, who, words, ticket=None):
        await self._on_card(who, ticket, "Close", {"What to tell the customer": words})

    async def set_stage(self, who, words, ticket=None):
        await self._on_card(who, ticket, "Set stage", {"Stage": words.capitalize()})

    async def quote(self, who, work, price, ticket=None):
        await self._on_card(who, ticket, "Send a quote", {"Work": work, "Price": price})

    async def wait(self, count, unit):
        await self.shop.later(**{f"{unit.lower()}s": int(count)})

    async def tick(self):
        await self.shop.tick()

    # What must follow

    async def expect_reply(self):
        require(self._replies(), "the bot did not reply")

    async def expect_silence(self):
        require(not self._replies(), "the bot replied")

    async def expect_reaction(self):
        await self.expect_silence()
        require(_reactions(self.subject), "the bot did not react")

    async def expect_no_repeat(self):
        for reply in self._replies():
            before = [each.text for each in self.slack.replies(reply) if each.ts < reply.ts]
            require(before[-1:] != [reply.text], "the bot said the same twice running")

    async def expect_words(self, verb, words):
        await self.expect_reply()
        self._compare(self._replies(), verb, words)

    async def expect_buttons(self, words):
        for label in words.split(","):
            shown = any(_button(each, label.strip()) for each in self._replies())
            require(shown, f"the reply has no button {label.strip()!r}")

    async def expect_no_buttons(self):
        require(not any(each.buttons for each in self._replies()), "the reply has buttons")

    async def expect_owner_told(self, words, ticket=None):
        self._compare(self._told(self._owner(self._ticket(ticket))), "says", words)

    async def expect_supervisors_told(self, words):
        self._compare(self._told(self.shop.sue), "says", words)

    async def expect_card(self, verb, words, ticket=None):
        ticket = self._ticket(ticket)
        card = self._card(self._owner(ticket), ticket)
        require(card, "its owner has no card")
        self._compare([card], verb, words)

    async def expect_count(self, count):
        require(len(self.tickets) == int(count), f"there are {len(self.tickets)}")

    async def expect_state(self, words, ticket=None):
        states = _states(self._ticket(ticket))
        for wanted in words.lower().split(", "):
            denied = wanted.startswith("not ") and wanted != "not a case"
            holds = wanted[4:] not in states if denied else wanted in states
            require(holds, f"it is {', '.join(states)}")

    async def expect_unstored(self, words):
        """Hindsight is given only what these tables hold."""
        literal = re.sub(r"[^\w -]", r"\\\g<0>", words)
        tables = await tables_holding(self.shop.db.url, literal)
        require(not tables, f"it is stored in {', '.join(sorted(tables))}")
        self._compare(self.seen, "lacks", words)

    # The transcript

    def transcript(self):
        tickets = [
            f"{each['reference']}: {', '.join(_states(each))}; with {self._owner(each).name}"
            for each in self.tickets
        ]
        sections = {"Staff were told": self.for_staff, "Tickets": tickets}
        lines = list(self.for_customers)
        for heading, items in sections.items():
            lines += ["", f"{heading}:", *(f"    {each}" for each in items or ["(none)"])]
        return "\n".join(lines)

    def note(self, text):
        self.for_customers.append(textwrap.indent(text, "    "))

    def _observe(self):
        posts = [each for room in self.slack.channels.values() for each in room.by_ts.values()]
        posts += [each for person in self.slack.users.values() for each in person.ephemerals]
        noted = len(self.for_customers)
        for post in sorted(posts, key=lambda each: each.ts):
            if post.author is self.slack.bot:
                self._observe_post(post)
            for name in _reactions(post):
                if (post, name) not in self.reacted:
                    self.reacted.add((post, name))
                    self.note(f"(the bot reacts with :{name}:)")
        if self.subject and len(self.for_customers) == noted:
            self.note("(no reply)")

    def _observe_post(self, post):
        before, self.seen[post] = self.seen.get(post), self._shown(post)
        if before is None:
            self.new.append(post)
        if self._is_for_staff(post):
            if before is None:
                reader = post.only_for or self.slack.users.get(post.channel.dm_with)
                words = textwrap.shorten(self._named(post.text), 400) + self._story_on(post)
                self.for_staff.append(f"{reader.name if reader else '#staff'}: {words}")
        elif before is None:
            self.note(f"Bot{self._place(post)}: {self.seen[post]}")
        elif before != self.seen[post]:
            changed = [line for line in self.seen[post].split("\n") if line not in before]
            change = f"now says: {' '.join(changed)}" if changed else "loses its buttons or words"
            self.note(f"(an earlier message of the bot's {change})")

    def _story_on(self, card):
        """The lists that a ticket's card has below its headline."""
        texts = (each.get("text", {}).get("text", "") for each in card.blocks or [])
        lists = [self._named(each) for each in texts if each.startswith("*") and "\n• " in each]
        return "".join(f"\n        {each.replace(chr(10), ' ')}" for each in lists)

    def _shown(self, post):
        """As on screen: the blocks without the notification's text, and the buttons last."""
        view = post.snapshot()
        if post.blocks:
            view.text = ""
            view.blocks = [each for each in post.blocks if each["type"] != "actions"]
        buttons = " ".join(f"[{label}]" for label in post.buttons)
        return self._named(f"{view.words}\n{buttons}".strip())

    def _place(self, post):
        if post.only_for:
            return f", seen only by {post.only_for.name}"
        root = self._root(post)
        if root not in self.threads:
            reader = self.slack.users.get(post.channel.dm_with)
            return f" in {reader.name}'s DM" if reader else f" in #{post.channel.name}"
        here = self.subject and root is self._root(self.subject)
        return "" if here else f" in thread {self.threads.index(root) + 1}"

    def _named(self, text):
        for person in self.slack.users.values():
            text = text.replace(person.mention, f"@{person.name}")
        return text

    # Finding things

    def _check_rules(self):
        if self.subject:
            here = self.slack.replies(self.subject)
            count = sum(each in here for each in self._replies())
            require(count <= 1, f"one message got {count} replies")
        refused, self.slack.calls[:] = self.slack.refusals, []
        require(not refused, f"Slack refused a call: {[each.refusal for each in refused]}")

    def _write(self, person, channel, words, thread=None):
        self.subject = person.say(channel, self._typed(words), thread=thread)
        self.said.append(self.subject)
        number = self.threads.index(thread) + 1 if thread else len(self.threads) + 1
        place = f"#{channel.name}" if not channel.dm_with else "DM"
        place = f"in thread {number}" if thread else f"in {place}, starting thread {number}"
        self.for_customers[-1] = f"{person.name} ({place}): {self._named(self._typed(words))}"

    def _typed(self, words):
        for person in self.slack.users.values():
            words = re.sub(rf"(?<!\w)@{person.name}\b", person.mention, words)
        return self._filled(words)

    def _filled(self, words):
        words = re.sub(r"\{ticket (\d+)\}", lambda at: self._ticket(at[1])["reference"], words)
        return re.sub(r"\{owner\}", lambda _: f"@{self._owner(self._ticket()).name}", words)

    def _compare(self, posts, verb, words):
        """`a | b` is said if either is, and lacking if both are."""
        text = self._named("\n".join(each.words for each in posts))
        choices = [each.strip() for each in self._filled(words).split("|")]
        found = any(_plain(each) in _plain(text) for each in choices if each)
        require(found == (verb.lower() == "says"), f"it reads: {text!r}" if text else "no post")

    def _replies(self):
        """Review prompts and the welcome to a DM are no replies."""
        return [
            each
            for each in self.new
            if not self._is_for_staff(each)
            and "Approve" not in each.buttons
            and not (each.channel.dm_with and "My history" in each.buttons and not each.thread_ts)
        ]

    def _told(self, person):
        """Being named in a reply to the customer does not count."""
        posts = (each for each in self.new if each not in self._replies())
        return [each for each in posts if each.channel is person.dm or person.id in each.pings]

    def _is_for_staff(self, post):
        if post.only_for:
            return post.only_for in self.staff
        rooms = (self.shop.staff_room, *(each.dm for each in self.staff))
        return post.channel in rooms and self._root(post) not in self.threads

    def _root(self, message):
        return message.channel.by_ts.get(message.thread_ts, message)

    def _person(self, who, ticket=None):
        if who.lower() == "owner":
            return self._owner(ticket or self._ticket())
        return getattr(self.shop, who.lower())

    def _owner(self, ticket):
        return self.slack.users.get(ticket["assignee"], self.shop.sue)

    def _ticket(self, number=None):
        require(0 < int(number or 1) <= len(self.tickets), "there is no such ticket")
        return self.tickets[int(number or 0) - 1]

    def _card(self, person, ticket):
        cards = (each for each in reversed(person.dms) if "Add note" in each.buttons)
        return next((each for each in cards if each.text.startswith(ticket["reference"])), None)

    async def _on_card(self, who, number, button, answers=None):
        """Someone with no card of their own uses the owner's, as if from the staff channel."""
        ticket = self._ticket(number)
        person = self._person(who, ticket)
        require(person in self.staff, f"{person.name} is not staff")
        card = self._card(person, ticket) or self._card(self._owner(ticket), ticket)
        require(card, "the ticket has no card")
        card = card.snapshot()
        card.channel = person.dm
        errors = await act(self.shop, person, card, button, answers)
        require(not errors, f"the dialog refused: {errors}")


def _button(post, start):
    return next((each for each in post.buttons if _plain(each).startswith(_plain(start))), None)


def _reactions(message):
    return getattr(message, "reactions", [])


def _states(ticket):
    escalated = "escalated" if ticket["escalated"] else None
    states = (ticket["status"], ticket["outcome"], ticket["stage"], ticket["priority"], escalated)
    return [each.replace("_", " ") for each in states if each]


def _plain(text):
    return text.casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
