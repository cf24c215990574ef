"""An outbreak's alert, a draft article and the weekly post."""

from datetime import date

from bot.context import Bot
from bot.posts.outcome import Rendered, Unsaid
from bot.views.article_drafts import draft_card
from bot.views.outbreaks import alert
from bot.views.week import weekly_post
from kb import article_drafts, figures, outbreaks
from kb.figures import Week
from kb.outbox import Post


async def outbreak(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        found = await outbreaks.get(conn, post.ref or 0)
        members = await outbreaks.members(conn, post.ref or 0)
    if found is None or not members:
        return Unsaid.BLANK
    return alert(found, members, bot.identity, bot.team.supervisors)


async def article_draft(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        draft = await article_drafts.get(conn, post.ref or 0)
    return draft_card(draft) if draft and draft.status != "needless" else Unsaid.BLANK


async def week(bot: Bot, post: Post) -> Rendered:
    shown = Week(date.fromisoformat(post.args["first_day"]), bot.office.hours.zone)
    async with bot.db.connection() as conn:
        return weekly_post(await figures.of_week(conn, shown, bot.now()))
