"""The history command, its pages, and the button that sends a history by DM."""

import re

import psycopg
import structlog
from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncRespond

from bot.context import Bot
from bot.inbound import Json, plain_text
from bot.listeners.interaction import Interaction, on_click
from bot.posts.history import page_for
from bot.views.blocks import Message
from bot.views.history import Action
from graph.history import Query
from graph.wording import HISTORY_SENT
from kb import outbox
from kb.outbox import Address
from kb.text import excerpt

log = structlog.get_logger()

# The words travel in a button's value, where JSON may take 12 characters for each.
_LONGEST_SEARCH = 150
_MENTION = re.compile(r"<@([UW][A-Z0-9_]+)(?:\|[^>]*)?>")

_OWN_ONLY = "Only staff can look at someone else's history. Leave the name out to see your own."
_PICK_A_NAME = "I couldn't tell who that is. Type @ and pick the name from Slack's list."
_RECORDS_DOWN = "The records are unavailable right now. Please try again in a minute."


def register(app: AsyncApp, bot: Bot) -> None:
    @app.command(bot.settings.history_command)
    async def on_command(ack: AsyncAck, command: Json, respond: AsyncRespond) -> None:
        await ack()
        viewer, text = command["user_id"], command.get("text") or ""
        if text.lstrip().startswith("@"):
            refusal = _PICK_A_NAME if bot.team.is_staff(viewer) else _OWN_ONLY
            bot.background.start(answer(respond, Message(refusal)))
        else:
            bot.background.start(show(bot, respond, viewer, _query(viewer, text)))

    on_click(app, bot, Action.PREVIOUS, _turn_page)
    on_click(app, bot, Action.NEXT, _turn_page)
    on_click(app, bot, Action.SEND, _send_by_dm)


async def show(
    bot: Bot, respond: AsyncRespond, viewer: str, query: Query, *, in_place: bool = False
) -> None:
    if viewer != query.user_id and not bot.team.is_staff(viewer):
        await answer(respond, Message(_OWN_ONLY))
        return
    try:
        await answer(respond, await page_for(bot, viewer, query), in_place=in_place)
    except psycopg.OperationalError:
        await answer(respond, Message(_RECORDS_DOWN))


async def answer(respond: AsyncRespond, message: Message, *, in_place: bool = False) -> None:
    """Privately, or else in place of the message that was clicked."""
    response = await respond(
        **message.payload(), response_type="ephemeral", replace_original=in_place
    )
    if response.status_code != 200:
        log.warning("answer refused", status=response.status_code)


def _query(viewer: str, text: str) -> Query:
    named = _MENTION.search(text)
    words = excerpt(plain_text(_MENTION.sub(" ", text)), _LONGEST_SEARCH)
    return Query(named[1] if named else viewer, words)


async def _turn_page(click: Interaction) -> None:
    query = Query(*click.value)
    click.bot.background.start(show(click.bot, click.respond, click.user, query, in_place=True))


async def _send_by_dm(click: Interaction) -> None:
    occasion = click.body["actions"][0]["action_ts"]
    async with click.bot.db.connection() as conn:
        await outbox.add(conn, "history", None, Address(recipient=click.user), occasion=occasion)
    await click.whisper(HISTORY_SENT)
