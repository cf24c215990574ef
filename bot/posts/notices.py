"""Notices to staff."""

from bot.context import Bot
from bot.posts.outcome import Rendered, Unsaid
from bot.views import notices as views
from bot.views.text import link, mention
from kb import dossiers, entries, inbox, outbox, tickets
from kb.outbox import Post


async def notice(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        dossier = await dossiers.get(conn, post.case_id) if post.case_id else None
        said = await entries.get_many(conn, post.args.get("entries", []))
        user_id = (
            dossier.user_id if dossier else await inbox.author_of(conn, post.args.get("inbox", 0))
        )
    if user_id is None:
        return Unsaid.BLANK
    reference = dossier.ticket.reference if dossier and dossier.ticket else None
    place = said[-1] if said else dossier.case if dossier else None
    url = (
        bot.identity.link(place.channel, place.thread_ts)
        if place and place.channel and place.thread_ts
        else None
    )
    thread = link(url, "Open the thread") if url else None
    return views.notice(post.args["what"], mention(user_id), reference, said, thread)


async def undelivered(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        failed = await outbox.get(conn, post.ref or 0)
        ticket = await tickets.latest(conn, failed.case_id) if failed and failed.case_id else None
    if failed is None or failed.error is None:
        return Unsaid.BLANK
    return views.undelivered(failed, ticket.reference if ticket else None)
