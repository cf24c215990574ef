"""Replies to customers, checked once more for a takeover, a deletion and a change of audience."""

from bot import metrics
from bot.context import Bot
from bot.posts.outcome import Rendered, Unsaid
from bot.views import replies as views
from graph.audience import Listeners
from kb import entries, fixes, replies
from kb.outbox import Post
from kb.replies import Reply


async def reply(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        found = await replies.get(conn, post.ref or 0)
        if found is None:
            return Unsaid.BLANK
        if found.status == "retracted":
            return Unsaid.DELETE
        # Slack would put a reply to a deleted message at the channel's top level.
        if post.ts is None and (found.message_deleted or found.hushed):
            return Unsaid.BLANK
        fix = await fixes.get(conn, found.fix_id) if found.fix_id else None
    if post.ts is None and found.answers_ts and found.decided_by is None and not post.attempts:
        metrics.REPLY_SECONDS.observe(bot.now().timestamp() - float(found.answers_ts))
    return views.reply_message(found, await words_for_audience(bot, found), fix)


async def welcome(bot: Bot, _: Post) -> Rendered:
    return views.welcome(bot.settings.history_command)


async def words_for_audience(bot: Bot, reply: Reply) -> str:
    if not reply.quotes:
        return reply.text
    async with bot.db.connection() as conn:
        quoted = await entries.get_many(conn, reply.quotes)
    sources = {entry.channel for entry in quoted}
    audience = "dm"
    if reply.channel:
        # A draft can wait for days, and the channel may have been shared in the meantime.
        audience = await bot.directory.audience(reply.channel, fresh=sources != {reply.channel})
    async with bot.db.connection() as conn:
        listeners = await Listeners.of(conn, reply.channel, audience, sources)
    allowed = len(quoted) == len(set(reply.quotes)) and all(map(listeners.may_hear, quoted))
    return reply.text if allowed else reply.bare_text or ""
