"""Messages that the bot let pass: listing them for staff, and making any message a case."""

from enum import StrEnum
from functools import partial

from bot.context import Bot
from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Message, Rendered, Unsaid
from bot.slack.inbound import read_message
from bot.slack.markup import link, mention, quote
from graph.desk.access import RefusedError, require_staff
from graph.desk.making_cases import make_case
from graph.desk.reminders import unanswered
from graph.desk.reminders.unanswered import Why
from kb.cases import dossiers
from kb.cases.dossiers import Dossier
from kb.desk import unanswered_messages
from kb.desk.unanswered_messages import Unanswered
from kb.messaging.inbox import Item
from kb.messaging.outbox import Kind, Post

_LISTED_BECAUSE: dict[Why, str] = {
    "unanswered": "Nobody has answered {customer}, who may need help:",
    "question": "{customer} has not answered my question about this:",
    "not_found": "{customer} asked about a ticket that I cannot find for them:",
    "unsent": "{customer} has had no answer, because my reply to this has not gone out:",
}


class Action(StrEnum):
    TAKE_UP = "doubtful_take_up"


def register(app: Registry) -> None:
    app.every(15, partial(unanswered.list_unanswered, app.bot.db, app.bot.office))
    app.posts[Kind.UNANSWERED] = _listed
    app.click(Action.TAKE_UP, _take_up, require_staff)
    app.shortcut("make_case", _make_case, require_staff)


async def _take_up(click: Interaction) -> None:
    async with click.bot.db.transaction() as conn:
        await unanswered.take_up(conn, click.bot.office, click.value, click.user)


async def _listed(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        message = await unanswered_messages.get(conn, post.ref or 0)
        if message is None or message.deleted:
            return Unsaid.BLANK
        dossier = await dossiers.get(conn, message.case_id) if message.case_id else None
    url = bot.identity.link(message.channel, message.ts, message.thread_ts)
    if words := _words_on_show(post, message, dossier):
        return listing(post.args["why"], message, words, url)
    taken_up = bool(
        dossier.tickets if dossier and post.case_id else dossier or message.stated_intent
    )
    return past_listing(url, taken_up=taken_up) if post.ts else Unsaid.BLANK


def _words_on_show(post: Post, message: Unanswered, dossier: Dossier | None) -> str | None:
    """None once the listing is over."""
    if dossier is None:
        return message.text if message.doubtful else None
    if post.case_id is None or dossier.case.status not in ("asking", "advised"):
        return None
    source = (message.channel, message.ts)
    said = [each for each in dossier.story if (each.channel, each.ts) == source]
    return said[0].text if said else None


def listing(why: Why, message: Item, words: str, url: str) -> Message:
    text = f"{_LISTED_BECAUSE[why].format(customer=mention(message.user_id))}\n{quote(words, 600)}"
    label = "Open a ticket" if message.case_id else "Make it a case"
    take_up = blocks.actions(blocks.button(label, Action.TAKE_UP, message.id))
    return blocks.message(text, blocks.context(link(url, "Open the message")), take_up)


def past_listing(url: str, *, taken_up: bool) -> Message:
    """It keeps neither the customer's words nor their name."""
    fate = "has been taken up" if taken_up else "is no longer listed"
    text = f"{link(url, 'A message')} that had no answer {fate}."
    return Message(text, [blocks.context(text)])


async def _make_case(shortcut: Interaction) -> None:
    bot, channel = shortcut.bot, shortcut.body["channel"]["id"]
    arrival = read_message(shortcut.body["message"], channel, None, bot.identity.user_id)
    if arrival is None or (arrival.relayed and not await bot.directory.is_person(arrival.user_id)):
        raise RefusedError("Only a message that a person wrote can be a case.")
    if not await bot.directory.has_joined(channel):
        raise RefusedError("I'm not in this conversation. Invite me, or log a job from my Home.")
    async with bot.db.transaction() as conn:
        await make_case(conn, bot.office, arrival, shortcut.user)
    await shortcut.whisper("I'm taking it up as a case.")
