"""The briefing that follows the taking of a ticket."""

from bot.context import Bot
from bot.posts.outcome import Rendered, Unsaid
from bot.views.briefings import briefing_message
from graph.briefing import from_records, with_reflection
from kb.outbox import Post


async def briefing(bot: Bot, post: Post) -> Rendered:
    found = await from_records(bot.db, post.ref or 0)
    if found is None:
        return Unsaid.BLANK
    # A second attempt or an update must not wait on a model again.
    if post.ts is None and not (post.unsure or post.attempts):
        found = await with_reflection(bot.db, bot.memory, found)
    return briefing_message(found, bot.office.hours, memory_down=not bot.memory.up)
