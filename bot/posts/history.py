"""A customer's history, as one viewer may see it."""

from bot.context import Bot
from bot.posts.outcome import Rendered, Unsaid
from bot.views.blocks import Message
from bot.views.history import history_message
from bot.work.contacts import claim_imported_history
from graph.history import Query, look_up
from kb.outbox import Post


async def in_dm(bot: Bot, post: Post) -> Rendered:
    if post.recipient is None:
        return Unsaid.BLANK
    return await page_for(bot, post.recipient, Query(post.recipient))


async def page_for(bot: Bot, viewer: str, query: Query) -> Message:
    """The caller has checked that the viewer is this customer, or staff."""
    # Staff who look at their own history are customers there.
    own = viewer == query.user_id
    await claim_imported_history(bot, query.user_id)
    history = await look_up(bot.db, bot.memory, query, for_staff=not own)
    may_erase = own or bot.team.is_supervisor(viewer)
    return history_message(history, bot.identity, bot.office.hours, may_erase=may_erase)
