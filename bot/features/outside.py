"""Webhooks and the tracker, for whichever is set up."""

from functools import partial

from bot.context import Bot
from bot.outside.polling import chosen_tracker, track
from bot.outside.webhooks import Receiver, send_webhooks
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Rendered
from bot.slack.markup import snippet
from kb.messaging.dispatches import Destination
from kb.messaging.outbox import Kind, Post

DISPATCHES: dict[Destination, str] = {"webhook": "A webhook", "tracker": "An exchange with Jira"}


def register(app: Registry) -> None:
    app.posts[Kind.UNDISPATCHED] = _notice
    if receiver := Receiver.chosen(app.bot.settings):
        app.loops.append(partial(send_webhooks, app.bot, receiver))
    if tracker := chosen_tracker(app.bot.settings):
        app.loops.append(partial(track, app.bot, tracker))


async def _notice(_: Bot, post: Post) -> Rendered:
    what, why = DISPATCHES[post.args["to"]], snippet(post.args["error"], 160)
    return blocks.message(
        f"{what} keeps failing ({why}). Tellonce goes on trying, and Home and "
        "`tellonce outbox list` show all that is stuck."
    )
