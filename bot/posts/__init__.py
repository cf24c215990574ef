"""From an outbox row to its Slack message, read from the records as they are when it is sent."""

from collections.abc import Awaitable, Callable

from bot.context import Bot
from bot.posts import (
    briefings,
    corrections,
    drafts,
    history,
    insight,
    notices,
    reminders,
    replies,
    reviews,
    tickets,
)
from bot.posts.outcome import Rendered
from kb.outbox import Post

RENDERERS: dict[str, Callable[[Bot, Post], Awaitable[Rendered]]] = {
    "reply": replies.reply,
    "welcome": replies.welcome,
    "ticket_card": tickets.card,
    "draft_card": drafts.card,
    "review_prompt": reviews.prompt,
    "review_card": reviews.card,
    "history": history.in_dm,
    "briefing": briefings.briefing,
    "change_request": corrections.request,
    "erased": corrections.erased,
    "outbreak": insight.outbreak,
    "article_draft": insight.article_draft,
    "week": insight.week,
    "notice": notices.notice,
    "reminder": reminders.reminder,
    "doubtful": reminders.doubtful,
    "undelivered": notices.undelivered,
}
