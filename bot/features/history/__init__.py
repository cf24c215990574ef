"""The history command, its pages, and the button that sends a history by DM."""

import psycopg
import structlog
from slack_bolt.async_app import AsyncRespond

from bot.context import Bot
from bot.features import guide
from bot.features.history.matching import Matching
from bot.features.history.views import Action, history_message
from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack.blocks import Message, Rendered, Unsaid
from bot.slack.inbound import USER_MENTION, fit_to_store, plain_text
from graph.desk.access import RefusedError
from graph.language.catalogue import phrase
from graph.memory.history import Query, look_across, look_up
from kb.messaging import outbox
from kb.messaging.outbox import Address, Kind, Post
from kb.text import excerpt

log = structlog.get_logger()
# The words travel in a button's value, where JSON may take 12 characters for each.
_LONGEST_SEARCH = 150
_PICK_A_NAME = "I couldn't tell who that is. Type @ and pick the name from Slack's list."


def register(app: Registry) -> None:
    app.posts[Kind.HISTORY] = _in_dm
    app.command(app.bot.settings.history_command, _on_command)
    app.click(Action.PREVIOUS, _turn_page)
    app.click(Action.NEXT, _turn_page)
    app.click(Action.SEND, _send_by_dm)
    app.every(5, Matching(app.bot).match_new)


async def _on_command(command: Interaction) -> None:
    bot, viewer, text = command.bot, command.user, command.body.get("text") or ""
    if text.strip().lower() == "help":  # an app made from an earlier manifest has no other command
        await guide.tell(command)
        return
    if text.lstrip().startswith("@"):
        raise RefusedError(
            _PICK_A_NAME if bot.team.is_staff(viewer) else phrase("history-own-only")
        )
    bot.background.start(show(bot, command.respond, viewer, _query(viewer, text)))


async def show(
    bot: Bot, respond: AsyncRespond, viewer: str, query: Query, *, in_place: bool = False
) -> None:
    if viewer != query.user_id and not bot.team.is_staff(viewer):
        await answer(respond, Message(phrase("history-own-only")))
        return
    try:
        await answer(respond, await _page_for(bot, viewer, query), in_place=in_place)
    except psycopg.OperationalError:
        await answer(respond, Message(phrase("history-records-down")))


async def answer(respond: AsyncRespond, message: Message, *, in_place: bool = False) -> None:
    """Privately, or else in place of the message that was clicked."""
    response = await respond(
        **message.payload(), response_type="ephemeral", replace_original=in_place
    )
    if response.status_code != 200:
        log.warning("answer refused", status=response.status_code)


def _query(viewer: str, text: str) -> Query:
    named = USER_MENTION.search(text)
    words = excerpt(fit_to_store(plain_text(USER_MENTION.sub(" ", text))), _LONGEST_SEARCH)
    return Query(named[1] if named else viewer, words)


async def _turn_page(click: Interaction) -> None:
    query = Query(*click.value)
    click.bot.background.start(show(click.bot, click.respond, click.user, query, in_place=True))


async def _send_by_dm(click: Interaction) -> None:
    occasion = click.body["actions"][0]["action_ts"]
    async with click.bot.db.connection() as conn:
        await outbox.add(conn, Kind.HISTORY, None, Address(recipient=click.user), occasion=occasion)
    await click.whisper(phrase("history-sent"))


async def _in_dm(bot: Bot, post: Post) -> Rendered:
    if post.recipient is None:
        return Unsaid.BLANK
    return await _page_for(bot, post.recipient, Query(post.recipient))


async def _page_for(bot: Bot, viewer: str, query: Query) -> Message:
    """The caller has checked that the viewer is this customer, or staff."""
    # Staff who look at their own history are customers there.
    own = viewer == query.user_id
    await bot.directory.claim_imported_history(query.user_id)
    may_name_others = own and query.words and bot.team.is_staff(viewer)
    history = await look_across(bot.db, query) if may_name_others else None
    history = history or await look_up(bot.db, bot.memory, query, for_staff=not own)
    may_erase = own or bot.team.is_supervisor(viewer)
    return history_message(history, bot.identity, bot.office.hours, may_erase=may_erase)
