"""A review's prompt and card."""

from bot.context import Bot
from bot.posts.outcome import Rendered, Unsaid
from bot.posts.tickets import load_case_file
from bot.views.reviews import UnderReview, review_card, review_prompt
from kb import replies, reviews
from kb.outbox import Post


async def prompt(bot: Bot, post: Post) -> Rendered:
    held = await load_review(bot, post.ref or 0)
    if held is None:
        return Unsaid.BLANK
    needless = held.review.status != "pending" or held.draft.message_deleted
    return Unsaid.BLANK if needless and not post.ts else review_prompt(held, bot.team.supervisors)


async def card(bot: Bot, post: Post) -> Rendered:
    held = await load_review(bot, post.ref or 0)
    return review_card(held, bot.team.supervisors) if held else Unsaid.BLANK


async def load_review(bot: Bot, review_id: int) -> UnderReview | None:
    async with bot.db.connection() as conn:
        review = await reviews.get(conn, review_id)
        if review is None:
            return None
        draft = await replies.get(conn, review.draft_id)
        file = await load_case_file(conn, bot, review.ticket_id)
    return UnderReview(review, draft, file) if draft and file else None
