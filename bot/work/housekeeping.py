"""Clearing away raw chat that is no longer needed, and picking up what a crash dropped."""

from bot.context import Bot
from kb import checkpoints, documents, inbox, jobs, outbox, replies


async def tidy(bot: Bot) -> None:
    async with bot.db.connection() as conn:
        await inbox.expire(conn, bot.now())
        await replies.expire(conn, bot.now() - inbox.ROWS_KEPT_FOR)
        await checkpoints.delete_orphans(conn)
        await outbox.queue_rechecks(conn)
        await jobs.queue_memory_sync(conn, await documents.overlooked_customers(conn))
