"""The card that asks a supervisor about a customer's change, and what is left of an erased post."""

from bot.context import Bot
from bot.posts.outcome import Rendered, Unsaid
from bot.views.corrections import Petition, request_card
from graph.corrections import protection
from kb import change_requests, dossiers, entries, histories
from kb.outbox import Post


async def request(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        found = await change_requests.get(conn, post.ref or 0)
        if found is None:
            return Unsaid.BLANK
        if found.case_id:
            touched = await dossiers.get_many(conn, [found.case_id])
        else:
            theirs = await histories.latest_cases(conn, found.customer_id)
            touched = list(filter(protection, await dossiers.get_many(conn, theirs)))
        about = await entries.get_many(conn, list(filter(None, [found.entry_id])))
    return request_card(Petition(found, touched, next(iter(about), None)), bot.team.supervisors)


async def erased(bot: Bot, post: Post) -> Rendered:
    return Unsaid.BLANK
